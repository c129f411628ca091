#!/bin/sh
# The real Chromium, which this script kills when it is run again in place of a tab's process.
case "$*" in *--type=renderer*) sleep 0.3; kill -KILL "$PPID"; exit ;; esac
exec "$REAL_CHROMIUM" "$@" --renderer-cmd-prefix="$0"
