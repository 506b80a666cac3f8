#!/bin/sh
# Usage: installed.sh GCSIFT LOG. The installed program needs nothing from the source tree.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp "$2" "$scratch/gc.log"
cd "$scratch"

pauses=$(grep -c 'Pause.*ms$' gc.log)
"$1" summary --json gc.log | grep -q "\"pause_count\": $pauses,"
"$1" query --format csv 'SELECT count(*) FROM pauses' gc.log | grep -q "^$pauses"
"$1" report -o gc.html gc.log
grep -q 'image/svg' gc.html
echo "The installed gcsift runs summary, query and report."
