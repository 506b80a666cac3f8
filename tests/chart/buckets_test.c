#include "chart/buckets.h"
#include "support/shell.h"

Test(buckets, keep_extremes_count_and_sum_however_far_time_goes)
{
	uint64_t seed = 1;

	for (int round = 0; round < 30; round++) {
		struct buckets buckets = { 0 };
		int64_t now = 0, low = INT64_MAX, high = 0, total = 0, high_at = 0, width;
		struct bucket all;

		for (int i = 0; i < 3000; i++) {
			int64_t before = now, value = (int64_t)random_below(&seed, 1000000000);

			now += (int64_t)random_below(&seed, UINT64_C(2) << round);
			buckets_reach(&buckets, now);
			buckets_note(&buckets, 0, now, value);
			buckets_spread(&buckets, 1, before, now, value);
			high_at = value > high ? now : high_at;
			low = min_known(low, value), high = max_known(high, value), total += value;
		}
		all = buckets_between(&buckets, 0, 0, INT64_MAX);
		width = INT64_C(1) << buckets.shift;
		cr_expect(all.count == 3000 && all.low == low && all.high == high);
		cr_expect(buckets_between(&buckets, 0, high_at, high_at + width).high == high);
		cr_expect(now / width >= BUCKET_COUNT / 2, "no coarser than it must be");
		all = buckets_between(&buckets, 1, 0, INT64_MAX);
		cr_expect_float_eq(all.amount / (double)total, 1, 1e-9);
		cr_expect(all.covered_ns == (double)now);
		buckets_release(&buckets);
	}
}

Test(buckets, share_an_amount_by_time_and_drop_what_precedes_zero)
{
	struct buckets buckets = { 0 };

	buckets_reach(&buckets, 300);
	buckets_spread(&buckets, 0, -100, 300, 4000);
	cr_expect_float_eq(buckets_between(&buckets, 0, 0, 100).amount, 1000, 1e-6);
	cr_expect_float_eq(buckets_between(&buckets, 0, 0, INT64_MAX).amount, 3000, 1e-6);
	buckets_release(&buckets);
}

Test(buckets, collapse_to_time_zero)
{
	struct buckets buckets = { 0 };
	struct bucket first;

	buckets_reach(&buckets, 5000);
	buckets_note(&buckets, 0, 10, 7);
	buckets_note(&buckets, 0, 5000, 9);
	buckets_collapse(&buckets);
	first = buckets_between(&buckets, 0, 0, 1);
	cr_expect(first.count == 2 && first.low == 7 && first.high == 9 && first.last_ns == 0);
	buckets_release(&buckets);
}
