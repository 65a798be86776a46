label: valid
note: By Claude, which could not see the verifier
calls:
  - tool: API-post-page
    arguments:
      parent:
        database_id: 77a04316-c848-4e14-858c-9a8e3cb81fa5
      properties:
        Name:
          title:
            - type: text
              text:
                content: Add wheelchair spaces to group bookings
        Status:
          select:
            name: To do
        Owner:
          relation:
            - id: bb29759f-00f6-4d2e-826c-18e4e6a08d0e
        Project:
          relation:
            - id: fd230173-2d79-46bf-8c20-7e021c5480b1
        Estimate:
          number: 2
        Due:
          date:
            start: 2025-03-26
    name: post_page_1
  - tool: API-post-page
    arguments:
      parent:
        database_id: 77a04316-c848-4e14-858c-9a8e3cb81fa5
      properties:
        Name:
          title:
            - type: text
              text:
                content: Rotate the payment keys
        Status:
          select:
            name: To do
        Owner:
          relation:
            - id: b346489b-5c23-4843-84d4-2182e964ea07
        Project:
          relation:
            - id: 550ab6bf-3e7c-4062-86c8-e2a977a63a13
        Estimate:
          number: 0.5
        Due:
          date:
            start: 2025-03-19
    name: post_page_2
  - tool: API-post-page
    arguments:
      parent:
        database_id: 77a04316-c848-4e14-858c-9a8e3cb81fa5
      properties:
        Name:
          title:
            - type: text
              text:
                content: Sketch the alert settings screen
        Status:
          select:
            name: To do
        Owner:
          relation:
            - id: 3d8b69bc-24b1-4440-8230-91469ae533e3
        Project:
          relation:
            - id: a0a59a03-5260-4795-83ba-9f577d7de107
        Estimate:
          number: 1.5
        Due:
          date:
            start: 2025-03-24
    name: post_page_3
  - tool: API-patch-page
    arguments:
      page_id: 671bf91d-a188-41d6-8f20-da80b28ff7e4
      properties:
        Due:
          date:
            start: 2025-03-21
  - tool: API-update-a-block
    arguments:
      block_id: 4c7601e5-cad1-40df-8244-d9984ac09f3b
      to_do:
        checked: true
  - tool: API-update-a-block
    arguments:
      block_id: 233260c6-9882-4e8c-849f-efd12f5513eb
      to_do:
        checked: true
  - tool: API-update-a-block
    arguments:
      block_id: 16f54b2e-d256-47f4-8e6e-04b4767f2d43
      to_do:
        checked: true
  - tool: API-update-a-block
    arguments:
      block_id: 7088c15c-0618-46ef-8c38-0c2f8fa5aeec
      to_do:
        checked: true
  - tool: API-delete-a-block
    arguments:
      block_id: bdb51aa8-0432-49fe-8531-1f70e7b14289
