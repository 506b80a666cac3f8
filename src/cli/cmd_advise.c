#include "cli/console.h"
#include "cli/goal_options.h"
#include "cli/source.h"
#include "cli/warnings.h"
#include "render/advice_output.h"
#include "study/verdict.h"

static const struct command_option advise_options[] = {
	{ "changes", NULL, "print only what changes, to put after the present flags" },
	{ "flags", NULL, "print all heap and collector flags, to replace the present ones" },
	{ "json", NULL, "print the advice as JSON" },
	{ 0 },
};

static int read_request(const struct arguments *arguments, struct advice_request *request,
			struct error *err)
{
	if (goal_options_read(arguments, request, err) < 0)
		return -1;
	if (!!argument(arguments, "changes") + !!argument(arguments, "flags") +
		    !!argument(arguments, "json") >
	    1)
		return error_set(
			err,
			"--changes, --flags and --json exclude each other; the JSON has advised_changes and advised_flags");
	return 0;
}

static int print_advice(const struct arguments *arguments, const struct study *study,
			const struct advice_request *request, struct error *err)
{
	struct terminal terminal = console_terminal(NULL);
	struct observed_run observed = observed_of(study);
	struct advice *advice = advise(&observed, request);
	int status = 0;

	/* An empty line alone would pass for a JVM in good health. */
	if (argument(arguments, "changes") && !*advice->changes &&
	    verdict_finding(study->diagnosis))
		console_say("%s", advice->headline);
	if (argument(arguments, "json"))
		json_print(advice_json(study, request->goal, advice), stdout);
	else if (argument(arguments, "changes"))
		puts(advice->changes);
	else if (!argument(arguments, "flags"))
		advice_print(study, request->goal, advice, &terminal);
	else if (advice->command_line)
		puts(advice->command_line);
	else
		status = error_set(err, "%s: %s",
				   study->run.first_file ? study->run.first_file : "the input",
				   advice->obstacle);
	advice_free(advice);
	return status;
}

static int run_advise(const struct arguments *arguments, struct error *err)
{
	struct advice_request request;
	struct studies studies;
	const struct study *study;
	int status = -1;

	studies_init(&studies, STUDY_WORKLOAD);
	if (read_request(arguments, &request, err) == 0 &&
	    source_read(arguments, &studies.sink, err) == 0 && (study = last_run(&studies, err)))
		status = print_advice(arguments, study, &request, err);
	studies_release(&studies);
	return status;
}

const struct command advise_command = {
	.name = "advise",
	.usage = "[--changes | --flags | --json] [--goal GOAL] [INPUT...]",
	.purpose = "Say which flags to change, why, and to what effect",
	.details = "The advice is for the last run of the input. To apply it:\n"
		   "  java PRESENT-FLAGS $(gcsift advise --changes gc.log) ...",
	.options = { advise_options, goal_options, source_options, context_options },
	.run = run_advise,
};
