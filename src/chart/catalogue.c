/* Every chart, in the order of the page. */
#include "chart/spec.h"

#include <stddef.h>

#define SERIES(...) ((const struct series_plan[]){ __VA_ARGS__, { 0 } })
#define KIND(kind) (TRACK_PAUSE_OF_KIND + (kind))
#define TALLIES(member) fill_tallies, NULL, offsetof(struct diagnosis, member)

static const char memory_section[] = "Memory";
const char pauses_section[] = "Pauses";
static const char rates_section[] = "Rates";
const char promotion_section[] = "Promotion";
static const char cycles_section[] = "Cycles and safepoints";

static bool always(const struct study *study)
{
	(void)study;
	return true;
}

static bool collects(const struct study *study)
{
	return study->run.collector != COLLECTOR_EPSILON;
}

static bool may_have_guarantee(const struct study *study)
{
	return has_guarantee(&study->run) || study->run.collector == COLLECTOR_UNKNOWN;
}

static bool has_survivors(const struct study *study)
{
	return may_have_guarantee(study) || study->run.collector == COLLECTOR_G1;
}

/* Parallel keeps no table of ages. */
static bool has_ages(const struct study *study)
{
	return has_survivors(study) && study->run.collector != COLLECTOR_PARALLEL;
}

static bool has_cycles(const struct study *study)
{
	enum collector collector = study->run.collector;

	return collector == COLLECTOR_CMS || collector == COLLECTOR_G1 ||
	       collector == COLLECTOR_ZGC || collector == COLLECTOR_SHENANDOAH;
}

static bool has_phases(const struct study *study)
{
	return study->run.collector == COLLECTOR_G1;
}

static const struct series_plan heap_series[] = {
	{ "Before collection", TRACK_HEAP_BEFORE, DRAW_BAND, INK_SKY },
	{ "After collection", TRACK_HEAP_AFTER, DRAW_BAND, INK_BLUE },
	{ "In use", TRACK_HEAP_USED, DRAW_BAND, INK_GREEN },
	{ "Capacity", TRACK_HEAP_CAPACITY, DRAW_DASHED, INK_GREY },
	{ "Live set", TRACK_LIVE, DRAW_MARKERS, INK_ORANGE },
	{ "Out of memory", TRACK_OUT_OF_MEMORY, DRAW_CROSSES, INK_BLACK },
	{ 0 },
};

/* Kinds that share an ink never occur under one collector. The rare ones are drawn on top. */
static const struct series_plan pause_series[] = {
	{ "Young", KIND(PAUSE_YOUNG), DRAW_MARKERS, INK_BLUE },
	{ "Mixed", KIND(PAUSE_MIXED), DRAW_MARKERS, INK_GREEN },
	{ "Initial mark", KIND(PAUSE_INITIAL_MARK), DRAW_MARKERS, INK_GREEN },
	{ "Remark", KIND(PAUSE_REMARK), DRAW_MARKERS, INK_ORANGE },
	{ "Cleanup", KIND(PAUSE_CLEANUP), DRAW_MARKERS, INK_PURPLE },
	{ "Mark start", KIND(PAUSE_MARK_START), DRAW_MARKERS, INK_BLUE },
	{ "Mark end", KIND(PAUSE_MARK_END), DRAW_MARKERS, INK_ORANGE },
	{ "Relocate start", KIND(PAUSE_RELOCATE_START), DRAW_MARKERS, INK_GREEN },
	{ "Final mark", KIND(PAUSE_FINAL_MARK), DRAW_MARKERS, INK_BLUE },
	{ "Init update refs", KIND(PAUSE_INIT_UPDATE_REFS), DRAW_MARKERS, INK_SKY },
	{ "Final update refs", KIND(PAUSE_FINAL_UPDATE_REFS), DRAW_MARKERS, INK_PURPLE },
	{ "Final roots", KIND(PAUSE_FINAL_ROOTS), DRAW_MARKERS, INK_BLACK },
	{ "Other", KIND(PAUSE_OTHER), DRAW_MARKERS, INK_GREY },
	{ "Degenerated", KIND(PAUSE_DEGENERATED), DRAW_MARKERS, INK_ORANGE },
	{ "Full", KIND(PAUSE_FULL), DRAW_MARKERS, INK_RED },
	{ "Promotion failed", TRACK_PROMOTION_FAILED, DRAW_CROSSES, INK_BLACK },
	{ "Evacuation failed", TRACK_EVACUATION_FAILED, DRAW_CROSSES, INK_BLACK },
	{ "Concurrent mode failure", TRACK_CONCURRENT_MODE_FAILURE, DRAW_RINGS, INK_BLACK },
	{ 0 },
};

static const struct series_plan guarantee_series[] = {
	{ "Old space free", TRACK_OLD_FREE, DRAW_BAND, INK_BLUE },
	{ "Expected promotion", TRACK_EXPECTED_PROMOTION, DRAW_BAND, INK_ORANGE },
	{ "Padded average", TRACK_PADDED_AVERAGE, DRAW_DASHED, INK_GREY },
	{ "Full after young", TRACK_GUARANTEE_FULL_AFTER_YOUNG, DRAW_MARKERS, INK_PURPLE },
	{ "Young skipped", TRACK_GUARANTEE_SKIPPED, DRAW_MARKERS, INK_RED },
	{ "Promotion failed", TRACK_GUARANTEE_FAILED, DRAW_CROSSES, INK_BLACK },
	{ 0 },
};

/* clang-format off */
const struct chart_spec run_plans[] = {
	{ "heap", "Heap",
	  "Use after collection should return to a level floor; a floor that climbs towards the capacity is a leak or a heap that is too small.",
	  memory_section, LAYOUT_TALL, MEASURE_BYTES, fill_heap, heap_series,
	  .is_expected = always, NEED_DETAILS },
	{ "young", "Young generation",
	  "What is left after a collection sits in a survivor space; the wider the distance between the lines, the more objects died young.",
	  memory_section, LAYOUT_LOW, MEASURE_BYTES, fill_readings,
	  SERIES({ "Before collection", TRACK_YOUNG_BEFORE, DRAW_BAND, INK_SKY },
		 { "After collection", TRACK_YOUNG_AFTER, DRAW_BAND, INK_BLUE },
		 { "In use", TRACK_YOUNG_USED, DRAW_BAND, INK_GREEN },
		 { "Capacity", TRACK_YOUNG_CAPACITY, DRAW_DASHED, INK_GREY }),
	  .is_expected = has_survivors, NEED_DETAILS },
	{ "old", "Old generation",
	  "It rises with promotion and drops at each old collection; steep teeth mean that short-lived objects are promoted.",
	  memory_section, LAYOUT_LOW, MEASURE_BYTES, fill_readings,
	  SERIES({ "In use", TRACK_OLD_USED, DRAW_BAND, INK_BLUE },
		 { "Humongous, before collection", TRACK_HUMONGOUS, DRAW_BAND, INK_ORANGE },
		 { "Capacity", TRACK_OLD_CAPACITY, DRAW_DASHED, INK_GREY }),
	  .is_expected = has_survivors, NEED_DETAILS },
	{ "old-share", "Old generation, share in use",
	  "It should drop to the same floor at each old collection, well below 100%.",
	  memory_section, LAYOUT_LOW, MEASURE_PERMILLE, fill_readings,
	  SERIES({ "In use", TRACK_OLD_PERMILLE, DRAW_BAND, INK_BLUE }) },
	{ "metaspace", "Metaspace",
	  "Class metadata (PermGen before JDK 8) levels off after start-up, unless class loaders leak.",
	  memory_section, LAYOUT_LOW, MEASURE_BYTES, fill_readings,
	  SERIES({ "In use", TRACK_META_USED, DRAW_BAND, INK_GREEN }),
	  .is_expected = collects, NEED_DETAILS },

	{ "pauses", "Pauses over time",
	  "Each marker is one stop of the application; where many fall together, the shortest and the longest are drawn.",
	  pauses_section, LAYOUT_TALL, MEASURE_NS, fill_readings, pause_series,
	  .is_expected = collects, NEED_PAUSES },
	{ "sampled-pauses", "Mean pause between samples",
	  "jstat gives only totals, so each marker is a mean and single pauses may have been longer.",
	  pauses_section, LAYOUT_TALL, MEASURE_NS, fill_readings,
	  SERIES({ "Young (YGC)", TRACK_SAMPLED_YOUNG_PAUSE, DRAW_MARKERS, INK_BLUE },
		 { "Old or full (FGC)", TRACK_SAMPLED_FULL_PAUSE, DRAW_MARKERS, INK_RED }) },
	{ "stalls", "Stalls",
	  "A thread waited this long for the collector to free memory; this is no pause, but requests feel it like one.",
	  pauses_section, LAYOUT_LOW, MEASURE_NS, fill_readings,
	  SERIES({ "Stall of one thread", TRACK_STALL, DRAW_MARKERS, INK_RED },
		 { "Pacing of all threads in a cycle", TRACK_PACING, DRAW_MARKERS, INK_ORANGE }) },
	{ "histogram", "Pause histogram",
	  "How many pauses had each length; a second hump is a second kind.",
	  pauses_section, LAYOUT_HALF, MEASURE_COUNT, fill_histogram,
	  .is_expected = collects, NEED_PAUSES },
	{ "percentiles", "Pause percentiles",
	  "This share of pauses was no longer than the curve; its right end is the longest.",
	  pauses_section, LAYOUT_HALF, MEASURE_NS, fill_percentiles,
	  SERIES({ "Pause", .drawing = DRAW_BAND, INK_BLUE }),
	  .is_expected = collects, NEED_PAUSES },
	{ "causes", "Pause time by cause",
	  "What set off the pauses; the longest bar has the most to gain.",
	  pauses_section, LAYOUT_BARS, MEASURE_NS, TALLIES(by_cause), collects, NEED_DETAILS },
	{ "phases", "Pause time by phase",
	  "What the collector did in the pauses, as far as the log times it.",
	  pauses_section, LAYOUT_BARS, MEASURE_NS, TALLIES(by_phase), has_phases, NEED_DETAILS },

	{ "throughput", "Throughput",
	  "The share of each interval that was not spent in pauses; mind where the axis begins.",
	  rates_section, LAYOUT_LOW, MEASURE_THROUGHPUT, fill_rates,
	  SERIES({ "Throughput", TRACK_PAUSED_NS, DRAW_STEPS, INK_GREEN }),
	  .is_expected = collects, NEED_PAUSES },
	{ "allocation", "Allocation rate",
	  "How fast the application fills the heap; twice the rate means twice as many collections.",
	  rates_section, LAYOUT_LOW, MEASURE_BYTES_PER_S, fill_rates,
	  SERIES({ "Allocated", TRACK_ALLOCATED_BYTES, DRAW_FILLED_STEPS, INK_BLUE }),
	  .is_expected = always, NEED_DETAILS },
	{ "promotion", "Promotion rate",
	  "How fast objects move to the old generation; after start-up it should be a small part of the allocation rate.",
	  rates_section, LAYOUT_LOW, MEASURE_BYTES_PER_S, fill_rates,
	  SERIES({ "Promoted", TRACK_PROMOTED_BYTES, DRAW_FILLED_STEPS, INK_ORANGE }),
	  .is_expected = has_survivors, NEED_DETAILS },

	{ "guarantee", "Promotion guarantee",
	  "When free old space falls below the expected promotion, the JVM runs a full collection in place of a young one.",
	  promotion_section, LAYOUT_TALL, MEASURE_BYTES, fill_readings, guarantee_series,
	  .is_expected = may_have_guarantee, NEED_DETAILS },
	{ "threshold", "Tenuring threshold",
	  "Objects are promoted at this age; the JVM lowers it when the survivor space is too full.",
	  promotion_section, LAYOUT_LOW, MEASURE_COUNT, fill_readings,
	  SERIES({ "Threshold, in collections survived", TRACK_THRESHOLD, DRAW_MARKERS, INK_PURPLE },
		 { "Maximum", TRACK_MAX_THRESHOLD, DRAW_DASHED, INK_GREY }),
	  .is_expected = has_survivors, NEED_AGES },
	{ "ages", "Survivors by age",
	  "Where the bars stop falling, objects have stopped dying and are only being copied.",
	  promotion_section, LAYOUT_HALF, MEASURE_BYTES, fill_ages,
	  .is_expected = has_ages, NEED_AGES },

	{ "cycles", "Concurrent cycles",
	  "How long each cycle ran beside the application; once cycles follow without a break, the collector is falling behind.",
	  cycles_section, LAYOUT_LOW, MEASURE_NS, fill_readings,
	  SERIES({ "Young cycle", TRACK_YOUNG_CYCLE, DRAW_MARKERS, INK_GREEN },
		 { "Cycle", TRACK_CYCLE, DRAW_MARKERS, INK_BLUE },
		 { "Aborted cycle", TRACK_ABORTED_CYCLE, DRAW_CROSSES, INK_BLACK }),
	  .is_expected = has_cycles, NEED_DETAILS },
	{ "safepoints", "Safepoints",
	  "Every stop of the application, for GC or not; a long time to stop the threads points at code or the host, not the collector.",
	  cycles_section, LAYOUT_LOW, MEASURE_NS, fill_readings,
	  SERIES({ "Stopped in all", TRACK_SAFEPOINT, DRAW_MARKERS, INK_BLUE },
		 { "Time to stop the threads", TRACK_TIME_TO_SAFEPOINT, DRAW_MARKERS, INK_ORANGE }),
	  .is_expected = always, NEED_SAFEPOINTS },
	{ "cycle-steps", "Concurrent time by step",
	  "This work takes processor time, but does not stop the application.",
	  cycles_section, LAYOUT_BARS, MEASURE_NS, TALLIES(by_cycle_step) },
	{ "operations", "Safepoint time by operation",
	  "Stops for anything but GC count in no pause figure.",
	  cycles_section, LAYOUT_BARS, MEASURE_NS, TALLIES(by_safepoint) },
	{ 0 },
};

#define SIDES(track, drawing) \
	{ "Base", track, drawing, INK_BLUE, SIDE_BASE }, { "New", track, drawing, INK_RED, SIDE_NEW }

const struct chart_spec comparison_plans[] = {
	{ "percentiles", "Pause percentiles",
	  "This share of pauses was no longer than the curve; the lower curve is the better one.",
	  pauses_section, LAYOUT_HALF, MEASURE_NS, fill_percentiles, SERIES(SIDES(TRACK_PAUSE, DRAW_BAND)) },
	{ "pauses", "Pauses over time",
	  "Each marker is one stop of the application; where many fall together, the shortest and the longest are drawn.",
	  pauses_section, LAYOUT_TALL, MEASURE_NS, fill_readings, SERIES(SIDES(TRACK_PAUSE, DRAW_MARKERS)) },
	{ "stalls", "Stalls", "A thread waited this long for the collector to free memory.",
	  pauses_section, LAYOUT_LOW, MEASURE_NS, fill_readings, SERIES(SIDES(TRACK_STALL, DRAW_MARKERS)) },
	{ "heap", "Heap after collection",
	  "The floor of each line is what the application holds on to.",
	  memory_section, LAYOUT_TALL, MEASURE_BYTES, fill_readings, SERIES(SIDES(TRACK_HEAP_AFTER, DRAW_BAND)) },
	{ "old", "Old generation", "Steeper teeth mean more promotion, and more old collections.",
	  memory_section, LAYOUT_LOW, MEASURE_BYTES, fill_readings, SERIES(SIDES(TRACK_OLD_USED, DRAW_BAND)) },
	{ "throughput", "Throughput",
	  "The share of each interval that was not spent in pauses; mind where the axis begins.",
	  rates_section, LAYOUT_LOW, MEASURE_THROUGHPUT, fill_rates, SERIES(SIDES(TRACK_PAUSED_NS, DRAW_STEPS)) },
	{ "allocation", "Allocation rate",
	  "Where these differ, so did the load or the code, and the other charts follow.",
	  rates_section, LAYOUT_LOW, MEASURE_BYTES_PER_S, fill_rates,
	  SERIES(SIDES(TRACK_ALLOCATED_BYTES, DRAW_STEPS)) },
	{ "promotion", "Promotion rate", "How fast objects move to the old generation; less is better.",
	  rates_section, LAYOUT_LOW, MEASURE_BYTES_PER_S, fill_rates,
	  SERIES(SIDES(TRACK_PROMOTED_BYTES, DRAW_STEPS)) },
	{ 0 },
};
/* clang-format on */
