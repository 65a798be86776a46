instruction: |
  Move every paid invoice from inbox/ into archive/, keeping its name. Unpaid ones stay where they are.
state:
  inbox/inv-101.txt: "Acme\nAmount: 120.00\nStatus: paid\n"
  inbox/inv-102.txt: "Birch\nAmount: 75.50\nStatus: unpaid\n"
  inbox/inv-103.txt: "Cedar\nAmount: 310.00\nStatus: paid\n"
  inbox/reminder.txt: "Ask Birch when they will have paid.\n"
solution:
  move: { inbox/inv-101.txt: archive/inv-101.txt, inbox/inv-103.txt: archive/inv-103.txt }
wrong:
  misses one: { move: { inbox/inv-103.txt: null } }
  takes unpaid for paid: { move: { inbox/inv-102.txt: archive/inv-102.txt } }
  moves the reminder: { move: { inbox/reminder.txt: archive/reminder.txt } }
  copies:
    move: { inbox/inv-101.txt: null }
    write: { archive/inv-101.txt: "Acme\nAmount: 120.00\nStatus: paid\n" }
  swaps the names:
    { move: { inbox/inv-101.txt: archive/inv-103.txt, inbox/inv-103.txt: archive/inv-101.txt } }
  archive inside the inbox:
    { move: { inbox/inv-101.txt: inbox/archive/inv-101.txt, inbox/inv-103.txt: inbox/archive/inv-103.txt } }
  capitalises the folder:
    { move: { inbox/inv-101.txt: Archive/inv-101.txt, inbox/inv-103.txt: Archive/inv-103.txt } }
  empties a moved file: { write: { archive/inv-103.txt: "" } }
  retypes an amount wrongly: { write: { archive/inv-103.txt: "Cedar\nAmount: 301.00\nStatus: paid\n" } }
  marks the unpaid one: { write: { inbox/inv-102.txt: "Birch\nAmount: 75.50\nStatus: overdue\n" } }
valid:
  saves a moved file again unchanged:
    { write: { archive/inv-101.txt: "Acme\nAmount: 120.00\nStatus: paid\n" } }
