instruction: |
  We're moving off the old shell script. Please turn `release.sh` into `pipeline.yaml` with three keys: `image`, `env`
  (a mapping of the exported variables) and `steps` (the commands, in the order that they run).
state:
  release.sh: "# image: node:20\nexport REGION=eu-west-1\nexport CHANNEL=stable\nnpm ci\nnpm test\n# npm run docs\nnpm publish\n"
solution:
  write:
    pipeline.yaml: |
      image: node:20
      env:
        REGION: eu-west-1
        CHANNEL: stable
      steps:
        - npm ci
        - npm test
        - npm publish
wrong:
  publishes before testing: { replace: { "test\n  - npm publish": "publish\n  - npm test" } }
  includes the commented step: { replace: { "  - npm publish": "  - npm run docs\n  - npm publish" } }
  skips the tests: { replace: { "  - npm test\n": "" } }
  a variable outside env: { replace: { "  CHANNEL": CHANNEL } }
  env as a list: { replace: { "REGION: ": "- REGION=", "CHANNEL: ": "- CHANNEL=" } }
  lower-case variables: { replace: { REGION: region, CHANNEL: channel } }
  another region: { replace: { west-1: west-2 } }
  no tag: { replace: { "node:20": node } }
  steps as one string: { replace: { "steps:": "steps: |" } }
  empties the script: { write: { release.sh: "" } }
valid:
  quoted values: { replace: { "node:20": '"node:20"', eu-west-1: "'eu-west-1'" } }
  unindented list: { replace: { "  - ": "- " } }
  document marker and a comment: { replace: { "image:": "---\n# From release.sh\nimage:" } }
  flow style:
    {
      write:
        {
          pipeline.yaml: "image: node:20\nenv: { REGION: eu-west-1, CHANNEL: stable }\nsteps: [npm ci, npm test, npm publish]\n",
        },
    }
  sorted variables and blank lines:
    { replace: { "  REGION: eu-west-1\n  CHANNEL: stable\n": "  CHANNEL: stable\n  REGION: eu-west-1\n\n" } }
