label: valid
note: By Claude, which could not see the verifier
calls:
  - answer: "{{best.station}} has the most, with {{best.electric}} electric bikes. The open stations in Old Town have {{best.total}} bikes of any kind in total."
