# Runs a program, and ends it when descriptor 3 closes: when the engine ends, however it does.
# The first process of a confinement is deaf to a signal until it has a handler, so the signal is repeated.
{
  read -r _ <&3
  for _ in 1 2 3 4 5 6 7 8 9; do
    kill -QUIT 0
    kill -0 $$ && sleep 1
  done
} >/dev/null 2>&1 &
exec "$@" 3<&-
