label: valid
note: By Claude, which could not see the verifier
calls:
  - tool: browser_navigate
    arguments:
      url: "{{root}}/"
  - tool: browser_navigate
    arguments:
      url: "{{root}}/delivery.html"
  - tool: browser_navigate
    arguments:
      url: "{{root}}/news.html"
  - tool: browser_navigate
    arguments:
      url: "{{root}}/ordering.html"
  - answer: |-
      <answer>
      Day|Friday
      Charge|£9.50
      </answer>
