#!/bin/sh
# Succeeds if there is a state to grade.
test -e /srv/taskwright_started && test -d {{root}}
