/* The summary's lines of figures, on time and on memory. A new figure is a new clause. */
#include "base/memory.h"
#include "report/summary_text.h"
#include "report/wording.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define CLAUSE_COLUMN 15
#define MOST_CLAUSES 6
#define MOST_INCIDENTS 3

/* Which runs a line is for. */
enum scope {
	FOR_ALL,
	FOR_GENERATIONS,
	FOR_GUARANTEE,
	FOR_STALLS,
	FOR_G1,
};

enum showing {
	IF_KNOWN,
	IF_NOT_ZERO,
	ALWAYS, /* when it is unknown, the summary says what would give it */
};

/* In the wording, @ stands for the value and ~ for the s of a plural. */
struct clause {
	enum figure figure;
	const char *wording;
	enum showing showing;
};

struct line {
	const char *label;
	enum scope scope;
	struct clause clauses[MOST_CLAUSES];
};

static const struct line time_lines[] = {
	{ "Throughput",
	  FOR_ALL,
	  {
		  { FIGURE_THROUGHPUT_PCT, "@", ALWAYS },
		  { FIGURE_WORST_SECOND_MS, "the worst second lost @", IF_NOT_ZERO },
		  { FIGURE_WORST_MINUTE_MS, "the worst minute @", IF_NOT_ZERO },
	  } },
	{ "Intervals",
	  FOR_ALL,
	  {
		  { FIGURE_YOUNG_INTERVAL_S, "young every @" },
		  { FIGURE_CYCLE_INTERVAL_S, "concurrent every @" },
		  { FIGURE_FULL_INTERVAL_S, "full every @" },
	  } },
	{ "Concurrent",
	  FOR_ALL,
	  {
		  { FIGURE_CYCLE_COUNT, "@ cycle~", IF_NOT_ZERO },
		  { FIGURE_CYCLE_MEAN_MS, "mean @" },
		  { FIGURE_CYCLE_MAX_MS, "longest @" },
		  { FIGURE_CONCURRENT_MODE_FAILURES, "@ mode failure~", IF_NOT_ZERO },
		  { FIGURE_DEGENERATED_COUNT, "@ degenerated", IF_NOT_ZERO },
	  } },
	{ "Stalls",
	  FOR_STALLS,
	  {
		  { FIGURE_STALL_COUNT, "@", ALWAYS },
		  { FIGURE_STALL_TOTAL_MS, "taking @", IF_NOT_ZERO },
		  { FIGURE_STALL_MAX_MS, "longest @", IF_NOT_ZERO },
	  } },
	{ "Pacing", FOR_ALL, { { FIGURE_PACING_TOTAL_MS, "threads waited @", IF_NOT_ZERO } } },
	{ "CPU",
	  FOR_ALL,
	  {
		  { FIGURE_PAUSE_USER_MS, "in pauses, user @" },
		  { FIGURE_PAUSE_SYS_MS, "sys @" },
		  { FIGURE_PAUSE_REAL_MS, "real @" },
	  } },
	{ "Safepoints",
	  FOR_ALL,
	  {
		  { FIGURE_SAFEPOINT_TOTAL_MS, "stopped @", ALWAYS },
		  { FIGURE_SAFEPOINT_OTHER_MS, "@ of it not for GC" },
		  { FIGURE_SAFEPOINT_REACH_MAX_MS, "slowest to stop @" },
	  } },
};

static const struct line memory_lines[] = {
	{ "Heap",
	  FOR_ALL,
	  {
		  { FIGURE_HEAP_PEAK_BYTES, "peak use @" },
		  { FIGURE_HEAP_CAPACITY_BYTES, "committed @" },
		  { FIGURE_HEAP_MAX_BYTES, "maximum @" },
		  { FIGURE_HUMONGOUS_PEAK_BYTES, "humongous peak @", IF_NOT_ZERO },
	  } },
	{ "Generations",
	  FOR_GENERATIONS,
	  {
		  { FIGURE_YOUNG_SIZE_BYTES, "young @" },
		  { FIGURE_EDEN_SIZE_BYTES, "eden @" },
		  { FIGURE_SURVIVOR_SIZE_BYTES, "survivor @" },
		  { FIGURE_OLD_SIZE_BYTES, "old @" },
	  } },
	{ "Class data", FOR_ALL, { { FIGURE_META_PEAK_BYTES, "peak @" } } },
	{ "Live set",
	  FOR_ALL,
	  {
		  { FIGURE_LIVE_SET_BYTES, "@", ALWAYS },
		  { FIGURE_LEAK_BYTES_PER_S, "trend @" },
		  { FIGURE_HEAP_FULL_IN_S, "heap full in @" },
	  } },
	{ "Allocation",
	  FOR_ALL,
	  {
		  { FIGURE_ALLOCATION_BYTES_PER_S, "@", ALWAYS },
		  { FIGURE_ALLOCATION_PEAK_BYTES_PER_S, "peak @" },
		  { FIGURE_ALLOCATED_BYTES, "@ in all" },
		  { FIGURE_DIRECT_OLD_BYTES, "@ straight into old", IF_NOT_ZERO },
	  } },
	{ "Promotion",
	  FOR_GENERATIONS,
	  {
		  { FIGURE_PROMOTION_BYTES_PER_S, "@", ALWAYS },
		  { FIGURE_PROMOTION_PEAK_BYTES_PER_S, "peak @", IF_NOT_ZERO },
		  { FIGURE_PROMOTED_BYTES, "@ in all", IF_NOT_ZERO },
	  } },
	{ "Promoted by",
	  FOR_GENERATIONS,
	  {
		  { FIGURE_PROMOTED_BY_AGE_BYTES, "age @", IF_NOT_ZERO },
		  { FIGURE_PROMOTED_BY_THRESHOLD_BYTES, "lowered threshold @", IF_NOT_ZERO },
		  { FIGURE_PROMOTED_BY_OVERFLOW_BYTES, "survivor overflow @", IF_NOT_ZERO },
	  } },
	{ "Evacuation", FOR_G1, { { FIGURE_EVACUATION_FAILURES, "@ failure~", ALWAYS } } },
	{ "Guarantee",
	  FOR_GUARANTEE,
	  {
		  { FIGURE_PROMOTION_FAILURES, "@ promotion failure~", ALWAYS },
		  { FIGURE_FRAGMENTATION_FAILURES, "@ by fragmentation", IF_NOT_ZERO },
		  { FIGURE_GUARANTEE_SKIPS, "@ young GC~ skipped", ALWAYS },
		  { FIGURE_GUARANTEE_FULLS_AFTER_YOUNG, "@ full GC~ after a young one",
		    IF_NOT_ZERO },
		  { FIGURE_GUARANTEE_MARGIN_MIN_BYTES, "least margin @" },
	  } },
};

static bool applies(enum scope scope, const struct run *run)
{
	enum collector collector = run->collector;
	bool is_concurrent = collector == COLLECTOR_ZGC || collector == COLLECTOR_SHENANDOAH;

	switch (scope) {
	case FOR_GENERATIONS:
		return is_concurrent ? run->facts[FACT_GENERATIONAL] == 1
				     : collector != COLLECTOR_EPSILON;
	case FOR_GUARANTEE:
		return !is_concurrent && collector != COLLECTOR_G1 &&
		       collector != COLLECTOR_EPSILON;
	case FOR_STALLS:
		return collector == COLLECTOR_ZGC;
	case FOR_G1:
		return collector == COLLECTOR_G1;
	default:
		return true;
	}
}

static void add_clause(struct phrase *text, const struct clause *clause,
		       const struct diagnosis *diagnosis)
{
	double value = diagnosis->figures[clause->figure];

	phrase_add(text, ", ", "%s", "");
	for (const char *at = clause->wording; *at; at++) {
		if (*at == '~')
			phrase_add(text, "", "%s", plural(value));
		else if (*at != '@')
			phrase_add(text, "", "%c", *at);
		else if (is_upper_bound(diagnosis, clause->figure))
			phrase_add(text, "", "at most %s (no old collection measured it)",
				   figure_words(clause->figure, value).text);
		else
			phrase_add(text, "", "%s", figure_words(clause->figure, value).text);
	}
}

/* The heading waits for its first line. */
static void print_line(const struct study *study, const struct line *line, const char **heading,
		       struct terminal *terminal)
{
	struct phrase text = { 0 };

	for (size_t i = 0; i < MOST_CLAUSES && line->clauses[i].wording; i++) {
		const struct clause *clause = &line->clauses[i];
		double value = study->diagnosis->figures[clause->figure];

		if (!isnan(value) && (value != 0 || clause->showing != IF_NOT_ZERO))
			add_clause(&text, clause, study->diagnosis);
	}
	if (!text.text)
		return;
	if (*heading)
		terminal_heading(terminal, *heading);
	*heading = NULL;
	terminal_tab(terminal, 2);
	terminal_put(terminal, STYLE_PLAIN, "%s", line->label);
	terminal_paragraph(terminal, CLAUSE_COLUMN, STYLE_PLAIN, "%s", text.text);
	free(text.text);
}

/* Marks the figures that the reader will miss. */
static void print_group(const struct study *study, const char *heading, const struct line *lines,
			size_t count, bool *missed, struct terminal *terminal)
{
	for (const struct line *line = lines; line < lines + count; line++) {
		if (!applies(line->scope, &study->run))
			continue;
		print_line(study, line, &heading, terminal);
		for (size_t i = 0; i < MOST_CLAUSES; i++)
			if (line->clauses[i].showing == ALWAYS)
				missed[line->clauses[i].figure] =
					isnan(study->diagnosis->figures[line->clauses[i].figure]);
	}
}

static void print_incident(const struct run *run, const struct incident *incident,
			   struct terminal *terminal)
{
	static const char *const titles[GUARANTEE_OUTCOME_COUNT] = {
		[GUARANTEE_SKIPPED] = "skipped",
		[GUARANTEE_FULL_AFTER_YOUNG] = "full after young",
		[GUARANTEE_FAILED] = "failed",
		[GUARANTEE_FRAGMENTED] = "fragmented",
	};

	terminal_tab(terminal, CLAUSE_COLUMN);
	terminal_put(terminal, STYLE_PLAIN, "*");
	terminal_tab(terminal, CLAUSE_COLUMN + 2);
	terminal_put(terminal, STYLE_PLAIN, "%s", titles[incident->outcome]);
	if (known(incident->old_free_bytes))
		terminal_put(terminal, STYLE_PLAIN, ": %s free",
			     human_bytes(incident->old_free_bytes).text);
	if (known(incident->expected_bytes))
		terminal_put(terminal, STYLE_PLAIN, ", %s expected",
			     human_bytes(incident->expected_bytes).text);
	put_place(run, &incident->citation, terminal);
	terminal_end_line(terminal);
}

/* Figures that are unknown for one reason share a paragraph. */
static void print_missed(const struct study *study, const bool *missed, struct terminal *terminal)
{
	char *reasons[FIGURE_COUNT] = { NULL };
	const char *heading = "Not in this log";

	for (enum figure figure = 0; figure < FIGURE_COUNT; figure++)
		reasons[figure] = missed[figure] ? unknown_reason(study, figure) : NULL;
	for (enum figure first = 0; first < FIGURE_COUNT; first++) {
		struct phrase names = { 0 };
		char *reason = reasons[first];

		if (!reason)
			continue;
		for (enum figure figure = first; figure < FIGURE_COUNT; figure++) {
			if (!reasons[figure] || strcmp(reasons[figure], reason) != 0)
				continue;
			phrase_add(&names, ", ", "%s", figure_table[figure].name);
			if (figure != first)
				free(reasons[figure]);
			reasons[figure] = NULL;
		}
		if (heading)
			terminal_heading(terminal, heading);
		heading = NULL;
		terminal_paragraph(terminal, 2, STYLE_PLAIN, "%s: %s", names.text, reason);
		free(names.text);
		free(reason);
	}
}

void print_figure_groups(const struct study *study, struct terminal *terminal)
{
	const struct diagnosis *diagnosis = study->diagnosis;
	bool missed[FIGURE_COUNT] = { false };

	print_group(study, "Time", time_lines, COUNT_OF(time_lines), missed, terminal);
	print_group(study, "Memory", memory_lines, COUNT_OF(memory_lines), missed, terminal);
	for (size_t i = 0; i < diagnosis->incidents.count && i < MOST_INCIDENTS; i++)
		print_incident(&study->run, &diagnosis->incidents.items[i], terminal);
	print_missed(study, missed, terminal);
}
