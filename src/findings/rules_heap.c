/* Findings about what fills the heap and Metaspace. */
#include "findings/rule.h"

#define MANY_SHRINKS 5
/* Start-up loads classes for minutes and passes the first few Metaspace thresholds. */
#define START_UP_THRESHOLDS 6
/* Shares of the collections that humongous objects cause, and of the allocation. */
#define NOTABLE_HUMONGOUS_SHARE 0.02
#define HARMFUL_HUMONGOUS_SHARE 0.2
#define HUMONGOUS_BYTES_SHARE 0.1
#define TLAB_SAMPLES 10
#define TLAB_WASTE_PCT 5

static void describe_streak(const struct streak *streak, const char *what,
			    struct rule_result *result)
{
	strbuf_addf(&result->evidence, "%s in a row %s; the last left %s of %s in use.",
		    COUNTED(streak->longest, "Full GC"), what, BYTES(streak->heap.after_bytes),
		    BYTES(streak->heap.capacity_bytes));
}

static bool find_exhaustion(const struct rule_input *input, struct rule_result *result)
{
	const struct triggers *triggers = &input->evidence->triggers;
	const struct event_stats *sampled = &input->evidence->samples.old_full;

	if (triggers->freed_nothing.longest >= EXHAUSTING_STREAK) {
		describe_streak(&triggers->freed_nothing, "each freed under 2% of the heap",
				result);
		return holds(result, SEVERITY_CRITICAL, &triggers->freed_nothing.end);
	}
	if (triggers->out_of_heap.count > 0) {
		strbuf_addf(&result->evidence, "The log reports OutOfMemoryError %s.",
			    COUNTED(triggers->out_of_heap.count, "time"));
		return holds(result, SEVERITY_CRITICAL, &triggers->out_of_heap.worst);
	}
	if (triggers->overhead_limit.count > 0) {
		strbuf_addf(&result->evidence, "%s reached the GC overhead limit.",
			    COUNTED(triggers->overhead_limit.count, "collection"));
		return holds(result, SEVERITY_CRITICAL, &triggers->overhead_limit.worst);
	}
	if (triggers->old_full.longest >= EXHAUSTING_STREAK) {
		describe_streak(&triggers->old_full, "left no room to promote into", result);
		return holds(result, SEVERITY_CRITICAL, &triggers->old_full.end);
	}
	if (sampled->max >= EXHAUSTING_STREAK) {
		strbuf_addf(&result->evidence,
			    "The old generation stayed 98%% full through %s of FGC in a row.",
			    COUNTED(to_int(sampled->max), "rise"));
		return holds(result, SEVERITY_CRITICAL, &sampled->worst);
	}
	return false;
}

bool judge_heap_exhausted(const struct rule_input *input, struct rule_result *result)
{
	if (!find_exhaustion(input, result))
		return false;
	strbuf_addf(&result->message,
		    "Live objects fill the heap, so collections cannot make room.");
	strbuf_addf(
		&result->remedy,
		"Reduce the live set, or give it a heap that it fits in. -XX:+HeapDumpOnOutOfMemoryError shows what fills it.");
	name_flags(result, "-Xmx");
	return true;
}

bool judge_heap_resizing(const struct rule_input *input, struct rule_result *result)
{
	const struct evidence *evidence = input->evidence;
	const struct event_stats *fulls = &evidence->triggers.growing_fulls;
	const struct event_stats *shrinks = &evidence->triggers.shrinks;
	const int64_t *facts = input->run->facts;

	if (fulls->count == 0 && shrinks->count < MANY_SHRINKS)
		return false;
	if (known(facts[FACT_HEAP_MAX_BYTES]) &&
	    facts[FACT_HEAP_MAX_BYTES] == facts[FACT_HEAP_INITIAL_BYTES])
		return false;
	strbuf_addf(&result->message, fulls->count > 0
					      ? "Full GCs ran while the heap could still grow."
					      : "The heap shrinks and grows again and again.");
	strbuf_addf(&result->evidence, "The committed heap varied from %s to %s.",
		    BYTES(evidence->sizes.least_heap_bytes),
		    BYTES(evidence->sizes.most_heap_bytes));
	if (fulls->count > 0)
		strbuf_addf(&result->evidence, " It grew at %s (%s in all).",
			    COUNTED(fulls->count, "Full GC"), TIME(fulls->total));
	if (shrinks->count > 0)
		strbuf_addf(&result->evidence, " It shrank %s.", COUNTED(shrinks->count, "time"));
	strbuf_addf(&result->remedy, "The JVM does not resize a heap whose -Xms equals its -Xmx.");
	return holds(result,
		     warning_if(fulls->count >= 2 &&
				2 * fulls->count >= evidence->pauses.of_kind[PAUSE_FULL].count),
		     fulls->count > 0 ? &fulls->worst : &shrinks->worst);
}

static bool metaspace_keeps_growing(const struct rule_input *input)
{
	const struct triggers *triggers = &input->evidence->triggers;
	const struct steady_state *steady = &input->evidence->steady;
	int64_t collections =
		triggers->fulls[CAUSE_METASPACE].count + triggers->cycles[CAUSE_METASPACE].count;

	if (has_trait(input->run, TRAIT_MARKING_STARTS_IN_YOUNG))
		collections = triggers->pauses[CAUSE_METASPACE].count;
	return steady->metaspace.found &&
	       (collections > START_UP_THRESHOLDS || !steady->may_be_warming_up);
}

bool judge_metaspace_leak(const struct rule_input *input, struct rule_result *result)
{
	const struct triggers *triggers = &input->evidence->triggers;
	struct event_stats last_ditch = joined(triggers->pauses[CAUSE_METASPACE_LAST_DITCH],
					       triggers->cycles[CAUSE_METASPACE_LAST_DITCH]);
	struct event_stats failures = joined(last_ditch, triggers->out_of_metaspace);
	bool permgen = input->run->facts[FACT_PERMGEN] == 1;
	const char *space = permgen ? "PermGen" : "Metaspace";

	if (failures.count > 0) {
		strbuf_addf(&result->message, "%s ran out.", space);
		if (last_ditch.count > 0)
			strbuf_addf(&result->evidence, "The JVM made %s to free %s.",
				    COUNTED(last_ditch.count, "last-ditch attempt"), space);
		else
			strbuf_addf(&result->evidence, "The log reports OutOfMemoryError for %s.",
				    space);
	} else if (metaspace_keeps_growing(input)) {
		strbuf_addf(&result->message,
			    "%s keeps growing, which points to a class-loader leak.", space);
		strbuf_addf(&result->evidence, "%s in use after collections rose steadily ", space);
		describe_rise(&input->evidence->steady.metaspace, &result->evidence);
		strbuf_addf(&result->evidence, ".");
	} else {
		return false;
	}
	strbuf_addf(
		&result->remedy,
		"Find the class loaders that accumulate (%s). If the classes are all needed, they must fit in -XX:%s.",
		permgen ? "jmap -permstat PID" : "jmap -clstats PID",
		permgen ? "MaxPermSize" : "MaxMetaspaceSize");
	return holds(result, critical_if(failures.count > 0),
		     failures.count > 0 ? &failures.worst
					: &input->evidence->occupancy.metaspace.moment);
}

bool judge_humongous_allocation(const struct rule_input *input, struct rule_result *result)
{
	const struct evidence *evidence = input->evidence;
	const struct event_stats *pauses = &evidence->triggers.pauses[CAUSE_HUMONGOUS];
	const struct event_stats *failures = &evidence->triggers.humongous_failures;
	const double *figures = input->figures;
	double share = ratio((double)pauses->count, (double)collections_of(input));
	double of_allocation =
		ratio(figures[FIGURE_DIRECT_OLD_BYTES], figures[FIGURE_ALLOCATED_BYTES]);

	if (!has_trait(input->run, TRAIT_HUMONGOUS_REGIONS) ||
	    !(share >= NOTABLE_HUMONGOUS_SHARE || of_allocation >= HUMONGOUS_BYTES_SHARE ||
	      failures->count > 0))
		return false;
	strbuf_addf(&result->message,
		    "Objects larger than half a region bypass the young generation%s.",
		    pauses->count > 0 ? " and force collections" : "");
	strbuf_addf(&result->evidence, "Humongous objects caused %s of %s", COUNT(pauses->count),
		    COUNTED(collections_of(input), "collection"));
	if (of_allocation > 0)
		strbuf_addf(&result->evidence,
			    ", and their regions make up %.0f%% of the allocation",
			    100 * fmin(1, of_allocation));
	strbuf_addf(&result->evidence, ".");
	if (!isnan(figures[FIGURE_REGION_SIZE_BYTES]))
		strbuf_addf(&result->evidence, " A region is %s.",
			    BYTES(figures[FIGURE_REGION_SIZE_BYTES]));
	strbuf_addf(
		&result->remedy,
		"Split or reuse the large arrays and buffers, so that each is under half a region.");
	if (!(figures[FIGURE_REGION_SIZE_BYTES] >= G1_LARGEST_REGION_BYTES))
		name_flags(result, "-XX:G1HeapRegionSize");
	return holds(
		result, warning_if(share >= HARMFUL_HUMONGOUS_SHARE && pauses->count >= REPEATED),
		pauses->count > 0 ? &pauses->worst : &evidence->triggers.humongous_bytes.worst);
}

bool judge_tlab_waste(const struct rule_input *input, struct rule_result *result)
{
	const struct event_stats *waste = &input->evidence->triggers.tlab_waste;
	double percent = input->figures[FIGURE_TLAB_WASTE_PCT];

	if (waste->count < TLAB_SAMPLES || percent < TLAB_WASTE_PCT)
		return false;
	strbuf_addf(
		&result->message,
		"Thread-local allocation buffers are given up with much of their space unused.");
	strbuf_addf(&result->evidence,
		    "TLAB waste averaged %.1f%% over %s, and reached %.1f%%; HotSpot aims at 1%%.",
		    percent, COUNTED(waste->count, "collection"), waste->max / 10);
	strbuf_addf(
		&result->remedy,
		"Use fewer short-lived threads, and remove -XX:TLABSize and -XX:-ResizeTLAB if they are set.");
	return holds(result, SEVERITY_INFO, &waste->worst);
}
