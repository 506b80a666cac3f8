#include "analysis/period.h"

#define JITTER 0.15
/* Of the time, so that a few calls at start-up weigh nothing. */
#define COVERED_SHARE 0.7
#define FEWEST_INTERVALS 3
/* Two intervals that agree so closely are no chance. */
#define EXACT 0.01

double recurrence_add(struct recurrence *recurrence, int64_t time_ns)
{
	int64_t index = recurrence->all.ns.count % PERIOD_INTERVALS;
	double interval_ns = to_double(interval_add(&recurrence->all, time_ns));

	if (isnan(interval_ns))
		return NAN;
	recurrence->intervals_ns[index] = interval_ns;
	recurrence->total_squared += interval_ns * interval_ns;
	return interval_ns;
}

struct period recurrence_period(const struct recurrence *recurrence)
{
	const double *intervals = recurrence->intervals_ns;
	struct period best = { NAN, 0, min_known(recurrence->all.ns.count, PERIOD_INTERVALS) };
	double all_ns = 0, best_ns = 0;

	for (int64_t i = 0; i < best.out_of; i++) {
		double covered_ns = 0;
		int64_t fitting = 0, exact = 0;

		for (int64_t j = 0; j < best.out_of; j++) {
			double off_ns = fabs(intervals[j] - intervals[i]);

			if (off_ns > JITTER * intervals[i])
				continue;
			covered_ns += intervals[j];
			fitting++;
			exact += off_ns <= EXACT * intervals[i];
		}
		all_ns += intervals[i];
		if (covered_ns > best_ns && (fitting >= FEWEST_INTERVALS || exact > 1)) {
			best_ns = covered_ns;
			best.fitting = fitting;
		}
	}
	if (best.fitting > 0 && best_ns >= COVERED_SHARE * all_ns)
		best.ns = best_ns / (double)best.fitting;
	return best;
}

/* At random, the standard deviation equals the mean. */
bool recurrence_is_bursty(const struct recurrence *recurrence)
{
	const struct sum *all = &recurrence->all.ns;

	return all->total > 0 &&
	       recurrence->total_squared * (double)all->count >= 2 * square(all->total);
}
