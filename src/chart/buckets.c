#include "chart/buckets.h"

#include "base/memory.h"

#include <stdlib.h>

static inline void merge(struct bucket *into, const struct bucket *other)
{
	if (other->count == 0)
		return;
	if (into->count == 0) {
		*into = *other;
		return;
	}
	into->count += other->count;
	into->first_ns = other->first_ns < into->first_ns ? other->first_ns : into->first_ns;
	into->last_ns = max_known(into->last_ns, other->last_ns);
	into->low = other->low < into->low ? other->low : into->low;
	into->high = max_known(into->high, other->high);
	into->amount += other->amount;
	into->covered_ns += other->covered_ns;
}

/* Bucket n goes into bucket n / 2^doublings. */
static void fold(struct buckets *buckets, unsigned doublings)
{
	uint64_t last = (uint64_t)buckets->end_ns >> buckets->shift;

	for (size_t row_index = 0; row_index < MAX_BUCKET_ROWS; row_index++) {
		struct bucket *row = buckets->rows[row_index];

		for (uint64_t at = 1; row && at <= last; at++) {
			merge(&row[at >> doublings], &row[at]);
			row[at] = (struct bucket){ 0 };
		}
	}
}

void buckets_reach(struct buckets *buckets, int64_t time_ns)
{
	unsigned shift = buckets->shift;

	while (time_ns >> shift >= BUCKET_COUNT)
		shift++;
	if (shift > buckets->shift)
		fold(buckets, shift - buckets->shift);
	buckets->shift = shift;
	buckets->end_ns = max_known(buckets->end_ns, time_ns);
}

static inline struct bucket *bucket_at(struct buckets *buckets, size_t row_index, int64_t time_ns)
{
	if (!buckets->rows[row_index])
		buckets->rows[row_index] = xcalloc(BUCKET_COUNT, sizeof(struct bucket));
	return &buckets->rows[row_index][time_ns >> buckets->shift];
}

void buckets_note(struct buckets *buckets, size_t row_index, int64_t time_ns, int64_t reading)
{
	merge(bucket_at(buckets, row_index, time_ns),
	      &(struct bucket){ 1, time_ns, time_ns, reading, reading });
}

static void add_amount(struct bucket *bucket, double amount, int64_t covered_ns)
{
	bucket->count++;
	bucket->amount += amount;
	bucket->covered_ns += (double)covered_ns;
}

void buckets_spread(struct buckets *buckets, size_t row_index, int64_t from_ns, int64_t to_ns,
		    int64_t amount)
{
	int64_t width = INT64_C(1) << buckets->shift;

	if (from_ns >> buckets->shift == to_ns >> buckets->shift) {
		add_amount(bucket_at(buckets, row_index, to_ns), (double)amount, to_ns - from_ns);
		return;
	}
	for (int64_t at = max_known(from_ns, 0), part; at < to_ns; at += part) {
		part = min_known(width - at % width, to_ns - at);
		add_amount(bucket_at(buckets, row_index, at),
			   (double)amount * (double)part / (double)(to_ns - from_ns), part);
	}
}

void buckets_collapse(struct buckets *buckets)
{
	fold(buckets, 63);
	for (size_t row_index = 0; row_index < MAX_BUCKET_ROWS; row_index++)
		if (buckets->rows[row_index])
			buckets->rows[row_index]->first_ns = buckets->rows[row_index]->last_ns = 0;
	buckets->shift = 0;
	buckets->end_ns = 0;
}

struct bucket buckets_between(const struct buckets *buckets, size_t row_index, int64_t from_ns,
			      int64_t to_ns)
{
	const struct bucket *row = buckets->rows[row_index];
	int64_t end = min_known(to_ns >> buckets->shift, BUCKET_COUNT);
	struct bucket sum = { 0 };

	for (int64_t at = from_ns >> buckets->shift; row && at < end; at++)
		merge(&sum, &row[at]);
	return sum;
}

void buckets_release(struct buckets *buckets)
{
	for (size_t row_index = 0; row_index < MAX_BUCKET_ROWS; row_index++)
		free(buckets->rows[row_index]);
	*buckets = (struct buckets){ 0 };
}
