#!/bin/bash
# Loads exports into a Prometheus database and into node_exporter, and reads the pause counts back.
# Also tries the alert rules of the manual.
# Usage: promtool.sh PATH/TO/gcsift
set -euo pipefail

gcsift=$(realpath "${1:?usage: promtool.sh PATH/TO/gcsift}")
here=$(realpath "$(dirname "$0")")
fixtures=$here/../../fixtures
scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill; rm -rf "$scratch"' EXIT
cd "$scratch"

# Usage: expect_pauses PATTERN LOG [OPTION...], where each pause has one line that matches.
expect_pauses() {
	local log=$fixtures/$2 want got
	want=$(grep -cE "$1" "$log")
	shift 2
	rm -rf data
	"$gcsift" export --format openmetrics "$@" "$log" >metrics.txt
	promtool tsdb create-blocks-from openmetrics --quiet metrics.txt data
	# `dump` insists on a write-ahead log, though blocks need none.
	mkdir -p data/wal
	got=$(promtool tsdb dump --match=gcsift_pause_seconds_count data |
		awk '{ value = $(NF - 1); sub(/ [^ ]+ [^ ]+$/, ""); last[$0] = value }
			END { for (series in last) sum += last[series]; print sum + 0 }')
	if [ "$got" != "$want" ]; then
		echo "$log: Prometheus holds $got pauses, the log $want" >&2
		exit 1
	fi
	echo "${log##*/}: $got pauses read back"
}

unified='Pause .*[0-9]ms$'
expect_pauses "$unified" jvm/jdk17-g1-leak-gcstar.log --started-at 2026-03-01T13:59:58Z --step 1s
expect_pauses "$unified" jvm/jdk21-zgc-gen-steady-gcstar.log --started-at 2026-03-01
expect_pauses "$unified" field/restart-appended-unified.log
expect_pauses "$unified" field/two-jvms-by-host.log --add-label $'note="a\\b\n\e[2J\xff}'
expect_pauses '\[(Full )?GC ' jvm/jdk8-parallel-steady-datestamps.log
expect_pauses "$unified|\\[(Full )?GC " field/wall-clock-stepped-back.log

mkdir textfile
for log in "$fixtures"/jvm/*.{log,jstat} "$fixtures"/field/two-jvms-by-host.log; do
	"$gcsift" export --format prometheus --add-label "app=${log##*/}" --add-label $'note="a\\b\n\xff}' \
		-o "textfile/${log##*/}.prom" "$log" 2>/dev/null
	promtool check metrics <"textfile/${log##*/}.prom"
done
port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
prometheus-node-exporter --web.listen-address="127.0.0.1:$port" --collector.disable-defaults \
	--collector.textfile --collector.textfile.directory=textfile 2>exporter.log &
curl -sf --noproxy '*' --retry 10 --retry-connrefused --retry-delay 1 -o scraped.txt "http://127.0.0.1:$port/metrics"
grep -qx 'node_textfile_scrape_error 0' scraped.txt
if grep level=error exporter.log; then exit 1; fi
test "$(awk '/^gcsift_pause_seconds_count.*jdk17-g1-leak/ { sum += $NF } END { print sum }' scraped.txt)" = \
	"$(grep -cE "$unified" "$fixtures/jvm/jdk17-g1-leak-gcstar.log")"
echo "node_exporter serves $(grep -c ^gcsift_ scraped.txt) series without an error"

sed -n '/^groups:/,/^```/p' "$here/../../docs/monitoring.md" | sed '$d' >alerts.yml
cp "$here/alerts_test.yml" .
promtool check rules alerts.yml
promtool test rules alerts_test.yml
