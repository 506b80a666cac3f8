#include "base/memory.h"
#include "parse/parser.h"
#include "store/db.h"
#include "store/ingest.h"
#include "support/stored.h"

#define PAUSES_BY_RUN "SELECT count(*), count(DISTINCT gc_id) FROM pauses GROUP BY run_id"

static void expect_intact(void)
{
	expect_answer("PRAGMA integrity_check", "ok");
	expect_answer("SELECT count(*) FROM runs WHERE pause_count IS NOT "
		      "(SELECT count(*) FROM pauses WHERE run_id = runs.id)",
		      "0");
}

/* Each kill waits for the journal, and so falls inside the transaction or just after it. */
Test(durability, kill_at_a_random_moment_loses_nothing_and_doubles_nothing)
{
	uint64_t random = 7;
	int killed = 0;

	shell_ok(WITH_LOG
		 "log 2 0 10 | gcsift ingest --db h.db; log 1 0 500 | gcsift ingest --db h.db;"
		 "log 1 0 40000 >gc.log; cp h.db before.db");
	for (int turn = 0; turn < 6; turn++) {
		const char *count;

		killed += shell("cp before.db h.db; gcsift ingest --db h.db gc.log & "
				"until [ -e h.db-journal ] || ! kill -0 $!; do sleep 0.002; done;"
				"sleep 0.%03d; kill -9 $!; wait $!",
				turn ? (int)random_below(&random, 80) : 0)
				  .status == 137;
		count = shell_ok(
			"gcsift query --format csv --db h.db 'SELECT count(*) AS n FROM pauses'");
		cr_expect(strcmp(count, "n\n510\n") == 0 || strcmp(count, "n\n40010\n") == 0, "%s",
			  count);
		expect_intact();
		shell_ok("gcsift ingest --db h.db gc.log");
		expect_answer(PAUSES_BY_RUN, "10|10\n40000|40000");
	}
	cr_expect(killed > 0);
}

Test(durability, a_file_that_cannot_grow_leaves_the_earlier_data)
{
	shell_ok(WITH_LOG "log 1 0 500 | gcsift ingest --db h.db; log 1 0 9000 >gc.log");
	expect_refusal(
		"trap '' XFSZ; ulimit -f $(($(wc -c <h.db) / 1024 + 64)); gcsift ingest --db h.db gc.log",
		"h.db: ");
	expect_intact();
	expect_answer(PAUSES_BY_RUN, "500|500");
	shell_ok("gcsift ingest --db h.db gc.log");
	expect_answer(PAUSES_BY_RUN, "9000|9000");
}

Test(durability, a_full_disk_is_named_and_changes_nothing)
{
	struct store *store = quick_store("h.db");
	struct ingest *ingest = ingest_new(store, &(struct ingest_options){ 0 });
	struct parser *parser = parser_new(ingest_sink(ingest));
	const char *path = scratch_path("gc.log");
	struct error err;

	shell_ok(WITH_LOG "log 1 0 50 | gcsift ingest --db h.db; log 1 0 9000 >gc.log");
	db_script(store, "PRAGMA max_page_count = 1"); /* which SQLite raises to the present size */
	cr_assert(parser_read_paths(parser, &path, 1, &err) == 0 &&
		  parser_finish(parser, &err) == 0);
	cr_assert(ingest_commit(ingest, UNKNOWN, &err) < 0);
	expect_contains(err.message, "the disk is full");
	parser_free(parser);
	ingest_free(ingest);
	store_close(store);
	expect_intact();
	expect_answer(PAUSES_BY_RUN, "50|50");
}

Test(durability, a_temporary_folder_that_fails_is_named)
{
	shell_ok(WITH_LOG "log 1 0 60000 >gc.log");
	expect_refusal("TMPDIR=absent gcsift ingest --db h.db gc.log",
		       "a temporary file in absent");
	shell_ok("[ ! -e h.db ]");
	shell_ok("mkdir spool; TMPDIR=spool gcsift ingest --db h.db gc.log && rmdir spool");
	expect_answer("SELECT printf('%.3f', sum(pause_ms)) FROM pauses",
		      shell_ok("awk '/ms$/ { s += $NF } END { printf \"%%.3f\", s }' gc.log"));
}

Test(durability, one_unreadable_file_stops_the_whole_command)
{
	shell_ok(WITH_LOG
		 "log 1 0 5 | gcsift ingest --db h.db; log 2 0 5 >good.log; cp h.db before.db");
	expect_refusal("gcsift ingest --db h.db good.log absent.log", "absent.log");
	shell_ok("cmp h.db before.db");
}

Test(durability, eight_writers_wait_their_turn)
{
	shell_ok(
		WITH_LOG
		"for i in 1 2 3 4 5 6 7 8; do log $i 0 300 >own$i; log 9 0 ${i}00 >shared$i; done;"
		"for i in 1 2 3 4 5 6 7 8; do"
		"  { gcsift ingest --db h.db own$i && gcsift ingest --db h.db shared$i; } & pids+=($!);"
		"done; for pid in ${pids[@]}; do wait $pid || exit; done");
	expect_intact();
	expect_answer("SELECT pause_count, count(*) FROM runs GROUP BY 1", "300|8\n800|1");
}

Test(durability, a_failed_first_ingest_leaves_no_database)
{
	static const char *const commands[] = {
		"gcsift ingest --db h.db absent.log",
		"echo hello | gcsift ingest --db h.db",
		"echo hello | gcsift ingest --db h.db --follow",
		"gcsift ingest --db h.db --started-at never gc.log",
		"trap '' XFSZ; ulimit -f 64; gcsift ingest --db h.db gc.log",
		"trap '' XFSZ; ulimit -f 600; gcsift ingest --db h.db gc.log",
	};

	shell_ok(WITH_LOG "log 1 0 9000 >gc.log");
	for (size_t i = 0; i < COUNT_OF(commands); i++) {
		expect_refusal(commands[i], "gcsift: ");
		cr_expect_str_empty(shell_ok("find . -name 'h.db*' -print -delete"), "%s",
				    commands[i]);
	}
}

/* The pager takes one line, and then none until the ingest is done. */
Test(durability, a_paused_pager_holds_up_no_writer_and_loses_no_row)
{
	cr_expect_str_eq(
		shell_ok(
			WITH_LOG
			"log 1 0 5000 | gcsift ingest --db h.db >/dev/null; sql='SELECT * FROM pauses';"
			"gcsift query --db h.db \"$sql\" | tail -n +2 >wanted; gcsift query --db h.db \"$sql\" |"
			"{ read -r; log 2 0 5 | timeout 60 gcsift ingest --db h.db; cmp - wanted; }"),
		"run 2: new, added 5 pauses\n");
}

Test(durability, a_writer_that_waits_for_another_programs_reader_keeps_no_reader_out)
{
	shell_ok(
		WITH_LOG
		"set -e; log 1 0 5 | gcsift ingest --db h.db; log 2 0 5 >gc.log; mkfifo sql;"
		"sqlite3 h.db <sql >seen & exec 3>sql; echo 'BEGIN; SELECT count(*) FROM runs;' >&3;"
		"until [ -s seen ]; do sleep 0.02; done; gcsift ingest --db h.db gc.log 3>&- & sleep 0.3;"
		"timeout 60 gcsift runs --db h.db; exec 3>&-; wait $!");
	expect_answer(PAUSES_BY_RUN, "5|5\n5|5");
}
