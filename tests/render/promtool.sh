#!/bin/bash
# Loads exports into a Prometheus database with promtool, and reads the pause counts back.
# Usage: promtool.sh PATH/TO/gcsift
set -euo pipefail

gcsift=$(realpath "${1:?usage: promtool.sh PATH/TO/gcsift}")
fixtures=$(realpath "$(dirname "$0")/../../fixtures")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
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
