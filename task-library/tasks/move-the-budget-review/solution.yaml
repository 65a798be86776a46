- tool: list_channels
  arguments: {}
  purpose: Find the conversation
- tool: list_messages
  arguments:
    channel_id: C3C5AFFDC
  purpose: The second message corrects the first
- tool: search_events
  arguments:
    query: budget review
  purpose: Three have this title, and one is on Tuesday the 10th
- tool: get_event
  arguments:
    event_id: ev_e5d9f2ec
  purpose: Learn the location
- tool: update_event
  arguments:
    event_id: ev_e5d9f2ec
    start: 2026-03-11T15:30
    end: 2026-03-11T16:15
- tool: search_people
  arguments: {}
  purpose: Bell is the director, and Claudie the marketing lead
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
- tool: list_calendars
  arguments: {}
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
