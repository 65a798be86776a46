next: 8
requirements:
  - id: R1
    text: Layne Stamm has asked me in a direct message to move our next budget review.
  - id: R2
    text: Move that event to the time that Layne asked for last.
  - id: R3
    text: Invite the director and the marketing lead to it.
  - id: R4
    text: We will not need another, so delete each budget review that comes after it.
  - id: R5
    text: Create an event called "Budget prep" in my Work calendar, for the half hour before the moved review, with the same location and nobody invited.
  - id: R6
    text: Then send Layne the direct message `Moved to <HH:MM>`, with the review's new start on the 24-hour clock, as a new message and not in a thread.
  - id: R7
    text: Change nothing else.
