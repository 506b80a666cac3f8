/* Findings about the work that makes pauses long. */
#include "findings/rule.h"

#define LONG_MEAN_NS (100 * NS_PER_MS)
/* Shares of the pause time. */
#define NOTABLE_SHARE 0.05
#define HARMFUL_SHARE 0.2

static struct split young_and_mixed(const struct pause_work *work)
{
	struct split both = work->of_kind[PAUSE_YOUNG];

	split_add(&both, &work->of_kind[PAUSE_MIXED]);
	return both;
}

bool judge_reference_processing(const struct analysis *analysis, struct rule_result *result)
{
	const struct pause_work *work = &analysis->pause_work;
	const struct event_stats *slow = &work->references;
	double share = ratio(slow->total, analysis->pauses.all.total);
	bool harmful = slow->max >= NS_PER_S || (slow->count >= REPEATED && share >= HARMFUL_SHARE);
	struct split all = { 0 };

	if (!harmful && slow->max < HARMFUL_PAUSE_NS &&
	    !(slow->count >= REPEATED && share >= NOTABLE_SHARE))
		return false;
	for (size_t kind = 0; kind < PAUSE_KIND_COUNT; kind++)
		split_add(&all, &work->of_kind[kind]);
	strbuf_addf(&result->message,
		    "Processing soft, weak, final and phantom references lengthens the pauses.");
	strbuf_addf(
		&result->evidence,
		"References took over a fifth of %s longer than 50 ms: %s in all, %s at most. The slowest phase is \"%s\".",
		COUNTED(slow->count, "pause"), TIME(slow->total), TIME(slow->max),
		all.phases[WORK_REFERENCES].name);
	advise_on_work(result, analysis, PAUSE_YOUNG, &all, WORK_REFERENCES);
	return holds(result, warning_if(harmful), &slow->worst);
}

bool judge_pause_creep(const struct analysis *analysis, struct rule_result *result)
{
	const struct pause_work *work = &analysis->pause_work;
	struct creep creep = find_creep(&work->young_history);

	if (creep.pauses == 0)
		return false;
	/* More copying of the same bytes is work that the log gives no name of its own. */
	if (creep.work == WORK_COPY)
		creep.work = WORK_NOT_COPY;
	strbuf_addf(&result->message, "Young pauses grow steadily, and not because more survives.");
	strbuf_addf(&result->evidence, "They rose from %s to %s in %s", TIME(creep.from_ns),
		    TIME(creep.to_ns), COUNTED(creep.pauses, "collection"));
	if (!isnan(creep.span_ns))
		strbuf_addf(&result->evidence, " and %s", TIME(creep.span_ns));
	strbuf_addf(&result->evidence, ", while the survivors went from %s to %s. The rise is in ",
		    BYTES(creep.from_bytes), BYTES(creep.to_bytes));
	name_work(&result->evidence, &work->of_kind[PAUSE_YOUNG], creep.work);
	strbuf_addf(&result->evidence, ".");
	strbuf_addf(&result->remedy, "Something that every young collection visits keeps growing.");
	advise_on_work(result, analysis, PAUSE_YOUNG, &work->of_kind[PAUSE_YOUNG], creep.work);
	return holds(result,
		     warning_if(creep.to_ns >= (creep.goes_on ? LONG_MEAN_NS : NOTABLE_PAUSE_NS)),
		     &creep.end);
}

enum work slowest_phase(const struct pause_work *work)
{
	/* These are what young pauses are for, or have findings of their own. */
	const unsigned usual =
		1 << WORK_COPY | 1 << WORK_UNKNOWN | 1 << WORK_REFERENCES | 1 << WORK_FAILURE;
	enum work slowest = WORK_ROOTS;

	for (enum work other = 0; other < WORK_COUNT; other++)
		if (!(usual & 1U << other) &&
		    work->dominated[other].total > work->dominated[slowest].total)
			slowest = other;
	return slowest;
}

bool judge_slow_phase(const struct analysis *analysis, struct rule_result *result)
{
	const struct pause_work *work = &analysis->pause_work;
	enum work slowest = slowest_phase(work);
	const struct event_stats *slow = &work->dominated[slowest];
	struct split young = young_and_mixed(work);

	if (slow->count < REPEATED || slow->total < HARMFUL_SHARE * young.time.total_ns)
		return false;
	strbuf_addf(&result->message, "Young pauses are long because of ");
	name_work(&result->message, &young, slowest);
	strbuf_addf(&result->message, ".");
	strbuf_addf(&result->evidence, "In %s of 200 ms or more, most of the time went on ",
		    COUNTED(slow->count, "pause"));
	name_work(&result->evidence, &young, slowest);
	strbuf_addf(&result->evidence,
		    ": %s at most, and in all %.0f%% of the time of young pauses.", TIME(slow->max),
		    100 * slow->total / young.time.total_ns);
	advise_on_work(result, analysis, PAUSE_YOUNG, &young, slowest);
	if (find_creep(&work->young_history).pauses > 0)
		result->blame = FINDING_PAUSE_CREEP;
	else if (slowest == WORK_NOT_COPY || slowest == WORK_TERMINATION)
		result->blame = lacks_cpus(analysis);
	return holds(result, warning_if(slow->max >= HARMFUL_PAUSE_NS), &slow->worst);
}

bool judge_long_remark(const struct analysis *analysis, struct rule_result *result)
{
	const struct event_stats *remarks = &analysis->pauses.of_kind[PAUSE_REMARK];
	const struct split *all = &analysis->pause_work.of_kind[PAUSE_REMARK];
	const struct pause_split *longest = &analysis->pause_work.longest[PAUSE_REMARK];
	double mean_ns = ratio(remarks->total, (double)remarks->count);
	/* Where most remarks are short, the longest has a cause of its own. */
	const struct split *judged = mean_ns < LONG_MEAN_NS ? &longest->split : all;
	enum work work = main_work(&judged->time);

	if (remarks->max < NOTABLE_PAUSE_NS ||
	    to_ms(remarks->max) < 2 * analysis->figures[FIGURE_YOUNG_PAUSE_MEAN_MS])
		return false;
	if (mean_ns < LONG_MEAN_NS && remarks->max < NS_PER_S)
		return false;
	strbuf_addf(&result->message, "Remark pauses are long.");
	strbuf_addf(&result->evidence, "%s took %s on average, the longest %s.",
		    COUNTED(remarks->count, "remark"), TIME(mean_ns), TIME(remarks->max));
	if (judged->time.waited_ns > judged->time.total_ns / 2) {
		strbuf_addf(&result->evidence, " %.0f%% of that was waiting for the host.",
			    100 * judged->time.waited_ns / judged->time.total_ns);
		advise_on_limit(result, analysis, LIMIT_HOST);
	} else {
		if (work != WORK_UNKNOWN) {
			strbuf_addf(&result->evidence, " %.0f%% of %s went on ",
				    100 * judged->time.work_ns[work] / judged->time.total_ns,
				    judged == all && remarks->count > 1 ? "their time"
									: "that one");
			name_work(&result->evidence, judged, work);
			strbuf_addf(&result->evidence, ".");
		}
		if (work == WORK_RESCAN && !isnan(analysis->pause_work.remark_young_bytes))
			strbuf_addf(&result->evidence,
				    " The young generation held %s in the longest.",
				    BYTES(analysis->pause_work.remark_young_bytes));
		advise_on_work(result, analysis, PAUSE_REMARK, judged, work);
		if (work == WORK_REFERENCES)
			result->blame = FINDING_REFERENCE_PROCESSING;
	}
	return holds(result, warning_if(remarks->max >= HARMFUL_PAUSE_NS), &remarks->worst);
}
