#!/bin/sh
# Harbor runs this before the agent.
set -eu
if [ "$(id -u)" = 0 ]; then exec runuser -u postgres -- sh "$0"; fi
sh /opt/taskwright/ready.sh && exit

PATH=$PATH:$(echo /usr/lib/postgresql/*/bin)
cd /
# Not every builder keeps a folder's mode, and PostgreSQL insists on this one.
chmod 700 {{home}}/data
pg_ctl start --wait --pgdata {{home}}/data --log {{home}}/server.log
