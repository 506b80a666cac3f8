/* Which logs are one run, and which are two. */
#include "store/db.h"
#include "support/stored.h"

#include <stdlib.h>

#define INGEST WITH_LOG "add() { gcsift ingest --db h.db \"$@\"; }; "
#define RUNS "SELECT group_concat(pause_count, ' ') FROM runs"
#define GAPS "SELECT count(*) FROM gaps"

Test(identity, the_same_log_adds_nothing_whatever_its_name_or_packing)
{
	cr_expect_str_eq(shell_ok(INGEST
				  "log 1 0 50 >a.log; add a.log; cp h.db before.db;"
				  "gzip <a.log >b.gz; add b.gz; add <a.log; cmp h.db before.db"),
			 "run 1: new, added 50 pauses\n"
			 "run 1: already stored, added nothing (50 pauses in all)\n"
			 "run 1: already stored, added nothing (50 pauses in all)\n");
}

Test(identity, figures_and_findings_follow_a_growing_log)
{
	shell_ok(INGEST "head -n 60 \"$JVM/jdk17-g1-leak-gcstar.log\" | add");
	expect_answer("SELECT count(*) FROM findings WHERE id = 'memory-leak'", "0");
	expect_contains(shell_ok(INGEST "add \"$JVM/jdk17-g1-leak-gcstar.log\""),
			"run 1: updated, added ");
	expect_answer("SELECT count(*) FROM findings WHERE id = 'memory-leak'", "1");
	expect_answer(
		RUNS,
		shell_ok("grep -c 'Pause.*ms$' \"$JVM/jdk17-g1-leak-gcstar.log\" | tr -d '\\n'"));
}

Test(identity, a_log_whose_head_was_overwritten_extends_its_run)
{
	expect_contains(shell_ok(INGEST "log 1 0 3000 | add; log 1 1500 3000 | add"),
			"run 1: updated, added 1,500 pauses (4,500 in all)");
	expect_answer("SELECT count(*), count(DISTINCT gc_id) FROM pauses", "4500|4500");
	expect_answer(GAPS, "0");
}

Test(identity, rotated_files_join_one_at_a_time_in_either_order)
{
	shell_ok(INGEST "log 1 0 20 >gc.log.0; log 1 20 20 >gc.log.1; log 1 40 20 >gc.log;"
			"add gc.log.1 && add gc.log && add gc.log.0");
	expect_answer(RUNS, "60");
	expect_answer(GAPS, "0");
	expect_answer(
		"SELECT count(*) FROM (SELECT gc_id, row_number() OVER (ORDER BY id) - 1 AS n "
		"FROM pauses) WHERE gc_id = n",
		"60");
}

Test(identity, a_missing_file_is_a_gap_until_it_is_ingested)
{
	struct outcome outcome = shell(
		INGEST "at='--started-at 2026-03-01'; log 1 0 20 | add $at; log 1 40 20 | add $at");

	expect_contains(outcome.err, "part of the log is missing");
	expect_answer(RUNS, "40");
	/* Collection 19 ends at 10.0 s, and collection 40 at 20.5 s. */
	expect_answer("SELECT round(uptime_s, 1), round(gap_s, 1) FROM gaps", "10.0|10.5");
	expect_answer("SELECT round(elapsed_s - observed_s, 1) FROM runs", "10.5");
	shell_ok(INGEST "log 1 25 10 | add --started-at 2026-03-01");
	expect_answer(RUNS, "50");
	expect_answer(GAPS, "2");
	shell_ok(INGEST "log 1 18 24 | add");
	expect_answer(RUNS, "60");
	expect_answer(GAPS, "0");
	expect_answer("SELECT count(started_at) FROM pauses", "60");
}

Test(identity, real_dated_files_join_without_overlap)
{
	shell_ok(
		INGEST
		"f=$JVM/jdk8-cms-overflow-datestamps.log; tail -n 30 $f | add; head -n 30 $f | add");
	expect_answer("SELECT count(*) FROM runs", "1");
	expect_answer(GAPS, "1");
	shell_ok(INGEST "add $JVM/jdk8-cms-overflow-datestamps.log");
	expect_answer(GAPS, "0");
	expect_answer(
		RUNS,
		shell_ok("grep -c '\\[GC ' $JVM/jdk8-cms-overflow-datestamps.log | tr -d '\\n'"));
}

Test(identity, parts_that_nothing_links_stay_apart_until_a_log_bridges_them)
{
	shell_ok(INGEST "log 1 0 20 | add --tag a=1; log 1 40 20 | add --label shop --tag b=2");
	expect_answer(RUNS, "20 20");
	expect_contains(
		shell_ok(INGEST "log 1 15 30 | add"),
		"run 1: updated, added 20 pauses (60 in all), and joined 1 other stored part");
	expect_answer("SELECT id, label, pause_count, (SELECT count(*) FROM tags) FROM runs",
		      "1|shop|60|2");
}

Test(identity, a_part_that_fits_two_runs_joins_neither)
{
	shell_ok(INGEST
		 "for part in '1 0' '2 0' '3 20'; do log $part 20 >gc.log; add gc.log; done");
	expect_answer(RUNS, "20 20 20");
}

Test(identity, two_hosts_stay_two_runs_even_with_equal_logs)
{
	shell_ok(INGEST
		 "log 1 0 10 | add --host a; log 1 0 30 | add --host b; log 1 0 20 | add --host a;"
		 "log 1 0 31 | add");
	expect_answer("SELECT host, pause_count FROM runs", "a|20\nb|31");
}

Test(identity, logs_that_begin_alike_and_then_differ_are_two_runs)
{
	shell_ok(INGEST
		 "log 1 0 20 >a; { log 1 0 19; log 2 19 1; } >b; { log 1 0 10; log 2 10 30; } >c;"
		 "for f in a b c a b c; do add $f; done");
	expect_answer(RUNS, "20 20 40");
}

Test(identity, so_are_logs_without_a_clock)
{
	shell_ok(INGEST "f=$JVM/jdk8-serial-steady-notime.log; head -n 12 $f >a;"
			"sed '10,$s/ 0\\.0/ 0.1/g' a >b; for f in a b a b; do add $f; done");
	expect_answer("SELECT count(*), count(DISTINCT pause_count) FROM runs", "2|1");
}

Test(identity, a_log_without_a_clock_is_aligned_by_its_pauses)
{
	shell_ok(INGEST
		 "grep '^\\[GC' $JVM/jdk8-serial-steady-notime.log >all;"
		 "sed -n 20,30p all | add; sed -n 1,22p all | add; sed -n '28,$p' all | add");
	expect_answer(RUNS, shell_ok("wc -l <all | tr -d '\\n'"));
}

Test(identity, the_same_events_on_another_day_are_another_run)
{
	shell_ok(INGEST "for day in 01 02 01; do log 1 0 5 | add --started-at 2026-03-$day; done");
	expect_answer(RUNS, "5 5");
}

Test(identity, every_fixture_is_a_run_of_its_own)
{
	shell_ok(INGEST "for f in $JVM/*.log $JVM/*.jstat; do add $f; done");
	expect_answer("SELECT count(*) FROM runs",
		      shell_ok("ls $JVM/*.log $JVM/*.jstat | wc -l | tr -d '\\n'"));
}

Test(identity, a_run_keeps_its_label_and_tags_and_gains_those_it_lacks)
{
	struct outcome outcome =
		shell(INGEST "log 1 0 5 | add --label one --tag k=1;"
			     "log 1 0 9 | add --label two --host h --tag k=2 --tag url=a=b");

	expect_contains(outcome.err, "run 1 keeps its label 'one'");
	expect_contains(outcome.err, "its tag 'k'");
	expect_answer("SELECT label, host, pause_count FROM runs", "one|h|9");
	expect_answer("SELECT key, value FROM tags", "k|1\nurl|a=b");
}

Test(identity, given_context_outlives_the_ingest_that_gave_it)
{
	shell_ok(INGEST
		 "log 1 0 5 | add --jvm-flags -Xmx300m --started-at 2026-03-01; log 1 0 9 | add");
	expect_answer("SELECT flags, started_at, heap_max_bytes FROM runs",
		      "-Xmx300m|2026-03-01 00:00:00.000|314572800");
	expect_answer("SELECT count(started_at) FROM pauses", "9");
	shell_ok(INGEST "log 1 4 9 | add --jvm-flags -Xmx256m");
	expect_answer("SELECT flags, pause_count FROM runs", "-Xmx256m|13");
}

Test(identity, rows_that_were_deleted_by_hand_come_back)
{
	shell_ok(
		INGEST
		"log 1 0 9 | add; sqlite3 h.db 'DELETE FROM pause_events WHERE gc_id > 6'; log 1 0 9 | add");
	expect_answer("SELECT count(*) FROM pauses", "9");
}

Test(identity, rows_that_a_later_run_left_behind_do_not_displace_new_ones)
{
	shell_ok(
		INGEST
		"log 1 0 5 | add; log 2 0 5 | add; sqlite3 h.db 'DELETE FROM stored_runs WHERE id = 2';"
		"log 1 0 9 | add");
	expect_answer("SELECT count(*) FROM pauses", "9");
}

Test(identity, a_few_lines_from_the_middle_of_a_long_run_add_nothing)
{
	expect_contains(
		shell_ok(INGEST "log 2 0 2000 | add; log 1 0 2000 | add; log 1 1023 2 | add"),
		"run 2: already stored");
}

Test(identity, a_pause_that_rotation_split_is_one_pause)
{
	shell_ok(
		INGEST
		"f=$FIELD/young-into-full-unified.log; n=$(grep -n -m1 'Pause Full.*ms$' $f | cut -d: -f1);"
		"head -n $n $f >gc.log; add gc.log; tail -n +$((n + 1)) $f >gc.log; add gc.log");
	expect_answer("SELECT count(*) FROM runs", "1");
	expect_answer("SELECT kind, pause_ms FROM pauses WHERE gc_id IN (12, 13)", "full|10.092");
}

Test(identity, a_silence_without_gc_ids_is_a_gap_and_a_plain_seam_is_none)
{
	shell_ok(INGEST "grep '^[0-9]' $JVM/jdk8-parallel-steady-datestamps.log >all;"
			"sed -n 1,6p all | add; sed -n 7,12p all | add");
	expect_answer(GAPS, "0");
	shell_ok(INGEST "tail -n 3 all | add");
	expect_answer(GAPS, "1");
	expect_answer(RUNS, "15");
}

Test(identity, a_start_that_is_given_a_little_off_is_the_same_run)
{
	struct outcome outcome = shell(
		INGEST
		"log 1 0 5 | add --started-at 2026-03-01T10:00:00Z;"
		"log 1 0 5 | add --started-at 2026-03-01T10:00:05Z; log 1 3 6 | add --started-at 2026-03-01T09:00Z");

	expect_contains(outcome.out, "run 1: already stored");
	expect_contains(outcome.err, "run 1 keeps its start date");
	expect_answer(
		"SELECT run_id, count(*), time(min(started_at)), time(max(started_at)) FROM pauses GROUP BY 1",
		"1|9|10:00:00|10:00:04");
}

Test(identity, pods_under_one_label_keep_their_own_pauses_in_whichever_folder_ingest_runs)
{
	shell_ok(WITH_LOG
		 "for part in 0 1 2; do for pod in 1 2 3; do mkdir -p $pod;"
		 "log $pod $((20 + 20 * part)) 20 >$pod/gc.log.$part;"
		 "(cd $pod; gcsift ingest --db ../h.db --label shop gc.log.$part) done; done");
	expect_answer(RUNS, "60 60 60");
	expect_answer("SELECT printf('%.3f', sum(pause_ms)) FROM pauses WHERE run_id = 2",
		      shell_ok("awk '{ s += $NF } END { printf \"%%.3f\", s }' 2/*"));
}

Test(identity, a_restart_among_rotated_files_doubles_no_pause)
{
	shell_ok(INGEST "log 1 0 20 >gc.log.0; log 1 20 10 >gc.log; add gc.log*;"
			"log 1 20 20 >gc.log.1; log 2 0 25 >gc.log; add gc.log*;"
			"log 2 0 30 >gc.log.0; log 2 30 15 >gc.log; add gc.log*; add gc.log*");
	expect_answer(RUNS, "40 45");
}

static void expect_pieces_join(const char *fixture, const char *ranges)
{
	shell_ok(
		INGEST
		"rm -f h.db; i=0; for r in %s; do sed -n ${r}p $JVM/%s >gc.log.$i; add gc.log.$i; i=$((i + 1)); done",
		ranges, fixture);
	expect_answer("SELECT count(*) FROM runs", "1");
	expect_answer(GAPS, "0");
}

Test(identity, a_log_cut_inside_a_nested_collection_joins_up)
{
	static const char *const cuts[] = { "1,284 285,423 424,999",
					    "1,50 51,139 140,210 211,999" };

	for (size_t i = 0; i < sizeof cuts / sizeof *cuts; i++) {
		expect_pieces_join("jdk11-serial-guarantee-gcstar.log", cuts[i]);
		/* Each pause, but none inside another, is followed by a line of CPU times. */
		expect_answer(RUNS, shell_ok("cat gc.log.? | grep -c User= | tr -d '\\n'"));
	}
}

Test(identity, so_does_one_cut_inside_a_concurrent_cycle)
{
	expect_pieces_join("jdk21-zgc-gen-stall-gc.log", "1,14 15,999");
	expect_pieces_join("jdk17-shenandoah-steady-gcstar.log", "1,75 76,999");
}

Test(identity, a_piece_fills_the_gap_before_a_last_one_without_pauses)
{
	static const char fixture[] = "jdk21-zgc-gen-steady-gcstar.log";
	long last = strtol(
		shell_ok("grep -n 'Pause.*[0-9]ms$' $JVM/%s | tail -n 1 | cut -d: -f1", fixture),
		NULL, 10);

	shell_ok(INGEST "f=$JVM/%s; head -n 200 $f >gc.log.0; sed -n 201,%ldp $f >gc.log.1;"
			"tail -n +%ld $f >gc.log.2; for i in 0 2 1; do add gc.log.$i; done",
		 fixture, last, last + 1);
	expect_answer(RUNS, shell_ok("cat gc.log.? | grep -c 'Pause.*[0-9]ms$' | tr -d '\\n'"));
	expect_answer(GAPS, "0");
}

Test(identity, so_does_a_piece_that_begins_inside_the_first_collection)
{
	shell_ok(
		INGEST
		"f=$JVM/jdk25-shenandoah-gen-stall-gc.log; n=$(grep -n -m1 'Final Mark' $f | cut -d: -f1);"
		"head -n $n $f >gc.log.0; sed -n $((n + 1)),100p $f >gc.log.1; tail -n +101 $f >gc.log.2;"
		"for i in 0 2 1; do add gc.log.$i; done");
	expect_answer(RUNS, shell_ok("cat gc.log.? | grep -c 'Pause.*[0-9]ms$' | tr -d '\\n'"));
	expect_answer(GAPS, "0");
}

/* Each range of lines goes by the name of its first line's number, in one rotated set. */
static void ingest_lines(const char *log, const char *ranges)
{
	shell_ok(INGEST
		 "rm -f h.db; for r in %s; do f=gc.log.${r%%,*}; sed -n ${r}p %s >$f; add $f; done",
		 ranges, log);
}

/* The parts share only a concurrent step, which lies inside the record of a Full GC. */
Test(identity, the_whole_log_adds_a_pause_that_two_parts_of_one_name_cut)
{
	shell_ok(INGEST
		 "f=$JVM/jdk8-cms-guarantee-fls.log; n=$(grep -n -m1 '^0.984: ' $f | cut -d: -f1);"
		 "head -n $((n + 2)) $f | add; tail -n +$n $f | add; add <$f");
	expect_answer(RUNS, "41");
}

Test(identity, the_end_of_a_stored_cycle_is_no_run_of_its_own)
{
	ingest_lines("$FIELD/zgc-no-pause-lines.log", "1,15 9,10");
	expect_answer("SELECT count(*), sum(cycle_count) FROM runs", "1|7");
}

Test(identity, the_whole_log_puts_right_the_order_of_pieces_without_a_clock)
{
	static const char *const orders[] = { "9,19 5,6 7,8", "20,32 1,9 10,19",
					      "1,9 20,25 10,19 26,32" };

	shell_ok("grep '^\\[GC' $JVM/jdk8-serial-steady-notime.log >all");
	for (size_t i = 0; i < sizeof orders / sizeof *orders; i++) {
		ingest_lines("all", orders[i]);
		shell_ok(INGEST "add all");
		expect_answer(
			"SELECT printf('%.7f', pause_ms / 1000) FROM pauses ORDER BY id",
			shell_ok(
				"printf %%s \"$(grep -o '[0-9]\\.[0-9]\\{7\\} secs] \\[T' all | cut -c1-9)\""));
	}
}

Test(identity, without_a_clock_one_duration_does_not_make_two_pauses_the_same)
{
	shell_ok(INGEST "echo '[GC 900K->54K(4096K), 0.0010 secs]' | add;"
			"echo '[GC 950K->70K(4096K), 0.0010 secs]' | add");
	expect_answer("SELECT count(*) FROM pauses", "2");
}

Test(identity, a_piece_from_inside_a_pause_is_no_run_of_its_own)
{
	/* Lines 17 and 18 begin a young collection and a Full GC inside it, which line 19 ends. */
	static const char *const orders[] = { "1,99 19,19", "19,19 1,99", "1,99 17,18",
					      "17,18 1,99" };

	for (size_t i = 0; i < sizeof orders / sizeof *orders; i++) {
		ingest_lines("$FIELD/young-into-full-unified.log", orders[i]);
		expect_answer(RUNS, shell_ok("grep -c 'Young.*ms$' gc.log.1 | tr -d '\\n'"));
	}
}

Test(identity, a_pause_of_another_jvm_does_not_slip_into_a_gap)
{
	shell_ok(
		INGEST
		"{ log 1 0 20; log 1 40 20; } >gc.log; add gc.log; log 2 30 1 >gc.log; add gc.log");
	expect_answer(RUNS, "40 1");
}

Test(identity, a_short_pause_just_after_a_full_gc_survives_a_seam_between_them)
{
	ingest_lines("$JVM/jdk21-g1-leak-oom-gc.log", "237,999 1,236");
	expect_answer(RUNS, shell_ok("cat gc.log.* | grep -c Pause | tr -d '\\n'"));
}

Test(identity, a_piece_fills_its_gap_in_a_log_without_pauses)
{
	shell_ok(
		INGEST
		"f=$JVM/jdk21-zgc-gen-stall-gc.log; sed -n 1,4p $f >gc.log.0; sed -n 5,73p $f >gc.log.1;"
		"sed -n 74,98p $f >gc.log.2; sed -n 99,114p $f >gc.log.3; tail -n +115 $f >gc.log.4;"
		"for i in 2 1 0 4 3; do add gc.log.$i; done");
	expect_answer("SELECT count(*) FROM runs", "1");
	expect_answer(GAPS, "0");
}

Test(identity, a_piece_without_events_leaves_no_gap_behind)
{
	shell_ok(
		INGEST
		"f=$JVM/jdk17-g1-leak-gcstar.log; n=$(grep -n -m1 'GC(9) Eden' $f | cut -d: -f1);"
		"head -n 60 $f >gc.log.0; sed -n 61,$((n - 1))p $f >gc.log.1; sed -n $n,$((n + 2))p $f >gc.log.2;"
		"sed -n $((n + 3)),$((n + 60))p $f >gc.log.3; tail -n +$((n + 61)) $f >gc.log.4;"
		"for i in 0 2 4 1 3; do add gc.log.$i; done");
	expect_answer(RUNS, shell_ok("cat gc.log.? | grep -c 'Pause.*ms$' | tr -d '\\n'"));
	expect_answer(GAPS, "0");
}

Test(identity, a_piece_goes_to_the_seam_at_its_time_and_not_to_a_later_gap)
{
	ingest_lines("$JVM/jdk21-g1-guarantee-gcstar.log",
		     "574,608 652,999 282,573 609,651 1,281 1,999");
	expect_answer(RUNS, shell_ok("grep -c 'Pause.*ms$' gc.log.1 | tr -d '\\n'"));
}

Test(identity, a_header_that_came_by_itself_still_begins_the_run)
{
	ingest_lines("$FIELD/shenandoah-unified.log", "5,8 1,4 1,999");
	/* From the first line at 0.001 s to the last at 0.222 s. */
	expect_answer("SELECT elapsed_s FROM runs", "0.221");
}

static int count_step(void *steps)
{
	++*(long *)steps;
	return 0;
}

/* SQLite's steps, which repeat where times do not. */
static long steps_to_ingest_again(int log_count)
{
	struct store *store = quick_store("again.db");
	long steps = 0;

	shell_ok(WITH_LOG
		 "for p in $(seq %d); do mkdir -p pods/$p; log $p 900 5 >pods/$p/gc.log; done",
		 log_count);
	ingest_file(store, scratch_path("pods"));
	sqlite3_progress_handler(store->db, 10, count_step, &steps);
	ingest_file(store, scratch_path("pods"));
	store_close(store);
	return steps;
}

Test(identity, ingesting_a_folder_again_takes_work_in_proportion_to_its_size)
{
	long few = steps_to_ingest_again(15), many = steps_to_ingest_again(60);

	cr_expect(few > 0 && many < 5 * few, "%ld and %ld", few, many);
}
