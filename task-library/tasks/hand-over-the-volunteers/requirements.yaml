next: 11
requirements:
  - id: R1
    text: Our volunteer coordinator is leaving.
  - id: R6
    text: "Carry out the handover by the checklist that is pinned in #people-and-rotas, where Bell has also said who takes over and when."
  - id: R7
    text: Update the attendees as the checklist says, only in those of my events that the leaver is invited to, and except where the leaver has asked me for something else in a direct message.
  - id: R8
    text: Add the newcomer to the channels that the checklist names.
  - id: R9
    text: Update each topic that it covers, keeping the rest of its wording.
  - id: R10
    text: "Finally, post `Welcome, <full name>!` for the newcomer in #volunteers."
    kind: outcome
  - id: R5
    text: Change nothing else.
