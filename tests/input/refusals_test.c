#include "support/shell.h"

static void expect_refusal(const char *script, const char *cause)
{
	struct outcome outcome = shell("%s", script);

	cr_expect_eq(outcome.status, 2, "%s", script);
	cr_expect_str_empty(outcome.out);
	expect_contains(outcome.err, cause);
}

Test(refusals, nothing_to_read)
{
	expect_refusal("gcsift missing.log", "missing.log: No such file");
	expect_refusal("gcsift </dev/null", "standard input: empty");
	expect_refusal("gcsift \"$FIELD\"/{crlf,not-a-gc-log}.log", "not-a-gc-log.log: no HotSpot");
	expect_refusal("mkdir d; gcsift summary d", "d: empty");
	expect_refusal("echo '[main] [GC] Heap 5M->3M' > a.log; gcsift a.log a.log",
		       "no HotSpot GC log");
}

Test(refusals, text_that_only_mentions_a_collector)
{
	static const char *const texts[] = {
		"INFO gc collectors [ParNew, ConcurrentMarkSweep]",
		"INFO [GCS] upload\nINFO [CMS: page 1] saved",
		"a[GCx\nb[CMSy",
		"INFO Deploy notes: we are now Using G1",
		"Using G1",
		"CommandLine flags: -XX:+UseG1GC",
		"[Pause Young",
		"[Full GC (Ergonomics) is what we saw",
		"see GC(1) and\nsee GC(2) too",
	};

	for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
		shell_ok("printf 'first line\n%s\nlast line\n' > app.log", texts[i]);
		expect_refusal("gcsift check --budget 'pause_max_ms<=200' app.log",
			       "no HotSpot GC log");
	}
}

Test(refusals, random_bytes_around_the_words_of_a_log)
{
	static const char *const words[] = { "[GC",	   "[CMS",    "[Full GC",
					     "Using G1\n", "[ParNew", "[Pause Full" };
	uint64_t seed = 1;
	char bytes[20000];

	for (size_t round = 0; round < 10; round++) {
		for (size_t i = 0; i < sizeof bytes; i++)
			bytes[i] = (char)(1 + random_below(&seed, 255));
		for (size_t i = 0; i < 20; i++) {
			const char *word = words[random_below(&seed, sizeof words / sizeof *words)];

			memcpy(bytes + i * 900 + 50, word, strlen(word));
		}
		bytes[sizeof bytes - 1] = '\0';
		write_scratch("noise", bytes);
		expect_refusal("gcsift noise", "no HotSpot GC log");
	}
}

Test(refusals, other_formats_by_name)
{
	expect_refusal("printf 'FLR\\0\\0\\2\\0\\1 data' | gcsift", "JFR recording");
	expect_refusal("printf 'JAVA PROFILE 1.0.2\\0\\0\\0\\0\\10' | gcsift", "heap dump");
	expect_refusal("echo '[INFO ][memory ] [YC#1] 0.5-0.6: YC 9KB->5KB (64KB)' | gcsift",
		       "JRockit");
	expect_refusal("gcsift < \"$FIELD/foreign-go-gctrace.log\"", "Go gctrace");
	expect_refusal("gcsift \"$FIELD/crlf.log\" \"$FIELD/foreign-openj9.log\"", "OpenJ9");
}

Test(refusals, a_cut_archive_is_not_taken_for_the_whole)
{
	expect_refusal(
		"gzip < \"$JVM/jdk17-g1-leak-gcstar.log\" > a; head -c 3000 a > a.gz; gcsift a.gz",
		"a.gz: cannot read it");
}

Test(refusals, a_gzip_whose_checksum_is_wrong)
{
	static const char *const contents[] = { "cat", "tar cf -" };

	for (size_t i = 0; i < sizeof contents / sizeof *contents; i++) {
		shell_ok("cp \"$FIELD/crlf.log\" log; %s log | gzip > a; "
			 "{ head -c -8 a; printf 1234; tail -c 4 a; } > a.gz; tar cf b.tar a.gz",
			 contents[i]);
		expect_refusal("gcsift a.gz", "gzip data is damaged");
		expect_refusal("gcsift < b.tar", "gzip data is damaged");
	}
}

Test(refusals, limits_are_named)
{
	expect_refusal("{ printf '1.000: [GC '; printf '[ParNew%.0s' $(seq 40); } | gcsift",
		       "32 deep");
	expect_refusal("printf '[GC 9K->1K(10K), 0.1 secs]%.0s' $(seq 50000) > a.log; gcsift a.log",
		       "line of more than 1 MB");
	expect_refusal(
		"cp \"$FIELD/crlf.log\" 0; for i in 1 2 3 4 5; do tar cf $i $((i - 1)); done; gcsift ./5",
		"nested more than 4 deep");
	expect_refusal("head -c 400M /dev/zero | zstd -q > a.zst; gcsift a.zst", "2000-fold");
	expect_refusal("printf '[gc] Using G1\\n%.0s' $(seq 20001) > a.log; gcsift a.log",
		       "20000 JVM runs");
	expect_refusal(
		"seq 10100 | sed 's/.*/GC(&) Pause Full (Cause &) 1ms/' > a.log; gcsift a.log",
		"10000 different causes");
}
