next: 11
requirements:
  - id: R6
    text: Bell Watsica has approved a day off for me next week, in our direct messages.
  - id: R7
    text: Please clear that day for me, in every calendar.
  - id: R8
    text: Delete each event that I organize with just one other person.
  - id: R9
    text: Move each other event that I organize to the same time on the following day.
  - id: R10
    text: Decline each invitation that I have not declined yet.
    kind: outcome
  - id: R4
    text: For each one that you decline, send its organizer the direct message `I am away for <event title>`.
    kind: outcome
  - id: R5
    text: Change nothing else.
