#include "hotspot/causes.h"
#include "hotspot/collector.h"

#include <criterion/criterion.h>

#define RUN(name, oldest, newest)                      \
	(&(struct run){ .collector = COLLECTOR_##name, \
			.jdk_at_least = (oldest),      \
			.jdk_at_most = (newest) })

Test(collector, a_trait_is_certain_only_if_every_possible_jdk_has_it)
{
	cr_expect(has_trait(RUN(PARALLEL, 11, 21), TRAIT_COUNTS_COMMITTED_ONLY));
	cr_expect(!has_trait(RUN(PARALLEL, 22, 23), TRAIT_COUNTS_COMMITTED_ONLY));
	cr_expect(may_have_trait(RUN(PARALLEL, 22, 23), TRAIT_COUNTS_COMMITTED_ONLY));
	cr_expect(!may_have_trait(RUN(PARALLEL, 23, STILL_THERE), TRAIT_COUNTS_COMMITTED_ONLY));
	cr_expect(!may_have_trait(RUN(SERIAL, 11, 21), TRAIT_COUNTS_COMMITTED_ONLY));
}

Test(collector, an_unknown_collector_may_be_any)
{
	cr_expect(may_have_trait(RUN(UNKNOWN, 8, 8), TRAIT_ALLOCATION_GUARANTEE));
	cr_expect(!has_trait(RUN(UNKNOWN, 8, 8), TRAIT_ALLOCATION_GUARANTEE));
	cr_expect(has_trait(RUN(UNKNOWN, 17, 17), TRAIT_ASYNC_LOGGING));
}

Test(collector, the_format_and_the_collector_narrow_the_jdk)
{
	struct run *run = RUN(G1, 0, STILL_THERE);

	run->format = FORMAT_LEGACY;
	cr_expect(!may_have_trait(run, TRAIT_ADAPTIVE_IHOP));
	run->format = FORMAT_UNIFIED;
	cr_expect(has_trait(run, TRAIT_ADAPTIVE_IHOP));
	cr_expect(has_trait(RUN(CMS, 0, STILL_THERE), TRAIT_BIASED_LOCKING));
	cr_expect(has_trait(RUN(ZGC, 0, STILL_THERE), TRAIT_UNIFIED_LOGGING));
}

Test(collector, causes_tell_requests_and_collectors)
{
	cr_expect(is_request(cause_of("System.gc()")));
	cr_expect(is_request(cause_of("Heap Dump Initiated GC")));
	cr_expect(!is_request(cause_of("Metadata GC Threshold")));
	cr_expect(!is_request(cause_of(NULL)));
	cr_expect(collector_of_cause(span_of("G1 Evacuation Pause")) == COLLECTOR_G1);
	cr_expect(collector_of_cause(span_of("Allocation Failure")) == COLLECTOR_UNKNOWN);
}
