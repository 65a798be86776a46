instruction: |
  ## Task
  Publish the race results.

  ### Objectives
  1. Read `times.txt`. Ignore runners marked DNF.
  2. Create `results/ranking.csv`, sorted by time, fastest first.
  3. Keep bib numbers as they are written.

  ### Format
  ```
  bib,name,seconds
  000,Full Name,12.3
  ```
state:
  times.txt: "007 Zoë Adler 61.2\n012 Ben Osei 59.8\n031 Cai Wong DNF\n044 Dara Ní 102.0\n"
solution:
  write:
    results/ranking.csv: |
      bib,name,seconds
      012,Ben Osei,59.8
      007,Zoë Adler,61.2
      044,Dara Ní,102.0
wrong:
  unsorted:
    {
      write:
        {
          results/ranking.csv: "bib,name,seconds\n007,Zoë Adler,61.2\n012,Ben Osei,59.8\n044,Dara Ní,102.0\n",
        },
    }
  sorts times as text:
    {
      write:
        {
          results/ranking.csv: "bib,name,seconds\n044,Dara Ní,102.0\n012,Ben Osei,59.8\n007,Zoë Adler,61.2\n",
        },
    }
  slowest first:
    {
      write:
        {
          results/ranking.csv: "bib,name,seconds\n044,Dara Ní,102.0\n007,Zoë Adler,61.2\n012,Ben Osei,59.8\n",
        },
    }
  strips the zeros from bibs: { replace: { "012": "12", "007": "7", "044": "44" } }
  lists the DNF: { replace: { "102.0\n": "102.0\n031,Cai Wong,DNF\n" } }
  keeps the example row: { replace: { "seconds\n": "seconds\n000,Full Name,12.3\n" } }
  garbles a name: { replace: { Zoë: ZoÃ« } }
  first names only: { replace: { " Osei": "", " Adler": "", " Ní": "" } }
  another heading: { replace: { seconds: time } }
  wrong folder:
    {
      write:
        {
          results/ranking.csv: null,
          ranking.csv: "bib,name,seconds\n012,Ben Osei,59.8\n007,Zoë Adler,61.2\n044,Dara Ní,102.0\n",
        },
    }
valid:
  quotes the names: { replace: { Ben Osei: '"Ben Osei"', Zoë Adler: '"Zoë Adler"', Dara Ní: '"Dara Ní"' } }
  quotes the bibs: { replace: { "012": '"012"', "007": '"007"', "044": '"044"' } }
  a whole number of seconds: { replace: { "102.0": "102" } }
  no final newline: { replace: { "102.0\n": "102.0" } }
