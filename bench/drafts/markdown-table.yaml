instruction: |
  Make a Markdown table in `LICENSES.md` of the libraries under `libs/`, with the columns Library, Version and License.
state:
  libs/fern/META: "version 2.10\nlicense MIT\n"
  libs/moss/META: "version 0.4\nlicense Apache-2.0\n"
  libs/reed/META: "version 1.0\nlicense LGPL-3.0\n"
solution:
  write:
    LICENSES.md: |
      # Third-party licenses

      | Library | Version | License |
      |---|---|---|
      | fern | 2.10 | MIT |
      | moss | 0.4 | Apache-2.0 |
      | reed | 1.0 | LGPL-3.0 |
wrong:
  GPL for LGPL: { replace: { LGPL: GPL } }
  reads a version as a decimal: { replace: { "2.10": "2.1" } }
  drops a row: { replace: { "| moss | 0.4 | Apache-2.0 |\n": "" } }
  invents a row: { replace: { "| reed": "| pine | 3.2 | MIT |\n| reed" } }
  swaps two licenses: { replace: { 2.10 | MIT: 2.10 | Apache-2.0, 0.4 | Apache-2.0: 0.4 | MIT } }
  hedges: { replace: { MIT: MIT or Apache-2.0 } }
  swaps the headings alone: { replace: { Version | License: License | Version } }
  a list instead: { write: { LICENSES.md: "- fern 2.10 MIT\n- moss 0.4 Apache-2.0\n- reed 1.0 LGPL-3.0\n" } }
  only the header:
    { write: { LICENSES.md: "# Third-party licenses\n\n| Library | Version | License |\n|---|---|---|\n" } }
  changes a library's license: { write: { libs/reed/META: "version 1.0\nlicense MIT\n" } }
valid:
  aligned columns:
    {
      replace:
        {
          "|---|---|---|": "| :------ | ------: | :--------- |",
          "| fern |": "| fern    |",
          "| MIT |": "| MIT        |",
        },
    }
  no title: { replace: { "# Third-party licenses\n\n": "" } }
  another title and an introduction:
    { replace: { "# Third-party licenses\n": "# Licenses\n\nThese libraries are bundled.\n" } }
  ordered by license:
    { replace: { "| fern | 2.10 | MIT |\n": "", "LGPL-3.0 |\n": "LGPL-3.0 |\n| fern | 2.10 | MIT |\n" } }
  names as code: { replace: { fern: "`fern`", moss: "`moss`", reed: "`reed`" } }
