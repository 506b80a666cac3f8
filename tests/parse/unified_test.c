#include "support/capture.h"

Test(unified, details_before_and_after_the_end_line_belong_to_the_pause)
{
	const struct pause *pause = only_pause(
		"[0.1s][info][gc,init] Heap Region Size: 2M\n"
		"[1.0s][info][gc,start] GC(4) Pause Young (Mixed) (G1 Evacuation Pause)\n"
		"[1.0s][info][gc,task ] GC(4) Using 3 workers of 4 for evacuation\n"
		"[1.0s][info][gc      ] GC(4) To-space exhausted\n"
		"[1.0s][info][gc,phases] GC(4)   Evacuate Collection Set: 11.8ms\n"
		"[1.0s][info][gc,heap ] GC(4) Eden regions: 6->0(4)\n"
		"[1.0s][info][gc,heap ] GC(4) Survivor regions: 1->2(2)\n"
		"[1.0s][info][gc,heap ] GC(4) Old regions: 10->12\n"
		"[1.0s][info][gc      ] GC(4) Pause Young (Mixed) (G1 Evacuation Pause) 33M->27M(112M) 15.029ms\n"
		"[1.0s][info][gc,cpu  ] GC(4) User=0.03s Sys=0.01s Real=0.02s\n",
		15029000);

	cr_expect(pause->kind == PAUSE_MIXED && pause->marks == MARK_EVACUATION_FAILED);
	cr_expect_str_eq(pause->cause, "G1 Evacuation Pause");
	expect_usage(pause->spaces[SPACE_EDEN], 12 * MB, 0, 8 * MB);
	cr_expect_eq(pause->spaces[SPACE_OLD].after_bytes, 24 * MB);
	cr_expect(pause->workers == 3 && pause->sys_ns == 10 * NS_PER_MS);
	cr_expect_str_eq(pause->phases[0].name, "Evacuate Collection Set");
}

Test(unified, region_size_is_recovered_without_a_header)
{
	const struct pause *pause = only_pause(
		"GC(90) Eden regions: 100->0(100)\nGC(90) Survivor regions: 5->5(13)\n"
		"GC(90) Old regions: 200->201\nGC(90) Humongous regions: 10->10\n"
		"GC(90) Pause Young (Normal) (G1 Evacuation Pause) 1240M->845M(4096M) 1.000ms\n",
		NS_PER_MS);

	cr_expect_eq(pause->spaces[SPACE_EDEN].before_bytes, 400 * MB);
}

Test(unified, a_full_inside_a_young_is_one_pause_with_or_without_start_lines)
{
#define ENDS                                                             \
	"GC(4) Pause Full (Allocation Failure) 75M->53M(92M) 49.000ms\n" \
	"GC(3) Pause Young (Allocation Failure) 75M->53M(92M) 50.000ms\n"
	const struct pause *pause =
		only_pause("GC(3) Pause Young (Allocation Failure)\nPromotion failed\n"
			   "GC(4) Pause Full (Allocation Failure)\n" ENDS,
			   50 * NS_PER_MS);

	cr_expect_eq(pause->marks, MARK_HOLDS_YOUNG | MARK_PROMOTION_FAILED);
	cr_expect(pause->kind == PAUSE_FULL && pause->young_part.duration_ns == NS_PER_MS);
	cr_expect_eq(only_pause(ENDS, 50 * NS_PER_MS)->kind, PAUSE_FULL);
	only_pause("GC(4) Pause Full (Allocation Failure) 75M->53M(92M) 49.000ms\n"
		   "GC(2) Concurrent Mark 4.000ms\n"
		   "GC(3) Pause Young (Allocation Failure) 75M->53M(92M) 50.000ms\n",
		   49 * NS_PER_MS);
}

Test(unified, the_inner_full_counts_when_the_log_ends_before_the_outer)
{
	only_pause("GC(3) Pause Young (Allocation Failure)\nGC(4) Pause Full (Allocation Failure)\n"
		   "GC(4) Pause Full (Allocation Failure) 75M->53M(92M) 49.000ms\n",
		   49 * NS_PER_MS);
}

Test(unified, a_young_inside_a_remark_is_one_pause_but_a_g1_remark_stands_alone)
{
	cr_expect_eq(only_pause("GC(6) Pause Young (CMS Final Remark) 9M->5M(92M) 4.000ms\n"
				"GC(5) Pause Remark 9M->5M(92M) 6.000ms\n",
				6 * NS_PER_MS)
			     ->kind,
		     PAUSE_REMARK);
	cr_expect_eq(
		count_of_type(
			capture_text(
				"GC(6) Pause Young (Normal) (G1 Evacuation Pause) 9M->5M(92M) 4.000ms\n"
				"GC(5) Pause Remark 9M->5M(92M) 6.000ms\n"),
			EVENT_PAUSE),
		2);
}

Test(unified, a_full_during_a_cms_cycle_is_a_concurrent_mode_failure_unless_requested)
{
	const struct capture *got = capture_text(
		"[1.0s] GC(1) Pause Initial Mark 50M->50M(92M) 1.000ms\n"
		"[2.0s] GC(2) Pause Full (Allocation Failure) 90M->53M(92M) 49.000ms\n"
		"[3.0s] GC(3) Pause Initial Mark 50M->50M(92M) 1.000ms\n"
		"[4.0s] GC(4) Pause Full (System.gc()) 90M->53M(92M) 49.000ms\n"
		"[5.0s] GC(5) Pause Initial Mark 50M->50M(92M) 1.000ms\n"
		"[5.5s] GC(5) Concurrent Sweep 4.000ms\n[5.6s] GC(5) Concurrent Reset 1.000ms\n"
		"[5.6s] GC(5) Old: 50000K->20000K(65536K)\n"
		"[6.0s] GC(6) Pause Full (Allocation Failure) 90M->53M(92M) 49.000ms\n");
	const struct event *last_cycle = nth_of_type(got, EVENT_CYCLE, 4);

	cr_expect_eq(nth_pause(got, 1)->marks, MARK_CONCURRENT_MODE_FAILURE);
	cr_expect_eq(nth_pause(got, 3)->marks, MARK_CONCURRENT_MODE_INTERRUPTED);
	cr_expect_eq(nth_pause(got, 5)->marks, 0);
	cr_expect_eq(nth_of_type(got, EVENT_CYCLE, 0)->cycle.marks, MARK_ABORTED);
	cr_expect(last_cycle->cycle.step == STEP_WHOLE &&
		  last_cycle->duration_ns == 601 * NS_PER_MS);
	cr_expect_eq(last_cycle->cycle.old.after_bytes, 20000 * KB);
}

Test(unified, titles_of_every_release)
{
	cr_expect_eq(only_pause("GC(1) Pause Initial Mark (G1 Evacuation Pause) 9M->5M(92M) 1ms\n",
				NS_PER_MS)
			     ->marks,
		     MARK_STARTS_CYCLE);
	cr_expect_eq(
		only_pause(
			"GC(1) Pause Young (Normal) (G1 Evacuation Pause) (Evacuation Failure: Pinned) "
			"9M->5M(92M) 1ms\n",
			NS_PER_MS)
			->marks,
		MARK_PINNED);
	cr_expect_str_eq(
		only_pause("GC(1) Pause Degenerated GC (Young) (Mark) 9M->5M(92M) 1ms\n", NS_PER_MS)
			->cause,
		"Mark");
	cr_expect_eq(only_pause("GC(1) O: Pause Mark End 1ms\n", NS_PER_MS)->generation,
		     GENERATION_OLD);
	cr_expect_eq(only_pause("GC(1) Pause Of Tomorrow 1ms\n", NS_PER_MS)->kind, PAUSE_OTHER);
}

Test(unified, zgc_tables_stay_with_their_own_cycle)
{
	const struct capture *got = capture_text(
		"[1.0s] GC(1) Major Collection (Warmup)\n"
		"[1.1s] GC(1) O: Old Generation Statistics:\n"
		"[1.1s] GC(1) O:      Live:    -    30M (8%)    30M (8%)    30M (8%)\n"
		"[1.2s] GC(2) y: Young Generation Statistics:\n"
		"[1.2s] GC(2) y:  Promoted:    -    -     2M (1%)    3M (1%)\n"
		"[1.2s] GC(2) Minor Collection (Allocation Rate) 90M(20%)->40M(10%) 0.050s\n"
		"[1.3s] Allocation Stall (pool (1)) 25.000ms\n"
		"[1.4s] GC(1) Major Collection (Warmup) 80M(20%)->50M(12%) 0.400s\n");
	const struct cycle *minor = &nth_of_type(got, EVENT_CYCLE, 0)->cycle;
	const struct cycle *major = &nth_of_type(got, EVENT_CYCLE, 1)->cycle;

	cr_expect(minor->promoted_bytes == 3 * MB && !known(minor->live_bytes));
	cr_expect(major->live_bytes == 30 * MB && !known(major->promoted_bytes));
	cr_expect_str_eq(nth_of_type(got, EVENT_STALL, 0)->stall.thread, "pool (1)");
	cr_expect_eq(nth_of_type(got, EVENT_NOTICE, 0)->notice.kind, NOTICE_PAUSES_HIDDEN);
}

Test(unified, shenandoah_statistics_are_not_pauses_but_give_the_pacing)
{
	const struct capture *got =
		capture_text("[1.0s][info][gc] GC(0) Pause Init Mark (unload classes) 0.086ms\n"
			     "[2.0s][info][gc,stats] Pause Init Mark (G)      1967 us\n"
			     "[2.0s][info][gc,stats]    15 of  980 ms (  1.5%): <total>\n");

	cr_expect_eq(count_of_type(got, EVENT_PAUSE), 1);
	cr_expect_eq(nth_of_type(got, EVENT_STALL, 0)->duration_ns, 15 * NS_PER_MS);
}

Test(unified, safepoints_of_both_shapes)
{
	const struct capture *got = capture_text(
		"[1.0s][info][safepoint] Entering safepoint region: RevokeBias\n"
		"[1.0s][info][safepoint] Total time for which application threads were stopped: "
		"0.0020 seconds, Stopping threads took: 0.0015 seconds\n"
		"[20.0s][info][safepoint] Safepoint \"ThreadDump\", Time since last: 5 ns, Reaching "
		"safepoint: 3497 ns, At safepoint: 9 ns, Total: 13000000000 ns\n");

	cr_expect_str_eq(nth_of_type(got, EVENT_SAFEPOINT, 0)->safepoint.operation, "RevokeBias");
	cr_expect_eq(nth_of_type(got, EVENT_SAFEPOINT, 0)->safepoint.reach_ns, 1500 * NS_PER_US);
	cr_expect_eq(nth_of_type(got, EVENT_SAFEPOINT, 1)->duration_ns, 13 * NS_PER_S);
}

Test(unified, damaged_and_unfinished_pauses_are_reported)
{
	const struct capture *got = capture_text(
		"[1.0s][info][gc] GC(0) Pause Young (Allocation Failure) 9M->5M(92M) 1.000ms\n"
		"[2.0s][info][gc] GC(1) Pause Young (Allocation Failure) 9M->5M(92M) ?.???ms\n"
		"[3.0s][info][gc,start] GC(2) Pause Young (Allocation Failure)\n"
		"[4.0s][info][gc] GC(3) Pause Young (Allocation Failure) 9M->5M(92M) 1.000ms\n"
		"[5.0s][info][gc] GC(4) Novelty 9M->5M(92M) 1.000ms\n"
		"[6.0s][info][gc] GC(x) Pause Young (Allocation Failure) 9M->5M(92M) 1.000ms\n"
		"[7.0s][info][gc] GC(5) Pause Young (Allocation Failure) 9M->5M(92M) 1.0");

	cr_expect_eq(count_of_type(got, EVENT_PAUSE), 2);
	cr_assert_eq(count_of_type(got, EVENT_UNREAD), 4);
	cr_expect_eq(nth_of_type(got, EVENT_UNREAD, 1)->place.line, 3);
}

Test(unified, a_killed_jvm_and_its_successor_share_a_line)
{
	const struct capture *got = capture_text(
		"[8.0s][info][gc] GC(7) Pause Young (Allocation Failure) 9M->5M(92M) 1.000ms\n"
		"[9.0s][info][gc] GC(8) Pause Young (Alloc[0.1s][info][gc] Using G1\n");

	cr_expect(got->run_count == 2 && count_of_type(got, EVENT_UNREAD) == 0);
}

Test(unified, a_lone_thread_id_does_not_split_the_run)
{
	cr_expect_eq(capture_text("[0.1s][100] Using G1\n"
				  "[1.0s][107] GC(0) Pause Young (Normal) 9M->5M(92M) 1.000ms\n"
				  "[1.1s][103] GC(1) Concurrent Mark Cycle 5.000ms\n"
				  "[2.0s][107] GC(2) Pause Young (Normal) 9M->5M(92M) 1.000ms\n")
			     ->run_count,
		     1);
}

Test(unified, missing_gc_ids_are_a_gap)
{
	const struct capture *got =
		capture_text("[1.0s] GC(1) Pause Young (Normal) 9M->5M(92M) 1.000ms\n"
			     "[61.0s] GC(40) Pause Young (Normal) 9M->5M(92M) 1.000ms\n");

	cr_expect_eq(nth_of_type(got, EVENT_GAP, 0)->duration_ns, 60 * NS_PER_S);
}

Test(unified, a_lone_wall_clock_that_is_set_back_does_not_run_backwards)
{
	const struct capture *got = capture_text(
		"[2026-03-01T12:00:00.000+0000] GC(1) Pause Young (Normal) 9M->5M(92M) 1.000ms\n"
		"[2026-03-01T11:00:00.000+0000] GC(2) Pause Young (Normal) 9M->5M(92M) 1.000ms\n"
		"[2026-03-01T11:00:10.000+0000] GC(3) Pause Young (Normal) 9M->5M(92M) 1.000ms\n");

	cr_expect_eq(got->run_count, 1);
	cr_expect_eq(nth_of_type(got, EVENT_PAUSE, 2)->time_ns -
			     nth_of_type(got, EVENT_PAUSE, 0)->time_ns,
		     10 * NS_PER_S);
}

Test(unified, warnings_and_the_applications_out_of_memory_error_are_noticed)
{
	const struct capture *got = capture_text(
		"[1.0s][info][gc] Using G1\n"
		"[2.0s][warning][gc,alloc] main: Retried waiting for GCLocker too often allocating 9 words\n"
		"Exception in thread \"main\" java.lang.OutOfMemoryError: Java heap space\n");

	cr_expect_eq(nth_of_type(got, EVENT_NOTICE, 0)->notice.kind, NOTICE_GCLOCKER_RETRY);
	cr_expect_eq(nth_of_type(got, EVENT_NOTICE, 1)->notice.kind, NOTICE_OUT_OF_MEMORY);
}

Test(unified, a_shenandoah_cycle_begins_with_its_reset)
{
	const struct event *cycle = nth_of_type(
		capture_text("[1.000s][info][gc] Trigger: Learning 1 of 5. Free (268M) is low\n"
			     "[1.020s][info][gc] GC(0) Concurrent reset 20.000ms\n"
			     "[1.021s][info][gc] GC(0) Pause Init Mark 1.000ms\n"
			     "[1.050s][info][gc] GC(0) Concurrent cleanup 90M->9M(268M) 1.000ms\n"),
		EVENT_CYCLE, 2);

	cr_assert(cycle->cycle.step == STEP_WHOLE);
	cr_expect(cycle->time_ns == NS_PER_S && cycle->duration_ns == 50 * NS_PER_MS);
}
