/* However a log is wrapped, packed, split or repeated, its pauses stay the same. */
#include "base/memory.h"
#include "support/shell.h"

#define PAUSES                                                                        \
	"gcsift query --format csv 'SELECT run_id, uptime_s, kind, cause, pause_ms, " \
	"heap_before_bytes, promoted_bytes FROM pauses'"

static const char *const logs[] = { "jdk8-cms-guarantee-tenuring.log", "jdk17-g1-leak-gcstar.log" };

/* The script finds the log as ./log, and ends with the inputs that should equal it. */
static void expect_same(const char *prepare, const char *inputs)
{
	for (size_t i = 0; i < COUNT_OF(logs); i++) {
		const char *plain =
			shell_ok("rm -rf ./*; cp \"$JVM/%s\" log; " PAUSES " log", logs[i]);

		cr_assert(strlen(plain) > 1000);
		cr_expect_str_eq(shell_ok("set -e; %s; " PAUSES " %s", prepare, inputs), plain,
				 "%s, %s", prepare, logs[i]);
	}
}

Test(same_answer, compressed_in_a_file_or_a_pipe)
{
	expect_same("gzip log", "log.gz");
	expect_same("split -n 3 log part.; gzip part.*; { cat part.*; head -c 99 /dev/zero; } > a",
		    "a");
	expect_same("zstd -q log", "< log.zst");
	expect_same("xz log", "<(cat log.xz)");
	expect_same("bzip2 log", "- < log.bz2");
}

Test(same_answer, in_archives_beside_other_files)
{
	expect_same("mkdir __MACOSX; echo '[GC 9K->1K(10K), 0.1 secs]' > __MACOSX/._log; "
		    "echo hello > README; zip -qr a.zip log README __MACOSX",
		    "< a.zip");
	expect_same(
		"split -n l/3 log part.; gzip part.*; tar czf a.tgz part.ac.gz part.aa.gz part.ab.gz",
		"a.tgz");
	expect_same(
		"mkdir -p d/e; mv log d/e; printf 'JAVA PROFILE 1.0.2\\0' > d/heap.hprof; : > d/new; "
		"ln -s .. d/e/up; ln -s gone d/dangling",
		"d");
}

Test(same_answer, saved_by_other_systems)
{
	expect_same("sed 's/$/\\r/' log > a", "a");
	expect_same("tr '\\n' '\\r' < log > a", "a");
	expect_same("sed 's/$/\\r/' log | iconv -t UTF-16 > a", "a");
	expect_same("iconv -t UTF-16BE log > a", "a");
	expect_same("sed 's/ /\\xc2\\xa0/g' log > a", "a");
	expect_same("sed 's/Pause\\|GC/\\x1b[01;31m&\\x1b[m/g' log > a", "a");
	expect_same("{ head -c 300000 /dev/zero; cat log; } | gzip > a", "a");
}

Test(same_answer, behind_any_prefix)
{
	expect_same("sed 's/^/orders-1  | /' log > a", "a");
	expect_same(
		"awk '{ printf \"Apr %2d 01:10:%02d node java[24]: %s\\n\", NR / 40 + 8, NR % 60, $0 }' log > a",
		"a");
	expect_same("awk '{ print \"[pod/x/app] 2026-04-24T01:10:11.\" NR \"Z \" $0 }' log > a",
		    "a");
	expect_same("sed 's/^/     [java] /' log > a", "a");
	expect_same("sed 's/^/[2026-04-24T01:10:11.123Z]/' log > a", "a");
}

Test(same_answer, in_container_logs_split_anywhere)
{
	expect_same("awk 'BEGIN { srand(1); t = \"2026-04-24T01:10:11.123456789Z \" } "
		    "{ n = int(rand() * length()); print t \"stdout P \" substr($0, 1, n); "
		    "print t \"stderr F oops\"; print t \"stdout F \" substr($0, n + 1) }' log > a",
		    "a");
	expect_same(
		"sed 's/>/\\\\u003e/g; s/\"/\\\\\"/g; s/.*/{\"log\":\"&\\\\n\",\"stream\":\"stdout\"}/' log > a",
		"a");
	expect_same("sed 's/\"/\\\\\"/g; s/.*/{\"level\":1,\"message\":\"&\"}/' log > a", "a");
}

#define JSON_LINES(form) "sed 's/\"/\\\\\"/g; s/>/\\\\u003e/g; s/.*/" form "/' log > a"

Test(same_answer, in_json_of_any_shape)
{
	expect_same(JSON_LINES("{\"message\":\"sent\",\"data\":{\"payload\":\"&\"}}"), "a");
	expect_same(JSON_LINES("{\"trace\":18446744073709551615,\"body\":\"&\"}"), "a");
	expect_same(JSON_LINES("{\"logEvents\":[{\"id\":\"1\",\"message\":\"&\"}]}"), "a");
	expect_same(JSON_LINES("{\"streams\":[{\"values\":[[\"17\",\"&\"]]}]}"), "a");
	expect_same(JSON_LINES("{\"log\":\"&\\\\n\",\"stream\":\"stdout\",\"time\":\"1\"}"), "a");
	expect_same(
		JSON_LINES(
			"  {\\n    \"labels\": {\\n      \"a\": 1\\n    },\\n    \"text\": \"&\"\\n  },"),
		"a");
	expect_same(
		JSON_LINES("{\"log\":\"&\"}") "; sed 's/[\"\\]/\\\\&/g; s/.*/{\"m\":\"&\"}/' a > b",
		"b");
}

Test(same_answer, in_json_beyond_the_standard)
{
	expect_same(
		JSON_LINES(
			"{\"pod\":\"a\",\"rate\":1,\"log\":\"&\"}") "; sed -i '1~3s/:1,/:NaN,/; 1~5s/:1,/:-Infinity,/; 62s/:1,/:1e999,/; "
								    "50s/:1,/:\"\\xe9 \\\\ud800\",/' a",
		"a");
	expect_same(JSON_LINES("{\"pod\":\"a\",\"log\":\"&\"},") "; sed -i '1s/^/[/; $s/,$/]/' a",
		    "a");
	expect_same(JSON_LINES("{\"pod\":\"a\",\"log\":\"&\"}") "; tr -d '\\n' < a > b", "b");
	expect_same(
		JSON_LINES("{\"log\":\"\\\\u001b[32m&\\\\r\\\\n\"}") "; sed -i 's/ /\\\\u00A0/g' a",
		"a");
}

Test(same_answer, in_tables)
{
	expect_same("awk '{ print \"EVENTS\\t\" NR \"\\t\" $0 \"\\t\" NR }' log > a", "a");
	expect_same("awk '{ print $0 \"\\t\" NR }' log > a", "a");
	expect_same(
		"{ echo 'Export of today'; echo @timestamp,@message,@ptr; sed 's/\"/\"\"/g' log | "
		"awk '/[,\"]/ { $0 = \"\\\"\" $0 \"\\\"\" } { print NR \",\" $0 \",x\" NR }'; } > a",
		"a");
	expect_same(
		"{ echo '\"_raw\";\"_time\"'; sed 's/\"/\"\"/g; s/.*/\"&\\n\";\"1\"/' log; } > a",
		"a");
	expect_same("sed 's/\"/\"\"/g; s/.*/\"&\"/' log > a", "a");
}

Test(same_answer, among_application_output)
{
	expect_same(
		"awk '{ print } NR % 3 == 0 { print \"[main] INFO [GC] took 3.5 secs, 5M->3M [x\" }' log > a",
		"a");
	expect_same(
		"{ head -n 50 log; head -c 3000000 /dev/zero | tr '\\0' x; echo; tail -n +51 log; } > a",
		"a");
}

Test(same_answer, rotated_under_names_in_any_order)
{
	expect_same("split -n l/4 log p.; mv p.aa z; mv p.ab a; mv p.ac m; mv p.ad b",
		    "a b <(cat m) z");
}

Test(same_answer, given_twice_or_as_overlapping_copies)
{
	expect_same("gzip -k log", "log log log.gz");
	expect_same("head -c 15000 log > early; tail -n +40 log > late; sed -n 30,90p log > middle",
		    "late middle early");
}

Test(runs, copies_that_part_ways_are_two_runs)
{
	json_t *summary = shell_json("cp \"$JVM/jdk17-g1-leak-gcstar.log\" a; "
				     "sed '200,$s/[0-9]ms$/7ms/' a > b; gcsift --json a b");

	cr_expect_eq(json_array_size(json_object_get(summary, "runs")), 2);
}

Test(runs, a_report_in_the_folder_is_no_run_though_it_quotes_the_log)
{
	json_t *summary = shell_json(
		"mkdir logs; { cat \"$JVM/jdk17-g1-leak-gcstar.log\"; "
		"echo '[6.0s][info][gc] GC(90) Pause Full 9M->5M(92M) ?ms'; } > logs/gc.log; "
		"gcsift report -o logs/report logs && gcsift --json logs");

	cr_expect_eq(json_array_size(json_object_get(summary, "runs")), 1);
}

Test(runs, wrapped_jvms_are_told_apart_by_their_prefix)
{
	json_t *summary = shell_json(
		"paste -d '\\n' <(sed 's/^/a-1 | /' \"$JVM/jdk8-serial-overflow-tenuring.log\") "
		"<(sed 's/^/b-1 | /' \"$JVM/jdk8-cms-guarantee-tenuring.log\") | gcsift --json");

	/* As the JVMs counted them. */
	cr_expect_eq(figure_of(run_of(summary, 0), "pause_count"), 64);
	cr_expect_eq(figure_of(run_of(summary, 1), "pause_count"), 55);
}

static void expect_gap(const char *files, double at_least_s, double at_most_s)
{
	json_t *run = run_of(shell_json("cd \"$FIELD\"; gcsift --json %s", files), 0);
	double gap_s = figure_of(run, "elapsed_s") - figure_of(run, "observed_s");

	cr_expect(gap_s >= at_least_s && gap_s <= at_most_s, "%s: a gap of %f s", files, gap_s);
}

Test(runs, a_missing_rotated_file_is_a_gap_and_not_time_without_gc)
{
	expect_gap("rotation-legacy-headers", 0, 0);
	expect_gap("rotation-legacy-headers/gc.log.{8,10.current}", 1000, 6000);
	expect_gap("\"$JVM\"/jdk21-parallel-overflow-rotated.log*", 0, 0);
	expect_gap("\"$JVM\"/jdk21-parallel-overflow-rotated.log{,.0,.2,.3}", 0.3, 0.5);
}

Test(runs, without_ids_or_rotation_notes_a_long_silence_between_files_is_a_gap)
{
	json_t *run = run_of(
		shell_json(
			"for s in $(seq 10 30); do echo \"$s.000: [GC 90K->${s}K(99K), 0.1 secs]\"; done > all; "
			"head -n 7 all > gc.log.2; tail -n 7 all > gc.log; gcsift --json gc.log*"),
		0);

	cr_expect_float_eq(figure_of(run, "elapsed_s"), 20.1, 1e-6);
	cr_expect_float_eq(figure_of(run, "observed_s"), 12.1, 0.11);
}
