/* What the fuzzer found, cut down. Most of these fail only under the sanitizers. */
#include "support/capture.h"

Test(fuzz_findings, wall_clock_set_back_before_the_first_gc_id)
{
	only_pause("[2026-03-01T12:00:00.000+0000][info][gc] Using G1\n"
		   "[2026-03-01T11:00:00.000+0000][info][gc] GC(1) Pause Young 9M->5M(92M) 1ms\n",
		   NS_PER_MS);
}
