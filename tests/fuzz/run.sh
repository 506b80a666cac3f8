#!/bin/sh
# Usage: run.sh SOURCE_DIR SECONDS, in a build folder. Needs clang with libFuzzer.
# Keeps its corpus in fuzz/corpus, and leaves each finding in fuzz/.
set -eu
source_dir=$1 seconds=$2
sanitizers="-fsanitize=address,undefined -fno-sanitize-recover=all"

mkdir -p fuzz/corpus
cd fuzz
[ -f Makefile ] ||
	"$source_dir/configure" --quiet CC=clang CFLAGS="-O1 -g $sanitizers -fsanitize=fuzzer-no-link"
make -s -j"$(nproc)"
# shellcheck disable=SC2046,SC2086 # lists of words
clang -O1 -g -D_GNU_SOURCE $sanitizers -fsanitize=fuzzer -I"$source_dir/src" -o fuzzer \
	"$source_dir/tests/fuzz/fuzz.c" libgcsift.a -lm $(pkg-config --libs libpcre2-8 libarchive zlib jansson)

for log in "$source_dir"/fixtures/*/*.log "$source_dir"/fixtures/jvm/*.jstat; do
	name=$(basename "$log")
	head -c 4000 "$log" >"corpus/head-$name"
	tail -c 4000 "$log" >"corpus/tail-$name"
done
# Exports of log platforms, by two JVMs whose field has no known name.
for log in corpus/head-jdk17-g1-leak-gcstar.log corpus/head-jdk8-cms-steady-stopped.log; do
	head -n 24 "$log" | sed 's/.*/{"at":{"x":"a","n":NaN},"text":"&"}/; 2~2s/"a"/"b"/' >"$log.json"
	{ echo time,text,x && head -n 24 "$log" | sed 's/.*/1,"&",a/; 2~2s/a$/b/'; } >"$log.csv"
done
tar czf corpus/archive -C corpus head-crlf.log tail-crlf.log
./fuzzer -max_len=6000 -timeout=10 -max_total_time="$seconds" -print_final_stats=1 corpus
