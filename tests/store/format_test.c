#include "base/memory.h"
#include "support/stored.h"

#define FROM_VERSION_1 "sqlite3 h.db <\"$SOURCE/tests/store/version-1.sql\"; "

Test(format, the_file_says_whose_it_is)
{
	shell_ok(WITH_LOG "log 1 0 3 | gcsift ingest --db h.db");
	expect_answer(
		"SELECT printf('%x', application_id), user_version FROM pragma_application_id, pragma_user_version",
		"67637366|2");
}

/* version-1.sql holds `synthetic-log 1 0 3`. It stands for users' files, so it never changes. */
Test(format, a_version_1_database_can_be_read_and_extended)
{
	json_t *run = run_of(
		shell_json(FROM_VERSION_1 "gcsift summary --json --db h.db --label shop"), 0);

	cr_expect(figure_of(run, "pause_count") == 3);
	expect_contains(shell_ok(WITH_LOG "log 1 0 5 | gcsift ingest --db h.db"),
			"run 1: updated, added 2 pauses");
	expect_answer("SELECT label, pause_count FROM runs", "shop|5");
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
