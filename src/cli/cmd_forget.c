#include "cli/console.h"
#include "cli/database.h"
#include "store/forget.h"
#include "study/phrases.h"

#include <ctype.h>
#include <string.h>
#include <time.h>

static const struct command_option forget_options[] = {
	{ "db", "FILE", "the database" },
	SELECTION_OPTIONS(""),
	{ "older-than", "AGE", "only runs that ended longer ago, such as 90d" },
	{ "trim", NULL, "also drop the events of that age from runs that went on" },
	{ 0 },
};

/* To one who prunes a history, "6m" is six months. Read as minutes, it would remove everything. */
static bool may_mean_months(const char *age)
{
	size_t length = strlen(age);

	return length > 0 && tolower((unsigned char)age[length - 1]) == 'm';
}

static int read_selection(const struct arguments *arguments, struct selection *selection,
			  struct error *err)
{
	const char *age = argument(arguments, "older-than");
	int64_t age_ns;

	if (arguments->operand_count)
		return error_set(
			err, "%s: forget takes no logs; choose with --run, --label or --older-than",
			arguments->operands[0]);
	if (database_selection(arguments, selection, err) < 0)
		return -1;
	if (!age && argument(arguments, "trim"))
		return error_set(err, "--trim needs --older-than AGE, such as 90d");
	if (!age && !names_runs(selection))
		return error_set(
			err,
			"say what to forget: --run ID, --label NAME, --host NAME, --tag KEY=VALUE or --older-than AGE");
	if (age && !parse_duration(age, 0, &age_ns))
		return error_set(
			err, "--older-than %s: give an age with its unit, such as 12h, 90d or 4w",
			age);
	if (age && may_mean_months(age))
		return error_set(
			err,
			"--older-than %s: write minutes as 'min', and months in days, such as 180d",
			age);
	if (age)
		selection->ended_before_ns = time(NULL) * NS_PER_S - age_ns;
	return 0;
}

static void print_counts(const char *verb, double runs, const char *link, double pauses)
{
	printf("%s %s run%s %s %s pause%s\n", verb, human_count(runs).text, plural(runs), link,
	       human_count(pauses).text, plural(pauses));
}

static void print_result(const struct forgotten *forgotten)
{
	double undated = (double)forgotten->undated_run_count;

	print_counts("forgot", (double)forgotten->run_count, "with",
		     (double)forgotten->pause_count);
	if (forgotten->trimmed_run_count) {
		print_counts("trimmed", (double)forgotten->trimmed_run_count, "by",
			     (double)forgotten->trimmed_pause_count);
		puts("The figures and findings of a trimmed run cover only what is left, so its counts and\n"
		     "totals fall. It loses its --work, and 'check' needs --from to pass it.");
	}
	fflush(stdout);
	if (undated > 0)
		console_say(
			"%s run%s without dates could not be trimmed; 'ingest --started-at' gives dates",
			human_count(undated).text, plural(undated));
}

static int run_forget(const struct arguments *arguments, struct error *err)
{
	struct selection selection = EVERY_RUN;
	struct forgotten forgotten;
	struct store *store;
	int status;

	if (read_selection(arguments, &selection, err) < 0)
		return -1;
	store = database_open(argument(arguments, "db"), STORE_CHANGE, err);
	status = store ? history_forget(store, selection, argument(arguments, "trim"), &forgotten,
					err)
		       : -1;
	store_close(store);
	if (status == 0)
		print_result(&forgotten);
	return status;
}

const struct command forget_command = {
	.name = "forget",
	.usage = "--db FILE CONDITION... [--trim]",
	.purpose = "Remove runs from a database",
	.details = "Given several conditions, a run must meet them all. A run without dates is as\n"
		   "old as its last change in the database.",
	.options = { forget_options },
	.run = run_forget,
};
