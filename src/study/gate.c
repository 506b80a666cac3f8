#include "study/gate.h"

#include "base/memory.h"
#include "study/fleet.h"
#include "study/phrases.h"

#include <stdlib.h>

static void record(struct tried_run *run, const char *name, enum ruling ruling, char *detail)
{
	*APPEND(run) = (struct trial){ xstrdup(name), ruling, detail };
	run->ruling_counts[ruling]++;
}

static void try_budget(struct tried_run *run, const struct budget *budget,
		       const struct study *baseline)
{
	char *detail;
	enum ruling ruling = budget_judge(budget, run->study, baseline, &detail);

	record(run, budget->text, ruling, detail);
}

/* Then hardly any finding could show, so that their absence proves nothing. */
static bool hides_pauses(const struct diagnosis *diagnosis)
{
	return diagnosis->worst_pauses.count == 0 &&
	       !lacks_pauses_for(diagnosis, FIGURE_PAUSE_MAX_MS);
}

static void try_findings(struct tried_run *run, enum severity fail_on)
{
	const struct diagnosis *diagnosis = run->study->diagnosis;
	const struct finding *thin = thin_log_finding(diagnosis);
	char *name = xasprintf("--fail-on %s", severity_names[fail_on]);
	struct strbuf found = { 0 };

	for (size_t i = 0; i < diagnosis->findings.count; i++) {
		const struct finding *finding = &diagnosis->findings.items[i];

		if (finding->severity >= fail_on)
			strbuf_join(&found, ", ", "%s (%s)", finding->id,
				    severity_names[finding->severity]);
	}
	if (found.text && verdict_finding(diagnosis))
		strbuf_join(&found, ". ", "%s", verdict_finding(diagnosis)->message);
	if (found.text)
		record(run, name, RULING_BROKEN, found.text);
	else if (thin && hides_pauses(diagnosis))
		record(run, name, RULING_UNPROVEN, xasprintf("%s %s", thin->message, thin->remedy));
	else
		record(run, name, RULING_PASSED,
		       xasprintf("no such finding%s", thin ? ", though the log is thin" : ""));
	free(name);
}

/* A budget on unread_lines takes the place of the rule that there must be none. */
static bool limits_unread_lines(const struct demands *demands)
{
	for (size_t i = 0; i < demands->budgets.count; i++)
		if (demands->budgets.items[i].subject == FIGURE_UNREAD_LINES &&
		    demands->budgets.items[i].relation != RELATION_ABOVE &&
		    demands->budgets.items[i].relation != (RELATION_ABOVE | RELATION_EQUAL))
			return true;
	return false;
}

/* The longest pause may be in just the part that is missing. */
static void try_completeness(struct tried_run *run, const char *name, const struct study *study,
			     const struct demands *demands)
{
	char *unread = limits_unread_lines(demands) ? NULL : unread_sentence(study);
	char *gaps = gaps_sentence(study);
	struct strbuf reason = { 0 };

	if (unread)
		strbuf_join(&reason, " ", "%s 'gcsift summary' shows the text.", unread);
	if (gaps)
		strbuf_join(&reason, " ",
			    "%s Add the missing files, or choose a whole part with "
			    "--from and --to.",
			    gaps);
	if (reason.text)
		record(run, name, RULING_UNPROVEN, reason.text);
	free(unread);
	free(gaps);
}

const struct budget *first_relative_budget(const struct demands *demands)
{
	for (size_t i = 0; i < demands->budgets.count; i++)
		if (demands->budgets.items[i].kind != LIMIT_ABSOLUTE)
			return &demands->budgets.items[i];
	return NULL;
}

static void try_run(struct tried_run *run, const struct demands *demands)
{
	for (size_t i = 0; i < demands->budgets.count; i++)
		try_budget(run, &demands->budgets.items[i], demands->baseline);
	if (demands->fail_on != SEVERITY_COUNT)
		try_findings(run, demands->fail_on);
	try_completeness(run, "complete log", run->study, demands);
	if (first_relative_budget(demands))
		try_completeness(run, "complete baseline", demands->baseline, demands);
}

void gate_judge(struct gate *gate, const struct demands *demands, const struct studies *studies)
{
	char **names = distinct_run_names(studies);

	*gate = (struct gate){ xcalloc(studies->count + 1, sizeof *gate->runs), studies->count };
	for (size_t i = 0; i < studies->count; i++) {
		struct tried_run *run = &gate->runs[i];

		*run = (struct tried_run){ studies->items[i], names[i] };
		try_run(run, demands);
		gate->trial_count += run->count;
		for (size_t ruling = 0; ruling < RULING_COUNT; ruling++)
			gate->ruling_counts[ruling] += run->ruling_counts[ruling];
	}
	free(names);
}

bool gate_passed(const struct gate *gate)
{
	return gate->trial_count > 0 && gate->ruling_counts[RULING_PASSED] == gate->trial_count;
}

void gate_release(struct gate *gate)
{
	for (size_t i = 0; i < gate->run_count; i++) {
		struct tried_run *run = &gate->runs[i];

		for (size_t j = 0; j < run->count; j++) {
			free(run->items[j].name);
			free(run->items[j].detail);
		}
		free(run->items);
		free(run->name);
	}
	free(gate->runs);
}
