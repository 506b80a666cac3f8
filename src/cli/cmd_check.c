#include "base/memory.h"
#include "base/whole_file.h"
#include "cli/console.h"
#include "cli/reference.h"
#include "cli/source.h"
#include "render/gate_output.h"
#include "render/own_files.h"

#include <stdlib.h>
#include <string.h>

static const struct command_option check_options[] = {
	{ "budget", "RULE", "a limit such as 'pause_p99_ms<=200'; may be repeated",
	  .repeats = true },
	{ "fail-on", "SEVERITY", "fail on a finding this bad: warning or critical" },
	{ "baseline", "INPUT", "a log or, with --db, run:ID or label:NAME; may be repeated",
	  .repeats = true },
	{ "last", "N", "take up to N runs of each baseline, such as a label" },
	{ "junit", "FILE", "also write the results as JUnit XML; - is standard output" },
	FORCE_OPTION,
	{ 0 },
};

static const char *const no_names[] = { NULL };

static int read_severity(const char *text, enum severity *severity, struct error *err)
{
	for (*severity = 0; *severity < SEVERITY_COUNT; ++*severity)
		if (text && strcmp(severity_names[*severity], text) == 0)
			return 0;
	return text ? error_set(err, "--fail-on %s: give warning or critical", text) : 0;
}

/* 0 for what is no count. */
static int64_t count_of_last(const struct arguments *arguments)
{
	return argument(arguments, "last") ? count_in(argument(arguments, "last")) : 1;
}

static bool reads_standard_input(const struct arguments *arguments)
{
	for (size_t i = 0; i < arguments->operand_count; i++)
		if (strcmp(arguments->operands[i], "-") == 0)
			return true;
	return arguments->operand_count == 0 && !argument(arguments, "db");
}

static int read_rules(const struct arguments *arguments, struct gate_rules *rules,
		      struct error *err)
{
	const char *baseline = argument(arguments, "baseline"), *text;
	const struct budget *relative;

	for (size_t i = 0; (text = nth_argument(arguments, "budget", i)); i++)
		if (budget_parse(APPEND(&rules->budgets), text, err) < 0)
			return -1;
	if (read_severity(argument(arguments, "fail-on"), &rules->fail_on, err) < 0)
		return -1;
	if (rules->budgets.count == 0 && rules->fail_on == SEVERITY_COUNT)
		return error_set(err, "nothing to check; give --budget 'pause_p99_ms<=200' or "
				      "--fail-on warning");
	relative = first_relative_budget(rules);
	if (relative && !baseline)
		return error_set(err,
				 "--budget '%s': a limit with a sign is a change from the "
				 "baseline; add --baseline INPUT",
				 relative->text);
	if (count_of_last(arguments) == 0 || (argument(arguments, "last") && !baseline))
		return error_set(
			err,
			"--last takes a number of runs, and a baseline: --baseline label:main --last 5");
	for (size_t i = 0; (text = nth_argument(arguments, "baseline", i)); i++)
		if (strcmp(text, "-") == 0 && reads_standard_input(arguments))
			return error_set(
				err, "standard input cannot be both the baseline and the log to "
				     "check; name a file for one");
	if (baseline && !relative)
		console_say("warning: no budget uses --baseline; 'pause_p99_ms<=+10%%' would");
	return 0;
}

/* Beside logs to check, --db, --host and --tag only say where the baselines are. */
static int read_checked_runs(const struct arguments *arguments, struct studies *studies,
			     struct window_options *window, struct error *err)
{
	static const char *const for_baselines[] = { "db", "host", "tag", NULL };
	bool has_both = arguments->operand_count > 0 && argument(arguments, "baseline");
	struct arguments own = arguments_without(arguments, has_both ? for_baselines : no_names);
	int status = source_read_as(&own, window, &studies->sink, err);

	free(own.items);
	return status;
}

static int read_baseline(const struct reference *reference, struct studies *baselines,
			 struct study_list *chosen, struct error *err)
{
	if (reference_read(reference, baselines, chosen, err) < 0)
		return error_set(err, "--baseline: %s", err->message);
	for (size_t i = 0; i < chosen->count; i++)
		if (run_is_among(chosen->items[i], reference->under_test))
			return error_set(
				err,
				"--baseline %s: that is the very run under test, so no change could "
				"show; give a run of an earlier build",
				reference->name);
	return 0;
}

static int read_baselines(const struct arguments *arguments, const struct studies *under_test,
			  struct studies *baselines, struct gate_rules *rules, struct error *err)
{
	static const char *const for_stored_runs[] = { "run", "label", "host", "tag", NULL };
	struct arguments own = arguments_without(
		arguments, arguments->operand_count > 0 ? no_names : for_stored_runs);
	struct reference reference = { &own, NULL, WINDOW_EVERY_RUN,
				       first_relative_budget(rules) ? under_test : NULL,
				       (size_t)count_of_last(arguments) };
	int status = 0;

	for (size_t i = 0; status == 0 && (reference.name = nth_argument(arguments, "baseline", i));
	     i++)
		status = read_baseline(&reference, baselines, &rules->baselines, err);
	free(own.items);
	return status;
}

/* Without a gate it tells of the failure, so that a CI server does not show an earlier pass. */
static int write_junit(const struct gate *gate, const char *failure, const char *path,
		       struct error *err)
{
	struct whole_file file;

	if (whole_file_open(&file, path, err) < 0)
		return -1;
	if (gate)
		gate_write_junit(gate, file.out);
	else
		gate_write_junit_error(failure, file.out);
	return whole_file_commit(&file, err);
}

static int judge(const struct gate_rules *rules, const struct studies *studies, const char *junit,
		 struct error *err)
{
	struct terminal terminal = console_terminal(junit);
	struct gate gate;
	int status;

	gate_judge(&gate, rules, studies);
	gate_print(&gate, &terminal);
	status = gate_passed(&gate) ? 0 : 1;
	if (junit && write_junit(&gate, NULL, junit, err) < 0)
		status = -1;
	gate_release(&gate);
	return status;
}

static int run_check(const struct arguments *arguments, struct error *err)
{
	const char *junit = argument(arguments, "junit");
	unsigned parts = argument(arguments, "baseline") ? STUDY_FINGERPRINT : 0;
	struct studies studies, baselines;
	struct gate_rules rules = { .window.mode = WINDOW_EVERY_RUN };
	struct error junit_err;
	int status = -1;

	if (junit && check_replaceable(junit, argument(arguments, "force"), err) < 0)
		return -1;
	studies_init(&studies, parts);
	studies_init(&baselines, parts);
	if (read_rules(arguments, &rules, err) == 0 &&
	    read_checked_runs(arguments, &studies, &rules.window, err) == 0 &&
	    read_baselines(arguments, &studies, &baselines, &rules, err) == 0)
		status = judge(&rules, &studies, junit, err);
	else if (junit && write_junit(NULL, err->message, junit, &junit_err) < 0)
		console_say("%s", junit_err.message);
	studies_release(&studies);
	studies_release(&baselines);
	free(rules.budgets.items);
	free(rules.baselines.items);
	return status;
}

const struct command check_command = {
	.name = "check",
	.usage = "--budget 'FIGURE<=VALUE'... [OPTION...] [INPUT...]",
	.purpose = "Fail a build when a GC budget is broken",
	.details =
		"A budget names a figure of 'gcsift summary --json', one of <= < >= > == !=,\n"
		"and a limit. A limit with a sign is a change from the baselines' median:\n"
		"  'pause_p99_ms<=200'  'throughput_pct>=99'  'full_count==0'\n"
		"  'allocation_bytes_per_s<=500M'  'pause_max_ms<=1.5s'  'pause_p99_ms<=+10%'\n"
		"  'allocated_bytes_per_op<=+15%' (with --work; steady on noisy machines)\n"
		"\n"
		"Every run in the input must pass. The status is 1 when a budget is broken, and\n"
		"also when the log cannot prove that it holds: an unknown figure, unread GC\n"
		"lines, a gap, a lost start, a log that ends inside a pause, or a run that shows\n"
		"nothing.",
	.options = { check_options, source_options, context_options },
	.run = run_check,
};
