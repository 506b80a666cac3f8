#include "analysis/series.h"
#include "support/shell.h"

Test(series, a_busy_minute_does_not_crowd_out_a_quiet_day)
{
	struct series series = { 0 };

	for (int i = 0; i < 60000; i++)
		series_add(&series, (struct series_point){ .run_s = i / 1000.0, .bytes = 1 });
	for (int minute = 2; minute <= 1440; minute++)
		series_add(&series, (struct series_point){ .run_s = 60.0 * minute, .bytes = 2 });
	cr_expect_leq(series_between(&series, 0, 60).count, 2);
	cr_expect_geq(series_between(&series, 43200, 86400).count, SERIES_POINTS / 4);
}

Test(series, thinning_keeps_the_order_and_the_lowest_sample)
{
	for (uint64_t seed = 1; seed <= 50; seed++) {
		uint64_t state = seed;
		struct series series = { 0 };
		struct series_point point = { 0 };
		double lowest = INFINITY;

		for (int i = 0; i < 2000; i++) {
			point.run_s += (double)random_below(&state, 1 << random_below(&state, 20));
			point.bytes = (double)random_below(&state, GB);
			lowest = fmin(lowest, point.bytes);
			series_add(&series, point);
		}
		cr_assert_eq(slice_lowest(series_between(&series, 0, INFINITY)), lowest);
		for (size_t i = 1; i < series.count; i++)
			cr_assert_lt(series.points[i - 1].run_s, series.points[i].run_s);
	}
}
