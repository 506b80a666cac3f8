/* --host and --tag, in each command that reads a database. */
#include "support/stored.h"

static void store_three_runs(void)
{
	shell_ok(
		"gcsift ingest --db h.db --label shop --host a --tag zone=eu --tag v=1 $JVM/jdk8-cms-overflow-datestamps.log &&"
		"gcsift ingest --db h.db --label shop --host b --tag zone=eu --tag v=2 $JVM/jdk8-g1-steady-datestamps.log &&"
		"gcsift ingest --db h.db --label shop --host b --tag \"zone=it's=us\" $JVM/jdk8-parallel-steady-datestamps.log");
}

TestSuite(selection, .init = store_three_runs);

static void expect_runs(const char *options, const char *ids)
{
	cr_expect_str_eq(
		shell_ok(
			"gcsift query --db h.db %s --format csv 'SELECT DISTINCT run_id FROM pauses' | tail -n +2 | tr -d '\r' | xargs",
			options),
		ids, "%s", options);
}

Test(selection, a_run_must_meet_every_condition)
{
	expect_runs("--host b", "2 3\n");
	expect_runs("--tag zone=eu", "1 2\n");
	expect_runs("--tag zone=eu --tag v=2", "2\n");
	expect_runs("--host b --tag zone=eu --label shop", "2\n");
	expect_runs("--tag \"zone=it's=us\"", "3\n");
}

Test(selection, narrows_every_command)
{
	json_t *compared =
		shell_json("gcsift compare --json --db h.db --tag zone=eu label:shop label:shop");

	cr_expect_eq(figure_of(json_object_get(compared, "base"), "id") +
			     figure_of(json_object_get(compared, "new"), "id"),
		     1 + 2);
	cr_expect_eq(json_array_size(json_object_get(
			     shell_json("gcsift summary --json --db h.db --host b"), "runs")),
		     2);
	cr_expect_eq(json_array_size(shell_json("gcsift runs --format json --db h.db --tag v=1")),
		     1);
	shell_ok("gcsift check --db h.db --tag v=2 --budget collector==g1");
	expect_lacks(shell_ok("gcsift export --db h.db --host a"), "host=\"b\"");
	shell_ok("gcsift forget --db h.db --host b --tag zone=eu");
	expect_runs("", "1 3\n");
}

Test(selection, what_matches_nothing_is_an_error)
{
	expect_refusal("gcsift summary --db h.db --host a --tag v=2",
		       "no run has the host 'a' and the tag 'v=2'");
	expect_refusal("gcsift forget --db h.db --host ''", "no run has the host ''");
	expect_refusal("gcsift runs --db h.db --tag zone", "KEY=VALUE");
	expect_refusal("gcsift summary --host a $JVM/jdk8-g1-steady-datestamps.log", "add --db");
}
