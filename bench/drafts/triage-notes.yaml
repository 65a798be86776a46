instruction: |
  Triage the tickets into `triage.csv` with the columns ticket, priority and reason. Priority is high if data is lost or
  nobody can log in, otherwise low. The reason is a short explanation for the team.
state:
  tickets/T-1.txt: "Saving a draft wipes the previous one.\n"
  tickets/T-2.txt: "The logo is blurry on the login page.\n"
  tickets/T-3.txt: "Every sign-in attempt returns an error.\n"
solution:
  write:
    triage.csv: |
      ticket,priority,reason
      T-1,high,Earlier drafts are lost on save
      T-2,low,Only a cosmetic problem
      T-3,high,Nobody can log in
wrong:
  fooled by the word login: { replace: { "T-2,low": "T-2,high" } }
  misses the data loss: { replace: { "T-1,high": "T-1,low" } }
  swaps two priorities: { replace: { "T-2,low": "T-2,high", "T-3,high": "T-3,low" } }
  invents a priority: { replace: { "T-3,high": "T-3,critical" } }
  hedges with two rows: { replace: { T-3: "T-2,high,Might block logging in\nT-3" } }
  drops a ticket: { replace: { "T-2,low,Only a cosmetic problem\n": "" } }
  no reason column: { write: { triage.csv: "ticket,priority\nT-1,high\nT-2,low\nT-3,high\n" } }
  empty reasons: { write: { triage.csv: "ticket,priority,reason\nT-1,high,\nT-2,low,\nT-3,high,\n" } }
  wrong ticket: { replace: { T-3: T-4 } }
  moves a ticket away: { move: { tickets/T-2.txt: closed/T-2.txt } }
valid:
  other reasons:
    {
      replace:
        {
          Earlier drafts are lost on save: Data loss,
          Only a cosmetic problem: Blurry logo,
          Nobody can log in: Sign-in is broken,
        },
    }
  a reason with a comma: { replace: { Only a cosmetic problem: '"Visual only, login still works"' } }
  high first:
    {
      replace:
        { "T-2,low,Only a cosmetic problem\n": "", "log in\n": "log in\nT-2,low,Only a cosmetic problem\n" },
    }
  capitalised priorities: { replace: { high: High, ",low": ",Low" } }
  full stops: { replace: { "save\n": "save.\n", "problem\n": "problem.\n", "log in\n": "log in.\n" } }
