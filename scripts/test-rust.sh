#!/bin/sh
# Runs every Rust test, and ends with what the failed ones printed, where a long log is read first.
set -eu
cd "$(dirname "$0")/.."

log=$(mktemp)
trap 'rm -f "$log" "$log.passed"' EXIT
{ cargo test --locked --workspace --no-fail-fast && touch "$log.passed"; } | tee "$log"
[ -f "$log.passed" ] && exit
sed -n '/^failures:$/,/^test result:/p' "$log"
exit 1
