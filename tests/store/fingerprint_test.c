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
