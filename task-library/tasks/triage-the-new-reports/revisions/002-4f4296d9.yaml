at: 2026-12-31T09:46:07.125Z
by:
  kind: person
  name: Taskwright (model-written)
reason: "Enlarge the input: every issue that needs triage"
digest: 4f4296d9fd89e3da08b1e803f81f6160b677aaf5b531b1e2785a3b92faffd71e
state:
  name: tidetable
  version: 1
  digest: 16d0633bdcf00330976c3d8256ae1765acf993dccbbb7be6c72065f7283dafd5
instruction: |
  Please triage the open issues that are labelled `needs triage`. Label each with `bug` and its area, in place of that label. Assign it to that area's maintainer. The areas are in `MAINTAINERS.md`, and a tide that is printed twice is a fault in the output.

  Do not change anything else.
files:
  description.md: 6b0db9017c6216504daf99176025c3f7e09ae28d0b5e07817a6416e9bd0f5810
  expected.json: 22de7340e8854b6fab3a85868dba03998173bb595784b27d9e6c413db1f8a512
  requirements.yaml: 68288aa6dcc46c8809e64f1ab8c6644b4aec920f27fc7a891eb7ee2579b4deb9
  solution.yaml: b116b4e25ddf92709be0ff680844af0afd909ffbf0d2ed43d0779287dac78e5e
  verify.py: e875979929163fab0947c3b4f2664db8f8dcd5708a4a1dea1aae1385b116e140
