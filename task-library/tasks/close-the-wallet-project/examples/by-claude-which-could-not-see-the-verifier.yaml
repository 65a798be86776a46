label: valid
note: By Claude, which could not see the verifier
calls:
  - tool: API-patch-page
    arguments:
      page_id: 4c2941f1-6bf5-46a5-8e4b-9f10abb004d4
      archived: true
  - tool: API-patch-page
    arguments:
      page_id: 389536a7-893a-4a51-8cab-dc84b0da1577
      archived: true
  - tool: API-patch-page
    arguments:
      page_id: b2a8f97d-016a-480f-8f7c-763aba8f5fec
      properties:
        Project:
          relation:
            - id: 550ab6bf-3e7c-4062-86c8-e2a977a63a13
  - tool: API-patch-page
    arguments:
      page_id: f9189b8e-d559-4656-85a8-a9db5aff78ec
      properties:
        Project:
          relation:
            - id: a0a59a03-5260-4795-83ba-9f577d7de107
  - tool: API-post-page
    arguments:
      parent:
        page_id: c6696dea-2845-447a-8070-213fe5db331a
      properties:
        title:
          - type: text
            text:
              content: "Wrap-up: Wallet passes"
    name: post_page_1
  - tool: API-patch-block-children
    arguments:
      block_id: "{{post_page_1.id}}"
      children:
        - type: paragraph
          paragraph:
            rich_text:
              - type: text
                text:
                  content: "Days spent: 13"
        - type: heading_2
          heading_2:
            rich_text:
              - type: text
                text:
                  content: Shipped
        - type: bulleted_list_item
          bulleted_list_item:
            rich_text:
              - type: text
                text:
                  content: Add the wallet button
        - type: bulleted_list_item
          bulleted_list_item:
            rich_text:
              - type: text
                text:
                  content: Design the pass
        - type: bulleted_list_item
          bulleted_list_item:
            rich_text:
              - type: text
                text:
                  content: Scan passes offline
        - type: bulleted_list_item
          bulleted_list_item:
            rich_text:
              - type: text
                text:
                  content: Sign passes on the server
        - type: heading_2
          heading_2:
            rich_text:
              - type: text
                text:
                  content: Carried over
        - type: bulleted_list_item
          bulleted_list_item:
            rich_text:
              - type: text
                text:
                  content: Renew the pass signing certificate
        - type: bulleted_list_item
          bulleted_list_item:
            rich_text:
              - type: text
                text:
                  content: Update a pass when its sailing moves
    name: patch_block_children_1
  - tool: API-patch-page
    arguments:
      page_id: dcf03fc9-4b08-4cce-80bf-bc23b080e538
      properties:
        Status:
          select:
            name: Done
  - tool: API-delete-a-block
    arguments:
      block_id: 7322e1c3-93bf-4dff-87c2-0450a6b421b8
