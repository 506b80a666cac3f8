#include "base/date.h"
#include "base/quantity.h"
#include "chart/axis.h"
#include "study/phrases.h"
#include "support/shell.h"

#include <math.h>

static const char *labels(struct axis axis)
{
	struct strbuf phrase = { 0 };

	for (size_t i = 0; i < axis.tick_count; i++)
		strbuf_join(&phrase, "|", "%s", axis.ticks[i].label.text);
	return keep(strbuf_finish(&phrase));
}

Test(axis, ticks_are_round_in_their_unit)
{
	cr_expect_str_eq(labels(axis_of_values(MEASURE_BYTES, MB, 96 * MB)),
			 "0 MB|20 MB|40 MB|60 MB|80 MB|100 MB");
	cr_expect_str_eq(labels(axis_of_values(MEASURE_NS, 2e5, 3e9)), "1 ms|10 ms|100 ms|1 s");
	cr_expect_str_eq(labels(axis_of_values(MEASURE_COUNT, 1, 2)), "0|1|2");
	cr_expect_str_eq(labels(axis_of_values(MEASURE_THROUGHPUT, 99.65, 100)),
			 "99.6%|99.7%|99.8%|99.9%|100%");
	cr_expect_str_eq(labels(axis_of_durations(90 * NS_PER_S, 400 * NS_PER_S, "")),
			 "2 min|3 min|4 min|5 min|6 min|7 min|8 min");
}

Test(axis, dates_name_the_day_at_midnight)
{
	int64_t start_ns;

	cr_assert(parse_date("2026-02-28 22:10", &start_ns));
	cr_expect_str_eq(labels(axis_of_dates(start_ns, 5 * 3600 * NS_PER_S)),
			 "23:00|2026-03-01|01:00|02:00|03:00");
}

static void expect_usable(struct axis axis, double least, double most)
{
	cr_assert(axis.min < axis.max && axis.min <= least && most <= axis.max, "%g to %g", least,
		  most);
	cr_assert(axis.tick_count >= 2 && axis.tick_count <= 20, "%g to %g", least, most);
	for (size_t i = 1; i < axis.tick_count; i++) {
		cr_assert(axis_position(&axis, axis.ticks[i].value) >
			  axis_position(&axis, axis.ticks[i - 1].value));
		cr_assert_str_neq(axis.ticks[i].label.text, axis.ticks[i - 1].label.text);
	}
}

Test(axis, holds_any_range_with_distinct_ticks)
{
	uint64_t seed = 2;

	for (int round = 0; round < 5000; round++) {
		uint64_t most = random_below(&seed, UINT64_C(1) << (1 + random_below(&seed, 55)));
		double least = (double)random_below(&seed, most + 1) / pow(10, round % 6);
		double share = 100 - 100 / pow(2, round % 40);

		for (enum measure measure = 0; measure < MEASURE_THROUGHPUT; measure++)
			expect_usable(axis_of_values(measure, ceil(least), (double)most),
				      ceil(least), (double)most);
		expect_usable(axis_of_values(MEASURE_THROUGHPUT, share, 100), share, 100);
		expect_usable(axis_of_dates(1700000000 * NS_PER_S, (int64_t)most), 0, (double)most);
	}
}
