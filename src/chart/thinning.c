#include "chart/thinning.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

/* A reading that has a moment to itself brings a time and a line with it. */
#define SIZE_WITH_MOMENT 3
/* Pauses are thinned only when they take this many times the room of any other series. */
#define PAUSE_PRIORITY 25
#define SIZE_PER_NEIGHBOUR 16000
#define MOST_NOTABLE 200
/* Past this rank, a notable reading keeps fewer of its neighbours. */
#define MOST_PROMINENT 20

/* The highest readings of these series keep their surroundings, or else the first. */
static const struct notable_rule {
	enum series_id first, last;
	size_t count;
	bool by_time;
} notable_rules[] = {
	{ SERIES_PAUSE, SERIES_PAUSE + PAUSE_KIND_COUNT - 1, MOST_PROMINENT },
	{ SERIES_PAUSE + PAUSE_FULL, SERIES_PAUSE + PAUSE_FULL, MOST_NOTABLE },
	{ SERIES_PAUSE + PAUSE_DEGENERATED, SERIES_PAUSE + PAUSE_DEGENERATED, 10 },
	{ SERIES_PROMOTION_FAILED, SERIES_EVACUATION_FAILED, MOST_NOTABLE },
	{ SERIES_STALL, SERIES_STALL, 10 },
	{ SERIES_OUT_OF_MEMORY, SERIES_OUT_OF_MEMORY, 3, true },
	{ SERIES_GUARANTEE_FAILED, SERIES_GUARANTEE_FULL_AFTER_YOUNG, 10, true },
};

static size_t size_of(const struct readings *readings, enum series_id id)
{
	bool is_alone = id >= SERIES_CYCLE && id < SERIES_PROMOTION_FAILED &&
			id != SERIES_TIME_TO_SAFEPOINT;

	return readings->series[id].count * (is_alone ? SIZE_WITH_MOMENT : 1);
}

size_t readings_size(const struct readings *readings)
{
	size_t size = 0;

	for (enum series_id id = 0; id < SERIES_COUNT; id++)
		size += size_of(readings, id);
	return size;
}

static void keep_whole(struct readings *readings, size_t moment, size_t neighbours)
{
	for (size_t at = moment > neighbours ? moment - neighbours : 0;
	     at <= moment + neighbours && at < readings->moments.count; at++)
		readings->moments.items[at].is_whole = true;
}

static bool ranks_above(const struct notable_rule *rule, struct chart_reading a,
			struct chart_reading b)
{
	return rule->by_time || a.value == b.value ? a.moment < b.moment : a.value > b.value;
}

/* A rank can only fall as the log goes on, so what is whole now has been whole all along. */
static void keep_notable(struct readings *readings, const struct notable_rule *rule,
			 size_t neighbours)
{
	struct chart_reading top[MOST_NOTABLE + 1];
	size_t count = 0;

	for (enum series_id id = rule->first; id <= rule->last; id++) {
		const struct reading_list *list = &readings->series[id];

		for (size_t i = 0; i < list->count; i++) {
			size_t rank = count;

			for (; rank > 0 && ranks_above(rule, list->items[i], top[rank - 1]); rank--)
				top[rank] = top[rank - 1];
			top[rank] = list->items[i];
			count += count < rule->count;
		}
	}
	for (size_t rank = 0; rank < count; rank++)
		keep_whole(readings, top[rank].moment,
			   rank < MOST_PROMINENT ? neighbours : neighbours / 5);
}

static bool is_whole(const struct readings *readings, const struct chart_reading *reading)
{
	return readings->moments.items[reading->moment].is_whole;
}

static void keep_extremes(const struct readings *readings, struct reading_list *list)
{
	struct chart_reading *kept = list->items + list->settled, *end = list->items + list->count;
	int64_t column = -list->column_ns; /* as a mask, since widths are powers of two */

	for (const struct chart_reading *from = kept, *to; from < end; from = to) {
		const struct chart_reading *low = from, *high = from, *gap = NULL;
		int64_t start_ns = reading_ns(readings, from) & column;

		for (to = from; to < end && (reading_ns(readings, to) & column) == start_ns; to++) {
			gap = isnan(to->value) ? to : gap;
			low = to->value < low->value || isnan(low->value) ? to : low;
			high = to->value > high->value || isnan(high->value) ? to : high;
		}
		for (; from < to; from++)
			if (from == low || from == high || from == gap || is_whole(readings, from))
				*kept++ = *from;
	}
	list->count = (size_t)(kept - list->items);
}

/* Time that the log does not cover stays apart if it is as long as a column. */
static void keep_means(const struct readings *readings, struct reading_list *list, int64_t width_ns,
		       bool spares_whole)
{
	struct chart_reading *kept = list->items + list->settled, *end = list->items + list->count;
	int64_t start_ns = list->settled ? reading_ns(readings, kept - 1) : 0, last_ns = start_ns;
	int64_t end_ns = kept < end ? reading_ns(readings, end - 1) : 0;
	double sum = 0, covered_ns = 0;

	for (const struct chart_reading *at = kept; at < end; at++) {
		int64_t now_ns = reading_ns(readings, at);
		const struct chart_reading *next = at + 1;

		if (!isnan(at->value) && now_ns > last_ns) {
			sum += at->value * (double)(now_ns - last_ns);
			covered_ns += (double)(now_ns - last_ns);
		}
		last_ns = now_ns;
		/* A short last window would hold little but the end of the log. */
		if (next < end &&
		    (now_ns - start_ns < width_ns || 2 * (end_ns - now_ns) < width_ns) &&
		    !(isnan(next->value) && reading_ns(readings, next) - now_ns >= width_ns) &&
		    !(spares_whole && (is_whole(readings, at) || is_whole(readings, next))))
			continue;
		*kept++ = (struct chart_reading){ at->moment, covered_ns > 0
								      ? (float)(sum / covered_ns)
								      : at->value };
		start_ns = now_ns;
		sum = covered_ns = 0;
	}
	list->count = (size_t)(kept - list->items);
}

void readings_join_rate(const struct readings *readings, struct reading_list *rate,
			int64_t width_ns)
{
	rate->settled = 0;
	keep_means(readings, rate, width_ns, false);
}

/*
 * A capacity keeps the same moments as the use that it limits. With extremes of its own, its line
 * would cross that one. Any other series leads itself.
 */
static enum series_id leader_of(const struct readings *readings, enum series_id id)
{
	enum series_id leader = id == SERIES_HEAP_CAPACITY    ? SERIES_HEAP_BEFORE
				: id == SERIES_YOUNG_CAPACITY ? SERIES_YOUNG_BEFORE
				: id == SERIES_OLD_CAPACITY   ? SERIES_OLD_USED
							      : id;

	while (leader < id && readings->series[leader].count == 0)
		leader++;
	return leader;
}

static void follow(const struct readings *readings, struct reading_list *list,
		   const struct reading_list *leader)
{
	size_t kept = 0;

	for (size_t i = 0, at = 0; i < list->count; i++) {
		while (at + 1 < leader->count && leader->items[at].moment < list->items[i].moment)
			at++;
		if (leader->items[at].moment == list->items[i].moment ||
		    is_whole(readings, &list->items[i]))
			list->items[kept++] = list->items[i];
	}
	list->count = kept;
	list->column_ns = leader->column_ns;
}

static void thin_series(struct readings *readings, enum series_id id)
{
	struct reading_list *list = &readings->series[id];

	if (is_rate(id))
		keep_means(readings, list, list->column_ns, true);
	else
		keep_extremes(readings, list);
	list->settled = list->count;
	for (enum series_id other = id + 1; other <= SERIES_OLD_CAPACITY; other++)
		if (leader_of(readings, other) == id)
			follow(readings, &readings->series[other], list);
}

/* Returns false when no series can get coarser. */
static bool widen_the_largest(struct readings *readings)
{
	enum series_id largest = SERIES_COUNT;
	struct reading_list *list;
	size_t most = 0;

	for (enum series_id id = 0; id < SERIES_COUNT; id++) {
		size_t size = size_of(readings, id) * (id >= SERIES_GAP ? 1 : PAUSE_PRIORITY);

		if (size > most && readings->series[id].column_ns <= readings->end_ns &&
		    leader_of(readings, id) == id) {
			most = size;
			largest = id;
		}
	}
	if (largest == SERIES_COUNT)
		return false;
	list = &readings->series[largest];
	list->column_ns = list->column_ns ? 2 * list->column_ns : 1;
	/* Narrower columns would hold too few readings to lose any. */
	while (list->column_ns < readings->end_ns / (int64_t)list->count)
		list->column_ns *= 2;
	list->settled = 0;
	thin_series(readings, largest);
	return true;
}

static void drop_unused_moments(struct readings *readings)
{
	uint32_t *new_index = xcalloc(readings->moments.count + 1, sizeof *new_index), count = 0;
	struct log_moment *moments = readings->moments.items;

	for (struct reading_list *list = readings->series; list < readings->series + SERIES_COUNT;
	     list++)
		for (size_t i = 0; i < list->count; i++)
			new_index[list->items[i].moment] = 1;
	for (size_t i = 0; i < readings->moments.count; i++) {
		if (new_index[i]) {
			moments[count] = moments[i];
			new_index[i] = count++;
		}
	}
	readings->moments.count = count;
	for (struct reading_list *list = readings->series; list < readings->series + SERIES_COUNT;
	     list++)
		for (size_t i = 0; i < list->count; i++)
			list->items[i].moment = new_index[list->items[i].moment];
	free(new_index);
}

void readings_thin(struct readings *readings, size_t most)
{
	size_t neighbours = most / SIZE_PER_NEIGHBOUR;

	for (size_t i = 0; i < readings->moments.count; i++)
		readings->moments.items[i].is_whole = false;
	for (size_t i = 0; i < COUNT_OF(notable_rules); i++)
		keep_notable(readings, &notable_rules[i], neighbours);
	/* The next reading may be a notable one. */
	keep_whole(readings, readings->moments.count, neighbours);
	for (enum series_id id = 0; id < SERIES_COUNT; id++)
		if (readings->series[id].column_ns > 0 && leader_of(readings, id) == id)
			thin_series(readings, id);
	while (readings_size(readings) > most && widen_the_largest(readings))
		continue;
	drop_unused_moments(readings);
}

static size_t size_within(struct readings *const *runs, size_t count, size_t share)
{
	size_t sum = 0;

	for (size_t i = 0; i < count; i++)
		sum += readings_size(runs[i]) < share ? readings_size(runs[i]) : share;
	return sum;
}

static void free_spare_room(struct readings *readings)
{
	readings->moments.items = xreallocarray(
		readings->moments.items, readings->moments.capacity = readings->moments.count,
		sizeof *readings->moments.items);
	for (struct reading_list *list = readings->series; list < readings->series + SERIES_COUNT;
	     list++)
		if (list->capacity > list->count)
			list->items = xreallocarray(list->items, list->capacity = list->count,
						    sizeof *list->items);
}

void readings_thin_together(struct readings *const *runs, size_t count, size_t most)
{
	size_t share = most;

	while (size_within(runs, count, share) > most)
		share -= share / 16 + 1;
	for (size_t i = 0; i < count; i++) {
		if (readings_size(runs[i]) > share) {
			readings_thin(runs[i], share);
			free_spare_room(runs[i]);
		}
	}
}
