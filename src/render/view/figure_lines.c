/* The summary's lines of figures, on time and on memory. A new figure is a new clause. */
#include "hotspot/collector.h"
#include "render/view/run.h"
#include "study/phrases.h"

#include <math.h>
#include <string.h>

#define MOST_CLAUSES 6

/* Which runs a line is for. */
enum line_scope {
	FOR_ALL,
	FOR_GENERATIONS,
	FOR_AGES,
	FOR_GUARANTEE,
	FOR_STALLS,
	FOR_EVACUATION,
	FOR_METASPACE,
	FOR_PERMGEN,
};

enum showing {
	IF_KNOWN,
	IF_NOT_ZERO,
	IF_IT_DIFFERS, /* is not zero, and does not read like the figure `other` */
	UNLESS_LEVEL,  /* a level live set has only noise for a trend */
};

/* In the wording, @ is the value, ~ the s of a plural and ^ the live set's course. */
struct clause {
	enum figure figure;
	const char *wording;
	enum showing showing;
	enum figure other;
};

struct figure_line {
	const char *label;
	enum line_scope scope;
	/* Said, with the flag that would help, when the first clause is unknown. */
	const char *lack;
	struct clause clauses[MOST_CLAUSES];
};

/* clang-format off */
static const struct figure_line time_lines[] = {
	{ "Throughput", FOR_ALL, "overall unknown", {
		{ FIGURE_THROUGHPUT_PCT, "@" },
		{ FIGURE_WORST_SECOND_MS, "worst second @ paused", IF_NOT_ZERO },
		{ FIGURE_WORST_MINUTE_MS, "worst minute @", IF_IT_DIFFERS, FIGURE_PAUSE_TOTAL_MS },
	} },
	{ "Intervals", FOR_ALL, NULL, {
		{ FIGURE_YOUNG_INTERVAL_S, "young every @" },
		{ FIGURE_CYCLE_INTERVAL_S, "a cycle every @" },
		{ FIGURE_FULL_INTERVAL_S, "Full GC every @" },
	} },
	{ "Concurrent", FOR_ALL, NULL, {
		{ FIGURE_CYCLE_COUNT, "@ cycle~", IF_NOT_ZERO },
		{ FIGURE_CYCLE_MEAN_MS, "mean @", IF_IT_DIFFERS, FIGURE_CYCLE_MAX_MS },
		{ FIGURE_CYCLE_MAX_MS, "longest @" },
		{ FIGURE_CONCURRENT_MODE_FAILURES, "@ concurrent mode failure~", IF_NOT_ZERO },
		{ FIGURE_DEGENERATED_COUNT, "@ degenerated", IF_NOT_ZERO },
	} },
	{ "Stalls", FOR_STALLS, "unknown", {
		{ FIGURE_STALL_COUNT, "@" },
		{ FIGURE_STALL_TOTAL_MS, "taking @", IF_NOT_ZERO },
		{ FIGURE_STALL_MAX_MS, "longest @", IF_IT_DIFFERS, FIGURE_STALL_TOTAL_MS },
	} },
	{ "Pacing", FOR_ALL, NULL, {
		{ FIGURE_PACING_TOTAL_MS, "threads waited @", IF_NOT_ZERO },
	} },
	{ "Pause CPU", FOR_ALL, NULL, {
		{ FIGURE_PAUSE_USER_MS, "user @" },
		{ FIGURE_PAUSE_SYS_MS, "sys @" },
		{ FIGURE_PAUSE_REAL_MS, "real @" },
	} },
	{ "Safepoints", FOR_ALL, "unknown", {
		{ FIGURE_SAFEPOINT_TOTAL_MS, "stopped @" },
		{ FIGURE_SAFEPOINT_OTHER_MS, "@ of it not for GC" },
		{ FIGURE_SAFEPOINT_REACH_MAX_MS, "time to safepoint up to @" },
	} },
};

static const struct figure_line memory_lines[] = {
	{ "Heap", FOR_ALL, NULL, {
		{ FIGURE_HEAP_PEAK_BYTES, "peak use @" },
		{ FIGURE_HEAP_CAPACITY_BYTES, "last committed @" },
		{ FIGURE_HEAP_MAX_BYTES, "maximum @" },
	} },
	{ "Generations", FOR_GENERATIONS, NULL, {
		{ FIGURE_YOUNG_SIZE_BYTES, "young @" },
		{ FIGURE_EDEN_SIZE_BYTES, "eden @" },
		{ FIGURE_SURVIVOR_SIZE_BYTES, "survivor @" },
		{ FIGURE_OLD_SIZE_BYTES, "old @" },
		{ FIGURE_REGION_SIZE_BYTES, "regions of @" },
		{ FIGURE_HUMONGOUS_PEAK_BYTES, "humongous up to @", IF_NOT_ZERO },
	} },
	{ "Metaspace", FOR_METASPACE, NULL, { { FIGURE_META_PEAK_BYTES, "peak use @" } } },
	{ "PermGen", FOR_PERMGEN, NULL, { { FIGURE_META_PEAK_BYTES, "peak use @" } } },
	{ "Live set", FOR_ALL, "size unknown", {
		{ FIGURE_LIVE_SET_BYTES, "@^" },
		{ FIGURE_LIVE_SET_PEAK_BYTES, "peak @", IF_IT_DIFFERS, FIGURE_LIVE_SET_BYTES },
		{ FIGURE_LEAK_BYTES_PER_S, "trend @", UNLESS_LEVEL },
		{ FIGURE_HEAP_FULL_IN_S, "heap full in @", IF_NOT_ZERO },
	} },
	{ "Allocation", FOR_ALL, "rate unknown", {
		{ FIGURE_ALLOCATION_BYTES_PER_S, "@" },
		{ FIGURE_ALLOCATION_PEAK_BYTES_PER_S, "peak @", IF_IT_DIFFERS,
		  FIGURE_ALLOCATION_BYTES_PER_S },
		{ FIGURE_ALLOCATED_BYTES, "@ in all" },
		{ FIGURE_DIRECT_OLD_BYTES, "@ straight into old", IF_NOT_ZERO },
	} },
	{ "Promotion", FOR_GENERATIONS, "rate unknown", {
		{ FIGURE_PROMOTION_BYTES_PER_S, "@" },
		{ FIGURE_PROMOTION_PEAK_BYTES_PER_S, "peak @", IF_IT_DIFFERS,
		  FIGURE_PROMOTION_BYTES_PER_S },
		{ FIGURE_PROMOTED_BYTES, "@ in all" },
	} },
	{ "Per op", FOR_ALL, NULL, {
		{ FIGURE_ALLOCATED_BYTES_PER_OP, "@ allocated" },
		{ FIGURE_PROMOTED_BYTES_PER_OP, "@ promoted" },
		{ FIGURE_PAUSE_MS_PER_OP, "@ paused" },
	} },
	{ "Promoted by", FOR_GENERATIONS, NULL, {
		{ FIGURE_PROMOTED_BY_AGE_BYTES, "age @", IF_NOT_ZERO },
		{ FIGURE_PROMOTED_BY_THRESHOLD_BYTES, "lowered threshold @", IF_NOT_ZERO },
		{ FIGURE_PROMOTED_BY_OVERFLOW_BYTES, "survivor overflow @", IF_NOT_ZERO },
	} },
	{ "Tenuring", FOR_AGES, "unknown", {
		{ FIGURE_TENURING_THRESHOLD_MEAN, "mean threshold @" },
	} },
	{ "Evacuation", FOR_EVACUATION, "failures unknown", {
		{ FIGURE_EVACUATION_FAILURES, "@ failure~" },
	} },
	{ "Guarantee", FOR_GUARANTEE, "failures unknown", {
		{ FIGURE_PROMOTION_FAILURES, "@ promotion failure~" },
		{ FIGURE_FRAGMENTATION_FAILURES, "@ by fragmentation", IF_NOT_ZERO },
		{ FIGURE_GUARANTEE_SKIPS, "@ young GC~ skipped" },
		{ FIGURE_GUARANTEE_FULLS_AFTER_YOUNG, "@ Full GC~ forced after young", IF_NOT_ZERO },
		{ FIGURE_GUARANTEE_MARGIN_MIN_BYTES, "least margin @" },
	} },
};
/* clang-format on */

static bool applies(enum line_scope scope, const struct run *run)
{
	switch (scope) {
	case FOR_GENERATIONS:
		return may_have_trait(run, TRAIT_SURVIVOR_SPACES) ||
		       run->facts[FACT_GENERATIONAL] == 1;
	case FOR_AGES:
		return may_have_trait(run, TRAIT_SURVIVOR_SPACES);
	case FOR_GUARANTEE:
		return may_have_trait(run, TRAIT_ALLOCATION_GUARANTEE);
	case FOR_STALLS:
		return has_trait(run, TRAIT_ALLOCATION_STALLS);
	case FOR_EVACUATION:
		return has_trait(run, TRAIT_EVACUATION_FAILURE);
	case FOR_METASPACE:
	case FOR_PERMGEN:
		return (run->facts[FACT_PERMGEN] == 1) == (scope == FOR_PERMGEN);
	default:
		return true;
	}
}

static bool is_worth_saying(const struct clause *clause, const struct diagnosis *diagnosis)
{
	const double *figures = diagnosis->figures;
	double value = figures[clause->figure];

	if (clause->showing == UNLESS_LEVEL)
		return !isnan(value) && diagnosis->live_set_course != COURSE_LEVEL;
	if (isnan(value) || (value == 0 && clause->showing != IF_KNOWN))
		return false;
	return clause->showing != IF_IT_DIFFERS ||
	       strcmp(figure_words(clause->figure, value).text,
		      figure_words(clause->other, figures[clause->other]).text) != 0;
}

static const char *const course_words[COURSE_COUNT] = {
	[COURSE_UNKNOWN] = "",
	[COURSE_LEVEL] = " and level",
	[COURSE_SWINGING] = ", rising and falling",
	[COURSE_RISING] = " and rising",
	[COURSE_LEAK_OR_WARM_UP] = " and rising",
	[COURSE_LEAK] = " and rising",
};

static char *clause_text(const struct clause *clause, const struct diagnosis *diagnosis,
			 const char *ending)
{
	double value = diagnosis->figures[clause->figure];
	bool is_rise = clause->figure == FIGURE_LEAK_BYTES_PER_S && value > 0;
	struct strbuf text = { 0 };

	for (const char *at = clause->wording; *at; at++) {
		if (*at == '~')
			strbuf_addf(&text, "%s", plural(value));
		else if (*at == '^')
			strbuf_addf(&text, "%s", course_words[diagnosis->live_set_course]);
		else if (*at == '@')
			strbuf_addf(&text, "%s%s%s",
				    is_upper_bound(diagnosis, clause->figure) ? "at most " : "",
				    is_rise ? "+" : "", figure_words(clause->figure, value).text);
		else
			strbuf_addf(&text, "%c", *at);
	}
	strbuf_addf(&text, "%s", ending);
	return strbuf_finish(&text);
}

static void put_line(json_t *view, const char *key, const struct study *study,
		     const struct figure_line *line)
{
	const double *figures = study->diagnosis->figures;
	bool lacks = line->lack && isnan(figures[line->clauses[0].figure]);
	const struct clause *said[MOST_CLAUSES];
	size_t count = 0;
	json_t *row;

	for (size_t i = 0; i < MOST_CLAUSES && line->clauses[i].wording; i++)
		if (is_worth_saying(&line->clauses[i], study->diagnosis))
			said[count++] = &line->clauses[i];
	if (!applies(line->scope, &study->run) || (count == 0 && !lacks))
		return;
	row = view_add(view, key);
	view_put(row, "label", line->label);
	for (size_t i = 0; i < count; i++)
		view_add_text(row, "clauses",
			      clause_text(said[i], study->diagnosis,
					  i + 1 < count ? ","
					  : lacks	? ";"
							: ""));
	if (lacks)
		put_unknown(row, "unknown", count ? line->lack : "unknown", study,
			    line->clauses[0].figure);
}

void put_figure_lines(json_t *view, const struct study *study)
{
	for (size_t i = 0; i < COUNT_OF(time_lines); i++)
		put_line(view, "time_lines", study, &time_lines[i]);
	for (size_t i = 0; i < COUNT_OF(memory_lines); i++)
		put_line(view, "memory_lines", study, &memory_lines[i]);
}
