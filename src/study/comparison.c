#include "study/comparison.h"

#include "base/memory.h"
#include "study/phrases.h"
#include "study/verdict.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SAME_WITHIN 0.05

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

/* The rows of a short table, in order. Those with a mention make up the sentence. */
static const struct headline {
	enum figure figure;
	const char *mention;
	bool also_per_allocation;
} headlines[] = {
	{ FIGURE_OBSERVED_S },
	{ FIGURE_THROUGHPUT_PCT, "throughput" },
	{ FIGURE_PAUSE_P50_MS },
	{ FIGURE_PAUSE_P99_MS, "pause p99" },
	{ FIGURE_PAUSE_MAX_MS, "longest pause" },
	{ FIGURE_PAUSE_TOTAL_MS, NULL, true },
	{ FIGURE_PAUSE_COUNT },
	{ FIGURE_YOUNG_COUNT, NULL, true },
	{ FIGURE_FULL_COUNT, "Full GCs" },
	{ FIGURE_PROMOTION_FAILURES },
	{ FIGURE_GUARANTEE_SKIPS },
	{ FIGURE_CONCURRENT_MODE_FAILURES },
	{ FIGURE_EVACUATION_FAILURES },
	{ FIGURE_STALL_COUNT, "stalls" },
	{ FIGURE_ALLOCATION_BYTES_PER_S },
	{ FIGURE_PROMOTION_BYTES_PER_S },
	{ FIGURE_PROMOTED_BYTES, NULL, true },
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

static enum trend trend_of(const struct compared_figure *row)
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

static struct short_text change_words(const struct compared_figure *row)
{
	double base = row->values[SIDE_BASE], new = row->values[SIDE_NEW];
	struct short_text words = { "" };

	if (row->trend == TREND_UNKNOWN || base == new)
		return words;
	if (figure_table[row->figure].unit == UNIT_PCT)
		snprintf(words.text, sizeof words.text, "%+.2f pt", new - base);
	else if (base == 0)
		return (struct short_text){ "from 0" };
	else if (base > 0 && new >= 10 * base)
		snprintf(words.text, sizeof words.text, "%.20sx", human_count(new / base).text);
	else
		snprintf(words.text, sizeof words.text, "%+.*f%%", fabs(row->change_pct) < 9.95,
			 row->change_pct);
	return words;
}

static struct short_text rate_words(enum figure figure, double rate)
{
	struct short_text words = figure_words(figure, rate);

	if (figure_table[figure].unit == UNIT_COUNT && rate > 0 && rate < 100)
		snprintf(words.text, sizeof words.text, "%.3g", rate);
	return words;
}

static void add_row(struct comparison *comparison, enum figure figure, const struct divisor *per,
		    bool is_headline)
{
	struct compared_figure row = { figure, per ? per->name : NULL };
	const double *values = row.values;

	row.title = xasprintf("%s%s%s", figure_table[figure].title, per ? " per " : "",
			      per ? per->name : "");
	for (enum side side = 0; side < SIDE_COUNT; side++) {
		const double *figures = figures_of(comparison, side);

		row.values[side] =
			figures[figure] *
			(per ? per->amount / extent_of(comparison, side, per->figure) : 1);
		row.words[side] =
			per ? rate_words(figure, values[side])
			    : figure_reading(comparison->studies[side]->diagnosis, figure);
	}
	row.change_pct = values[SIDE_BASE] == 0 ? NAN
						: 100 * (values[SIDE_NEW] - values[SIDE_BASE]) /
							  fabs(values[SIDE_BASE]);
	row.trend = trend_of(&row);
	if (is_upper_bound(comparison->studies[SIDE_BASE]->diagnosis, figure) ||
	    is_upper_bound(comparison->studies[SIDE_NEW]->diagnosis, figure))
		row.trend = TREND_UNKNOWN;
	row.change = change_words(&row);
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

static bool same_word(const char *a, const char *b)
{
	return a && b ? strcmp(a, b) == 0 : a == b;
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
		if (same_word(earlier->words[SIDE_BASE], change.words[SIDE_BASE]) &&
		    same_word(earlier->words[SIDE_NEW], change.words[SIDE_NEW]))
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
	return !change->findings[SIDE_BASE]  ? "came"
	       : !change->findings[SIDE_NEW] ? "went"
					     : "stayed";
}

static void add_findings(struct comparison *comparison, enum side side, bool on_both_sides)
{
	const struct diagnosis *own = comparison->studies[side]->diagnosis;

	for (size_t i = 0; i < own->findings.count; i++) {
		struct finding_change change = { own->findings.items[i].id };

		change.findings[side] = &own->findings.items[i];
		change.findings[!side] = diagnosis_finding(comparison->studies[!side]->diagnosis,
							   finding_named(change.id));
		if ((change.findings[!side] != NULL) == on_both_sides)
			*APPEND(&comparison->findings) = change;
	}
}

static const struct compared_figure *row_of(const struct comparison *comparison, enum figure figure)
{
	const struct compared_figure *row = comparison->figures.items;

	while (row->figure != figure)
		row++;
	return row;
}

/* How much a finding weighs on one side: an info as little as none. */
static enum severity weight(const struct finding *finding)
{
	return finding ? finding->severity : SEVERITY_INFO;
}

/* Adds "Worse: pause p99 (+31%), findings (memory-leak)." if there is anything to say. */
static void mention(const struct comparison *comparison, enum trend trend, struct strbuf *sentence)
{
	enum side heavier = trend == TREND_WORSE ? SIDE_NEW : SIDE_BASE;
	struct strbuf list = { 0 }, ids = { 0 };

	for (size_t i = 0; i < COUNT_OF(headlines); i++) {
		const struct compared_figure *row = row_of(comparison, headlines[i].figure);

		if (headlines[i].mention && row->trend == trend)
			strbuf_join(&list, ", ", "%s (%s)", headlines[i].mention, row->change.text);
	}
	for (size_t i = 0; i < comparison->findings.count; i++) {
		const struct finding_change *change = &comparison->findings.items[i];

		if (weight(change->findings[heavier]) > weight(change->findings[!heavier]))
			strbuf_join(&ids, ", ", "%s", change->id);
	}
	if (ids.text)
		strbuf_join(&list, ", ", "findings (%s)", ids.text);
	if (list.text)
		strbuf_join(sentence, " ", "%s: %s.", trend == TREND_WORSE ? "Worse" : "Better",
			    list.text);
	free(list.text);
	free(ids.text);
}

static bool is_thin(const struct comparison *comparison, enum side side)
{
	return thin_log_finding(comparison->studies[side]->diagnosis);
}

static char *sum_up(const struct comparison *comparison)
{
	struct strbuf sentence = { 0 };

	mention(comparison, TREND_WORSE, &sentence);
	mention(comparison, TREND_BETTER, &sentence);
	if (sentence.text && is_thin(comparison, SIDE_BASE) != is_thin(comparison, SIDE_NEW))
		strbuf_join(&sentence, " ", "The %s log is thinner, and may hide findings.",
			    is_thin(comparison, SIDE_BASE) ? "base" : "new");
	if (sentence.text)
		return sentence.text;
	if (row_of(comparison, FIGURE_THROUGHPUT_PCT)->trend == TREND_UNKNOWN ||
	    row_of(comparison, FIGURE_PAUSE_MAX_MS)->trend == TREND_UNKNOWN)
		return xstrdup("No clear difference, but key figures are unknown.");
	return xstrdup("About the same: time in pauses and the longest pauses are within 5%.");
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
	comparison->sentence = sum_up(comparison);
}

void comparison_release(struct comparison *comparison)
{
	for (size_t i = 0; i < comparison->figures.count; i++)
		free(comparison->figures.items[i].title);
	free(comparison->figures.items);
	free(comparison->flags.items);
	free(comparison->findings.items);
	free(comparison->sentence);
}
