#!/bin/bash
# Usage: run.sh GCSIFT MEGABYTES ROUNDS. Needs mawk and GNU time.
# Makes long logs from fixtures, and times gcsift beside an awk line that only adds up the pauses.
set -euo pipefail
gcsift=$1 megabytes=$2 rounds=$3
here=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
log=$scratch/gc.log

# Prints CPU seconds, children included, and peak KB.
measure() {
	local TIMEFORMAT='%3U %3S'
	rm -f "$scratch"/history.db*
	{ time command time -f %M -o "$scratch/kb" "$@" >"$scratch/said"; } 2>"$scratch/cpu"
	echo "$(tail -n 1 "$scratch/cpu" | mawk '{ print $1 + $2 }') $(cat "$scratch/kb")"
}

# Prints the median ratio to awk, the median time and the highest peak.
compare() {
	for _ in $(seq "$rounds"); do
		echo "$(measure "${awk_line[@]}" "$log") $(measure "$gcsift" "$@" "$log")"
	done | mawk '{ print $3 / $1, $3, $4 }' | sort -n | mawk '
		{ ratio[NR] = $1; cpu[NR] = $2; peak = $3 > peak ? $3 : peak }
		END { m = int((NR + 1) / 2); printf " | %.2f x, %.2f s, %.0f MB", ratio[m], cpu[m], peak / 1024 }'
}

echo "| $megabytes MB of | Pauses | summary | ingest | report |"
echo "|---|---|---|---|---|"
for name in jdk17-g1-leak-gcstar jdk21-zgc-gen-steady-gcstar jdk8-cms-overflow-datestamps \
	jdk8-parallel-overflow-tenuring jdk8-serial-overflow-tenuring; do
	TZ=UTC mawk -v megabytes="$megabytes" -f "$here/tile.awk" "$here/../../fixtures/jvm/$name.log" >"$log"
	# shellcheck disable=SC2016 # awk's own variables
	case $name in
	jdk8-*) awk_line=(mawk -Freal= 'NF>1&&!/CMS-concurrent/{n++;s+=$2}END{print n,s}') ;;
	*) awk_line=(mawk '/Pause.*ms$/{n++;s+=$NF}END{print n,s}') ;;
	esac
	read -r pauses _ < <("${awk_line[@]}" "$log")
	"$gcsift" check --budget "pause_count==$pauses" "$log" >"$scratch/said" || {
		cat "$scratch/said"
		exit 1
	}
	echo "| $name | $pauses$(compare summary --json)$(compare ingest --db "$scratch/history.db")$(
		compare report -o "$scratch/report.html") |"
done
