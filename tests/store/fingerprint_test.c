/* An input that is stored as it is goes unread, and no other does. */
#include "support/stored.h"

#define INGEST WITH_LOG "add() { sleep 0.05; gcsift ingest --db h.db \"$@\"; }; "
#define RUNS "SELECT group_concat(pause_count, ' ') FROM runs"

static void store_large_set(void)
{
	shell_ok(INGEST
		 "mkdir logs; log 1 0 12000 >logs/gc.log.0; log 1 12000 10 >logs/gc.log; add logs");
}

TestSuite(fingerprint, .init = store_large_set);

/* A reading would find that the stored pause is not the logged one. */
Test(fingerprint, an_unchanged_input_is_not_read_but_takes_a_label_and_tags)
{
	ask("UPDATE pause_events SET duration_ns = 1 WHERE gc_id = 5000");
	cr_expect_str_eq(shell_ok(INGEST "add --label shop --tag a=1 logs"),
			 "run 1: already stored, added nothing (12,010 pauses in all)\n");
	expect_answer("SELECT label, value FROM runs, tags", "shop|1");
}

Test(fingerprint, a_file_that_grew_or_came_is_read)
{
	shell_ok(INGEST
		 "log 1 12010 5 >>logs/gc.log; add logs; log 2 0 3 >logs/other.log; add logs");
	expect_answer(RUNS, "12015 3");
}

Test(fingerprint, a_file_rewritten_with_the_same_size_and_time_is_read)
{
	shell_ok(
		INGEST
		"sed '$s/[0-9]ms/9ms/; $s/GC(12009)/GC(12010)/' logs/gc.log >new; touch -r logs/gc.log new;"
		"cp -p new logs/gc.log; add logs");
	expect_answer("SELECT count(*) FROM pauses WHERE gc_id = 12010", "1");
}

Test(fingerprint, other_options_count)
{
	shell_ok(
		INGEST
		"for size in 300m 400m 300m; do add --host a --jvm-flags -Xmx$size logs; done; add --host b logs");
	expect_answer("SELECT host, flags FROM runs", "a|-Xmx300m\nb|");
}

Test(fingerprint, what_was_forgotten_or_deleted_comes_back)
{
	shell_ok(INGEST "gcsift forget --db h.db --run 1; add logs");
	ask("DELETE FROM pause_events WHERE gc_id > 12005");
	shell_ok(INGEST "add logs");
	expect_answer("SELECT run_id, count(*) FROM pauses", "2|12010");
}

Test(fingerprint, a_pipe_beside_the_files_is_read)
{
	shell_ok(INGEST "for seed in 2 3; do log $seed 0 $seed | add logs /dev/stdin; done");
	expect_answer("SELECT count(*) FROM pauses", "12015");
}

Test(fingerprint, a_log_that_only_grew_is_compared_at_its_end_alone)
{
	ask("UPDATE pause_events SET duration_ns = 1 WHERE gc_id = 5000");
	cr_expect_str_eq(shell_ok(INGEST "log 1 12010 5 >>logs/gc.log; add logs"),
			 "run 1: updated, added 5 pauses (12,015 in all)\n");
}

Test(fingerprint, a_longer_log_that_differs_anywhere_is_another_run)
{
	static const int lines[] = { 5, 6000, 11990 };

	for (size_t i = 0; i < sizeof lines / sizeof *lines; i++)
		expect_contains(
			shell_ok(
				INGEST
				"cp h.db stored.db; log 1 12010 5 >>logs/gc.log;"
				"log 1 0 12000 | sed '%ds/ms$/1ms/' >logs/gc.log.0; add logs;"
				"log 1 0 12000 >logs/gc.log.0; log 1 12000 10 >logs/gc.log; mv stored.db h.db",
				lines[i]),
			"run 2: new, added 12,015 pauses");
}

Test(fingerprint, a_log_that_grew_unites_its_run_with_a_later_part)
{
	shell_ok(INGEST "log 1 12100 10 | add; log 1 12010 95 >>logs/gc.log; add logs");
	expect_answer(RUNS, "12110");
	expect_answer("SELECT count(DISTINCT gc_id), count(*) FROM pauses", "12110|12110");
}
