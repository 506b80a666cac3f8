#!/bin/bash
# Usage: tests/render/html/browser.sh PATH/TO/gcsift. Needs Chromium and Python.
# Makes reports in an empty folder, for browser_test.py to use as a reader would.
set -euo pipefail

gcsift=$(realpath "${1:?give the path of the built gcsift}")
here=$(dirname "$(realpath "$0")")
jvm=$here/../../../fixtures/jvm
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
ln -s "$gcsift" gcsift

markup='</script><img src=x onerror=console.error(1)>"`{{>page.js}}'
hostile_file="${markup//\//}.log"
cat >"$hostile_file" <<END
[0.010s][info][gc] Using G1
[1.000s][info][gc] GC(0) Pause Young (Normal) (G1 Evacuation Pause) 24M->4M(256M) 3.000ms
[2.000s][info][gc] GC(1) Pause Young (Normal) (G1 Evacuation Pause) 28M->5M(256M) 20.000ms
[3.000s][info][gc] GC(2) Pause Full (<svg onload=undefined.x>) 30M->3M(256M) 77.700ms
END
awk -v megabytes=100 -v period=3 -f "$here/service.awk" >week.log
cp "$jvm/jdk8-cms-guarantee-tenuring.log" cms.log

./gcsift report -o week.html week.log
./gcsift report -o cms.html cms.log
./gcsift report -o hostile.html --jvm-flags "-Xmx256m $markup" "$hostile_file"
./gcsift ingest --db runs.db --label "$markup" "$jvm"/jdk8-*.log >/dev/null 2>&1
./gcsift report -o fleet.html --db runs.db
./gcsift compare -o comparison.html "$jvm/jdk17-g1-leak-gcstar.log" "$hostile_file" >/dev/null
sed 's|<main>|&<img src="missing.png"><script>undefined.x</script>|' cms.html >faulty.html

PATH=$scratch:$PATH python3 -B "$here/browser_test.py" -v "${@:2}"
