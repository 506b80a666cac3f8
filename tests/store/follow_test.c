#include "support/stored.h"

/*
 * `follow` starts the ingest, `await N` is a reader that waits until it sees N pauses, and `stop`
 * signals it. The wait is generous: this tests that pauses arrive, not how fast.
 */
#define FOLLOWING                                                                                               \
	WITH_LOG                                                                                                \
	"set -e; follow() { gcsift ingest --db h.db --follow \"$@\" <&0 & pid=$!; trap 'kill -9 $pid' EXIT; };" \
	"await() { for i in $(seq 400); do"                                                                     \
	"  n=$(gcsift query --db h.db --format csv 'SELECT count(*) FROM pauses' 2>/dev/null | tail -1) || :;"  \
	"  [ \"$n\" = $1 ] && return; sleep 0.05; done; echo \"saw $n, not $1\"; exit 1; };"                    \
	"stop() { kill -$1 $pid; wait $pid; trap - EXIT; };"

static void expect_one_run(const char *counts)
{
	expect_answer("PRAGMA integrity_check", "ok");
	expect_answer(
		"SELECT count(*), count(DISTINCT gc_id), (SELECT group_concat(pause_count) FROM runs) FROM pauses",
		counts);
	expect_answer("SELECT count(*) FROM gaps", "0");
}

Test(follow, a_reader_sees_pauses_as_they_are_logged)
{
	cr_expect_str_eq(
		shell_ok(FOLLOWING
			 "log 1 0 5 >gc.log; follow gc.log; await 5; log 1 5 5 >>gc.log; await 10;"
			 "sqlite3 -cmd '.timeout 9000' h.db 'SELECT pause_count FROM runs';"
			 "log 1 10 5 >>gc.log; stop TERM; ls h.db*"),
		"10\nrun 1: new, added 15 pauses\nh.db\n");
	expect_one_run("15|15|15");
}

Test(follow, it_ends_with_the_rows_of_a_plain_ingest)
{
	shell_ok(FOLLOWING
		 "f=$JVM/jdk17-g1-leak-gcstar.log; head -c 9000 $f >gc.log; follow gc.log;"
		 "await $(grep -c 'Pause.*ms$' gc.log); tail -c +9001 $f >>gc.log; stop INT;"
		 "gcsift ingest --db plain.db gc.log;"
		 "diff <(gcsift summary --json --db h.db) <(gcsift summary --json --db plain.db)");
	expect_contains(shell_ok("gcsift ingest --db h.db gc.log"), "added nothing");
}

Test(follow, a_stored_count_of_operations_goes_when_the_run_goes_on)
{
	shell_ok(FOLLOWING "log 1 0 5 >gc.log; gcsift ingest --db h.db --work 9 gc.log;"
			   "follow gc.log; sleep 0.3; log 1 5 5 >>gc.log; await 10; stop TERM");
	expect_answer("SELECT pause_count, work_ops FROM runs", "10|");
}

Test(follow, rotation_by_renaming_loses_nothing_even_twice_in_a_row)
{
	shell_ok(FOLLOWING
		 "log 1 0 5 >gc.log; follow gc.log; await 5; kill -STOP $pid;"
		 "log 1 5 5 >>gc.log; mv gc.log gc.log.0; sleep 0.02; log 1 10 5 >gc.log.1;"
		 "log 1 15 5 >gc.log; kill -CONT $pid; await 20; stop TERM");
	expect_one_run("20|20|20");
}

Test(follow, what_a_truncation_took_is_read_from_the_copy)
{
	shell_ok(FOLLOWING
		 "log 1 0 5 >gc.log; follow gc.log; await 5; kill -STOP $pid;"
		 "log 1 5 5 >>gc.log; cp gc.log gc.log.1; log 1 10 20 >gc.log; kill -CONT $pid;"
		 "await 30; : >gc.log; log 1 30 1 >>gc.log; await 31; stop TERM");
	expect_one_run("31|31|31");
}

Test(follow, the_current_file_of_jdk_8_changes_its_name)
{
	shell_ok(FOLLOWING
		 "log 1 0 5 >gc.log.0; log 1 5 5 >gc.log.1.current; follow gc.log.*; await 10;"
		 "mv gc.log.1.current gc.log.1; log 1 10 5 >gc.log.2.current; await 15; stop TERM");
	expect_one_run("15|15|15");
}

Test(follow, a_pipe_that_stays_open_is_committed_and_its_end_ends_the_command)
{
	shell_ok(FOLLOWING "mkfifo pipe; exec 3<>pipe; follow <pipe 3>&-; log 1 0 3 >&3; await 3;"
			   "log 1 3 3 >&3; exec 3>&-; wait $pid; trap - EXIT");
	expect_one_run("6|6|6");
}

Test(follow, it_resumes_a_stored_run_and_shares_it_with_other_writers)
{
	shell_ok(
		FOLLOWING
		"log 1 0 10 | gcsift ingest --db h.db; log 1 5 10 >gc.log; follow gc.log; await 15;"
		"log 1 0 20 | gcsift ingest --db h.db; log 1 15 10 >>gc.log; await 25;"
		"log 1 25 5 >>gc.log; stop TERM");
	expect_one_run("30|30|30");
}

Test(follow, after_kill_9_the_same_command_completes_the_run)
{
	shell_ok(
		FOLLOWING
		"log 1 0 5 >gc.log; follow gc.log; await 5; log 1 5 5 >>gc.log; kill -9 $pid; wait $pid || :;"
		"log 1 10 5 >>gc.log; follow gc.log; await 15; stop TERM");
	expect_one_run("15|15|15");
}

Test(follow, a_restart_begins_a_new_run_and_a_late_file_is_awaited)
{
	shell_ok(
		FOLLOWING
		"follow a.log b.log 2>said; until grep -q 'b.log: no such file yet' said; do sleep 0.02; done;"
		"log 1 0 20 >a.log; await 20; log 2 0 7 >>a.log; await 27; log 3 0 4 >b.log; stop TERM");
	expect_answer("SELECT pause_count FROM runs", "20\n7\n4");
}

Test(follow, what_cannot_be_followed_is_refused)
{
	expect_refusal("gcsift ingest --db h.db --follow .", "cannot be followed");
	expect_refusal("echo hello | gcsift ingest --db h.db --follow", "GC log");
}

Test(follow, being_killed_does_not_lock_out_a_reader_without_write_access)
{
	shell_ok(
		FOLLOWING WITH_READER
		"log 1 0 5 >gc.log; for next in : 'gcsift ingest --db h.db gc.log' 'gcsift runs --db h.db' "
		"'sqlite3 h.db .tables'; do follow gc.log; until [ -e h.db-wal ]; do sleep 0.02; done; await 5;"
		"kill -9 $pid; wait $pid || :; trap - EXIT; $next; reader runs --db h.db; done");
	shell_ok("gcsift runs --db h.db");
	expect_answer("PRAGMA journal_mode", "delete");
}

Test(follow, a_run_that_is_trimmed_meanwhile_stays_trimmed)
{
	shell_ok(FOLLOWING
		 "log 1 0 5 >gc.log; log 1 9000 5 >>gc.log;"
		 "follow --started-at $(date -u -d '4500 seconds ago' +%%FT%%T) gc.log; await 10;"
		 "gcsift forget --db h.db --older-than 1h --trim; await 5;"
		 "log 1 9005 2 >>gc.log; await 7; log 1 9007 1 >>gc.log; await 8; stop TERM");
	expect_one_run("8|8|8");
}
