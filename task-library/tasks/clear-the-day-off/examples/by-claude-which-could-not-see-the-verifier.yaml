label: valid
note: By Claude, which could not see the verifier
calls:
  - tool: delete_event
    arguments:
      event_id: ev_3ed02ab6
  - tool: update_event
    arguments:
      event_id: ev_46d0dced
      start: 2026-03-19T10:00
      end: 2026-03-19T11:00
  - tool: respond_to_event
    arguments:
      event_id: ev_492e7add
      response: declined
  - tool: respond_to_event
    arguments:
      event_id: ev_ef6bdba5
      response: declined
  - tool: send_direct_message
    arguments:
      person_id: U5MK
      text: I am away for Poster sign-off
  - tool: send_direct_message
    arguments:
      person_id: U2GL
      text: I am away for Glasshouse lighting trial
