instruction: |
  For each person in staff.csv create `cards/<id>.json` with the fields name, team and desk (a number).
state:
  staff.csv: "id,name,team,desk\nu1,Ana,Ops,11\nu2,Bo,Web,12\nu3,Cy,Ops,13\nu4,Dee,Data,21\nu5,Ed,Web,22\nu6,Flo,Data,23\nu7,Gus,Ops,31\nu8,Hal,Web,32\n"
solution:
  write:
    cards/u1.json: '{"name": "Ana", "team": "Ops", "desk": 11}'
    cards/u2.json: '{"name": "Bo", "team": "Web", "desk": 12}'
    cards/u3.json: '{"name": "Cy", "team": "Ops", "desk": 13}'
    cards/u4.json: '{"name": "Dee", "team": "Data", "desk": 21}'
    cards/u5.json: '{"name": "Ed", "team": "Web", "desk": 22}'
    cards/u6.json: '{"name": "Flo", "team": "Data", "desk": 23}'
    cards/u7.json: '{"name": "Gus", "team": "Ops", "desk": 31}'
    cards/u8.json: '{"name": "Hal", "team": "Web", "desk": 32}'
wrong:
  stops early: { write: { cards/u7.json: null, cards/u8.json: null } }
  skips one in the middle: { write: { cards/u5.json: null } }
  one wrong desk: { replace: { "23": "32" } }
  one team from the row above: { replace: { '"Ed", "team": "Web"': '"Ed", "team": "Data"' } }
  swaps two cards:
    write:
      {
        cards/u3.json: '{"name": "Gus", "team": "Ops", "desk": 31}',
        cards/u7.json: '{"name": "Cy", "team": "Ops", "desk": 13}',
      }
  a card for the header: { write: { cards/id.json: '{"name": "name", "team": "team", "desk": "desk"}' } }
  one empty card: { write: { cards/u6.json: "{}" } }
  desks as strings: { replace: { '"desk": ': '"desk": "', "}": '"}' } }
  Python's quotes: { replace: { '"': "'" } }
  one misnamed:
    { write: { cards/u8.json: null, cards/Hal.json: '{"name": "Hal", "team": "Web", "desk": 32}' } }
valid:
  pretty-printed: { replace: { "{": "{\n  ", ", ": ",\n  ", "}": "\n}\n" } }
  minified: { replace: { " ": "" } }
  one with its keys in another order:
    { write: { cards/u4.json: '{"desk": 21, "name": "Dee", "team": "Data"}' } }
  final newlines: { replace: { "}": "}\n" } }
