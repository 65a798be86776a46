#!/bin/sh
# Succeeds if there is a state to grade.
PATH=$PATH:$(echo /usr/lib/postgresql/*/bin)
exec pg_isready --quiet --host {{home}} --port {{port}} --username {{user}} --dbname {{database}}
