#include "analysis/durations.h"

#include "analysis/event_stats.h"

#include <stdlib.h>
#include <string.h>

#define DIGIT_BITS 11
#define DIGITS (1U << DIGIT_BITS)
/* Ranks are in millionths, so that 99.9% of 1,000 is exactly 999. */
#define PER_PERCENT 10000
#define ALL (100 * PER_PERCENT)

#define BIN_BITS 7
#define BIN_COUNT (64 << BIN_BITS)

struct duration_bins {
	size_t count, counts[BIN_COUNT], up_to[BIN_COUNT];
	int64_t longest_ns;
};

static size_t count_of(const struct durations *durations)
{
	return durations->bins ? durations->bins->count
			       : durations->brief.count + durations->lengthy.count;
}

static void add_to_bin(struct duration_bins *bins, int64_t duration_ns)
{
	int shift = 63 - __builtin_clzll((uint64_t)duration_ns | 1 << BIN_BITS) - BIN_BITS;

	bins->counts[((int64_t)shift << BIN_BITS) + (duration_ns >> shift)]++;
	bins->count++;
	bins->longest_ns = max_known(bins->longest_ns, duration_ns);
}

/* The middle of its bin. */
static int64_t nth_of_bins(const struct duration_bins *bins, size_t index)
{
	int64_t bin = 0, shift;

	if (index + 1 == bins->count)
		return bins->longest_ns;
	for (int64_t step = BIN_COUNT / 2; step > 0; step /= 2)
		if (bins->up_to[bin + step - 1] <= index)
			bin += step;
	shift = max_known((bin >> BIN_BITS) - 1, 0);
	return min_known((2 * (bin - (shift << BIN_BITS)) + 1) << shift >> 1, bins->longest_ns);
}

static int64_t nth(const struct durations *durations, size_t index)
{
	if (durations->bins)
		return nth_of_bins(durations->bins, index);
	if (index < durations->brief.count)
		return durations->brief.items[index];
	return durations->lengthy.items[index - durations->brief.count];
}

static void move_to_bins(struct durations *durations)
{
	struct duration_bins *bins = xcalloc(1, sizeof *bins);

	for (size_t i = 0; i < count_of(durations); i++)
		add_to_bin(bins, nth(durations, i));
	free(durations->brief.items);
	free(durations->lengthy.items);
	memset(durations, 0, sizeof *durations);
	durations->bins = bins;
}

void durations_add(struct durations *durations, int64_t duration_ns)
{
	if (durations->most_exact && count_of(durations) == durations->most_exact)
		move_to_bins(durations);
	if (durations->bins)
		add_to_bin(durations->bins, duration_ns);
	else if (duration_ns > UINT32_MAX)
		*APPEND(&durations->lengthy) = duration_ns;
	else if (durations->brief.count < durations->brief.capacity)
		durations->brief.items[durations->brief.count++] = (uint32_t)duration_ns;
	else
		*APPEND(&durations->brief) = (uint32_t)duration_ns;
}

static void sort_by_digit(const uint32_t *from, uint32_t *to, size_t count, unsigned shift)
{
	size_t places[DIGITS + 1] = { 0 };

	for (size_t i = 0; i < count; i++)
		places[(from[i] >> shift) % DIGITS + 1]++;
	for (size_t digit = 1; digit < DIGITS; digit++)
		places[digit] += places[digit - 1];
	for (size_t i = 0; i < count; i++)
		to[places[(from[i] >> shift) % DIGITS]++] = from[i];
}

/* Sorts only what is new and merges it in, since a followed log is diagnosed again and again. */
static void sort_brief(struct durations *durations)
{
	uint32_t *items = durations->brief.items;
	size_t old = durations->sorted, fresh = durations->brief.count - old;
	uint32_t *spare;

	if (fresh == 0)
		return;
	spare = xcalloc(fresh, sizeof *spare);
	sort_by_digit(items + old, spare, fresh, 0);
	sort_by_digit(spare, items + old, fresh, DIGIT_BITS);
	sort_by_digit(items + old, spare, fresh, 2 * DIGIT_BITS);
	for (size_t at = old + fresh; fresh > 0; at--)
		items[at - 1] = old > 0 && items[old - 1] > spare[fresh - 1] ? items[--old]
									     : spare[--fresh];
	durations->sorted = durations->brief.count;
	free(spare);
}

static int by_length(const void *left, const void *right)
{
	int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;

	return (a > b) - (a < b);
}

static int64_t by_nearest_rank(const struct durations *durations, uint64_t millionths)
{
	uint64_t rank = (count_of(durations) * millionths + ALL - 1) / ALL;

	return nth(durations, rank > 0 ? rank - 1 : 0);
}

static size_t count_up_to(const struct durations *durations, int64_t bound_ns)
{
	size_t low = 0, high = count_of(durations);

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (nth(durations, middle) <= bound_ns)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static void report_histogram(const struct durations *durations, struct diagnosis *diagnosis)
{
	static const int64_t steps[] = { 1, 2, 5 };
	int64_t decade_ns = NS_PER_US;

	for (size_t bin = 0, before = 0; before < count_of(durations); bin++) {
		int64_t bound_ns = known_or(times(decade_ns, steps[bin % 3]), INT64_MAX);
		size_t up_to = count_up_to(durations, bound_ns);

		if (up_to > 0)
			*APPEND(&diagnosis->histogram) =
				(struct histogram_bin){ bound_ns, (int64_t)(up_to - before) };
		before = up_to;
		if (bin % 3 == 2)
			decade_ns = times(decade_ns, 10);
	}
}

static void add_point(const struct durations *durations, uint64_t millionths,
		      struct diagnosis *diagnosis)
{
	*APPEND(&diagnosis->percentiles) =
		(struct percentile_point){ (double)millionths / PER_PERCENT,
					   by_nearest_rank(durations, millionths) };
}

/* 0, 10 to 90, 91 to 99, 99.1 to 99.9 and on, for as long as a step holds a pause. */
static void report_curve(const struct durations *durations, struct diagnosis *diagnosis)
{
	uint64_t at = 0;

	add_point(durations, 0, diagnosis);
	for (uint64_t step = ALL / 10; step > 0; step /= 10) {
		for (int i = 0; i < 9; i++) {
			at += step;
			add_point(durations, at, diagnosis);
		}
		if (count_of(durations) * step <= ALL)
			break;
	}
	add_point(durations, ALL, diagnosis);
}

void durations_report(struct durations *durations, struct diagnosis *diagnosis)
{
	static const struct {
		enum figure figure;
		uint64_t millionths;
	} ranks[] = {
		{ FIGURE_PAUSE_P50_MS, 500000 }, { FIGURE_PAUSE_P90_MS, 900000 },
		{ FIGURE_PAUSE_P99_MS, 990000 }, { FIGURE_PAUSE_P999_MS, 999000 },
		{ FIGURE_PAUSE_MAX_MS, ALL },
	};

	if (count_of(durations) == 0)
		return;
	for (size_t bin = 0, sum = 0; durations->bins && bin < BIN_COUNT; bin++)
		durations->bins->up_to[bin] = sum += durations->bins->counts[bin];
	sort_brief(durations);
	if (durations->lengthy.count > 0)
		qsort(durations->lengthy.items, durations->lengthy.count, sizeof(int64_t),
		      by_length);
	for (size_t i = 0; i < COUNT_OF(ranks); i++)
		diagnosis->figures[ranks[i].figure] =
			to_ms(to_double(by_nearest_rank(durations, ranks[i].millionths)));
	report_histogram(durations, diagnosis);
	report_curve(durations, diagnosis);
}

void durations_release(struct durations *durations)
{
	free(durations->brief.items);
	free(durations->lengthy.items);
	free(durations->bins);
}
