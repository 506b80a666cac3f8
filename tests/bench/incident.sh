#!/bin/bash
# Usage: incident.sh GCSIFT SECONDS. Needs mawk, script and GNU time.
# Times explain on 100 MB, and measures watch: its CPU at ten pauses a second, and its memory.
set -euo pipefail
gcsift=$(realpath "$1") seconds=$2
here=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

tile() {
	TZ=UTC mawk -v megabytes="$1" -f "$here/tile.awk" "$here/../../fixtures/jvm/jdk17-g1-leak-gcstar.log"
}

measure() {
	command time -f "$1: %U + %S s of CPU, %M KB" "${@:2}" >/dev/null
}

tile 101 >whole.log
head -c 100000000 whole.log >gc.log
measure summary "$gcsift" summary gc.log
measure 'explain at an uptime' "$gcsift" explain --at 1h gc.log
measure 'explain at -10m, which reads twice' "$gcsift" explain --at -10m gc.log

# Ten pauses a second make 864,000 a day.
for days in 1 7; do
	"$here/../store/synthetic-log" 1 0 $((days * 864000)) | measure "watch, pauses of $days d" "$gcsift" watch
done

cpu_ns() {
	mawk -v hz="$(getconf CLK_TCK)" '{ printf "%.0f\n", ($14 + $15) * 1e9 / hz }' "/proc/$(cat pid)/stat"
}

# The watch has 100 MB behind it, and draws its screen.
echo "echo \$\$ >pid; stty cols 160 rows 50; exec '$gcsift' watch gc.log" >run
TERM=xterm script -qc 'sh run' /dev/null >screen </dev/null &
until grep -qs Ctrl-C screen; do sleep 0.5; done
before=$(cpu_ns) start=$(date +%s%N)
tail -c +100000001 whole.log >rest.log
mawk -v pauses=$((10 * seconds)) '{ print } /Real=/ { fflush(); system("sleep 0.098"); if (!--pauses) exit }' rest.log >>gc.log
echo "$(($(cpu_ns) - before)) $(($(date +%s%N) - start)) $(grep VmHWM "/proc/$(cat pid)/status")" |
	mawk '{ printf "watch, ten pauses a second: %.2f%% of a core over %.0f s, %d KB\n", 100 * $1 / $2, $2 / 1e9, $4 }'
kill "$(cat pid)"
wait
