#include "base/memory.h"
#include "support/stored.h"

#include <stdlib.h>

#define FROM_VERSION_1 "gzip -dc <\"$SOURCE/fixtures/store/history-0.1.0.db.gz\" >h.db; "
#define INGEST_AGAIN "\"$SOURCE/fixtures/store/ingest-0.1.0\" gcsift "
#define STORED_PAUSES \
	"SELECT run_id, uptime_s, started_at, pause_ms, file, line FROM pauses ORDER BY id"

Test(format, the_file_says_whose_it_is)
{
	shell_ok(WITH_LOG "log 1 0 3 | gcsift ingest --db h.db");
	expect_answer(
		"SELECT printf('%x', application_id), user_version FROM pragma_application_id, pragma_user_version",
		"67637366|2");
}

Test(format, a_database_of_0_1_0_opens_whole_and_is_not_changed_by_reading)
{
	json_t *summary =
		shell_json(FROM_VERSION_1 "cp h.db before.db; gcsift summary --json --db h.db");

	expect_answer("SELECT count(*) FROM runs", "9");
	for (size_t i = 0; i < 9; i++) {
		const char *count =
			ask(keep(xasprintf("SELECT pause_count FROM runs WHERE id = %zu", i + 1)));

		if (*count)
			cr_expect(figure_of(run_of(summary, i), "pause_count") ==
					  strtod(count, NULL),
				  "run %zu", i + 1);
	}
	shell_ok(
		"gcsift runs --db h.db && gcsift query --db h.db 'SELECT * FROM pauses' && cmp h.db before.db");
}

Test(format, a_database_of_0_1_0_can_be_read_without_write_access)
{
	shell_ok(FROM_VERSION_1 WITH_READER
		 "reader runs --db h.db && reader summary --db h.db --label shop");
}

Test(format, a_database_of_0_1_0_takes_its_logs_again_and_grows)
{
	const char *before;

	shell_ok(FROM_VERSION_1);
	before = ask(STORED_PAUSES);
	cr_expect_str_empty(
		shell_ok(INGEST_AGAIN "h.db | grep -v 'added nothing\\|added 0 ' || :"));
	expect_answer(STORED_PAUSES, before);
	expect_answer("SELECT user_version, count(*) FROM pragma_user_version, runs", "2|9");
	cr_expect_str_empty(shell_ok(INGEST_AGAIN "h.db | grep -v 'added nothing' || :"));

	shell_ok(
		"cp $JVM/jdk25-g1-humongous-gcstar.log growing.log; gcsift ingest --db h.db growing.log;"
		"cp $JVM/jdk21-parallel-overflow-rotated.log.2 gc.log.2; gcsift ingest --db h.db gc.log.2");
	expect_answer("SELECT count(started_at) FROM pauses WHERE run_id = 7",
		      shell_ok("grep -c 'Pause.*ms$' growing.log | tr -d '\\n'"));
	expect_answer("SELECT pause_count FROM runs WHERE id = 8",
		      shell_ok("cat gc.log.? | grep -c 'Pause.*ms$' | tr -d '\\n'"));
	expect_answer("SELECT (SELECT count(*) FROM runs), count(*) FROM gaps", "9|0");
}

Test(format, secrets_that_0_1_0_stored_stay_out_of_all_output)
{
	const char *out = shell_ok(
		FROM_VERSION_1
		"set -e; grep -q hunter2 h.db; gcsift runs --db h.db --format json;"
		"gcsift query --db h.db --label shop 'SELECT * FROM runs'; gcsift summary --json --db h.db;"
		"gcsift query --db h.db --to 9h --run 9 'SELECT * FROM runs';"
		"gcsift report --db h.db --run 9 -o r.html; cat r.html");

	cr_expect_null(strstr(out, "hunter2"));
	expect_contains(out, "-Xmx256m -XX:+UseG1GC");
}

Test(format, the_statement_in_the_news_erases_those_secrets)
{
	shell_ok(
		FROM_VERSION_1
		"set -e; awk '/^  ```$/ { sql = 0 } sql; /^  ```sql$/ { sql = 1 }' \"$SOURCE/NEWS\" |"
		"sqlite3 -bail h.db; ! grep -q hunter2 h.db");
	expect_answer("SELECT flags FROM runs WHERE id = 7", "-Xmx256m -XX:+UseG1GC");
	expect_contains(shell_ok("gcsift summary --json --db h.db --run 9"), "-XX:MaxHeapSize=");
}

Test(format, a_new_database_has_the_tables_of_a_migrated_one)
{
	shell_ok(
		WITH_LOG FROM_VERSION_1
		"for db in h.db new.db; do log 2 0 1 | gcsift ingest --db $db;"
		"sqlite3 $db \"SELECT sql FROM sqlite_master WHERE name <> 'runs' ORDER BY name\" >$db.sql; done;"
		"diff h.db.sql new.db.sql");
}

Test(format, a_figure_that_the_view_lacks_is_added_by_the_next_ingest)
{
	shell_ok(WITH_LOG "log 1 0 3 | gcsift ingest --db h.db");
	ask("DROP VIEW runs; CREATE VIEW runs AS SELECT * FROM run_descriptions; DELETE FROM figures;"
	    "UPDATE stored_runs SET written_by = '0.0.1'");
	shell_ok(WITH_LOG "log 1 0 3 | gcsift ingest --db h.db");
	expect_answer("SELECT pause_count FROM runs", "3");
}

static void expect_refused_untouched(const char *making, const char *message)
{
	static const char *const commands[] = {
		"ingest gc.log",  "ingest --follow gc.log", "runs",
		"forget --run 1", "query 'SELECT 1'",	    "summary"
	};
	const char *before = shell_ok(
		WITH_LOG "rm -f h.db*; log 1 0 3 >gc.log; { %s; } >/dev/null; cksum h.db*", making);

	for (size_t i = 0; i < COUNT_OF(commands); i++)
		expect_refusal(keep(xasprintf("gcsift %s --db h.db", commands[i])), message);
	cr_expect_str_eq(shell_ok("cksum h.db*"), before);
}

Test(format, a_newer_or_foreign_database_is_refused_untouched)
{
	expect_refused_untouched(
		"gcsift ingest --db h.db gc.log; sqlite3 h.db 'PRAGMA user_version = 3'",
		"upgrade gcsift");
	expect_refused_untouched("sqlite3 h.db 'CREATE TABLE runs (id)'", "not a gcsift database");
	expect_refused_untouched(
		"sqlite3 h.db 'PRAGMA journal_mode = WAL; PRAGMA application_id = 5'",
		"not a gcsift database");
	expect_refused_untouched("cp gc.log h.db", "not a gcsift database");
	expect_refused_untouched("echo >h.db", "not a gcsift database");
	expect_refusal("gcsift runs --db .", "not a file");
	expect_refusal(": >empty.db; gcsift runs --db empty.db", "empty");
}

Test(format, an_event_of_an_unknown_kind_is_an_error_and_not_a_guess)
{
	shell_ok(WITH_LOG "log 1 0 3 | gcsift ingest --db h.db");
	ask("UPDATE captions SET kind = 'novel' WHERE kind = 'young'");
	expect_refusal("gcsift summary --db h.db", "'novel'");
}

Test(format, a_name_that_is_special_to_sqlite_is_a_file_like_any_other)
{
	shell_ok(WITH_LOG "log 1 0 3 | gcsift ingest --db :memory: && [ -s :memory: ]");
}
