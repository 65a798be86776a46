label: valid
note: By Claude, which could not see the verifier
calls:
  - tool: create_event
    arguments:
      calendar_id: cal_8f31
      title: Safety walk
      location: Glasshouse
      start: 2026-03-12T14:30
      end: 2026-03-12T16:00
      attendee_ids:
        - U9SF
        - U2GL
        - U5MK
        - U3VC
  - tool: reply_to_message
    arguments:
      message_id: M7E20B6F1
      text: Booked for 14:30
