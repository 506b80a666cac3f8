#include "study/comparison.h"

#include "base/memory.h"
#include "base/text.h"
#include "findings/visibility.h"
#include "study/verdict.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SAME_WITHIN 0.05

const char *const side_names[SIDE_COUNT] = { "base", "new" };
const char *const trend_names[TREND_COUNT] = { "unknown", "same", "better", "worse", "changed" };

/* What totals are divided by: so much of a figure of the same run. */
struct divisor {
	const char *name;
	enum figure figure;
	double amount;
};

static const struct divisor per_minute = { "min", FIGURE_OBSERVED_S, 60 };
static const struct divisor per_hour = { "h", FIGURE_OBSERVED_S, 3600 };
static const struct divisor per_gigabyte = { "GB allocated", FIGURE_ALLOCATED_BYTES, GB };

/* The rows of a short table, in order. */
static const struct headline {
	enum figure figure;
	bool also_per_allocation;
} headlines[] = {
	{ FIGURE_OBSERVED_S },
	{ FIGURE_THROUGHPUT_PCT },
	{ FIGURE_PAUSE_P50_MS },
	{ FIGURE_PAUSE_P99_MS },
	{ FIGURE_PAUSE_MAX_MS },
	{ FIGURE_PAUSE_TOTAL_MS, true },
	{ FIGURE_PAUSE_COUNT },
	{ FIGURE_YOUNG_COUNT, true },
	{ FIGURE_FULL_COUNT },
	{ FIGURE_PROMOTION_FAILURES },
	{ FIGURE_GUARANTEE_SKIPS },
	{ FIGURE_CONCURRENT_MODE_FAILURES },
	{ FIGURE_EVACUATION_FAILURES },
	{ FIGURE_STALL_COUNT },
	{ FIGURE_STALL_TOTAL_MS },
	{ FIGURE_DEGENERATED_COUNT },
	{ FIGURE_CYCLE_TOTAL_MS, true },
	{ FIGURE_SAFEPOINT_TOTAL_MS },
	{ FIGURE_SAFEPOINT_REACH_MAX_MS },
	{ FIGURE_ALLOCATED_BYTES_PER_OP },
	{ FIGURE_PROMOTED_BYTES_PER_OP },
	{ FIGURE_PAUSE_MS_PER_OP },
	{ FIGURE_ALLOCATION_BYTES_PER_S },
	{ FIGURE_PROMOTION_BYTES_PER_S },
	{ FIGURE_PROMOTED_BYTES, true },
	{ FIGURE_LIVE_SET_BYTES },
	{ FIGURE_HEAP_CAPACITY_BYTES },
	{ FIGURE_YOUNG_SIZE_BYTES },
};

static const double *figures_of(const struct comparison *comparison, enum side side)
{
	return comparison->studies[side]->diagnosis->figures;
}

/* How much of a divisor's figure a run's totals cover. */
static double extent_of(const struct comparison *comparison, enum side side, enum figure figure)
{
	return figure == FIGURE_OBSERVED_S ? comparison->studies[side]->diagnosis->totals_span_s
					   : figures_of(comparison, side)[figure];
}

static bool both_have(const struct comparison *comparison, enum figure figure)
{
	return extent_of(comparison, SIDE_BASE, figure) > 0 &&
	       extent_of(comparison, SIDE_NEW, figure) > 0;
}

static bool apart(double base, double new)
{
	return fabs(new - base) > SAME_WITHIN * fabs(base);
}

bool lengths_differ(const struct diagnosis *base, const struct diagnosis *new)
{
	return apart(base->totals_span_s, new->totals_span_s);
}

/* NULL where totals stand as they are. */
static const struct divisor *divisor_of_totals(const struct comparison *comparison)
{
	if (!both_have(comparison, FIGURE_OBSERVED_S))
		return both_have(comparison, FIGURE_ALLOCATED_BYTES) ? &per_gigabyte : NULL;
	if (!comparison->lengths_differ)
		return NULL;
	return fmin(extent_of(comparison, SIDE_BASE, FIGURE_OBSERVED_S),
		    extent_of(comparison, SIDE_NEW, FIGURE_OBSERVED_S)) >= per_hour.amount
		       ? &per_hour
		       : &per_minute;
}

static enum figure_trend trend_of(const struct compared_figure *row)
{
	unsigned traits = figure_table[row->figure].traits;
	double base = row->values[SIDE_BASE], new = row->values[SIDE_NEW];

	if (isnan(base) || isnan(new))
		return TREND_UNKNOWN;
	/* From 99% to 98% is a small step, yet it doubles the time lost. */
	if (row->figure == FIGURE_THROUGHPUT_PCT ? !apart(100 - base, 100 - new)
						 : !apart(base, new))
		return TREND_SAME;
	if (traits & TRAIT_LOWER_IS_BETTER)
		return new < base ? TREND_BETTER : TREND_WORSE;
	if (traits & TRAIT_HIGHER_IS_BETTER)
		return new > base ? TREND_BETTER : TREND_WORSE;
	return TREND_CHANGED;
}

/* How much of the run a total covers. */
static double coverage_of(const struct study *study, enum figure figure)
{
	return figure == FIGURE_PROMOTED_BYTES ? 1 - study->diagnosis->promotion_hidden_share : 1;
}

static void add_row(struct comparison *comparison, enum figure figure, const struct divisor *per,
		    bool is_headline)
{
	const struct study *base = comparison->studies[SIDE_BASE],
			   *new = comparison->studies[SIDE_NEW];
	struct compared_figure row = { figure, per ? per->name : NULL };
	const double *values = row.values;

	for (enum side side = 0; side < SIDE_COUNT; side++)
		row.values[side] =
			figures_of(comparison, side)[figure] *
			(per ? ratio(per->amount,
				     extent_of(comparison, side, per->figure) *
					     coverage_of(comparison->studies[side], figure))
			     : 1);
	row.change_pct = values[SIDE_BASE] == 0 ? NAN
						: 100 * (values[SIDE_NEW] - values[SIDE_BASE]) /
							  fabs(values[SIDE_BASE]);
	if (!is_upper_bound(base->diagnosis, figure) && !is_upper_bound(new->diagnosis, figure) &&
	    figure_applies(&base->run, figure) == figure_applies(&new->run, figure) &&
	    (per || !apart(coverage_of(base, figure), coverage_of(new, figure))))
		row.trend = trend_of(&row);
	row.notable = is_headline && (values[SIDE_BASE] > 0 || values[SIDE_NEW] > 0 ||
				      figure == FIGURE_FULL_COUNT);
	*APPEND(&comparison->figures) = row;
}

static void add_figure(struct comparison *comparison, enum figure figure, bool is_headline)
{
	const struct divisor *per = divisor_of_totals(comparison);
	bool is_length = figure_table[figure].unit == UNIT_S || (per && figure == per->figure);

	if (!(figure_table[figure].traits & TRAIT_TOTAL) || is_length ||
	    figure == FIGURE_UNREAD_LINES)
		per = NULL;
	/* Bytes per unit of time would only repeat the figure for the rate. */
	add_row(comparison, figure, per,
		is_headline &&
			!(per && per != &per_gigabyte && figure_table[figure].unit == UNIT_BYTES));
}

static void compare_figures(struct comparison *comparison)
{
	bool added[FIGURE_COUNT] = { false };
	bool adds_per_allocation = both_have(comparison, FIGURE_ALLOCATED_BYTES) &&
				   divisor_of_totals(comparison) != &per_gigabyte;

	for (size_t i = 0; i < COUNT_OF(headlines); i++) {
		add_figure(comparison, headlines[i].figure, true);
		added[headlines[i].figure] = true;
		if (headlines[i].also_per_allocation && adds_per_allocation)
			add_row(comparison, headlines[i].figure, &per_gigabyte, true);
	}
	for (enum figure figure = 0; figure < FIGURE_COUNT; figure++)
		if (!added[figure] && figure_table[figure].unit != UNIT_BOOL)
			add_figure(comparison, figure, false);
}

/* -Xmx1g and -XX:MaxHeapSize=1073741824 are one setting. */
static bool same_setting(const struct jvm_flags *base, const struct jvm_flags *new,
			 const char *name)
{
	const struct jvm_flag *before = jvm_flag_find(base, name),
			      *after = jvm_flag_find(new, name);
	int64_t number = jvm_flag_number(base, name);

	if (!before || !after)
		return false;
	return strcmp(before->value, after->value) == 0 ||
	       (known(number) && !strchr(before->value, '.') && !strchr(after->value, '.') &&
		number == jvm_flag_number(new, name));
}

static void add_flag_change(struct comparison *comparison, const char *name)
{
	struct flag_change change = { name };

	for (enum side side = 0; side < SIDE_COUNT; side++) {
		const struct jvm_flag *flag =
			jvm_flag_find(&comparison->studies[side]->run.flags, name);

		change.words[side] = flag ? flag->word : NULL;
	}
	for (size_t i = 0; i < comparison->flags.count; i++) {
		const struct flag_change *earlier = &comparison->flags.items[i];

		/* -Xmn stands for two flags, and is told once. */
		if (same_text(earlier->words[SIDE_BASE], change.words[SIDE_BASE]) &&
		    same_text(earlier->words[SIDE_NEW], change.words[SIDE_NEW]))
			return;
	}
	*APPEND(&comparison->flags) = change;
}

static void compare_flags(struct comparison *comparison)
{
	const struct jvm_flags *base = &comparison->studies[SIDE_BASE]->run.flags;
	const struct jvm_flags *new = &comparison->studies[SIDE_NEW]->run.flags;

	comparison->flags_known = base->count > 0 && new->count > 0;
	for (size_t i = 0; comparison->flags_known && i < base->count + new->count; i++) {
		const char *name =
			i < base->count ? base->items[i].name : new->items[i - base->count].name;

		if (!same_setting(base, new, name))
			add_flag_change(comparison, name);
	}
}

const char *finding_fate(const struct finding_change *change)
{
	return change->is_unknown	      ? "unknown"
	       : !change->findings[SIDE_BASE] ? "came"
	       : !change->findings[SIDE_NEW]  ? "went"
					      : "stayed";
}

static void add_findings(struct comparison *comparison, enum side side, bool on_both_sides)
{
	const struct study *new = comparison->studies[SIDE_NEW];
	const struct diagnosis *own = comparison->studies[side]->diagnosis;

	for (size_t i = 0; i < own->findings.count; i++) {
		struct finding_change change = { own->findings.items[i].id };

		change.findings[side] = &own->findings.items[i];
		change.findings[!side] = diagnosis_finding(comparison->studies[!side]->diagnosis,
							   finding_named(change.id));
		change.is_unknown =
			!change.findings[SIDE_NEW] &&
			!log_can_show(&new->run, new->diagnosis, own, finding_named(change.id));
		if ((change.findings[!side] != NULL) == on_both_sides)
			*APPEND(&comparison->findings) = change;
	}
}

void comparison_init(struct comparison *comparison, const struct study *base,
		     const struct study *new)
{
	*comparison = (struct comparison){
		.studies = { base, new },
		.lengths_differ = lengths_differ(base->diagnosis, new->diagnosis),
	};
	compare_figures(comparison);
	compare_flags(comparison);
	add_findings(comparison, SIDE_NEW, false);
	add_findings(comparison, SIDE_BASE, false);
	add_findings(comparison, SIDE_NEW, true);
}

void comparison_release(struct comparison *comparison)
{
	free(comparison->figures.items);
	free(comparison->flags.items);
	free(comparison->findings.items);
}
