#include "support/capture.h"

#define YOUNG(uptime)          \
	uptime ": [GC " uptime \
	       ": [ParNew: 900K->4K(960K), 0.0120 secs] 950K->54K(4096K), 0.0125 secs]\n"

Test(legacy, pause_survives_an_age_table_inside_it)
{
	const struct pause *pause =
		only_pause("7.250: [GC (Allocation Failure) 7.250: [ParNew\n"
			   "Desired survivor size 49152 bytes, new threshold 2 (max 6)\n"
			   "- age   1:  4096 bytes,  4096 total\n"
			   "- age   3:   512 bytes,  4608 total\n"
			   ": 900K->4K(960K), 0.0120 secs] 950K->60K(4096K), 0.0125 secs] "
			   "[Times: user=0.02 sys=0.00, real=0.01 secs]\n",
			   12500000);

	cr_expect_str_eq(pause->cause, "Allocation Failure");
	expect_usage(pause->spaces[SPACE_OLD], 50 * KB, 56 * KB, 3136 * KB);
	cr_expect(pause->tenuring_threshold == 2 && pause->max_tenuring_threshold == 6);
	cr_expect(pause->age_count == 3 && pause->age_bytes[1] == 0 && pause->age_bytes[2] == 512);
	cr_expect(pause->user_ns == 20 * NS_PER_MS && pause->real_ns == 10 * NS_PER_MS);
}

Test(legacy, young_that_falls_into_full_is_one_pause_across_a_concurrent_message)
{
	const struct pause *pause = only_pause(
		"2.000: [GC2.000: [ParNew (0: promotion failure size = 128)  (promotion failed): "
		"900K->960K(960K), 0.10 secs]2.100: [CMS2.150: [CMS-concurrent-mark: 0.02/0.18 secs] "
		"[Times: user=9.00 sys=0.00, real=0.19 secs]\n"
		" (concurrent mode failure): 3100K->2000K(3136K), 0.30 secs] 3900K->2000K(4096K), "
		"[CMS Perm : 70K->60K(128K)] icms_dc=5 , 0.41 secs] [Times: user=0.50 sys=0.00, real=0.41 secs]\n",
		410 * NS_PER_MS);

	cr_expect_eq(pause->kind, PAUSE_FULL);
	cr_expect_eq(pause->marks, MARK_PROMOTION_FAILED | MARK_CONCURRENT_MODE_FAILURE |
					   MARK_HOLDS_YOUNG | MARK_INCREMENTAL);
	expect_usage(pause->spaces[SPACE_YOUNG], 900 * KB, 0, 960 * KB);
	expect_usage(pause->spaces[SPACE_OLD], 3000 * KB, 2000 * KB, 3136 * KB);
	expect_usage(pause->spaces[SPACE_META], 70 * KB, 60 * KB, 128 * KB);
	cr_expect_eq(pause->young_part.old_after_bytes, 3100 * KB);
	cr_expect_eq(pause->failed_promotion_bytes, 1024);
	cr_expect_eq(pause->user_ns, 500 * NS_PER_MS);
}

Test(legacy, scavenge_inside_a_remark_is_part_of_it)
{
	const struct pause *pause = only_pause(
		"3.000: [GC[YG occupancy: 900 K (960 K)]3.000: [GC 3.000: [ParNew: 900K->4K(960K), 0.01 secs] "
		"950K->54K(4096K), 0.011 secs] [Times: user=0.01 sys=0.00, real=0.01 secs]\n"
		"3.011: [Rescan (parallel) , 0.004 secs]3.015: [weak refs processing3.015: [SoftReference, "
		"0 refs, 0.001 secs], 0.002 secs] [1 CMS-remark: 50K(3136K)] 54K(4096K), 0.02 secs]\n",
		20 * NS_PER_MS);

	cr_expect(pause->kind == PAUSE_REMARK && pause->marks == MARK_HOLDS_YOUNG);
	expect_usage(pause->spaces[SPACE_HEAP], 950 * KB, 54 * KB, 4096 * KB);
	cr_assert_eq(pause->phase_count, 3);
	cr_expect(pause->phases[1].nested && !pause->phases[2].nested);
}

Test(legacy, two_dashes_mean_a_failed_promotion)
{
	cr_expect_eq(
		only_pause(
			"[GC (Allocation Failure) --[PSYoungGen: 9K->9K(10K)] 20K->25K(30K), 0.5 secs]\n",
			500 * NS_PER_MS)
			->marks,
		MARK_PROMOTION_FAILED);
	cr_expect_eq(only_pause("[GC-- 20K->25K(30K), 0.5 secs]\n", 500 * NS_PER_MS)->marks,
		     MARK_PROMOTION_FAILED);
	cr_expect_eq(only_pause("[GC pause (young)-- 20M->20M(20M), 0.5 secs]\n", 500 * NS_PER_MS)
			     ->marks,
		     MARK_EVACUATION_FAILED);
}

Test(legacy, full_means_the_whole_heap_whatever_the_label)
{
	cr_expect_eq(
		only_pause("[Full GC [ParNew: 9K->1K(10K), 0.1 secs] 20K->12K(30K), 0.2 secs]\n",
			   200 * NS_PER_MS)
			->kind,
		PAUSE_YOUNG);
}

Test(legacy, g1_sizes_follow_the_duration)
{
	const struct pause *pause = only_pause(
		"1.000: [GC pause (G1 Evacuation Pause) (mixed) (to-space exhausted), 0.005 secs]\n"
		"   [Parallel Time: 4.6 ms, GC Workers: 2]\n"
		"      [GC Worker Start (ms):1.002: [GC concurrent-mark-end, 0.1 secs]\n"
		"      [Ref Proc: 0.9 ms]\n"
		"   [Eden: 8.0M(8.0M)->0.0B(7168.0K) Survivors: 1024.0K->2048.0K Heap: 20.5M(160.0M)->15.0M(160.0M)]\n"
		" [Times: user=0.01 sys=0.01, real=0.01 secs]\n",
		5 * NS_PER_MS);

	cr_expect(pause->kind == PAUSE_MIXED && pause->marks == MARK_EVACUATION_FAILED);
	expect_usage(pause->spaces[SPACE_HEAP], 20 * MB + 512 * KB, 15 * MB, 160 * MB);
	cr_expect_eq(pause->spaces[SPACE_OLD].after_bytes, 13 * MB);
	cr_expect(pause->workers == 2 && pause->phase_count == 2);
	pause = only_pause("[GC pause (partial), 0.005 secs]\n   [ 53M->50M(103M)]\n",
			   5 * NS_PER_MS);
	expect_usage(pause->spaces[SPACE_HEAP], 53 * MB, 50 * MB, 103 * MB);
}

Test(legacy, g1_sizes_that_are_cut_off_are_unknown)
{
	const struct pause *pause = only_pause(
		"[GC pause (young), 0.005 secs]\n"
		"   [Eden: 8.0M(8.0M)->0.0B(7.0M) Survivors: 1.0M->2.0M Heap: 20.5M(160.0M)",
		5 * NS_PER_MS);

	cr_expect(!known(pause->spaces[SPACE_HEAP].after_bytes));
}

Test(legacy, class_histograms_do_not_close_the_record)
{
	only_pause(
		"1.000: [Full GC (Heap Dump Initiated GC) 1.000: [Class Histogram (before full gc):\n"
		"   1:   500   9000  [C\n   2:   400   800  [Ljava.lang.Object;\n, 4.7 secs]\n"
		" 8185M->7616M(31G), 24.5 secs]\n"
		"30.000: [Class Histogram (after full gc):\n   1:   500   9000  [C\n, 4.5 secs]\n",
		24500 * NS_PER_MS);
}

Test(legacy, unknown_timed_brackets_do_not_close_the_record)
{
	only_pause("1.000: [Full GC 1.000: [marking phase1.000: [par mark, 0.1 secs], 0.2 secs] "
		   "[PSYoungGen: 9K->0K(10K)] [ParOldGen: 9K->5K(20K)] 18K->5K(30K)\tGC time would "
		   "exceed GCTimeLimit of 98%\n, 0.9 secs]\n",
		   900 * NS_PER_MS);
}

Test(legacy, free_list_and_tlab_figures_reach_the_pause)
{
	const struct pause *pause = only_pause(
		"1.000: [GC Before GC:\nTotal Free Space: 1000\nMax   Chunk Size: 10\n"
		"TLAB totals: thrds: 2  refills: 50 max: 49 slow allocs: 0 max 0 waste:  2.5% gc: 7B\n"
		"1.000: [ParNew: 900K->4K(960K), 0.01 secs] 950K->54K(4096K)After GC:\n"
		"Total Free Space: 900\n, 0.02 secs]\n",
		20 * NS_PER_MS);

	cr_expect(pause->old_free_bytes == 8000 && pause->largest_chunk_bytes == 80);
	cr_expect_eq(pause->tlab_waste_permille, 25);
}

Test(legacy, application_text_inside_a_record_changes_nothing)
{
	const struct pause *pause =
		only_pause("1.000: [GC 1.000: [DefNew\n[main] INFO [GC] cache 5M->3M in [x\n"
			   ": 900K->4K(960K), 0.01 secs] 950K->54K(4096K), 0.02 secs]\n",
			   20 * NS_PER_MS);

	expect_usage(pause->spaces[SPACE_HEAP], 950 * KB, 54 * KB, 4096 * KB);
}

Test(legacy, doubled_and_glued_stamps_give_the_right_time)
{
	const struct capture *got = capture_text(
		YOUNG("2.000") "2.1002.101: : [GC 9K->1K(10K), 0.1 secs]\n"
			       "after request 12738562.741: [GC 9K->1K(10K), 0.1 secs]\n"
			       "done#7: [GC 9K->1K(10K), 0.1 secs]\n");

	cr_expect_eq(got->run_count, 1);
	cr_expect_eq(nth_of_type(got, EVENT_PAUSE, 1)->uptime_ns, 2101 * NS_PER_MS);
	cr_expect_eq(nth_pause(got, 3)->gc_id, 7);
	cr_expect_eq(nth_of_type(got, EVENT_PAUSE, 2)->uptime_ns, 2741 * NS_PER_MS);
}

Test(legacy, cms_without_details_alternates_initial_mark_and_remark)
{
	const struct capture *got = capture_text("1.000: [GC 500K(900K), 0.001 secs]\n"
						 "2.000: [GC 600K(900K), 0.002 secs]\n"
						 "3.000: [GC 700K(900K), 0.001 secs]\n"
						 "4.000: [Full GC 890K->400K(900K), 0.5 secs]\n");

	cr_expect_eq(nth_pause(got, 1)->kind, PAUSE_REMARK);
	cr_expect_eq(nth_pause(got, 2)->kind, PAUSE_INITIAL_MARK);
	cr_expect_eq(nth_pause(got, 3)->marks, MARK_CONCURRENT_MODE_FAILURE);
	cr_expect_eq(got->facts[FACT_COLLECTOR], COLLECTOR_CMS);
}

Test(legacy, shenandoah_start_lines_are_not_pauses)
{
	cr_expect_eq(only_pause("1.000: [Pause Full, start]\n    Using 3 of 3 workers for full gc\n"
				"5.000: [Pause Full 1589M->1002M(1690M), 4077.274 ms]\n"
				"Pause Full GC (G)   4085272 us\n",
				4077274000)
			     ->kind,
		     PAUSE_FULL);
}

Test(legacy, a_record_that_never_closes_is_reported_and_the_next_is_read)
{
	const struct capture *got =
		capture_text(YOUNG("1.000") "2.000: [GC 2.000: [ParNew: 900K->\n" YOUNG("3.000"));

	cr_expect_eq(count_of_type(got, EVENT_PAUSE), 2);
	cr_expect_eq(nth_of_type(got, EVENT_UNREAD, 0)->place.line, 2);
}

Test(legacy, unknown_records_stray_ends_and_impossible_durations_are_reported)
{
	const struct capture *got = capture_text(
		YOUNG("1.000") "2.000: [Train 9K->1K(10K), 0.1 secs]\n"
			       " 950K->54K(4096K), 0.0125 secs]\n"
			       "3.000: [GC 9K->1K(10K), 99999999999999999999.0 secs]\n");

	cr_expect_eq(count_of_type(got, EVENT_PAUSE), 1);
	cr_expect_eq(count_of_type(got, EVENT_UNREAD), 3);
}

Test(legacy, a_size_that_overflows_is_unknown)
{
	cr_expect(!known(
		only_pause("[GC 18446744073709551617K->1K(10K), 0.1 secs]\n", 100 * NS_PER_MS)
			->spaces[SPACE_HEAP]
			.before_bytes));
}

Test(legacy, an_empty_old_generation_shows_a_restart_without_any_clock)
{
#define FIRST "[GC [DefNew: 900K->4K(960K), 0.01 secs] 900K->54K(4096K), 0.01 secs]\n"
#define LATER "[GC [DefNew: 900K->4K(960K), 0.01 secs] 950K->64K(4096K), 0.01 secs]\n"
	cr_expect_eq(capture_text(FIRST LATER LATER FIRST LATER)->run_count, 2);
}

Test(legacy, a_first_line_from_far_later_does_not_stretch_the_run)
{
	const struct capture *got = capture_text(
		"86400.741: [CMS-concurrent-reset-start]\n"
		"2.745: [GC 2.745: [ParNew: 900K->4K(960K), 0.01 secs] 950K->54K(4096K), 0.01 secs]\n");

	cr_expect_eq(got->run_count, 2);
	cr_expect_eq(nth_of_type(got, EVENT_TICK, count_of_type(got, EVENT_TICK) - 1)->uptime_ns,
		     2745 * NS_PER_MS);
}

Test(legacy, stopped_time_alone_hides_the_pauses)
{
	const struct capture *got = capture_text(
		"1.000: Total time for which application threads were stopped: 0.0200 seconds\n");

	cr_expect_eq(nth_of_type(got, EVENT_SAFEPOINT, 0)->uptime_ns, 980 * NS_PER_MS);
	cr_expect_eq(nth_of_type(got, EVENT_NOTICE, 0)->notice.kind, NOTICE_PAUSES_HIDDEN);
}

Test(legacy, the_other_time_of_jdk_6_workers_is_not_that_of_the_pause)
{
	const struct pause *pause = only_pause("7.250: [GC pause (young), 0.03000000 secs]\n"
					       "   [Parallel Time:  20.0 ms]\n"
					       "      [Other:   3.0 ms]\n"
					       "   [Other:  10.0 ms]\n"
					       "   [ 53M->23M(103M)]\n",
					       30 * NS_PER_MS);

	cr_assert(pause->phase_count == 2);
	cr_expect(pause->phases[1].duration_ns == 10 * NS_PER_MS);
}

Test(legacy, a_record_may_go_on_in_a_line_of_the_heap_picture)
{
	only_pause("{Heap before GC invocations=2 (full 0):\n"
		   "  to   space 512K,   0% used [0x00f44d0000, 0x00f44d0000, 0x00f4550000)"
		   "7.250: [GC 900K->4K(960K), 0.0120 secs]\n",
		   12 * NS_PER_MS);
}
