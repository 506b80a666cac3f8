/* runs, forget, and the options that choose stored runs. */
#include "support/stored.h"

#include <stdlib.h>

static void fill_history(void)
{
	shell_ok(WITH_LOG "add() { gcsift ingest --db h.db \"$@\"; };"
			  "log 1 0 10 | add --label shop --host web-1 --started-at 2020-03-02;"
			  "log 2 0 20 | add --label shop --started-at 2020-03-01;"
			  "log 3 0 30 | add --label $'cart\\e[2J'");
}

TestSuite(history, .init = fill_history);

Test(history, runs_lists_one_line_for_each)
{
	const char *out = shell_ok("gcsift runs --db h.db | tr -s ' '");

	expect_contains(out, "Run Label Host Started (UTC) GC Length Pauses p99 Max Throughput");
	expect_contains(out, "\n 1 shop web-1 2020-03-02 00:00 g1 5.00 s 10 ");
	expect_contains(out, "\n 3 cart\\x1b[2J - - g1 15.0 s 30 ");
	cr_expect(json_array_size(shell_json("gcsift runs --db h.db --label shop --format json")) ==
		  2);
}

Test(history, run_and_label_choose_what_is_replayed)
{
	json_t *shop = shell_json("gcsift summary --json --db h.db --label shop");

	cr_expect(json_array_size(json_object_get(shop, "runs")) == 2);
	cr_expect_str_eq(json_string_value(json_object_get(run_of(shop, 0), "host")), "web-1");
	cr_expect(figure_of(run_of(shell_json("gcsift --json --db h.db --run 3"), 0),
			    "pause_count") == 30);
}

Test(history, a_label_stands_for_its_latest_run_by_date)
{
	const char *by_id = shell_ok("gcsift compare --json --db h.db run:3 run:1");

	cr_expect_str_eq(shell_ok("gcsift compare --json --db h.db run:3 label:shop"), by_id);
	cr_expect_str_neq(shell_ok("gcsift compare --json --db h.db run:3 run:2"), by_id);
}

Test(history, a_wrong_choice_names_the_remedy)
{
	expect_refusal("gcsift summary --run 1", "add --db FILE");
	expect_refusal("gcsift compare run:1 run:2", "add --db FILE");
	expect_refusal("gcsift summary --db h.db gc.log", "not both");
	expect_refusal("gcsift summary --db h.db --run 9", "there is no run 9");
	expect_refusal("gcsift summary --db h.db --run x", "not a run's id");
	expect_refusal("gcsift summary --db h.db --label shoe", "shop");
	expect_refusal("gcsift runs --db absent.db", "absent.db: No such file");
	expect_refusal("gcsift runs", "--db FILE");
	expect_refusal("gcsift runs h.db", "--db FILE");
	expect_refusal("gcsift ingest --db h.db --tag k", "KEY=VALUE");
	expect_refusal("gcsift ingest --db h.db --tag k=1 --tag k=2", "twice");
	expect_refusal("gcsift ingest --db h.db --label ''", "--label is empty");
	expect_refusal("gcsift ingest --db absent/h.db", "absent/h.db: No such file");
	expect_refusal("gcsift forget --db h.db", "say what to forget");
	expect_refusal("gcsift forget --db h.db 1", "takes no logs");
	expect_refusal("gcsift forget --db h.db --older-than 30", "with its unit");
	expect_refusal("gcsift forget --db h.db --older-than 6m", "months in days");
	expect_refusal("gcsift forget --db h.db --older-than 6M", "months in days");
	expect_refusal("gcsift forget --db h.db --run 9", "there is no run 9");
	shell_ok("[ ! -e absent.db ]");
}

Test(history, a_terminal_is_not_waited_on)
{
	expect_contains(shell("script -qec 'gcsift ingest --db h.db' /dev/null").out, "no input");
}

Test(history, forget_leaves_no_trace_of_a_run_and_never_reuses_its_id)
{
	cr_expect_str_eq(shell_ok("gcsift forget --db h.db --run 3"),
			 "forgot 1 run with 30 pauses\n");
	cr_expect_str_eq(shell_ok("gcsift forget --db h.db --label shop"),
			 "forgot 2 runs with 30 pauses\n");
	cr_expect_str_eq(shell_ok("sqlite3 h.db .dump | grep ^INSERT"),
			 "INSERT INTO sqlite_sequence VALUES('stored_runs',3);\n");
	expect_refusal("gcsift summary --db h.db", "holds no runs");
	expect_contains(shell_ok(WITH_LOG "log 3 0 30 | gcsift ingest --db h.db"), "run 4: new");
}

Test(history, forget_goes_by_the_date_of_a_run_or_else_of_its_ingest)
{
	shell_ok("gcsift forget --db h.db --older-than 30d");
	expect_answer("SELECT id FROM runs", "3");
	cr_expect_str_eq(shell_ok("gcsift forget --db h.db --older-than 30d"),
			 "forgot 0 runs with 0 pauses\n");
	ask("UPDATE stored_runs SET updated_at = datetime('now', '-31 days')");
	shell_ok("gcsift forget --db h.db --older-than 30d");
	expect_answer("SELECT count(*) FROM runs", "0");
}

Test(history, forget_gives_the_space_back)
{
	shell_ok(WITH_LOG
		 "before=$(wc -c <h.db); log 4 0 9000 | gcsift ingest --db h.db;"
		 "[ $(wc -c <h.db) -gt $((before + 500000)) ] && gcsift forget --db h.db --run 4 &&"
		 "[ $(wc -c <h.db) -le $((before + 32768)) ]");
}

/* The JVM started 864,000 s ago and collects twice a second, so the cut falls near GC(2000). */
#define OLD_RUN                                                                                    \
	WITH_LOG                                                                                   \
	"set -e; start=$(cat start 2>/dev/null || date -u -d '10 days ago' +%%FT%%T | tee start);" \
	"add() { gcsift ingest --db h.db --label old --started-at $start \"$@\"; };"               \
	"trim() { gcsift forget --db h.db --label old --older-than 863000s --trim; };"

Test(history, a_trimmed_run_has_the_figures_of_what_is_left_and_frees_the_space)
{
	long first;

	expect_contains(shell_ok(OLD_RUN
				 "log 4 0 2500 >gc.log; add --work 9 gc.log; before=$(wc -c <h.db);"
				 "trim; [ $(wc -c <h.db) -lt $((before - 100000)) ]"),
			"forgot 0 runs with 0 pauses\ntrimmed 1 run by ");
	first = strtol(ask("SELECT min(gc_id) FROM pauses WHERE run_id = 4"), NULL, 10);
	cr_expect(first >= 1999 && first < 2200, "%ld", first);
	cr_expect_str_eq(
		shell_ok("gcsift query --format csv --db h.db --run 4 'SELECT pause_count, "
			 "pause_total_ms, round(elapsed_s), collector, work_ops FROM runs'"),
		shell_ok(WITH_LOG
			 "log 4 %ld %ld | gcsift query --format csv 'SELECT pause_count, "
			 "pause_total_ms, round(elapsed_s), collector, work_ops FROM runs'",
			 first, 2500 - first));
	cr_expect(shell("gcsift check --db h.db --run 4 --budget 'full_count<=0'").status == 1);
}

Test(history, what_was_trimmed_stays_so_when_its_files_come_again)
{
	const char *pauses =
		"SELECT count(DISTINCT run_id), min(gc_id), count(*) + min(gc_id) FROM pauses WHERE run_id > 3";
	const char *trimmed;

	shell_ok(OLD_RUN "log 4 0 1000 >gc.log.0; log 4 1000 1500 >gc.log; add gc.log*; trim");
	trimmed = ask(pauses);
	shell_ok(OLD_RUN "add gc.log.0; add gc.log; add gc.log*");
	expect_answer(pauses, trimmed);
	expect_contains(shell_ok(OLD_RUN "add gc.log*"), "already stored");
	expect_contains(shell_ok(OLD_RUN "log 4 2500 7 >>gc.log; add gc.log*"), "added 7 pauses");
	expect_answer("SELECT count(*) FROM gaps", "0");
}

Test(history, trim_needs_an_age_and_dates)
{
	expect_refusal("gcsift forget --db h.db --run 3 --trim", "needs --older-than");
	expect_contains(shell("gcsift forget --db h.db --run 3 --older-than 1d --trim").err,
			"1 run without dates");
	expect_answer("SELECT pause_count FROM runs WHERE id = 3", "30");
}
