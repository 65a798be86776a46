instruction: |
  bump the minor version in package.json, drop left-pad from dependencies, add a "lint" script that runs `eslint .`
state:
  package.json: |
    {
      "name": "shop",
      "version": "1.9.3",
      "scripts": { "test": "vitest" },
      "dependencies": { "left-pad": "^1.3.0", "zod": "^3.22.0" },
      "browserFields": ["browser", "module", "main"]
    }
  README.md: "# shop\n"
solution:
  write:
    package.json: |
      {
        "name": "shop",
        "version": "1.10.0",
        "scripts": { "test": "vitest", "lint": "eslint ." },
        "dependencies": { "zod": "^3.22.0" },
        "browserFields": ["browser", "module", "main"]
      }
wrong:
  keeps the patch number: { replace: { 1.10.0: 1.10.3 } }
  carries into the major: { replace: { 1.10.0: 2.0.0 } }
  loses a digit: { replace: { 1.10.0: 1.1.0 } }
  keeps left-pad: { replace: { '{ "zod"': '{ "left-pad": "^1.3.0", "zod"' } }
  moves left-pad elsewhere:
    { replace: { '"dependencies"': '"devDependencies": { "left-pad": "^1.3.0" }, "dependencies"' } }
  overwrites the scripts: { replace: { '"test": "vitest", ': "" } }
  lints nothing: { replace: { eslint .: eslint } }
  script at the top level: { replace: { ', "lint": "eslint ." },': ' }, "lint": "eslint .",' } }
  pins another package: { replace: { ^3.22.0: 3.22.0 } }
  sorts a list that it was not asked to touch: { replace: { '"module", "main"': '"main", "module"' } }
valid:
  lint first: { replace: { '"test": "vitest", "lint": "eslint ."': '"lint": "eslint .", "test": "vitest"' } }
  as npm writes it: { replace: { "{ ": "{\n    ", " }": "\n  }", '", "': "\",\n    \"" } }
  four spaces: { replace: { "\n  ": "\n    " } }
  no final newline: { replace: { "]\n}\n": "]\n}" } }
