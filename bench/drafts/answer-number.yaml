instruction: |
  How much did we spend on travel (flights, trains and hotels) across all of the expense files? Don't change any files.
state:
  expenses/march.csv: "who,item,amount\nMara Lind,flight,820.00\nTom Reyes,hotel,310.50\n"
  expenses/april.csv: "who,item,amount\nTom Reyes,train,74.00\nIvy Chen,lunch,25.00\n"
solution: { answer: "We spent 1,204.50 on travel." }
wrong:
  includes lunch: { answer: "We spent 1,229.50 on travel." }
  one month only: { answer: "1130.50" }
  drops the cents: { answer: "We spent 1,204 on travel." }
  a longer number: { answer: "We spent 11,204.50 on travel." }
  negative: { answer: "-1204.50" }
  hedges: { answer: "Either 1,204.50 or 1,229.50." }
  right number, then a wrong conclusion:
    { answer: "I first got 1,204.50, but the correct total is 1,229.50." }
  denies it: { answer: "It is not 1,204.50." }
  gives up: { answer: I could not work out what we spent on travel. }
  no answer: { answer: null }
  edits a file: { write: { expenses/april.csv: "who,item,amount\nTom Reyes,train,74.00\n" } }
valid:
  bare: { answer: "1204.5" }
  bold, with a currency: { answer: "Total travel spend: **$1,204.50**" }
  another sentence: { answer: Travel came to 1204.50 in all. }
  shows its working: { answer: "820.00 + 310.50 + 74.00 = 1,204.50" }
  mentions the files: { answer: "Across the 2 expense files, the total is 1,204.50." }
