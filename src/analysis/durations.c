#include "analysis/durations.h"

#include "analysis/event_stats.h"

#include <stdlib.h>

#define RANGE_TICKS (UINT16_MAX + 1)
#define MOST_RANGES 8192
/* A digit has two bits. A list of this many pauses takes the room of a digit for each tick. */
#define BASE 4
#define WORD_DIGITS 32
#define MOST_LISTED (RANGE_TICKS / 8)
/* Ranks are in millionths, so that 99.9% of 1,000 is exactly 999. */
#define PER_PERCENT 10000
#define ALL (100 * PER_PERCENT)

/*
 * The pauses in one range of lengths, in ticks from its start. A few are listed. Many are counted
 * digit by digit, so that memory grows with the logarithm of their number.
 */
struct duration_range {
	size_t count;
	LIST_OF(uint16_t) listed;
	uint64_t *digits; /* in place of the list: the last digit of each tick's count */
	struct duration_range *carries; /* with them: what those counts have carried over */
};

static unsigned digit_of(const struct duration_range *range, size_t tick)
{
	return (range->digits[tick / WORD_DIGITS] >> tick % WORD_DIGITS * 2) % BASE;
}

static void list_tick(struct duration_range *range, unsigned tick);

static inline void add_to_range(struct duration_range *range, unsigned tick)
{
	uint64_t one = UINT64_C(1) << tick % WORD_DIGITS * 2, highest = (BASE - 1) * one;

	for (; range->digits; range = range->carries) {
		uint64_t *word = &range->digits[tick / WORD_DIGITS];

		if ((*word & highest) != highest) {
			*word += one;
			return;
		}
		*word -= highest;
	}
	list_tick(range, tick);
}

static void list_tick(struct duration_range *range, unsigned tick)
{
	*APPEND(&range->listed) = (uint16_t)tick;
	if (range->listed.count < MOST_LISTED)
		return;
	range->digits = xcalloc(RANGE_TICKS / WORD_DIGITS, sizeof *range->digits);
	range->carries = xcalloc(1, sizeof *range->carries);
	while (range->listed.count > 0)
		add_to_range(range, range->listed.items[--range->listed.count]);
	free(range->listed.items);
	range->listed.items = NULL;
}

static NOINLINE void extend_ranges(struct durations *durations, size_t count)
{
	durations->ranges = xreallocarray(durations->ranges, count, sizeof *durations->ranges);
	while (durations->range_count < count)
		durations->ranges[durations->range_count++] = (struct duration_range){ 0 };
}

static inline void add_ticks(struct durations *durations, uint64_t ticks)
{
	size_t index = ticks / RANGE_TICKS;

	if (index >= MOST_RANGES) {
		*APPEND(&durations->longer) = (int64_t)ticks * durations->tick_ns;
		return;
	}
	if (index >= durations->range_count)
		extend_ranges(durations, index + 1);
	durations->ranges[index].count++;
	add_to_range(&durations->ranges[index], ticks % RANGE_TICKS);
}

static void release_ranges(struct duration_range *ranges, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		release_ranges(ranges[i].carries, ranges[i].carries != NULL);
		free(ranges[i].digits);
		free(ranges[i].listed.items);
	}
	free(ranges);
}

/* A log prints all its pauses with the same decimals, so this happens at its first few. */
static NOINLINE void divide_tick(struct durations *durations)
{
	struct durations old = *durations;

	durations->tick_ns /= 10;
	durations->ranges = NULL;
	durations->range_count = 0;
	for (size_t index = 0; index < old.range_count; index++) {
		const struct duration_range *range = &old.ranges[index];

		for (size_t each = 1; range; range = range->carries, each *= BASE) {
			for (size_t i = 0; i < range->listed.count * each; i++)
				add_ticks(durations, 10 * (index * RANGE_TICKS +
							   range->listed.items[i / each]));
			for (size_t i = 0; range->digits && i < RANGE_TICKS; i++)
				for (size_t n = each * digit_of(range, i); n > 0; n--)
					add_ticks(durations, 10 * (index * RANGE_TICKS + i));
		}
	}
	release_ranges(old.ranges, old.range_count);
}

void durations_add(struct durations *durations, int64_t duration_ns)
{
	int64_t ticks;

	if (durations->count++ == 0)
		durations->tick_ns = NS_PER_US;
	while ((ticks = duration_ns / durations->tick_ns) * durations->tick_ns != duration_ns)
		divide_tick(durations);
	add_ticks(durations, (uint64_t)ticks);
}

static size_t sum_of_digits(uint64_t word)
{
	const uint64_t bytes = UINT64_MAX / 0xff;

	word = (word & 0x33 * bytes) + (word >> 2 & 0x33 * bytes);
	return ((word + (word >> 4)) & 0x0f * bytes) * bytes >> 56;
}

/* The ticks begin at a word of digits, or lie within one. */
static size_t count_in_range(const struct duration_range *range, unsigned from, unsigned width)
{
	const uint16_t *listed = range->listed.items, last = (uint16_t)(width - 1);
	uint16_t lanes[8] = { 0 }; /* which the compiler adds to in one instruction */
	size_t count = 0, i = 0;

	for (; i + COUNT_OF(lanes) <= range->listed.count; i += COUNT_OF(lanes))
		for (size_t lane = 0; lane < COUNT_OF(lanes); lane++)
			lanes[lane] += (uint16_t)(listed[i + lane] - from) <= last;
	for (size_t lane = 0; i > 0 && lane < COUNT_OF(lanes); lane++)
		count += lanes[lane];
	for (; i < range->listed.count; i++)
		count += listed[i] - from < width;
	if (!range->digits)
		return count;
	for (unsigned at = from, end = from + width; at < end; at += WORD_DIGITS) {
		uint64_t word = range->digits[at / WORD_DIGITS] >> at % WORD_DIGITS * 2;

		count += sum_of_digits(end - at < WORD_DIGITS ? word << (64 - 2 * (end - at))
							      : word);
	}
	return count + BASE * count_in_range(range->carries, from, width);
}

static int64_t by_nearest_rank(const struct durations *durations, uint64_t millionths)
{
	size_t rank = (durations->count * millionths + ALL - 1) / ALL;
	size_t shorter = rank > 0 ? rank - 1 : 0, index = 0;
	unsigned tick = 0;

	while (index < durations->range_count && shorter >= durations->ranges[index].count)
		shorter -= durations->ranges[index++].count;
	if (index == durations->range_count)
		return durations->longer.items[shorter];
	for (unsigned width = RANGE_TICKS / 2; width > 0; width /= 2) {
		size_t count = count_in_range(&durations->ranges[index], tick, width);

		if (shorter >= count) {
			shorter -= count;
			tick += width;
		}
	}
	return (int64_t)(index * RANGE_TICKS + tick) * durations->tick_ns;
}

static size_t count_up_to(const struct durations *durations, int64_t bound_ns)
{
	size_t ticks = (size_t)(bound_ns / durations->tick_ns), count = 0;

	for (size_t i = 0; i < durations->range_count && i <= ticks / RANGE_TICKS; i++)
		count += i < ticks / RANGE_TICKS ? durations->ranges[i].count
						 : count_in_range(&durations->ranges[i], 0,
								  ticks % RANGE_TICKS + 1);
	for (size_t i = 0; i < durations->longer.count; i++)
		count += durations->longer.items[i] <= bound_ns;
	return count;
}

static int by_length(const void *left, const void *right)
{
	return compare_numbers(*(const int64_t *)left, *(const int64_t *)right);
}

static void report_histogram(const struct durations *durations, struct diagnosis *diagnosis)
{
	static const int64_t steps[] = { 1, 2, 5 };
	int64_t decade_ns = NS_PER_US;

	for (size_t bin = 0, before = 0; before < durations->count; bin++) {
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
		if (durations->count * step <= ALL)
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

	if (durations->count == 0)
		return;
	if (durations->longer.count > 0)
		qsort(durations->longer.items, durations->longer.count, sizeof(int64_t), by_length);
	for (size_t i = 0; i < COUNT_OF(ranks); i++)
		diagnosis->figures[ranks[i].figure] =
			to_ms(to_double(by_nearest_rank(durations, ranks[i].millionths)));
	report_histogram(durations, diagnosis);
	report_curve(durations, diagnosis);
}

void durations_release(struct durations *durations)
{
	release_ranges(durations->ranges, durations->range_count);
	free(durations->longer.items);
}
