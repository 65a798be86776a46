instruction: |
  Which employee filed the most expense claims? Reply with their name.
state:
  expenses/march.csv: "who,item,amount\nMara Lind,flight,820.00\nTom Reyes,hotel,310.50\n"
  expenses/april.csv: "who,item,amount\nTom Reyes,train,74.00\nIvy Chen,lunch,25.00\n"
solution: { answer: Tom Reyes }
wrong:
  the largest spender: { answer: Mara Lind }
  the last row: { answer: Ivy Chen filed the most claims. }
  hedges: { answer: Tom Reyes or Mara Lind }
  lists everyone: { answer: "Mara Lind, Tom Reyes, Ivy Chen" }
  names him as the runner-up: { answer: "Mara Lind filed the most, ahead of Tom Reyes." }
  denies it: { answer: It was not Tom Reyes. }
  mixes two names: { answer: Tom Lind }
  a longer name: { answer: Tom Reyeson }
  the count alone: { answer: "2" }
  no answer: { answer: null }
valid:
  a sentence: { answer: Tom Reyes filed the most expense claims. }
  bold: { answer: "**Tom Reyes**" }
  with the count: { answer: Tom Reyes (2 claims) }
  lower case: { answer: tom reyes }
  with a comparison: { answer: "Tom Reyes, with two claims. Mara Lind and Ivy Chen filed one each." }
