/* Which files are one run. `log SEED FIRST COUNT` prints that stretch of one JVM's log. */
#include "support/shell.h"

#define TOOLS                                                                                      \
	"log() { \"$SOURCE/tests/store/synthetic-log\" \"$@\"; }; " /* With dates, for a JVM that  \
								       started so many             \
								       milliseconds into the hour. \
								     */                            \
	"dated() { awk -v start=$1 '{ t = substr($0, 2) + start / 1000; printf "                   \
	"\"[2026-03-01T10:%%02d:%%06.3f+0000]%%s\\n\", t / 60, t %% 60, $0 }'; }; "                \
	"ask() { gcsift query --format csv \"$@\" | tail -n +2 | tr -d '\\r' | xargs; }; "         \
	"runs() { ask 'SELECT pause_count FROM runs ORDER BY 1' \"$@\"; }; "                       \
	"gaps() { ask 'SELECT count(*) FROM gaps' \"$@\"; }; "                                     \
	"mixed() { ask 'SELECT count(*) FROM (SELECT 1 FROM pauses GROUP BY run_id "               \
	"HAVING count(DISTINCT substr(file, 1, 4)) > 1)' \"$@\"; }; "

#define expect_output(script, expected) cr_expect_str_eq(shell_ok(TOOLS script), expected "\n")

Test(order, pods_that_start_together_keep_their_own_pauses)
{
	expect_output("for p in 1 2 3 4; do mkdir pod$p; "
		      "log $p 0 $((100 + p)) | dated $p | split -l 30 -d - pod$p/gc.log.; done; "
		      "echo $(runs pod*) / $(mixed pod*)",
		      "101 102 103 104 / 0");
}

Test(order, so_do_those_without_dates)
{
	expect_output("for p in 1 2 3 4; do mkdir pod$p; "
		      "log $p 0 $((100 + p)) | split -l 30 -d - pod$p/gc.log.; done; "
		      "echo $(runs pod*) / $(mixed pod*)",
		      "101 102 103 104 / 0");
}

Test(order, a_rotated_stream_of_two_jvms_is_two_runs)
{
	expect_output(
		"paste -d '\\n' <(log 1 0 100 | sed 's/^/a | /') <(log 2 900 90 | sed 's/^/b | /') | "
		"grep . | split -l 41 -d - out.log.; echo $(runs out.log*) / $(gaps out.log*)",
		"90 100 / 0");
}

Test(order, so_it_is_where_each_is_silent_for_a_whole_file)
{
	expect_output(
		"pod() { log $@ | sed 's/.*/{\"cell\":\"'$1'\",\"log\":\"&\"}/'; }; "
		"pod 1 0 20 >out.log.3; pod 2 500 20 >out.log.2; { pod 2 520 10; pod 1 20 10; } >out.log.1; "
		"pod 1 30 5 >out.log; echo $(runs out.log*) / $(gaps out.log*)",
		"30 35 / 0");
}

Test(order, a_missing_file_is_a_gap_in_each_jvm_of_the_stream)
{
	expect_output(
		"paste -d '\\n' <(log 1 100 60 | sed 's/^/a | /') <(log 2 900 60 | sed 's/^/b | /') | "
		"split -l 40 -d - out.log.; rm out.log.01; echo $(runs out.log*) / $(gaps out.log*)",
		"40 40 / 2");
}

Test(order, restarts_in_one_set_are_told_apart_by_rotation_numbers)
{
	const char *total = shell_ok(
		TOOLS
		"for p in 1 2 3; do log $p 0 $((100 + p)) | "
		"split -l 30 --numeric-suffixes=$((p * 4)) - gc.log.; done; mv gc.log.15 gc.log; "
		"for p in 1 2 3; do log $p 0 $((100 + p)) | ask 'SELECT pause_total_ms FROM runs'; "
		"done | sort -n | xargs");

	cr_expect_str_eq(shell_ok(TOOLS "ask 'SELECT pause_total_ms FROM runs ORDER BY 1' gc.log*"),
			 total);
}

Test(order, another_start_outranks_ids_that_go_on)
{
	expect_output("log 1 0 20 | dated 0 >gc.log.0; log 2 20 21 | dated 400 >gc.log.1; "
		      "runs gc.log*",
		      "20 21");
}

Test(order, another_start_after_a_gap_is_another_run_in_a_stream_too)
{
	expect_output("{ log 1 0 20 | dated 0; log 2 30 21 | dated 400; } | runs", "20 21");
}

Test(order, a_heap_beyond_the_maximum_is_another_jvm)
{
	expect_output(
		"{ log 1 0 0; echo '[0.005s][info][gc,init] Heap Max Capacity: 256M'; "
		"log 1 0 20 | tail -n +2; } >gc.log.0; log 2 20 21 | sed s/256M/900M/ >gc.log.1; "
		"runs gc.log*",
		"20 21");
}

Test(order, other_flags_are_another_jvm)
{
	expect_output(
		"f=$JVM/jdk8-parallel-overflow-wrapped.log; cp $f.0 gc.log.0; "
		"for s in + -; do sed s/+UseCompressedOops/${s}UseCompressedOops/ $f.1.current "
		">gc.log.1.current; runs gc.log* | wc -w; done | xargs",
		"1 2");
}

Test(order, doubt_keeps_runs_apart)
{
	expect_output("log 1 0 20 >a.log; log 2 0 20 >b.log; log 1 20 21 >c.log; runs ?.log",
		      "20 20 21");
	expect_output("mkdir x y; log 1 0 20 >x/gc.log.0; log 2 20 21 >y/gc.log.1; runs x y",
		      "20 21");
}

Test(order, the_same_start_joins_across_folders)
{
	expect_output(
		"mkdir x y; log 1 0 20 | dated 0 >x/gc.log.0; log 1 20 20 | dated 0 >y/gc.log.1; "
		"log 1 40 20 | dated 0 >x/gc.log; echo $(runs x y) $(gaps x y)",
		"60 0");
}

Test(order, hosts_named_by_address_are_no_rotated_set)
{
	expect_output("log 1 10 20 >10.0.0.1-gc.log; log 2 50 21 >10.0.0.2-gc.log; runs *.log",
		      "20 21");
}

Test(order, one_missing_collection_is_a_gap_in_files_and_in_a_stream)
{
	expect_output("for n in 0 1 2 4; do log 1 0 20 >gc.log.0; log 1 $((20 + n)) 20 >gc.log; "
		      "gaps gc.log*; cat gc.log.0 gc.log | gaps; done | xargs",
		      "0 0 1 1 1 1 1 1");
}

Test(order, collections_missing_after_the_header_are_a_gap)
{
	expect_output("{ log 1 0 0; log 1 7 20; } | gaps", "1");
}

Test(order, ids_that_a_jvm_prints_out_of_turn_are_no_gap)
{
	expect_output("gaps $JVM/jdk21-g1-leak-oom-gc.log; ", "0");
	expect_output("grep Pause $JVM/jdk21-g1-leak-oom-gc.log | gaps", "0");
	expect_output("grep '\\[gc  *\\]' $JVM/jdk11-serial-guarantee-gcstar.log | gaps", "0");
	expect_output("grep '\\[gc  *\\]' $JVM/jdk11-cms-guarantee-gcstar.log | gaps", "0");
}

Test(order, a_thousand_files_under_any_names_are_one_run)
{
	expect_output("log 1 0 2999 | split -l 3 -a 3 - p; echo $(runs .) $(gaps .)", "2999 0");
}

/* Files of this length are placed by their two ends. */
Test(order, long_files_give_the_same_runs_and_gaps)
{
	expect_output(
		"log 1 0 4000 | split -l 1000 - p; mv paa z; mv pac a; echo $(runs .) $(gaps .); "
		"rm a; for f in z pab pad; do mv $f gc.log.$((++n)); done; echo $(runs .) $(gaps .)",
		"4000 0\n3000 1");
	expect_output("log 1 0 2000 >a; log 1 1999 1001 >b; log 1 500 900 | gzip >c; runs c b a",
		      "3000");
}

Test(order, a_copy_of_a_run_in_the_middle_of_a_long_file_adds_nothing)
{
	expect_output("{ log 1 0 500; log 2 0 3000; log 3 0 900; } >a; log 2 2000 500 >b; runs a b",
		      "500 900 3000");
}

Test(order, a_run_that_starts_in_the_middle_of_a_long_file_goes_on_in_the_next)
{
	expect_output("{ log 1 0 500 | sed s/G1$/Serial/; log 2 0 3000; } >gc.log.1; "
		      "log 2 3000 400 >gc.log; runs .",
		      "500 3400");
}

Test(order, a_silence_in_the_middle_of_a_long_file_shows_that_such_are_usual)
{
	expect_output(
		"seq 4000 | awk '{ t += NR == 1000 || NR == 2001 ? 90 : 1; "
		"print t \".000: [GC 90K->9K(99K), 0.1 secs]\" }' | split -l 2000 -d - gc.log.; "
		"echo $(runs .) $(gaps .)",
		"4000 0");
}

Test(order, a_named_empty_file_is_refused_outside_a_rotated_set)
{
	struct outcome outcome = shell(
		TOOLS
		"log 1 0 9 >gc.log.0; touch gc.log b.log; runs gc.log*; gcsift gc.log.0 b.log");

	cr_expect_str_eq(outcome.out, "9\n");
	cr_expect_eq(outcome.status, 2);
	expect_contains(outcome.err, "b.log: empty");
}

Test(order, another_start_with_lower_ids_is_another_run_in_a_stream)
{
	expect_output("log 1 0 20 | dated 9000 >a; log 2 21 9 | sed 's/GC(2/GC(1/' | dated 0 >b; "
		      "cat a b | runs",
		      "9 20");
}

/* gcsift has opened the files by the time that it opens the pipe. */
Test(order, files_that_rotate_during_the_reading_are_read_as_they_were)
{
	expect_output("log 1 0 20 >gc.log.0; log 1 20 20 >gc.log; mkfifo pipe; "
		      "{ mv gc.log gc.log.0; log 1 40 5 >gc.log; log 2 0 7; } >pipe & "
		      "runs gc.log.0 gc.log pipe",
		      "7 40");
}
