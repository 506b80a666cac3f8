#include "analysis/creep.h"

#define FEWEST_BUCKETS 8
#define FEWEST_PAUSES 16
#define ENDS 3	   /* buckets whose median stands for each end of a rise */
#define GROWTH 2.0 /* of the pauses, beyond that of the survivors */
#define LEAST_RISE_NS (15 * NS_PER_MS)
#define STEADY 0.7 /* Kendall's tau */
#define FALL 0.5   /* that ends a rise: an old collection has cleaned the roots */
/* G1 counts survivors in whole regions. */
#define SURVIVOR_NOISE_BYTES MB

static void merge(struct creep_bucket *sum, const struct creep_bucket *later)
{
	sum->count += later->count;
	sum->ns += later->ns;
	sum->cpu_ns += later->cpu_ns;
	sum->survived_bytes += later->survived_bytes;
	for (size_t work = 0; work < WORK_COUNT; work++)
		sum->work_ns[work] += later->work_ns[work];
	sum->last = later->last;
}

static NOINLINE void start_bucket(struct young_history *history, int64_t time_ns)
{
	struct creep_bucket *buckets = history->buckets;

	if (history->count == CREEP_BUCKETS) {
		for (size_t i = 0; i < CREEP_BUCKETS / 2; i++) {
			buckets[i] = buckets[2 * i];
			merge(&buckets[i], &buckets[2 * i + 1]);
		}
		history->count = CREEP_BUCKETS / 2;
		history->halvings++;
	}
	buckets[history->count++] = (struct creep_bucket){ .first_ns = time_ns };
}

void young_history_take(struct young_history *history, const struct event *event,
			const struct pause_split *pause)
{
	struct creep_bucket *bucket;

	if (history->count == 0 || history->buckets[history->count - 1].count >> history->halvings)
		start_bucket(history, event->time_ns);
	bucket = &history->buckets[history->count - 1];
	bucket->count++;
	bucket->ns += pause->split.time.total_ns;
	bucket->cpu_ns += pause->cpu_ns;
	bucket->survived_bytes += pause->survived_bytes;
	FOR_EACH_WORK (work, pause->split.works)
		bucket->work_ns[work] += pause->split.time.work_ns[work];
	bucket->last = cite(event);
}

static double mean_ns(const struct creep_bucket *bucket)
{
	return bucket->ns / (double)bucket->count;
}

/* Of ENDS buckets, the one with the median pause. */
static const struct creep_bucket *typical(const struct creep_bucket *three)
{
	double a = mean_ns(&three[0]), b = mean_ns(&three[1]), c = mean_ns(&three[2]);

	return (a < b) == (b < c) ? &three[1] : (b < a) == (a < c) ? &three[0] : &three[2];
}

static bool rises_steadily(const struct creep_bucket *buckets, size_t count)
{
	double agreement = 0;

	for (size_t i = 0; i < count; i++)
		for (size_t j = i + 1; j < count; j++)
			agreement += mean_ns(&buckets[j]) > mean_ns(&buckets[i]) ? 1 : -1;
	return agreement >= STEADY * (double)count * (double)(count - 1) / 2;
}

static struct creep judge_rise(const struct creep_bucket *buckets, size_t count)
{
	const struct creep_bucket *from = typical(buckets), *to = typical(buckets + count - ENDS);
	double growth = ratio(mean_ns(to), mean_ns(from));
	struct pause_time rise = { 0 };
	struct creep creep = {
		.from_ns = mean_ns(from),
		.to_ns = mean_ns(to),
		.from_bytes = from->survived_bytes / (double)from->count,
		.to_bytes = to->survived_bytes / (double)to->count,
		.span_ns = to_double(minus(to->last.time_ns, from->first_ns)),
		.end = to->last,
	};

	for (size_t i = 0; i < count; i++)
		creep.pauses += buckets[i].count;
	for (size_t work = 0; work < WORK_COUNT; work++)
		rise.work_ns[work] = to->work_ns[work] / (double)to->count -
				     from->work_ns[work] / (double)from->count;
	creep.work = main_work(&rise);
	/* Where the CPU time did not grow too, the host got slower. */
	if (creep.pauses >= FEWEST_PAUSES && creep.to_ns - creep.from_ns >= LEAST_RISE_NS &&
	    creep.to_ns - creep.from_ns >=
		    TOO_SLOW_TO_COPY * slow_copy_ns(creep.to_bytes - creep.from_bytes) &&
	    growth >= GROWTH * max(1, (creep.to_bytes + SURVIVOR_NOISE_BYTES) /
					      (creep.from_bytes + SURVIVOR_NOISE_BYTES)) &&
	    !(to->cpu_ns / (double)to->count < sqrt(growth) * from->cpu_ns / (double)from->count) &&
	    rises_steadily(buckets, count))
		return creep;
	return (struct creep){ 0 };
}

struct creep find_creep(const struct young_history *history)
{
	const struct creep_bucket *buckets = history->buckets;
	struct creep worst = { 0 };

	/* A rise may also follow a long level stretch, or level off itself. */
	for (size_t start = 0; start + FEWEST_BUCKETS <= history->count; start++) {
		size_t end = start + 2;

		while (end < history->count &&
		       mean_ns(&buckets[end]) >=
			       FALL * min(mean_ns(&buckets[end - 1]), mean_ns(&buckets[end - 2])))
			end++;
		for (size_t count = end - start; count >= FEWEST_BUCKETS; count = count * 3 / 4) {
			struct creep creep = judge_rise(buckets + start, count);

			creep.goes_on = start + count == history->count;
			if (creep.pauses > 0 && creep.to_ns > worst.to_ns)
				worst = creep;
		}
	}
	return worst;
}
