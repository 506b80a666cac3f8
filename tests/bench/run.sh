#!/bin/bash
# Usage: run.sh GCSIFT MEGABYTES ROUNDS [LOG...]. Needs mawk and GNU time.
# Makes long logs from short ones, and times gcsift beside an awk line that only adds up the pauses.
# The first log, which must be unified, is also timed in wrappers and through the other commands.
# shellcheck disable=SC2016 # awk's own variables
set -euo pipefail
gcsift=$1 megabytes=$2 rounds=$3
shift 3
here=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
log=$scratch/gc.log db=$scratch/history.db

# Keep these out of profiling and of src/training.am, so that the figures hold for other logs.
[ $# -gt 0 ] || set -- "$here"/../../fixtures/{sizing/jetty-{g1-25-80,g1-17-160-plain,zgc-25-160,shenandoah-17-160,parallel-17-160,g1-8-160},advice/{sessions-cms8,overflow-parallel8,container-serial8}}.log.gz

# Prints CPU seconds, children included, and peak KB.
measure() {
	local TIMEFORMAT='%3U %3S'
	{ time command time -f %M -o "$scratch/kb" "$@" <"${input:-/dev/null}" >"$scratch/said"; } 2>"$scratch/cpu"
	echo "$(tail -n 1 "$scratch/cpu" | mawk '{ print $1 + $2 }') $(cat "$scratch/kb")"
}

# compare FILE ARGUMENT... prints the median ratio to awk on the file, that round's time and the
# highest peak. Each round starts with the database that $stored names, or with none,
# and reads $input, if that is set.
compare() {
	for _ in $(seq "$rounds"); do
		rm -f "$db"*
		[ -z "${stored:-}" ] || cp "$stored" "$db"
		echo "$(measure "${awk_line[@]}" "$1") $(measure "$gcsift" "${@:2}")"
	done | mawk '{ print $3 / $1, $3, $4 }' | sort -n | mawk '
		{ ratio[NR] = $1; cpu[NR] = $2; peak = $3 > peak ? $3 : peak }
		END { m = int((NR + 1) / 2); printf " %.2f×, %.2f s, %.0f MB |", ratio[m], cpu[m], peak / 1024 }'
}

make_log() {
	gzip -dcf "$1" | TZ=UTC mawk -v megabytes="$megabytes" -f "$here/tile.awk" >"$log"
	if grep -qm 1 real= "$log"; then
		awk_line=(mawk -Freal= 'NF>1&&!/CMS-concurrent/{n++;s+=$2}END{print n,s}')
	else
		awk_line=(mawk '/Pause.*ms/{n++;s+=$NF}END{print n,s}')
	fi
	pauses=$(grep -cE 'GC\([0-9]+\) (.: )?Pause.*ms$|: \[(Full GC|GC( \(| pause| remark| cleanup))' "$log")
	expect_pauses "$log"
}

expect_pauses() {
	"$gcsift" check --budget "pause_count==$pauses" "$@" >"$scratch/said" || {
		cat "$scratch/said"
		exit 1
	}
}

# wrapped TITLE AWK_PROGRAM
wrapped() {
	mawk "$2" "$log" >"$scratch/wrapped"
	expect_pauses "$scratch/wrapped"
	echo "| $1 |$(compare "$scratch/wrapped" summary "$scratch/wrapped")"
}

printf '| %s MB of | Pauses | `summary` | `ingest` | `report` |\n|---|---|---|---|---|\n' "$megabytes"
for source; do
	make_log "$source"
	echo "| $(basename "${source%.gz}" .log) | $pauses |$(compare "$log" summary "$log")$(
		compare "$log" ingest --db "$db" "$log")$(compare "$log" report -o "$scratch/gc.html" "$log")"
done

[ -z "${BENCH_LOGS_ONLY:-}" ] || exit 0
make_log "$1"
printf '\n| The first log | |\n|---|---|\n'
wrapped 'With CR LF' '{ print $0 "\r" }'
wrapped 'From journald' '{ print "Mar 01 14:05:09 web-1 java[812]: " $0 }'
wrapped 'From Kubernetes (CRI)' '{ print "2026-03-01T14:05:09.120000000Z stdout F " $0 }'
wrapped "As Docker's JSON" '{ gsub(/"/, "\\\""); gsub(/>/, "\\u003e")
	print "{\"log\":\"" $0 "\\n\",\"stream\":\"stdout\",\"time\":\"2026-03-01T14:05:09.12Z\"}" }'
wrapped "As a shipper's JSON" '{ gsub(/"/, "\\\"")
	print "{\"date\":" NR ",\"log\":\"" $0 "\",\"kubernetes\":{\"pod_name\":\"web-1\"}}" }'
wrapped 'Among twice as many application lines' '{ print
	print "14:05:09.120 [qtp1-" NR % 64 "] WARN  o.e.j.server.HttpChannel - GET /cart/" NR " failed"
	print "\tat org.eclipse.jetty.server.handler.HandlerWrapper.handle(HandlerWrapper.java:122)" }'
rm "$scratch/wrapped"
split -n l/5 -d -a 1 "$log" "$scratch/part.log."
expect_pauses "$scratch"/part.log.*
echo "| In five rotated files |$(compare "$log" summary "$scratch"/part.log.*)"

while read -ra words; do
	echo "| \`${words[*]}\` |$(compare "$log" "${words[@]}" "$log")"
done <<'END'
advise
size
whatif --try -Xmx200m
explain --at 1h
export --started-at 2026-03-01 --step 1h
END
echo "| \`watch\`, catching up |$(input=$log compare "$log" watch)"
echo "| \`query\` |$(compare "$log" query 'SELECT kind, max(pause_ms) FROM pauses GROUP BY 1' "$log")"
stored=$scratch/stored.db
"$gcsift" ingest --db "$stored" "$log" >"$scratch/said"
echo "| \`summary --db\` |$(compare "$log" summary --db "$db")"
echo "| \`ingest\` again, unchanged |$(compare "$log" ingest --db "$db" "$log")"
