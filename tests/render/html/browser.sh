#!/bin/bash
# Usage: tests/render/html/browser.sh PATH/TO/gcsift
# Opens reports in headless Chromium with probe.js appended. A page passes when the probe's last
# word is all that reaches the console. The page's security policy turns any request into an error.
set -euo pipefail

gcsift=$(realpath "${1:?give the path of the built gcsift}")
here=$(dirname "$(realpath "$0")")
jvm=$here/../../../fixtures/jvm
browser=$(command -v chromium || command -v chromium-browser || command -v google-chrome) || {
	echo "browser.sh: no chromium on PATH; install the package chromium" >&2
	exit 2
}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
	--disable-component-update --disable-sync --host-resolver-rules='MAP * ~NOTFOUND'
	--enable-logging=stderr --user-data-dir="$scratch/profile")
# Chromium refuses to start its sandbox as root.
[ "$(id -u)" != 0 ] || flags+=(--no-sandbox)

# console_of PAGE WIDTH EXPECTATIONS: the last is a JavaScript object for the probe.
console_of() {
	{
		cat "$1"
		echo "<script>const expected = $3;"
		cat "$here/probe.js"
		echo "</script>"
	} >probed.html
	timeout 120 "$browser" "${flags[@]}" --window-size="$2,900" --dump-dom \
		"file://$scratch/probed.html" >/dev/null 2>browser.log || {
		cat browser.log >&2
		return 1
	}
	sed -n 's/.*:CONSOLE[^]]*] "\(.*\)", source: .*/\1/p; t; /:CONSOLE/p' browser.log
}

check() {
	local said
	said=$(console_of "$@")
	if [ "$said" != "probe finished" ]; then
		printf 'FAIL: %s at %s pixels\n%s\n' "$1" "$2" "${said:-the probe did not run}" >&2
		exit 1
	fi
	echo "ok: $1 at $2 pixels"
}

markup='</script><img src=x onerror=console.error(1)>"`{{>page.js}}'
hostile_file="${markup//\//}.log"
cat >"$hostile_file" <<END
[0.010s][info][gc] Using G1
[1.000s][info][gc] GC(0) Pause Young (Normal) (G1 Evacuation Pause) 24M->4M(256M) 3.000ms
[2.000s][info][gc] GC(1) Pause Young (Normal) (G1 Evacuation Pause) 28M->5M(256M) 77.700ms
[3.000s][info][gc] GC(2) Pause Full (<svg onload=undefined.x>) 30M->3M(256M) 20.000ms
END

"$gcsift" report -o cms.html "$jvm/jdk8-cms-guarantee-tenuring.log"
"$gcsift" report -o hostile.html --jvm-flags "-Xmx256m $markup" "$hostile_file"
"$gcsift" ingest --db runs.db --label "$markup" "$jvm"/jdk8-*.log >/dev/null 2>&1
"$gcsift" report -o fleet.html --db runs.db
"$gcsift" compare -o comparison.html "$jvm/jdk17-g1-leak-gcstar.log" "$hostile_file" >/dev/null

check cms.html 1280 '{}'
check cms.html 500 '{}'
check hostile.html 1280 "{ texts: ['<svg onload=undefined.x>', '<img src=x onerror'], tip: '77.7 ms' }"
check fleet.html 1280 "{ texts: ['<img src=x onerror'], tip: '<img src=x onerror', ranking: true }"
check comparison.html 500 "{ texts: ['<img src=x onerror'], tip: '77.7 ms' }"

# The test must be able to fail.
sed 's|<main>|&<img src="missing.png"><script>undefined.x</script>|' cms.html >faulty.html
said=$(console_of faulty.html 1280 '{}')
if [[ $said != *missing.png* || $said != *TypeError* ]]; then
	printf 'FAIL: a request or an error went unnoticed\n%s\n' "$said" >&2
	exit 1
fi
echo "ok: a request and an error are noticed"
