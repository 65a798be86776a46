instruction: |
  Build `hosts.json` from the files in `hosts/`. It should be an object with `count` and `hosts`, a list of objects
  with `name`, `port` (a number), `tls` (a boolean) and `owner` (null if there is none).
state:
  hosts/alpha.conf: "port 443\ntls on\nowner web\n"
  hosts/beta.conf: "port 8080\ntls off\n"
solution:
  write:
    hosts.json: |
      {
        "count": 2,
        "hosts": [
          { "name": "alpha", "port": 443, "tls": true, "owner": "web" },
          { "name": "beta", "port": 8080, "tls": false, "owner": null }
        ]
      }
wrong:
  ports as strings: { replace: { "443": '"443"', "8080": '"8080"' } }
  booleans as numbers: { replace: { "true": "1", "false": "0" } }
  booleans as strings: { replace: { "true": '"true"', "false": '"false"' } }
  empty string for null: { replace: { "null": '""' } }
  leaves out the null: { replace: { ', "owner": null': "" } }
  wrong count: { replace: { ": 2,": ": 3," } }
  swaps the ports:
    { replace: { '443, "tls": true': '8080, "tls": true', '8080, "tls": false': '443, "tls": false' } }
  trailing comma: { replace: { "null }": "null }," } }
  in a code fence: { replace: { "{\n  \"count": "```json\n{\n  \"count", "]\n}\n": "]\n}\n```\n" } }
  repeats a host:
    { replace: { "null }": 'null }, { "name": "beta", "port": 8080, "tls": false, "owner": null }' } }
  renames a key: { replace: { '"tls"': '"TLS"' } }
valid:
  minified: { replace: { "\n": "", " ": "" } }
  sorted keys:
    write:
      {
        hosts.json: '{"count": 2, "hosts": [{"name": "alpha", "owner": "web", "port": 443, "tls": true}, {"name": "beta", "owner": null, "port": 8080, "tls": false}]}',
      }
  count last: { replace: { "  \"count\": 2,\n": "", "  ]\n": "  ],\n  \"count\": 2\n" } }
  hosts in another order:
    write:
      {
        hosts.json: '{"count": 2, "hosts": [{"name": "beta", "port": 8080, "tls": false, "owner": null}, {"name": "alpha", "port": 443, "tls": true, "owner": "web"}]}',
      }
  tabs: { replace: { "  ": "\t" } }
