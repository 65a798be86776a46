# Runs a program that has no confinement, and ends it when descriptor 3 closes: when the engine ends, however it does.
{ read -r _ <&3; kill -QUIT 0; } >/dev/null 2>&1 &
exec "$@" 3<&-
