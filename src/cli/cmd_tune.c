#include "base/process_tree.h"
#include "cli/benchmark.h"
#include "cli/console.h"
#include "cli/database.h"
#include "cli/goal_options.h"
#include "render/tuning_output.h"
#include "store/ingest.h"

#include <stdlib.h>

#define MOST_RUNS 1000

static const struct command_option tune_options[] = {
	{ "changes", NULL, "print only the flags to put after the present ones" },
	{ "json", NULL, "print all runs and the result as JSON" },
	{ "runs", "N", "run the command at most N times (17)" },
	{ "any-collector", NULL, "try other collectors too" },
	{ "db", "FILE", "store each run, with its flags" },
	{ "label", "NAME", "with --db: what the runs' labels begin with (tune)" },
	{ 0 },
};

static int read_request(const struct arguments *arguments, struct tuning_request *request,
			struct error *err)
{
	const char *runs = argument(arguments, "runs"), *label = argument(arguments, "label");

	request->runs = runs ? (size_t)count_in(runs) : DEFAULT_RUNS;
	request->any_collector = argument(arguments, "any-collector");
	if (goal_options_read(arguments, &request->advice, err) < 0)
		return -1;
	if (arguments->operand_count == 0)
		return error_set(
			err,
			"no command to run; give it after --, as in 'gcsift tune -- java -jar app.jar'");
	if (request->runs < 2 || request->runs > MOST_RUNS)
		return error_set(
			err, "--runs %s: give a number from 2 to %d; confirming a gain takes %d",
			runs, MOST_RUNS, FEWEST_RUNS_TO_CONFIRM);
	if (argument(arguments, "changes") && argument(arguments, "json"))
		return error_set(
			err,
			"--changes and --json exclude each other; the JSON has advised_changes");
	if (label && (!*label || !argument(arguments, "db")))
		return error_set(err,
				 "--label names stored runs; give it a name, and add --db FILE");
	return 0;
}

static int store_trial(struct store *store, const char *prefix, const struct tuning *tuning,
		       struct trial *trial, struct error *err)
{
	char *label = trial_label(prefix ? prefix : "tune", trial);
	char key[] = "changes";
	struct tag tag = { key, tuning->settings.items[trial->setting].changes };
	struct ingest_options options = { label, NULL, &tag, trial->setting > 0 };
	struct ingest *ingest = ingest_new(store, &options);
	int status = benchmark_read(&trial->jvm, ingest_sink(ingest), err) < 0
			     ? -1
			     : ingest_commit(ingest, UNKNOWN, err);

	if (status == 0 && ingest_result(ingest, 0))
		trial->run_id = ingest_result(ingest, 0)->run_id;
	ingest_free(ingest);
	free(label);
	return status;
}

static int refuse(const struct benchmark *benchmark, const struct tuning *tuning,
		  const struct trial *trial, struct error *err)
{
	char *reason = tuning_refusal(tuning, trial);

	if (trial->status != 0 || trial->fault != FAULT_FEW_COLLECTIONS)
		benchmark_show_output(benchmark);
	error_set(err, "%s: %s", benchmark->command[0], reason);
	free(reason);
	return -1;
}

static void announce(const struct tuning *tuning, const struct trial *first)
{
	size_t rest = tuning->request.runs - 1;
	double heap = first->measures[MEASURE_HEAP_BYTES];
	double ns = first->measures[MEASURE_COMMAND_MS] * NS_PER_MS;

	if (heap > tuning->request.advice.memory_limit_bytes)
		console_say(
			"warning: the present heap of %s is above --memory-limit, and stays unless a candidate wins; 'gcsift size' finds one that fits",
			human_bytes(heap).text);
	if (first->status != 0)
		console_say(
			"warning: the command exits with status %d; only flags that keep it count",
			first->status);
	console_say("the first run took %s; up to %zu more will take about %s",
		    human_duration(ns).text, rest, human_duration((double)rest * ns).text);
}

static int run_trials(const struct arguments *arguments, struct benchmark *benchmark,
		      struct store *store, struct tuning *tuning, struct error *err)
{
	struct trial next;

	while (tuning_next(tuning, &next) &&
	       !(benchmark->stop_signal = process_tree_stop_signal())) {
		struct execution execution;
		struct trial *trial = NULL;
		int status = benchmark_run(benchmark, tuning->settings.items[next.setting].changes,
					   tuning_time_limit_ms(tuning, &next),
					   trial_title(tuning, &next).text, &execution, err);

		if (status == 0 && !benchmark->stop_signal)
			trial = tuning_record(tuning, &next, &execution);
		execution_release(&execution);
		if (!trial)
			return status;
		if (trial->fault && trial->setting == 0)
			return refuse(benchmark, tuning, trial, err);
		if (store && trial_study(trial) &&
		    store_trial(store, argument(arguments, "label"), tuning, trial, err) < 0)
			return -1;
		if (trial->role == ROLE_WARM_UP)
			announce(tuning, trial);
	}
	return 0;
}

static void print_result(const struct arguments *arguments, const struct tuning *tuning,
			 bool interrupted)
{
	struct terminal terminal = console_terminal(NULL);

	if (argument(arguments, "json")) {
		json_print(tuning_json(tuning, interrupted), stdout);
	} else if (argument(arguments, "changes")) {
		tuning_print(tuning, interrupted, false, &(struct terminal){ stderr });
		puts(tuning_changes(tuning));
	} else {
		tuning_print(tuning, interrupted, true, &terminal);
	}
}

static int run_tune(const struct arguments *arguments, struct error *err)
{
	const char *db = argument(arguments, "db");
	struct tuning_request request;
	struct benchmark benchmark;
	struct store *store = NULL;
	struct tuning tuning;
	int status;

	if (read_request(arguments, &request, err) < 0 ||
	    (db && !(store = database_open(db, STORE_CREATE, err))))
		return -1;
	tuning_init(&tuning, &request);
	status = benchmark_open(&benchmark, arguments->operands, err) < 0
			 ? -1
			 : run_trials(arguments, &benchmark, store, &tuning, err);
	benchmark_close(&benchmark);
	store_close(store);
	if (status == 0)
		print_result(arguments, &tuning, benchmark.stop_signal);
	tuning_release(&tuning);
	/* Ending by the signal lets a shell's loop stop too. */
	if (benchmark.stop_signal)
		fflush(stdout);
	process_tree_give_back(benchmark.stop_signal);
	return status;
}

const struct command tune_command = {
	.name = "tune",
	.usage = "[--goal GOAL] [--runs N] [--changes | --json] -- COMMAND...",
	.purpose = "Find better flags by running a benchmark, and prove them",
	.details =
		"The command may be java, a script or a build tool, and should do the same work\n"
		"each time. Its JVMs get the flags through _JAVA_OPTIONS. A change is advised\n"
		"only if alternating runs show a gain beyond the noise.",
	.options = { goal_options, tune_options },
	.run = run_tune,
};
