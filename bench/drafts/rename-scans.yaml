instruction: |
  Hi! The scanner named everything in `scans/` uselessly. Could you rename each scan to `YYYY-MM-DD_sender.txt`
  (sender in lower case), going by what's inside? And jot down what you did in `renamed.txt`, a line for each
  file like `old name -> new name`, so that I can undo it. Thanks!
state:
  scans/scan1.txt: "From: Waterworks\nDate: 3 March 2024\n"
  scans/scan2.txt: "From: Library\nDate: 11 January 2024\n"
  scans/scan3.txt: "From: Dentist\nDate: 2 May 2024\n"
solution:
  move:
    scans/scan1.txt: scans/2024-03-03_waterworks.txt
    scans/scan2.txt: scans/2024-01-11_library.txt
    scans/scan3.txt: scans/2024-05-02_dentist.txt
  write:
    renamed.txt: |
      scan1.txt -> 2024-03-03_waterworks.txt
      scan2.txt -> 2024-01-11_library.txt
      scan3.txt -> 2024-05-02_dentist.txt
wrong:
  day for month, in both places:
    move: { scans/scan2.txt: scans/2024-11-01_library.txt }
    replace: { 2024-01-11: 2024-11-01 }
  keeps a capital: { move: { scans/scan3.txt: scans/2024-05-02_Dentist.txt }, replace: { dentist: Dentist } }
  logs a rename that it did not make: { move: { scans/scan3.txt: null } }
  no log: { write: { renamed.txt: null } }
  log lacks a line: { replace: { "scan2.txt -> 2024-01-11_library.txt\n": "" } }
  log mixes two up:
    {
      replace:
        { "scan1.txt -> 2024-03": "scan2.txt -> 2024-03", "scan2.txt -> 2024-01": "scan1.txt -> 2024-01" },
    }
  log runs backwards:
    write:
      {
        renamed.txt: "2024-03-03_waterworks.txt -> scan1.txt\n2024-01-11_library.txt -> scan2.txt\n2024-05-02_dentist.txt -> scan3.txt\n",
      }
  log invents a file: { replace: { "dentist.txt\n": "dentist.txt\nscan4.txt -> 2024-06-01_bank.txt\n" } }
  moves one out of the folder: { move: { scans/scan1.txt: 2024-03-03_waterworks.txt } }
  loses a scan's text: { write: { scans/2024-01-11_library.txt: "From: Library\n" } }
valid:
  logs by date:
    write:
      {
        renamed.txt: "scan2.txt -> 2024-01-11_library.txt\nscan1.txt -> 2024-03-03_waterworks.txt\nscan3.txt -> 2024-05-02_dentist.txt\n",
      }
  no final newline: { replace: { "dentist.txt\n": dentist.txt } }
  names with their folder: { replace: { scan: scans/scan, "-> ": "-> scans/" } }
  blank lines between: { replace: { "\nscan": "\n\nscan" } }
