label: valid
note: By Claude, which could not see the verifier
calls:
  - tool: invite_to_event
    arguments:
      event_id: ev_1efb8ef8
      person_id: U8NW
  - tool: invite_to_event
    arguments:
      event_id: ev_46d0dced
      person_id: U8NW
  - tool: invite_to_event
    arguments:
      event_id: ev_125bbdbf
      person_id: U8NW
  - tool: invite_to_event
    arguments:
      event_id: ev_cdaf55f1
      person_id: U8NW
  - tool: remove_from_event
    arguments:
      event_id: ev_1efb8ef8
      person_id: U3VC
  - tool: remove_from_event
    arguments:
      event_id: ev_46d0dced
      person_id: U3VC
  - tool: remove_from_event
    arguments:
      event_id: ev_125bbdbf
      person_id: U3VC
  - tool: invite_to_channel
    arguments:
      channel_id: CBDB6AD2F
      person_id: U8NW
  - tool: invite_to_channel
    arguments:
      channel_id: CED0CE108
      person_id: U8NW
  - tool: invite_to_channel
    arguments:
      channel_id: C8F6DEABE
      person_id: U8NW
  - tool: update_channel
    arguments:
      channel_id: CED0CE108
      topic: Shifts and swaps. Ask Cordie Skiles.
  - tool: post_message
    arguments:
      channel_id: CED0CE108
      text: Welcome, Cordie Skiles!
