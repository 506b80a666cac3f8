#include "predict/contiguous/lifetime.h"
#include "predict/contiguous/survivors.h"
#include "support/shell.h"

Test(survivors, the_threshold_comes_from_the_running_total)
{
	struct survivors space = { .mortal = { 0, 30, 15, 10, 5 }, .oldest = 4, .total = 60 };

	cr_expect(survivors_threshold(&space, 50, 15) == 3);
	cr_expect(survivors_threshold(&space, 50, 2) == 2);
	cr_expect(survivors_threshold(&space, 60, 15) == 15);
}

Test(survivors, promotes_the_old_enough_and_the_overflow)
{
	struct survivors space = { .mortal = { 0, 30, 15 }, .oldest = 2, .total = 45 };

	/* Age 2 goes by the threshold; of the other 110 bytes, 100 fit. */
	cr_expect(fabs(survivors_copy(&space, 80, 0, 2, 100) - 25) < 1e-9);
	cr_expect(fabs(space.total - 100) < 1e-9);
	cr_expect(fabs(survivors_copy(&space, 7, 0, 0, 100) - 107) < 1e-9);
}

Test(survivors, no_byte_is_lost_or_invented)
{
	struct survivors space = { 0 };
	uint64_t seed = 1;

	for (int round = 0; round < 2000; round++) {
		double survival[OLDEST_AGE + 1], fresh = (double)random_below(&seed, 5000);
		double capacity = 1 + (double)random_below(&seed, 20000), held, promoted;

		for (int age = 0; age <= OLDEST_AGE; age++)
			survival[age] = (double)random_below(&seed, 101) / 100;
		held = survivors_thin(&space, survival);
		promoted =
			survivors_copy(&space, fresh, 10, (int)random_below(&seed, 16), capacity);
		cr_assert(fabs(held + fresh + 10 - promoted - space.total) < 1e-6);
		cr_assert(promoted > -1e-6 && space.total < capacity + 1e-6);
	}
}

Test(lifetime, a_longer_stretch_never_holds_less)
{
	uint64_t seed = 2;

	for (int round = 0; round < 200; round++) {
		double second = (double)random_below(&seed, 101) / 100;
		struct curve curve = { second, second * (double)random_below(&seed, 11) / 10,
				       (double)random_below(&seed, 10) / 10 };

		cr_assert(fabs(curve_volume(&curve, 1, 0.3) - 1) < 1e-9);
		for (int tenths = 0; tenths < 50; tenths++)
			cr_assert(curve_volume(&curve, (tenths + 1) / 10.0, 0.3) >=
				  curve_volume(&curve, tenths / 10.0, 0.3) - 1e-9);
	}
}
