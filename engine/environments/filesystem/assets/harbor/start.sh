#!/bin/sh
# Harbor runs this before the agent. The state is unpacked now, because image layers round or drop times.
set -eu
sh /opt/taskwright/ready.sh && exit

tar --extract --file /opt/taskwright/state.tar --directory {{root}} --strip-components 1 \
  --same-permissions --no-same-owner --warning no-timestamp
if [ "$(id -u)" = 0 ]; then chown -R solver:solver {{root}}; fi
touch /srv/taskwright_started
