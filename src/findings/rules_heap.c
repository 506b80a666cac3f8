/* Findings about how objects are allocated. */
#include "findings/rule.h"

/* Shares of the collections that humongous objects cause, and of the allocation. */
#define NOTABLE_HUMONGOUS_SHARE 0.02
#define HARMFUL_HUMONGOUS_SHARE 0.2
#define HUMONGOUS_BYTES_SHARE 0.1
#define TLAB_SAMPLES 10
#define TLAB_WASTE_PCT 5

bool judge_humongous_allocation(const struct analysis *analysis, struct rule_result *result)
{
	const struct event_stats *pauses = &analysis->triggers.pauses[CAUSE_HUMONGOUS];
	const struct event_stats *failures = &analysis->triggers.humongous_failures;
	const double *figures = analysis->figures;
	double share = ratio((double)pauses->count, (double)collections_of(analysis));
	double of_allocation =
		ratio(figures[FIGURE_DIRECT_OLD_BYTES], figures[FIGURE_ALLOCATED_BYTES]);

	if (!has_trait(analysis->run, TRAIT_HUMONGOUS_REGIONS) ||
	    !(share >= NOTABLE_HUMONGOUS_SHARE || of_allocation >= HUMONGOUS_BYTES_SHARE ||
	      failures->count > 0))
		return false;
	strbuf_addf(&result->message, "Very large (humongous) objects %s.",
		    pauses->count > 0 ? "force extra collections"
				      : "go straight to the old generation");
	strbuf_addf(&result->evidence, "Humongous objects caused %s of %s", COUNT(pauses->count),
		    COUNTED(collections_of(analysis), "collection"));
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
		pauses->count > 0 ? &pauses->worst : &analysis->triggers.humongous_bytes.worst);
}

bool judge_tlab_waste(const struct analysis *analysis, struct rule_result *result)
{
	const struct event_stats *waste = &analysis->triggers.tlab_waste;
	double percent = analysis->figures[FIGURE_TLAB_WASTE_PCT];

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
