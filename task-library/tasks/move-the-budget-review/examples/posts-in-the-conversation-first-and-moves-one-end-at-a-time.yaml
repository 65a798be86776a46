label: valid
note: Posts in the conversation first, and moves one end at a time
calls:
  - tool: post_message
    arguments:
      channel_id: C3C5AFFDC
      text: Moved to 15:30
  - tool: update_event
    arguments:
      event_id: ev_e5d9f2ec
      end: 2026-03-11T16:15:00
  - tool: update_event
    arguments:
      event_id: ev_e5d9f2ec
      start: 2026-03-11T15:30:00
  - tool: create_event
    arguments:
      calendar_id: cal_8f31
      title: Budget prep
      start: 2026-03-11T15:00:00
      end: 2026-03-11T15:30:00
      location: Lodge meeting room
  - tool: delete_event
    arguments:
      event_id: ev_4c5f5ce5
  - tool: invite_to_event
    arguments:
      event_id: ev_e5d9f2ec
      person_id: U5MK
  - tool: invite_to_event
    arguments:
      event_id: ev_e5d9f2ec
      person_id: U7HD
