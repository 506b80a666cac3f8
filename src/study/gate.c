#include "study/gate.h"

#include "base/date.h"
#include "base/memory.h"
#include "base/stats.h"
#include "study/fleet.h"
#include "study/phrases.h"

#include <math.h>
#include <stdlib.h>

static void record(struct checked_run *run, const char *name, enum check_status status,
		   char *detail)
{
	*APPEND(run) = (struct check){ xstrdup(name), status, detail };
	run->status_counts[status]++;
}

static int64_t since(struct time_bound bound, const struct citation *moment)
{
	return time_since(bound, moment->uptime_ns, moment->wall_ns);
}

/* Only a log that has its start, and reaches the JVM's exit or --to, can show that none came. */
static bool proves_no_collection(const struct study *study, const struct window_options *window)
{
	return known(study->run.facts[FACT_FROM_START]) &&
	       (study->diagnosis->ran_to_end || since(window->to, &study->diagnosis->last) >= 0);
}

/* Why there is nothing to judge the run by, with the remedy; or NULL. The caller frees it. */
static char *lack_of_evidence(const struct study *study, const struct window_options *window)
{
	const struct diagnosis *diagnosis = study->diagnosis;
	const double *figures = diagnosis->figures;
	bool ends_before = known_or(since(window->from, &diagnosis->last), 0) < 0;
	bool shows_heap = !isnan(figures[FIGURE_HEAP_PEAK_BYTES]) && !diagnosis->ran_to_end;
	const char *to_file = study->run.format == FORMAT_LEGACY ? "-Xloggc:gc.log " : "";

	if (figures[FIGURE_PAUSE_COUNT] > 0)
		return NULL;
	if (ends_before || since(window->to, &diagnosis->first) > 0)
		return xasprintf("The run %s (%s). Widen the window, or leave the run out.",
				 ends_before ? "ended before --from" : "begins after --to",
				 time_text(&diagnosis->last).text);
	if (isnan(figures[FIGURE_PAUSE_COUNT]) || shows_heap || proves_no_collection(study, window))
		return NULL;
	if (diagnosis->ran_to_end)
		return xasprintf("The log shows the JVM's exit, but neither its start nor a "
				 "collection. Give the whole log, written with %s%s.",
				 to_file, logging_flags_for(&study->run, NEED_DETAILS));
	return xasprintf(
		"The log shows no collection%s, and not the JVM's exit either. Run the test "
		"for longer, or log with %s%s and let the JVM exit before the check.",
		known(since(window->from, &diagnosis->last)) ? " after --from" : "", to_file,
		logging_flags_for(&study->run, NEED_DETAILS));
}

static bool lacks_evidence(const struct study *study, const struct gate_rules *rules)
{
	char *reason = lack_of_evidence(study, &rules->window);
	bool lacks = reason != NULL;

	free(reason);
	return lacks;
}

static void check_budget(struct checked_run *run, const struct budget *budget,
			 const struct gate_rules *rules)
{
	enum check_status status = CHECK_UNPROVEN;
	bool lacks_baseline = false;
	char *detail;

	for (size_t i = 0; i < rules->baselines.count && budget->kind != LIMIT_ABSOLUTE; i++)
		lacks_baseline |= lacks_evidence(rules->baselines.items[i], rules);
	if (lacks_baseline)
		detail = xstrdup("unknown in the baseline");
	else
		status = budget_judge(budget, run->study, &rules->baselines, &detail);
	record(run, budget->text, status, detail);
}

/* Then hardly any finding could show, so that their absence proves nothing. */
static bool hides_pauses(const struct diagnosis *diagnosis)
{
	return diagnosis->worst_pauses.count == 0 &&
	       !lacks_pauses_for(diagnosis, FIGURE_PAUSE_MAX_MS);
}

static void check_findings(struct checked_run *run, enum severity fail_on)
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
		record(run, name, CHECK_BROKEN, found.text);
	else if (thin && hides_pauses(diagnosis))
		record(run, name, CHECK_UNPROVEN, xasprintf("%s %s", thin->message, thin->remedy));
	else
		record(run, name, CHECK_PASSED,
		       xasprintf("no such finding%s", thin ? ", though the log is thin" : ""));
	free(name);
}

/* A budget on unread_lines takes the place of the rule that there must be none. */
static bool limits_unread_lines(const struct gate_rules *rules)
{
	for (size_t i = 0; i < rules->budgets.count; i++)
		if (rules->budgets.items[i].subject == FIGURE_UNREAD_LINES &&
		    !(rules->budgets.items[i].relation & RELATION_ABOVE))
			return true;
	return false;
}

/* The longest pause may be in just the part that is missing. */
static void check_completeness(struct checked_run *run, const char *name, const struct study *study,
			       const struct gate_rules *rules)
{
	char *unread = limits_unread_lines(rules) ? NULL : unread_sentence(study);
	char *gaps = gaps_sentence(study);
	const struct citation *first = &study->diagnosis->first;
	const struct unread_line *cut = &study->diagnosis->cut_pause;
	struct strbuf reason = { cut->text ? NULL : lack_of_evidence(study, &rules->window) };

	if (unread)
		strbuf_join(&reason, " ", "%s 'gcsift summary' shows the text.", unread);
	if (gaps)
		strbuf_join(&reason, " ", "%s %s a whole part with --from and --to.", gaps,
			    study->diagnosis->dropped_lines > 0
				    ? "Or choose"
				    : "Add the missing files, or choose");
	if (study->diagnosis->lost_start && known(first->uptime_ns))
		strbuf_addf(&reason, " --from %.3fs leaves the start out.",
			    ceil(to_ms((double)first->uptime_ns)) / 1000);
	else if (study->diagnosis->lost_start && known(first->wall_ns))
		strbuf_addf(&reason, " --from '%s' leaves the start out.",
			    date_text(first->wall_ns).text);
	if (cut->text) {
		char *place = place_text(&study->run, &cut->citation);

		strbuf_join(&reason, " ",
			    "The log ends inside %s (%s), which no figure counts. Let the JVM exit "
			    "before the check, or give an earlier --to.",
			    cut->text, place);
		free(place);
	}
	if (reason.text && study != run->study && rules->baselines.count > 1) {
		char *which = run_name(&study->run);

		strbuf_addf(&reason, " That is %s.", which);
		free(which);
	}
	if (reason.text)
		record(run, name, CHECK_UNPROVEN, reason.text);
	free(unread);
	free(gaps);
}

const struct budget *first_relative_budget(const struct gate_rules *rules)
{
	for (size_t i = 0; i < rules->budgets.count; i++)
		if (rules->budgets.items[i].kind != LIMIT_ABSOLUTE)
			return &rules->budgets.items[i];
	return NULL;
}

static void check_run(struct checked_run *run, const struct gate_rules *rules)
{
	/* Its counts are all 0, and no budget must be seen to hold on them. */
	if (lacks_evidence(run->study, rules)) {
		check_completeness(run, "complete log", run->study, rules);
		return;
	}
	for (size_t i = 0; i < rules->budgets.count; i++)
		check_budget(run, &rules->budgets.items[i], rules);
	if (rules->fail_on != SEVERITY_COUNT)
		check_findings(run, rules->fail_on);
	check_completeness(run, "complete log", run->study, rules);
	for (size_t i = 0; i < rules->baselines.count && first_relative_budget(rules); i++)
		check_completeness(run, "complete baseline", rules->baselines.items[i], rules);
}

void gate_judge(struct gate *gate, const struct gate_rules *rules, const struct studies *studies)
{
	char **names = distinct_run_names(studies);

	*gate = (struct gate){ xcalloc(studies->count + 1, sizeof *gate->runs), studies->count };
	for (size_t i = 0; i < studies->count; i++) {
		struct checked_run *run = &gate->runs[i];

		*run = (struct checked_run){ studies->items[i], names[i] };
		check_run(run, rules);
		gate->check_count += run->count;
		for (size_t status = 0; status < CHECK_STATUS_COUNT; status++)
			gate->status_counts[status] += run->status_counts[status];
	}
	free(names);
}

bool gate_passed(const struct gate *gate)
{
	return gate->check_count > 0 && gate->status_counts[CHECK_PASSED] == gate->check_count;
}

void gate_release(struct gate *gate)
{
	for (size_t i = 0; i < gate->run_count; i++) {
		struct checked_run *run = &gate->runs[i];

		for (size_t j = 0; j < run->count; j++) {
			free(run->items[j].name);
			free(run->items[j].detail);
		}
		free(run->items);
		free(run->name);
	}
	free(gate->runs);
}
