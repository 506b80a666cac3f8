#include "study/fleet.h"

#include "base/memory.h"
#include "base/quantity.h"
#include "base/stats.h"
#include "study/phrases.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* With fewer, there is no majority to stand out from. */
#define FEWEST_PEERS 3
/* Iglewicz and Hoaglin's limit of 3.5 for the modified z-score, in median absolute deviations. */
#define FAR_DEVIATIONS (3.5 / 0.6745)

/* An outlier also has twice the median, and exceeds it by an amount that someone would notice. */
static const struct outlier_rule {
	enum figure figure;
	const char *title;
	double noticeable;
} outlier_rules[] = {
	{ FIGURE_THROUGHPUT_PCT, "throughput", 1 },
	{ FIGURE_PAUSE_P99_MS, "pause p99", 5 },
	{ FIGURE_PAUSE_MAX_MS, "the longest pause", 20 },
	{ FIGURE_ALLOCATION_BYTES_PER_S, "allocation", 10 * MB },
	{ FIGURE_PROMOTION_BYTES_PER_S, "promotion", MB },
	{ FIGURE_LIVE_SET_BYTES, "the live set", 32 * MB },
};

struct spread {
	double median, deviation;
};

/* Turns a figure so that more is worse, and back again. */
static double cost(enum figure figure, double value)
{
	return figure == FIGURE_THROUGHPUT_PCT ? 100 - value : value;
}

static double cost_of(const struct study *study, enum figure figure)
{
	return cost(figure, study->diagnosis->figures[figure]);
}

static struct spread spread_of(const struct fleet *fleet, enum figure figure)
{
	double *values = xcalloc(fleet->count + 1, sizeof *values);
	struct spread spread = { NAN, NAN };
	size_t count = 0;

	for (size_t i = 0; i < fleet->count; i++) {
		values[count] = cost_of(fleet->members[i].study, figure);
		count += !isnan(values[count]);
	}
	if (count >= FEWEST_PEERS) {
		spread.median = median(values, count);
		for (size_t i = 0; i < count; i++)
			values[i] = fabs(values[i] - spread.median);
		spread.deviation = median(values, count);
	}
	free(values);
	return spread;
}

static void test_outlier(struct fleet *fleet, const struct fleet_member *member,
			 const struct outlier_rule *rule, struct spread spread)
{
	const double *figures = member->study->diagnosis->figures;
	enum figure figure = rule->figure;
	double excess = cost_of(member->study, figure) - spread.median;
	double median = cost(figure, spread.median);

	if (is_upper_bound(member->study->diagnosis, figure))
		return;
	if (!(excess >= spread.median && excess >= rule->noticeable &&
	      excess > FAR_DEVIATIONS * spread.deviation))
		return;
	*APPEND(&fleet->outliers) =
		(struct outlier){ member, figure, rule->title, figures[figure], median };
}

static void find_outliers(struct fleet *fleet)
{
	struct spread spreads[COUNT_OF(outlier_rules)];

	for (size_t j = 0; j < COUNT_OF(outlier_rules); j++)
		spreads[j] = spread_of(fleet, outlier_rules[j].figure);
	for (size_t i = 0; i < fleet->count; i++)
		for (size_t j = 0; j < COUNT_OF(outlier_rules); j++)
			test_outlier(fleet, &fleet->members[i], &outlier_rules[j], spreads[j]);
}

int fleet_order(const struct study *a, const struct study *b)
{
	static const enum figure keys[] = { FIGURE_THROUGHPUT_PCT, FIGURE_PAUSE_MAX_MS };
	int order = (int)verdict_of(b->diagnosis) - (int)verdict_of(a->diagnosis);

	for (size_t i = 0; order == 0 && i < COUNT_OF(keys); i++) {
		/* fmax() puts the unknown last. */
		double of_a = fmax(cost_of(a, keys[i]), -1), of_b = fmax(cost_of(b, keys[i]), -1);

		order = compare_doubles(&of_b, &of_a);
	}
	return order;
}

static int worst_first(const void *left, const void *right)
{
	const struct fleet_member *a = left, *b = right;
	int order = fleet_order(a->study, b->study);

	return order ? order : a->index < b->index ? -1 : 1;
}

static int by_date(const void *left, const void *right)
{
	const struct fleet_member *a = *(const struct fleet_member *const *)left;
	const struct fleet_member *b = *(const struct fleet_member *const *)right;
	int order = compare_numbers(member_date_ns(a), member_date_ns(b));

	return order ? order : a->index < b->index ? -1 : 1;
}

static int by_label(const void *left, const void *right)
{
	const struct fleet_member *a = *(const struct fleet_member *const *)left;
	const struct fleet_member *b = *(const struct fleet_member *const *)right;
	int order = strcmp(a->study->run.label, b->study->run.label);

	return order ? order : a->index < b->index ? -1 : 1;
}

/* By date. A run without one keeps its place in the order of storing. */
static void add_history(struct fleet *fleet, const struct fleet_member **members, size_t count)
{
	struct history history = { members[0]->study->run.label };
	size_t dated = 0;

	for (size_t i = 0; i < count; i++) {
		*APPEND(&history) = members[i];
		if (known(member_date_ns(members[i])))
			members[dated++] = members[i];
	}
	qsort(members, dated, sizeof *members, by_date);
	for (size_t i = count; i-- > 0;)
		if (known(member_date_ns(history.items[i])))
			history.items[i] = members[--dated];
	*APPEND(&fleet->histories) = history;
}

static void find_histories(struct fleet *fleet)
{
	const struct fleet_member **labelled = xcalloc(fleet->count + 1, sizeof *labelled);
	size_t count = 0;

	for (size_t i = 0; i < fleet->count; i++)
		if (fleet->members[i].study->run.label)
			labelled[count++] = &fleet->members[i];
	qsort(labelled, count, sizeof *labelled, by_label);
	for (size_t first = 0, end = 0; first < count; first = end) {
		while (end < count && strcmp(labelled[first]->study->run.label,
					     labelled[end]->study->run.label) == 0)
			end++;
		if (end - first > 1)
			add_history(fleet, labelled + first, end - first);
	}
	free(labelled);
}

char **distinct_run_names(const struct studies *studies)
{
	char **names = xcalloc(studies->count + 1, sizeof *names);

	for (size_t i = 0; i < studies->count; i++)
		names[i] = run_name(&studies->items[i]->run);
	number_duplicates(names, studies->count);
	return names;
}

void fleet_init(struct fleet *fleet, const struct studies *studies)
{
	char **names = distinct_run_names(studies);

	*fleet = (struct fleet){ xcalloc(studies->count + 1, sizeof *fleet->members),
				 studies->count };
	for (size_t i = 0; i < fleet->count; i++) {
		const struct study *study = studies->items[i];

		fleet->members[i] =
			(struct fleet_member){ study, i, names[i], verdict_of(study->diagnosis) };
		fleet->verdict_counts[fleet->members[i].verdict]++;
	}
	free(names);
	qsort(fleet->members, fleet->count, sizeof *fleet->members, worst_first);
	find_outliers(fleet);
	find_histories(fleet);
}

void fleet_release(struct fleet *fleet)
{
	for (size_t i = 0; i < fleet->count; i++)
		free(fleet->members[i].name);
	for (size_t i = 0; i < fleet->histories.count; i++)
		free(fleet->histories.items[i].items);
	free(fleet->members);
	free(fleet->outliers.items);
	free(fleet->histories.items);
}
