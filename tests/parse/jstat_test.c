#include "support/capture.h"

#define UTIL \
	"  S0     S1     E      O      M     CCS    YGC     YGCT    FGC    FGCT    CGC    CGCT     GCT"

Test(jstat, columns_are_found_by_name_through_repeated_headers)
{
	const struct capture *got = capture_text(
		UTIL
		"    LGCC                 GCC\n"
		"  0,00  99,60  93,62  46,45  75,08      -      3    0,303     1    0,100     -        -    0,403 "
		"G1 Evacuation Pause  No GC\n" UTIL "    LGCC                 GCC\n"
		"  0,00  99,60  93,62  50,00  75,08      -      4    0,400     1    0,100     -        -    0,500 "
		"Metadata GC Threshold No GC\n");
	const struct sample *last = &nth_of_type(got, EVENT_SAMPLE, 1)->sample;

	cr_expect(last->young_count == 4 && last->young_ns == 400 * NS_PER_MS &&
		  last->old_permille == 500);
	cr_expect(!known(last->concurrent_count) && !known(last->spaces[SPACE_OLD].after_bytes));
	cr_expect_str_eq(last->cause, "Metadata GC Threshold");
	cr_expect_eq(got->facts[FACT_COLLECTOR], COLLECTOR_G1);
}

Test(jstat, counters_that_fall_begin_a_new_run_and_a_short_row_is_reported)
{
	const struct capture *got =
		capture_text(UTIL "\n0 0 1 2 3 4 30 0.3 1 0.1 0 0 0.4\n"
				  "0 0 1 2 3 4 31 0.3\n0 0 1 2 3 4 2 0.1 0 0 0 0 0.1\n");

	cr_expect(got->run_count == 2 && count_of_type(got, EVENT_UNREAD) == 1);
}
