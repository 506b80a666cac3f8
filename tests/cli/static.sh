#!/bin/sh
# Usage: static.sh GCSIFT_STATIC LOG. It answers in a chroot that holds only itself and /tmp.
set -eu
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
mkdir "$root/tmp"
cp "$1" "$root/tmp/gcsift"
gzip <"$2" >"$root/tmp/gc-café.log.gz"
as_root=
[ "$(id -u)" -eq 0 ] || as_root='unshare --map-root-user'

inside() {
	$as_root env -i "$(PATH=$PATH:/usr/sbin command -v chroot)" "$root" /tmp/gcsift "$@"
}

expect() {
	grep -qF "$1" "$root/said" || { echo "no '$1' in:" && cat "$root/said" && exit 1; }
}

pauses=$(grep -c 'Pause.*ms$' "$2")
total_ms=$(awk '/Pause.*ms$/ { sum += $NF } END { printf "%.3f", sum }' "$2")
inside summary --json /tmp/gc-café.log.gz >"$root/said"
expect "\"pause_count\": $pauses,"
inside summary /tmp/gc-café.log.gz >"$root/said"
expect gc-café.log.gz
inside query --format csv "SELECT count(*), printf('%.3f', sum(pause_ms)) FROM pauses" \
	/tmp/gc-café.log.gz >"$root/said"
expect "$pauses,$total_ms"
inside ingest --db /tmp/history.db <"$2" >/dev/null
inside summary --json --db /tmp/history.db >"$root/said"
expect "\"pause_count\": $pauses,"
echo "The static gcsift runs summary, query and ingest in an empty chroot."
