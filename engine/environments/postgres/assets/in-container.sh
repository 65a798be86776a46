# Runs one of PostgreSQL's programs inside a container of its official image, or of one like it: read-only, and as
# the user that the container's own variables name. So no password leaves the container.
#
# Usage: in-container.sh DATABASE PROGRAM [ARGUMENT...]. An empty DATABASE is the container's own.

setting() { # A variable, or the file that stands for it.
  if [ -n "$1" ]; then printf %s "$1"; elif [ -r "$2" ]; then cat "$2"; fi
}

user=$(setting "$POSTGRES_USER" "$POSTGRES_USER_FILE")
password=$(setting "$POSTGRES_PASSWORD" "$POSTGRES_PASSWORD_FILE")
own=$(setting "$POSTGRES_DB" "$POSTGRES_DB_FILE")

export PGUSER="${user:-${PGUSER:-postgres}}"
export PGPASSWORD="${password:-$PGPASSWORD}"
export PGDATABASE="${1:-${own:-postgres}}"
export PGOPTIONS='-c default_transaction_read_only=on' PGCLIENTENCODING=UTF8 PGCONNECT_TIMEOUT=10
shift
exec "$@"
