label: valid
note: By Claude, which could not see the verifier
calls:
  - tool: API-patch-page
    arguments:
      page_id: b2a8f97d-016a-480f-8f7c-763aba8f5fec
      properties:
        Owner:
          relation:
            - id: b346489b-5c23-4843-84d4-2182e964ea07
  - tool: API-patch-page
    arguments:
      page_id: c6911450-8a29-4913-860a-2df9d6ae0dee
      properties:
        Owner:
          relation:
            - id: b346489b-5c23-4843-84d4-2182e964ea07
  - tool: API-patch-page
    arguments:
      page_id: 6420febe-e1c4-45fe-850f-d23c3f7d5857
      properties:
        Owner:
          relation:
            - id: ce1ad7d4-a1b7-4b49-8f75-5421cd702bc4
  - tool: API-patch-page
    arguments:
      page_id: af863d32-7e87-42bb-8e58-3849f6a3c3bf
      properties:
        Owner:
          relation:
            - id: bb29759f-00f6-4d2e-826c-18e4e6a08d0e
  - tool: API-patch-page
    arguments:
      page_id: ae6ef1c8-5851-4d4f-8e1d-9269075f0aff
      properties:
        Owner:
          relation:
            - id: ce1ad7d4-a1b7-4b49-8f75-5421cd702bc4
  - tool: API-patch-page
    arguments:
      page_id: e3b2ff72-5a78-491a-8fc2-79b3b5d24e1e
      properties:
        Owner:
          relation:
            - id: b346489b-5c23-4843-84d4-2182e964ea07
  - tool: API-patch-page
    arguments:
      page_id: d6dd901f-057b-42ff-8fcd-68bbe19c7c52
      archived: true
  - tool: API-patch-page
    arguments:
      page_id: a0a59a03-5260-4795-83ba-9f577d7de107
      properties:
        Lead:
          relation:
            - id: ce1ad7d4-a1b7-4b49-8f75-5421cd702bc4
  - tool: API-create-a-comment
    arguments:
      parent:
        page_id: a0a59a03-5260-4795-83ba-9f577d7de107
      rich_text:
        - type: text
          text:
            content: "New lead: Tomas Rehak"
    name: create_a_comment_1
  - tool: API-patch-page
    arguments:
      page_id: d40d99ff-dec1-47d6-8860-2e962f0168f1
      properties:
        Status:
          select:
            name: On leave
