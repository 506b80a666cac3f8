/* Every chart, in the order of the page. */
#include "chart/catalogue.h"

#include <stddef.h>

#define SERIES(...) ((const struct series_spec[]){ __VA_ARGS__, { 0 } })
#define KIND(kind) (SERIES_PAUSE + (kind))
#define PLAIN(name, drawing, colour)     \
	{                                \
		name, 0, drawing, colour \
	}
#define TALLIES(member) fill_tallies, tally_series, offsetof(struct diagnosis, member)

const char memory_section[] = "Memory";
const char pauses_section[] = "Pauses";
static const char rates_section[] = "Rates";
const char promotion_section[] = "Promotion";
static const char cycles_section[] = "Cycles and safepoints";
static const char history_section[] = "History";

static const struct trait any_collector = { IN_ANY, EVERY_JDK };
static const struct trait any_that_collects = { IN_ANY & ~IN_EPSILON, EVERY_JDK };

static const struct series_spec heap_series[] = {
	{ "Before collection", SERIES_HEAP_BEFORE, DRAW_LINE, COLOUR_SKY },
	{ "After collection", SERIES_HEAP_AFTER, DRAW_LINE, COLOUR_BLUE },
	{ "In use", SERIES_HEAP_USED, DRAW_LINE, COLOUR_GREEN },
	{ "Capacity", SERIES_HEAP_CAPACITY, DRAW_DASHED, COLOUR_GREY },
	{ "Live set", SERIES_LIVE, DRAW_MARKERS, COLOUR_ORANGE },
	{ "Peak, between collections", SERIES_HEAP_PEAK, DRAW_MARKERS, COLOUR_SKY },
	{ "Out of memory", SERIES_OUT_OF_MEMORY, DRAW_CROSSES, COLOUR_BLACK },
	{ 0 },
};

/* Kinds that share a colour never occur under one collector. The rare ones are drawn on top. */
static const struct series_spec pause_series[] = {
	{ "Young", KIND(PAUSE_YOUNG), DRAW_MARKERS, COLOUR_BLUE },
	{ "Mixed", KIND(PAUSE_MIXED), DRAW_MARKERS, COLOUR_GREEN },
	{ "Initial mark", KIND(PAUSE_INITIAL_MARK), DRAW_MARKERS, COLOUR_GREEN },
	{ "Remark", KIND(PAUSE_REMARK), DRAW_MARKERS, COLOUR_ORANGE },
	{ "Cleanup", KIND(PAUSE_CLEANUP), DRAW_MARKERS, COLOUR_PURPLE },
	{ "Mark start", KIND(PAUSE_MARK_START), DRAW_MARKERS, COLOUR_BLUE },
	{ "Mark end", KIND(PAUSE_MARK_END), DRAW_MARKERS, COLOUR_ORANGE },
	{ "Relocate start", KIND(PAUSE_RELOCATE_START), DRAW_MARKERS, COLOUR_GREEN },
	{ "Final mark", KIND(PAUSE_FINAL_MARK), DRAW_MARKERS, COLOUR_BLUE },
	{ "Init update refs", KIND(PAUSE_INIT_UPDATE_REFS), DRAW_MARKERS, COLOUR_SKY },
	{ "Final update refs", KIND(PAUSE_FINAL_UPDATE_REFS), DRAW_MARKERS, COLOUR_PURPLE },
	{ "Final roots", KIND(PAUSE_FINAL_ROOTS), DRAW_MARKERS, COLOUR_BLACK },
	{ "Other", KIND(PAUSE_OTHER), DRAW_MARKERS, COLOUR_GREY },
	{ "Degenerated", KIND(PAUSE_DEGENERATED), DRAW_MARKERS, COLOUR_ORANGE },
	{ "Full", KIND(PAUSE_FULL), DRAW_MARKERS, COLOUR_RED },
	{ "Promotion failure", SERIES_PROMOTION_FAILED, DRAW_CROSSES, COLOUR_BLACK },
	{ "Evacuation failure", SERIES_EVACUATION_FAILED, DRAW_CROSSES, COLOUR_BLACK },
	{ "Concurrent mode failure", SERIES_CONCURRENT_MODE_FAILURE, DRAW_RINGS, COLOUR_BLACK },
	{ 0 },
};

static const struct series_spec guarantee_series[] = {
	{ "Old space free", SERIES_OLD_FREE, DRAW_LINE, COLOUR_BLUE },
	{ "Expected promotion", SERIES_EXPECTED_PROMOTION, DRAW_LINE, COLOUR_ORANGE },
	{ "Padded average", SERIES_PADDED_AVERAGE, DRAW_DASHED, COLOUR_GREY },
	{ "Full GC after young", SERIES_GUARANTEE_FULL_AFTER_YOUNG, DRAW_MARKERS, COLOUR_PURPLE },
	{ "Young GC skipped", SERIES_GUARANTEE_SKIPPED, DRAW_MARKERS, COLOUR_RED },
	{ "Promotion failure", SERIES_GUARANTEE_FAILED, DRAW_CROSSES, COLOUR_BLACK },
	{ 0 },
};

static const struct series_spec size_series[] = {
	[SIZES_ESTIMATE] = PLAIN("Time in GC", DRAW_LINE, COLOUR_BLUE),
	[SIZES_HIGH] = PLAIN("At most", DRAW_DASHED, COLOUR_GREY),
	[SIZES_LOW] = PLAIN("At least", DRAW_DASHED, COLOUR_SKY),
	[SIZES_FAILING] = PLAIN("Too small to run", DRAW_SHADE, COLOUR_RED),
	[SIZES_SMALLEST_SAFE] = PLAIN("Smallest safe heap", DRAW_MARKERS, COLOUR_GREEN),
	[SIZES_AMPLE] = PLAIN("More buys little", DRAW_MARKERS, COLOUR_ORANGE),
	[SIZES_PRESENT] = PLAIN("Present heap", DRAW_RINGS, COLOUR_BLACK),
	{ 0 },
};

static const struct series_spec tally_series[] = {
	PLAIN("Total time · share · number", DRAW_BOXES, COLOUR_BLUE),
	{ 0 },
};

/* clang-format off */
const struct chart_spec run_chart_specs[] = {
	{ "heap", "Heap",
	  "Use after collection should return to a level floor; a floor that climbs towards the capacity is a leak or a heap that is too small.",
	  memory_section, SHAPE_TALL, MEASURE_BYTES, fill_heap, heap_series,
	  .expected_with = &any_collector, NEED_DETAILS },
	{ "young", "Young generation",
	  "What is left after a collection sits in a survivor space; the wider the distance between the lines, the more objects died young.",
	  memory_section, SHAPE_LOW, MEASURE_BYTES, fill_readings,
	  SERIES({ "Before collection", SERIES_YOUNG_BEFORE, DRAW_LINE, COLOUR_SKY },
		 { "After collection", SERIES_YOUNG_AFTER, DRAW_LINE, COLOUR_BLUE },
		 { "In use", SERIES_YOUNG_USED, DRAW_LINE, COLOUR_GREEN },
		 { "Capacity", SERIES_YOUNG_CAPACITY, DRAW_DASHED, COLOUR_GREY }),
	  .expected_with = &TRAIT_SURVIVOR_SPACES, NEED_DETAILS },
	{ "old", "Old generation",
	  "It rises with promotion and drops at each old collection; a steep sawtooth means that short-lived objects are promoted.",
	  memory_section, SHAPE_LOW, MEASURE_BYTES, fill_readings,
	  SERIES({ "In use", SERIES_OLD_USED, DRAW_LINE, COLOUR_BLUE },
		 { "Humongous, before collection", SERIES_HUMONGOUS, DRAW_LINE, COLOUR_ORANGE },
		 { "Capacity", SERIES_OLD_CAPACITY, DRAW_DASHED, COLOUR_GREY }),
	  .expected_with = &TRAIT_SURVIVOR_SPACES, NEED_DETAILS },
	{ "old-share", "Old generation, share in use",
	  "It should drop to the same floor at each old collection, well below 100%.",
	  memory_section, SHAPE_LOW, MEASURE_PERCENT, fill_readings,
	  SERIES({ "In use", SERIES_OLD_PERCENT, DRAW_LINE, COLOUR_BLUE }) },
	{ "metaspace", "Metaspace",
	  "Class metadata (PermGen before JDK 8) levels off after start-up, unless class loaders leak.",
	  memory_section, SHAPE_LOW, MEASURE_BYTES, fill_readings,
	  SERIES({ "In use", SERIES_META_USED, DRAW_LINE, COLOUR_GREEN }),
	  .expected_with = &any_that_collects, NEED_DETAILS },
	{ "heap-size", "GC cost by heap size",
	  "As 'gcsift size' predicts it for the load in this log: the share of time in pauses, or under ZGC and Shenandoah in cycles.",
	  memory_section, SHAPE_HALF, MEASURE_PERCENT, fill_heap_sizes, size_series },

	{ "pauses", "Pauses over time",
	  "Each marker is one pause, at its start; where many fall together, the longest and the shortest are always drawn.",
	  pauses_section, SHAPE_TALL, MEASURE_NS, fill_readings, pause_series,
	  .expected_with = &any_that_collects, NEED_PAUSES },
	{ "sampled-pauses", "Mean pause between samples",
	  "jstat gives only totals, so each marker is a mean and single pauses may have been longer.",
	  pauses_section, SHAPE_TALL, MEASURE_NS, fill_readings,
	  SERIES({ "Young (YGC)", SERIES_SAMPLED_YOUNG_PAUSE, DRAW_MARKERS, COLOUR_BLUE },
		 { "Old or full (FGC)", SERIES_SAMPLED_FULL_PAUSE, DRAW_MARKERS, COLOUR_RED }) },
	{ "stalls", "Stalls",
	  "A thread waited this long for the collector to free memory; this is no pause, but requests feel it like one.",
	  pauses_section, SHAPE_LOW, MEASURE_NS, fill_readings,
	  SERIES({ "Stall of one thread", SERIES_STALL, DRAW_MARKERS, COLOUR_RED },
		 { "Pacing of all threads in a cycle", SERIES_PACING, DRAW_MARKERS, COLOUR_ORANGE }) },
	{ "histogram", "Pause histogram",
	  "How many pauses had each length; a second hump is a second kind.",
	  pauses_section, SHAPE_HALF, MEASURE_COUNT, fill_histogram,
	  SERIES(PLAIN("Number of pauses", DRAW_BOXES, COLOUR_BLUE)),
	  .expected_with = &any_that_collects, NEED_PAUSES },
	{ "percentiles", "Pause percentiles",
	  "This share of pauses was no longer than the curve; its right end is the longest.",
	  pauses_section, SHAPE_HALF, MEASURE_NS, fill_percentiles,
	  SERIES(PLAIN("Pause", DRAW_LINE, COLOUR_BLUE)),
	  .expected_with = &any_that_collects, NEED_PAUSES },
	{ "causes", "Pause time by cause",
	  "What caused the pauses; the longest bar has the most to gain.",
	  pauses_section, SHAPE_BARS, MEASURE_NS, TALLIES(by_cause), &TRAIT_SURVIVOR_SPACES, NEED_DETAILS },
	{ "phases", "Pause time by phase",
	  "What the collector did in the pauses, as far as the log times it.",
	  pauses_section, SHAPE_BARS, MEASURE_NS, TALLIES(by_phase), &TRAIT_LOGS_PAUSE_PHASES, NEED_DETAILS },

	{ "throughput", "Throughput",
	  "The share of each interval that was not spent in pauses; mind where the axis begins.",
	  rates_section, SHAPE_LOW, MEASURE_THROUGHPUT, fill_rates,
	  SERIES({ "Throughput", SERIES_THROUGHPUT, DRAW_STEPS, COLOUR_GREEN, .figure = FIGURE_THROUGHPUT_PCT }),
	  .expected_with = &any_that_collects, NEED_PAUSES },
	{ "allocation", "Allocation rate",
	  "How fast the application fills the heap; twice the rate means twice as many collections.",
	  rates_section, SHAPE_LOW, MEASURE_BYTES_PER_S, fill_rates,
	  SERIES({ "Allocated", SERIES_ALLOCATION, DRAW_FILLED_STEPS, COLOUR_BLUE, .figure = FIGURE_ALLOCATION_BYTES_PER_S }),
	  .expected_with = &any_collector, NEED_DETAILS },
	{ "promotion", "Promotion rate",
	  "How fast objects move to the old generation; after start-up it should be a small part of the allocation rate.",
	  rates_section, SHAPE_LOW, MEASURE_BYTES_PER_S, fill_rates,
	  SERIES({ "Promoted", SERIES_PROMOTION, DRAW_FILLED_STEPS, COLOUR_ORANGE, .figure = FIGURE_PROMOTION_BYTES_PER_S }),
	  .expected_with = &TRAIT_SURVIVOR_SPACES, NEED_DETAILS },

	{ "guarantee", "Promotion guarantee",
	  "When free old space falls below the expected promotion, the JVM runs a Full GC in place of a young GC.",
	  promotion_section, SHAPE_TALL, MEASURE_BYTES, fill_readings, guarantee_series,
	  .expected_with = &TRAIT_ALLOCATION_GUARANTEE, NEED_DETAILS },
	{ "threshold", "Tenuring threshold",
	  "Objects are promoted at this age; the JVM lowers it when the survivor space is too full.",
	  promotion_section, SHAPE_LOW, MEASURE_COUNT, fill_readings,
	  SERIES({ "Threshold, in collections survived", SERIES_THRESHOLD, DRAW_MARKERS, COLOUR_PURPLE },
		 { "Maximum", SERIES_MAX_THRESHOLD, DRAW_DASHED, COLOUR_GREY }),
	  .expected_with = &TRAIT_SURVIVOR_SPACES, NEED_AGES },
	{ "ages", "Survivors by age",
	  "Where the bars stop falling, objects have stopped dying and are only being copied.",
	  promotion_section, SHAPE_HALF, MEASURE_BYTES, fill_ages,
	  SERIES(PLAIN("Mean size", DRAW_BOXES, COLOUR_PURPLE)),
	  .expected_with = &TRAIT_AGE_TABLE, NEED_AGES },

	{ "cycles", "Concurrent cycles",
	  "How long each cycle ran beside the application; once cycles follow without a break, the collector is falling behind.",
	  cycles_section, SHAPE_LOW, MEASURE_NS, fill_readings,
	  SERIES({ "Young cycle", SERIES_YOUNG_CYCLE, DRAW_MARKERS, COLOUR_GREEN },
		 { "Cycle", SERIES_CYCLE, DRAW_MARKERS, COLOUR_BLUE },
		 { "Aborted cycle", SERIES_ABORTED_CYCLE, DRAW_CROSSES, COLOUR_BLACK }),
	  .expected_with = &TRAIT_CONCURRENT_CYCLES, NEED_DETAILS },
	{ "safepoints", "Safepoints",
	  "Every safepoint, for GC or not; a long time to safepoint points at code or the host, not the collector.",
	  cycles_section, SHAPE_LOW, MEASURE_NS, fill_readings,
	  SERIES({ "Stopped in all", SERIES_SAFEPOINT, DRAW_MARKERS, COLOUR_BLUE },
		 { "Time to safepoint", SERIES_TIME_TO_SAFEPOINT, DRAW_MARKERS, COLOUR_ORANGE }),
	  .expected_with = &any_collector, NEED_SAFEPOINTS },
	{ "cycle-steps", "Concurrent time by step",
	  "This work takes processor time, but does not stop the application.",
	  cycles_section, SHAPE_BARS, MEASURE_NS, TALLIES(by_cycle_step) },
	{ "operations", "Safepoint time by operation",
	  "Safepoints for anything but GC count in no pause figure.",
	  cycles_section, SHAPE_BARS, MEASURE_NS, TALLIES(by_safepoint) },
	{ 0 },
};

#define SIDES_OF(id, more_ids, drawing) \
	{ "Base", id, drawing, COLOUR_BLUE, SIDE_BASE, more_ids }, { "New", id, drawing, COLOUR_RED, SIDE_NEW, more_ids }
#define SIDES(id, drawing) SIDES_OF(id, 0, drawing)

const struct chart_spec comparison_chart_specs[] = {
	{ "percentiles", "Pause percentiles",
	  "This share of pauses was no longer than the curve; the lower curve is the better one.",
	  pauses_section, SHAPE_HALF, MEASURE_NS, fill_percentiles, SERIES(SIDES(SERIES_PAUSE, DRAW_LINE)) },
	{ "pauses", "Pauses over time",
	  "Each marker is one pause, at its start; where many fall together, the longest and the shortest are always drawn.",
	  pauses_section, SHAPE_TALL, MEASURE_NS, fill_readings, SERIES(SIDES_OF(SERIES_PAUSE, PAUSE_KIND_COUNT - 1, DRAW_MARKERS)) },
	{ "stalls", "Stalls", "A thread waited this long for the collector to free memory.",
	  pauses_section, SHAPE_LOW, MEASURE_NS, fill_readings, SERIES(SIDES(SERIES_STALL, DRAW_MARKERS)) },
	{ "heap", "Heap after collection",
	  "The floor of each line is what the application holds on to.",
	  memory_section, SHAPE_TALL, MEASURE_BYTES, fill_readings, SERIES(SIDES(SERIES_HEAP_AFTER, DRAW_LINE)) },
	{ "old", "Old generation", "A steeper sawtooth means more promotion, and more old collections.",
	  memory_section, SHAPE_LOW, MEASURE_BYTES, fill_readings, SERIES(SIDES(SERIES_OLD_USED, DRAW_LINE)) },
	{ "throughput", "Throughput",
	  "The share of each interval that was not spent in pauses; mind where the axis begins.",
	  rates_section, SHAPE_LOW, MEASURE_THROUGHPUT, fill_rates, SERIES(SIDES(SERIES_THROUGHPUT, DRAW_STEPS)) },
	{ "allocation", "Allocation rate",
	  "Where these differ, so did the load or the code, and the other charts follow.",
	  rates_section, SHAPE_LOW, MEASURE_BYTES_PER_S, fill_rates,
	  SERIES(SIDES(SERIES_ALLOCATION, DRAW_STEPS)) },
	{ "promotion", "Promotion rate", "How fast objects move to the old generation; less is better.",
	  rates_section, SHAPE_LOW, MEASURE_BYTES_PER_S, fill_rates,
	  SERIES(SIDES(SERIES_PROMOTION, DRAW_STEPS)) },
	{ 0 },
};

#define ACROSS_RUNS(name, of, colour) { name, 0, DRAW_LINE, colour, .figure = (of) }

const struct chart_spec history_chart_specs[] = {
	{ "pauses", "Pauses", "A step that stays is a regression; a lone peak is one bad run.",
	  history_section, SHAPE_HALF, MEASURE_NS, fill_history,
	  SERIES(ACROSS_RUNS("Longest", FIGURE_PAUSE_MAX_MS, COLOUR_ORANGE),
		 ACROSS_RUNS("99th percentile", FIGURE_PAUSE_P99_MS, COLOUR_BLUE)) },
	{ "throughput", "Throughput", "The share of each run that was not spent in pauses; mind where the axis begins.",
	  history_section, SHAPE_HALF, MEASURE_THROUGHPUT, fill_history,
	  SERIES(ACROSS_RUNS("Throughput", FIGURE_THROUGHPUT_PCT, COLOUR_GREEN)) },
	{ "rates", "Allocation and promotion", "A rise under the same load comes from the code.",
	  history_section, SHAPE_HALF, MEASURE_BYTES_PER_S, fill_history,
	  SERIES(ACROSS_RUNS("Allocated", FIGURE_ALLOCATION_BYTES_PER_S, COLOUR_BLUE),
		 ACROSS_RUNS("Promoted", FIGURE_PROMOTION_BYTES_PER_S, COLOUR_ORANGE)) },
	{ "live-set", "Live set", "What each run held on to; without an old collection it is an upper bound.",
	  history_section, SHAPE_HALF, MEASURE_BYTES, fill_history,
	  SERIES(ACROSS_RUNS("Live set", FIGURE_LIVE_SET_BYTES, COLOUR_PURPLE)) },
	{ 0 },
};
/* clang-format on */
