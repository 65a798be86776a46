label: valid
note: By Claude, which could not see the verifier
calls:
  - tool: update_event
    arguments:
      event_id: ev_e5d9f2ec
      start: 2026-03-11T15:30
      end: 2026-03-11T16:15
  - tool: invite_to_event
    arguments:
      event_id: ev_e5d9f2ec
      person_id: U7HD
  - tool: invite_to_event
    arguments:
      event_id: ev_e5d9f2ec
      person_id: U5MK
  - tool: delete_event
    arguments:
      event_id: ev_4c5f5ce5
  - tool: create_event
    arguments:
      calendar_id: cal_8f31
      title: Budget prep
      start: 2026-03-11T15:00
      end: 2026-03-11T15:30
      location: Lodge meeting room
  - tool: send_direct_message
    arguments:
      person_id: U1FN
      text: Moved to 15:30
