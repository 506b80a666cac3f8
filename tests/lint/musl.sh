#!/bin/sh
# Usage: musl.sh BUILD_DIR, in the checkout. Compiles the source against musl's headers.
set -eu
headers=$(mktemp -d)
trap 'rm -rf "$headers"' EXIT
# The libraries' own headers, without glibc's beside them.
for name in archive archive_entry jansson jansson_config pcre2 sqlite3 zconf zlib; do
	find /usr/include -maxdepth 2 -name $name.h -exec ln -sf {} "$headers" \;
done
find src -name '*.c' -print0 | xargs -0 -P "$(nproc)" -n 20 \
	musl-gcc -fsyntax-only -std=c11 -Wall -Wextra -Werror \
	-Wno-missing-field-initializers -D_GNU_SOURCE -DPACKAGE_STRING='""' -DPACKAGE_VERSION='""' \
	-Isrc -I"$1/src" -isystem "$headers"
