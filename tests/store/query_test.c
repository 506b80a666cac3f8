#include "support/stored.h"

#include "base/memory.h"

static void write_log(void)
{
	write_scratch(
		"gc.log",
		"[0.004s][info][gc] Using G1\n"
		"[1.010s][info][gc] GC(0) Pause Young (Normal) (G1 Evacuation Pause) 24M->4M(64M) 10.000ms\n"
		"[2.003s][info][gc] GC(1) Pause Young (Normal) (G1 Evacuation Pause) 28M->6M(64M) 2.500ms\n"
		"[3.120s][info][gc] GC(2) Pause Full (System.gc()) 20M->3M(64M) 120.250ms\n");
}

static const char *csv(const char *sql)
{
	return shell_ok("gcsift query --format csv \"$(cat <<'END'\n%s\nEND\n)\" gc.log", sql);
}

TestSuite(query, .init = write_log);

Test(query, a_log_gives_each_table_as_its_database_does)
{
	cr_expect_str_empty(shell_ok(
		"cd $JVM; set -- jdk17-g1-steady-safepoint.* jdk8-parallel-overflow-tenuring.log jdk21-zgc-gen-stall-gc.log;"
		"gcsift ingest --db $OLDPWD/both.db \"$@\" >&2;"
		"for t in pauses phases ages cycles safepoints stalls samples occupancies notices; do"
		"  diff <(gcsift query \"SELECT * FROM $t\" \"$@\") <(gcsift query --db $OLDPWD/both.db \"SELECT * FROM $t\"); done"));
}

Test(query, a_table_is_aligned_and_the_sqlite3_shell_agrees)
{
	const char *sql = "SELECT kind, count(*), max(pause_ms) FROM pauses GROUP BY 1";

	cr_expect_str_eq(shell_ok("gcsift query '%s' gc.log", sql),
			 "kind   count(*)  max(pause_ms)\n"
			 "full          1         120.25\n"
			 "young         2           10.0\n");
	shell_ok("gcsift ingest --db h.db gc.log");
	expect_answer(sql, "full|1|120.25\nyoung|2|10.0");
}

Test(query, a_pause_has_its_clocks_sizes_and_place)
{
	cr_expect_str_eq(
		shell_ok(
			"gcsift query --format json --started-at 2026-03-01T10:00+01:00 "
			"'SELECT run_id, uptime_s, started_at, cause, heap_before_bytes, user_ms, file, line "
			"FROM pauses LIMIT 1' <gc.log"),
		"[\n{\"run_id\": 1, \"uptime_s\": 1.0, \"started_at\": \"2026-03-01 09:00:01.000\", "
		"\"cause\": \"G1 Evacuation Pause\", \"heap_before_bytes\": 25165824, \"user_ms\": null, "
		"\"file\": \"-\", \"line\": 2}\n]\n");
}

Test(query, phases_ages_and_promotion_are_those_of_the_log)
{
	shell_ok(
		"gcsift ingest --db h.db $JVM/jdk17-g1-leak-gcstar.log $JVM/jdk8-serial-overflow-tenuring.log");
	expect_answer(
		"SELECT printf('%.1f', sum(phase_ms)) FROM phases WHERE name = 'Evacuate Collection Set'",
		shell_ok(
			"awk '/\\)   Evacuate Collection Set/ { s += $NF } END { printf \"%%.1f\", s }' "
			"$JVM/jdk17-g1-leak-gcstar.log"));
	expect_answer("SELECT sum(bytes) FROM ages JOIN pauses ON id = pause_id WHERE age = 1",
		      shell_ok("awk '/^- age +1:/ { s += $4 } END { printf \"%%d\", s }' "
			       "$JVM/jdk8-serial-overflow-tenuring.log"));
	expect_answer(
		"SELECT count(*) > 0, sum(promoted_bytes <> old_after_bytes - old_before_bytes) FROM pauses "
		"WHERE kind = 'young' AND guarantee = 'held' AND guarantee_margin_bytes >= 0",
		"1|0");
}

Test(query, percentile_is_by_nearest_rank)
{
	cr_expect_str_eq(
		csv("WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n WHERE x < 1000) "
		    "SELECT percentile(x, 0) a, percentile(x, 7) b, percentile(x, 99.9) c, "
		    "percentile(x, 100) d, percentile(x / 2.0, 50.01) e, percentile(NULL, 50) f FROM n"),
		"a,b,c,d,e,f\n1,70,999,1000,250.5,\n");
	expect_refusal("gcsift query 'SELECT percentile(pause_ms, 101) FROM pauses' gc.log",
		       "from 0 to 100");
	expect_refusal("gcsift query 'SELECT percentile(kind, 50) FROM pauses' gc.log",
		       "must be a number");
}

Test(query, csv_keeps_formulas_as_text_and_numbers_as_numbers)
{
	cr_expect_str_eq(
		csv("SELECT '=1+1' AS \"@a\", ' -2' b, -2 c, 'x,\"y\"' d, char(9, 61) e, '' f, NULL g"),
		"\"'@a\",b,c,d,e,f,g\n\"'=1+1\",\"' -2\",-2,\"x,\"\"y\"\"\",\\x09=,\"\",\n");
}

Test(query, text_is_inert_in_a_table_and_in_json)
{
	cr_expect_str_eq(shell_ok("gcsift query \"SELECT char(27) || '[2J' a, NULL b\" gc.log"),
			 "a        b\n\\x1b[2J  -\n");
	cr_expect_str_eq(shell_ok("gcsift query --format json \"SELECT x'ff' a, 1e999 a\" gc.log"),
			 "[\n{\"a\": \"\\\\xff\", \"a:2\": null}\n]\n");
	cr_expect(json_array_size(
			  shell_json("gcsift query --format json 'SELECT 1 WHERE 0' gc.log")) == 0);
}

Test(query, rows_stream_so_an_endless_query_feeds_head)
{
	expect_contains(
		shell("gcsift query 'WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n) "
		      "SELECT x FROM n' gc.log | head -n 5001 | tail -n 1")
			.out,
		"5000");
}

Test(query, it_cannot_change_or_make_a_file)
{
	static const char *const attempts[] = {
		"DELETE FROM tags",	     "DELETE FROM pauses",    "DROP VIEW runs",
		"CREATE TEMP TABLE t(a)",    "ATTACH 'made.db' AS x", "VACUUM INTO 'made.db'",
		"PRAGMA user_version = 9",   "PRAGMA query_only = 0", "COMMIT",
		"PRAGMA incremental_vacuum",
	};

	shell_ok("gcsift ingest --db h.db --tag a=b gc.log; cp h.db before.db");
	for (size_t i = 0; i < COUNT_OF(attempts); i++)
		expect_refusal(keep(xasprintf("gcsift query --db h.db \"%s\"", attempts[i])),
			       "read-only");
	expect_refusal("gcsift query --db h.db 'SELECT 1; DELETE FROM tags'", "one statement");
	shell_ok("cmp h.db before.db && [ ! -e made.db ]");
	expect_contains(shell_ok("gcsift query --db h.db 'PRAGMA table_info(pauses); -- done'"),
			"pause_ms");
}

Test(query, a_wrong_name_lists_the_right_ones)
{
	expect_refusal("gcsift query 'SELECT * FROM pause' gc.log",
		       "did you mean pauses? The tables are runs, pauses, ages");
	expect_refusal("gcsift query 'SELECT p.pause FROM pauses p' gc.log",
		       "did you mean pause_ms? Columns of pauses: run_id, ");
	expect_refusal("gcsift query 'SELECT \"wrong\" FROM pauses' gc.log", "file, line.");
	expect_refusal("gcsift query 'SELEC 1' gc.log", "syntax error");
	expect_refusal("gcsift query ' ' gc.log", "empty");
	expect_refusal("gcsift query", "give the SQL");
	expect_refusal("gcsift query gc.log 'SELECT 1'", "the SQL comes first");
	expect_refusal("gcsift query --format xml 'SELECT 1' gc.log", "table, csv or json");
}

Test(query, run_label_and_window_narrow_every_table)
{
	const char *ask_all =
		"gcsift query --db h.db --format csv 'SELECT (SELECT group_concat(id) FROM runs) r, "
		"(SELECT count(*) FROM pauses) p, (SELECT group_concat(value) FROM tags) t'";

	shell_ok(WITH_LOG "log 1 0 8 | gcsift ingest --db h.db --label a --tag k=x;"
			  "gcsift ingest --db h.db --label b --tag k=y gc.log");
	cr_expect_str_eq(shell_ok("%s --run 1", ask_all), "r,p,t\n1,8,x\n");
	cr_expect_str_eq(shell_ok("%s --label b", ask_all), "r,p,t\n2,3,y\n");
	cr_expect_str_eq(shell_ok("%s --label b --from 1.5s", ask_all), "r,p,t\n2,2,y\n");
}
