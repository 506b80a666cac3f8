#include "cli/console.h"
#include "cli/database.h"
#include "cli/source.h"
#include "render/explanation_output.h"

#define MINUTE_NS (60 * NS_PER_S)
#define AROUND_A_SECOND_NS (5 * NS_PER_S)

static const struct command_option explain_options[] = {
	{ "at", "TIME",
	  "the moment: 02:19 in the log's zone, 02:19Z, a date, an uptime, or -10m from the log's end" },
	{ "around", "SPAN",
	  "how far to look on each side; by default 1m, or 5s for a time with seconds" },
	{ "json", NULL, "print the answer and every stop as JSON" },
	{ "all", NULL, "list every stop and every JVM, not only the worst" },
	{ "db", "FILE", "read stored runs in place of logs" },
	SELECTION_OPTIONS("with --db: "),
	{ 0 },
};

static int read_question(const struct arguments *arguments, struct typed_time *at,
			 struct explainer *explainer, struct error *err)
{
	const char *around = argument(arguments, "around");
	int64_t around_ns;

	if (typed_time_read("at", argument(arguments, "at"), at, err) < 0)
		return -1;
	if (at->form == TIME_ABSENT)
		return error_set(err, "say when, as in: gcsift explain --at 02:19 gc.log");
	around_ns = at->is_to_a_minute ? MINUTE_NS : AROUND_A_SECOND_NS;
	if (around && (!parse_duration(around, NS_PER_S, &around_ns) || around_ns > MOST_AROUND_NS))
		return error_set(err,
				 "--around %s: give a span such as 10s or 5m, of a year at most",
				 around);
	explainer_init(explainer, around_ns,
		       at->is_to_a_minute ? min_known(MINUTE_NS, around_ns) : 0);
	return 0;
}

/* A time on a clock that no run has is a mistake in the question, and no answer to it. */
static int check_clock(const struct studies *studies, const struct typed_time *at,
		       struct error *err)
{
	const char *missing = NULL;

	for (size_t i = 0; i < studies->count; i++) {
		if (explanation_of(studies->items[i])->blind_spot != BLIND_NO_CLOCK)
			return 0;
		missing = missing ? missing : explanation_of(studies->items[i])->missing_clock;
	}
	return error_set(err, "--at %s: the log %s", at->text,
			 missing ? missing : "has no time stamps");
}

static int run_explain(const struct arguments *arguments, struct error *err)
{
	struct terminal terminal = console_terminal(NULL);
	struct explainer explainer;
	struct studies studies;
	struct typed_time at;
	int status;

	if (read_question(arguments, &at, &explainer, err) < 0)
		return -1;
	studies_init(&studies, 0);
	studies.observer = &explainer.observer;
	status = source_read_at(arguments, &at, &explainer.at, &studies.sink, err);
	if (status == 0)
		status = check_clock(&studies, &at, err);
	if (status == 0 && argument(arguments, "json"))
		json_print(explanation_json(&studies), stdout);
	else if (status == 0)
		explanation_print(&studies, argument(arguments, "all"), &terminal);
	studies_release(&studies);
	return status;
}

const struct command explain_command = {
	.name = "explain",
	.usage = "--at TIME [--around SPAN] [--json] [INPUT...]",
	.purpose = "Say whether GC stopped the JVM at a given moment",
	.details = "The first line answers: yes, partly, no, or that the log does not cover it.",
	.options = { explain_options, context_options },
	.run = run_explain,
};
