#!/bin/sh
# Makes the cluster while the image is built, with the settings of a Taskwright sandbox.
set -eu
PATH=$PATH:$(echo /usr/lib/postgresql/*/bin)
export PGDATA={{home}}/data PGHOST={{home}} PGPORT={{port}} PGUSER={{user}}
cd /

initdb --username {{user}} --auth trust --no-sync --wal-segsize 1 --encoding UTF8 --locale C.UTF-8
cp /opt/taskwright/postgresql.conf /opt/taskwright/pg_hba.conf "$PGDATA"
cat >"$PGDATA/postgresql.auto.conf" <<SETTINGS
port = {{port}}
unix_socket_directories = '{{home}}'
shared_preload_libraries = 'pg_stat_statements'
SETTINGS

pg_ctl start --wait --log {{home}}/server.log
psql --no-psqlrc --dbname template1 --command 'ALTER DATABASE postgres RENAME TO {{database}}' \
  --command 'COMMENT ON DATABASE {{database}} IS NULL'
psql --no-psqlrc --dbname {{database}} --quiet --set ON_ERROR_STOP=1 --output /dev/null \
  --file /opt/taskwright/state.sql
pg_ctl stop --wait
