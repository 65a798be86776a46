label: valid
note: By Claude, which could not see the verifier
calls:
  - tool: API-delete-a-block
    arguments:
      block_id: 11576ac7-159d-4944-8526-5fee1fb18e44
  - tool: API-update-a-block
    arguments:
      block_id: c53003c4-d092-4549-8646-eb40c6971132
      table_row:
        cells:
          - - type: text
              text:
                content: 2025-03-17
          - - type: text
              text:
                content: Yuki Mori
          - - type: text
              text:
                content: Tomas Rehak
  - tool: API-update-a-block
    arguments:
      block_id: 8800ed3a-2a6d-4947-8184-772204f8931f
      table_row:
        cells:
          - - type: text
              text:
                content: 2025-03-31
          - - type: text
              text:
                content: Freya Lund
          - - type: text
              text:
                content: Callum Reid
