/* The documentation of the database is held to what the program does. */
#include "base/memory.h"
#include "support/stored.h"

static void fill_fleet(void)
{
	shell_ok(
		"add() { gcsift ingest --db h.db --label $1 --host $2 --tag build=$3 --started-at $4 $JVM/$5; };"
		"add shop web-1 41 2026-03-01T14:00Z jdk17-g1-steady-safepoint.log &&"
		"add shop web-2 42 2026-03-02T14:05Z jdk17-g1-leak-gcstar.log &&"
		"add batch job-1 7 2026-03-02T09:00Z jdk8-serial-guarantee-details.log &&"
		"add batch job-1 8 2026-03-03T09:00Z jdk8-cms-guarantee-tenuring.log &&"
		"add search idx-1 3 2026-03-03T11:00Z jdk21-zgc-gen-stall-gc.log");
}

/* Runs the SQL block under that heading of the cookbook. */
static json_t *recipe(const char *heading)
{
	return shell_json(
		"gcsift query --db h.db --format json \"$(awk -v heading='%s' "
		"'/^## / { here = $0 == heading } /^```$/ { sql = 0 } here && sql; /^```sql$/ { sql = 1 }' "
		"\"$SOURCE/docs/cookbook.md\")\"",
		heading);
}

static const char *first_text(const char *heading, const char *column)
{
	const char *text =
		json_string_value(json_object_get(json_array_get(recipe(heading), 0), column));

	return text ? text : "(none)";
}

Test(store_docs, every_recipe_of_the_cookbook_has_an_answer, .init = fill_fleet)
{
	char *headings = keep(xstrdup(shell_ok("grep '^## ' \"$SOURCE/docs/cookbook.md\"")));
	int count = 0;

	for (const char *heading; (heading = strsep(&headings, "\n")) && *heading; count++)
		cr_expect(json_array_size(recipe(heading)) > 0, "%s", heading);
	cr_expect(count >= 10);
}

Test(store_docs, the_recipes_point_at_the_runs_that_were_made_to_fail, .init = fill_fleet)
{
	cr_expect_str_eq(first_text("## Which runs are leaking?", "host"), "web-2");
	cr_expect_str_eq(first_text("## What paused during an incident?", "host"), "web-2");
	cr_expect(json_array_size(recipe("## How does p99 move from day to day?")) == 2);
}

Test(store_docs, every_column_is_documented)
{
	cr_expect_str_empty(shell_ok(
		WITH_LOG
		"log 1 0 3 | gcsift ingest --db h.db >/dev/null;"
		"sqlite3 h.db \"SELECT DISTINCT c.name FROM sqlite_master t, pragma_table_info(t.name) c "
		"WHERE t.type = 'view' AND t.name <> 'runs' OR t.name IN ('findings', 'tags', 'figures')\" |"
		"while read -r name; do grep -q \"\\`$name\\`\" \"$SOURCE/docs/database.md\" || echo $name; done"));
}
