#include "study/proposals.h"

#include "advice/changes.h"
#include "hotspot/injection.h"
#include "predict/container.h"
#include "predict/safe_heap.h"

#include <stdlib.h>

#define ALIKE_SIZES 1.08
#define ALIKE_RATIOS 1.4
#define LONG_STAY 6
#define MOST_YOUNG_SHARE 0.85
#define LEAST_YOUNG (2.0 * MB)
#define LEAST_HEAP (16.0 * MB)
/* A heap that is smaller than this many live sets may pass its trials, and fail a little later. */
#define CONCURRENT_HEAP_PER_LIVE 3
#define HEAP_PER_LIVE 2
#define HEAP_PER_FAILED_HEAP 1.4

struct proposer {
	struct settings *settings;
	const struct tuning_request *request;
	const struct trial *present_trial, *best_trial, *latest_trial;
	struct observed_run present, best;
	enum goal goal;
	double ceiling, heap; /* of any heap; and the best run's, within that */
	enum setting_origin origin;
};

/* Whether one run of each could not tell the two values of a flag apart. */
static bool are_alike(const char *name, double one, double two)
{
	double distance = fabs(log(one / two));

	if (strcmp(name, "MaxTenuringThreshold") == 0 && one >= LONG_STAY && two >= LONG_STAY)
		return true;
	if (strcmp(name, "SurvivorRatio") == 0)
		return distance < log(ALIKE_RATIOS);
	return one == two || (one > MB && distance < log(ALIKE_SIZES));
}

static bool adds_nothing_to(const struct proposer *proposer, const struct jvm_flags *flags,
			    const struct jvm_flags *other)
{
	for (size_t i = 0; i < flags->count; i++) {
		const char *name = flags->items[i].name;

		if (!flag_line_has(other, &flags->items[i]) &&
		    !are_alike(name, changes_value(flags, &proposer->present, name),
			       changes_value(other, &proposer->present, name)))
			return false;
	}
	return true;
}

static bool is_tried(const struct proposer *proposer, const struct jvm_flags *flags)
{
	for (size_t i = 0; i < proposer->settings->count; i++) {
		const struct jvm_flags *tried = &proposer->settings->items[i].flags;

		if (adds_nothing_to(proposer, flags, tried) &&
		    adds_nothing_to(proposer, tried, flags))
			return true;
	}
	return false;
}

static double even(double bytes)
{
	return round_down(bytes, size_step(bytes));
}

/* Only the command's other JVMs need to be told what the judged one has anyway. */
static void remove_repeated(const struct proposer *proposer, struct jvm_flags *flags)
{
	static const char *const names[] = { "InitialHeapSize", "SurvivorRatio",
					     "MaxTenuringThreshold" };
	const struct trial *present = proposer->present_trial;
	struct jvm_flags given = { 0 };

	if (present->jvm_count > 1)
		return;
	jvm_flags_add(&given, present->jvm.flags ? present->jvm.flags : "");
	for (size_t i = 0; i < COUNT_OF(names); i++)
		if (jvm_flag_real(flags, names[i]) == jvm_flag_real(&given, names[i]))
			flag_line_remove(flags, names[i]);
	if (jvm_flag_real(flags, "MaxHeapSize") == proposer->present.demand.heap)
		flag_line_remove(flags, "MaxHeapSize");
	jvm_flags_release(&given);
}

/* Appends the flags of a trial followed by the words, if that is new. */
PRINTF_LIKE(3, 4)
static bool offer(const struct proposer *proposer, const struct trial *from, const char *format,
		  ...)
{
	char *words = FORMAT_ARGUMENTS(format);
	struct jvm_flags flags = { 0 };
	bool is_new;

	jvm_flags_add(&flags, proposer->settings->items[from->setting].changes);
	flag_line_put(&flags, "%s", words);
	free(words);
	/* This is a trigger and takes no memory, so it needs no trial of its own. */
	if (proposer->goal != GOAL_FOOTPRINT && metaspace_pauses(proposer->present.diagnosis) > 0 &&
	    !jvm_flag_find(&flags, "MetaspaceSize"))
		jvm_flags_add_size(&flags, "-XX:MetaspaceSize=",
				   round_up(fmax(2 * trial_figure(from, FIGURE_META_PEAK_BYTES), 1),
					    128 * MB));
	changes_reconcile(&flags, &proposer->present, proposer->ceiling);
	remove_repeated(proposer, &flags);
	is_new = !is_tried(proposer, &flags) &&
		 (proposer->goal != GOAL_FOOTPRINT || jvm_flag_find(&flags, "MaxRAMPercentage") ||
		  !(changes_value(&flags, &proposer->present, "MaxHeapSize") * ALIKE_SIZES >
		    proposer->best.demand.heap));
	if (is_new)
		*APPEND(proposer->settings) =
			(struct setting){ flags, flag_line_text(&flags), proposer->origin };
	else
		jvm_flags_release(&flags);
	return is_new;
}

static bool from_advice(const struct proposer *proposer)
{
	struct advice *advice = advise(&proposer->best, &proposer->request->advice);
	struct jvm_flags flags = { 0 };
	bool offered;

	/* changes_reconcile() can take back a larger heap, but not as a share of the memory. */
	jvm_flags_add(&flags, advice->changes);
	offered = *advice->changes &&
		  !(jvm_flag_real(&flags, "MaxRAMPercentage") >
		    flag_in_effect(proposer->present.run, "MaxRAMPercentage")) &&
		  offer(proposer, proposer->best_trial, "%s", advice->changes);
	jvm_flags_release(&flags);
	advice_free(advice);
	return offered;
}

static bool from_model_of(const struct proposer *proposer, const struct trial *trial)
{
	struct observed_run observed = observed_of(trial_study(trial));
	struct forecaster forecaster = forecaster_open(&observed, COLLECTOR_UNKNOWN);
	struct search_goal goal = { proposer->goal, fmin(observed.demand.heap, proposer->ceiling),
				    MOST_CANDIDATES };
	struct candidates found = goal.goal == GOAL_FOOTPRINT
					  ? search_smaller_heaps(&observed, goal.heap)
					  : forecaster_search(&forecaster, &goal);
	bool offered = false;

	for (size_t i = 0; i < found.count && !offered; i++) {
		char *words = flag_line_text(&found.items[i].flags);

		if (!found.items[i].is_guess ||
		    fits_no_worse(&forecaster, forecaster_try(&forecaster, "%s", words).fit))
			offered = offer(proposer, trial, "%s", words);
		free(words);
	}
	candidates_release(&found);
	forecaster_close(&forecaster);
	return offered;
}

static bool from_models(const struct proposer *proposer)
{
	const struct trial *best = proposer->best_trial, *latest = proposer->latest_trial;

	return (latest && latest != best &&
		trial_study(latest)->run.collector == proposer->best.run->collector &&
		from_model_of(proposer, latest)) ||
	       from_model_of(proposer, best);
}

/* Halves the best heap, or meets the largest one below it that did not do. */
static bool step_heap(const struct proposer *proposer)
{
	const struct observed_run *best = &proposer->best;
	double heap = proposer->heap;
	double per_live = has_trait(best->run, TRAIT_CONCURRENT_CYCLES) ? CONCURRENT_HEAP_PER_LIVE
									: HEAP_PER_LIVE;
	double least = fmax(per_live * best->demand.live_high, LEAST_HEAP);
	double next = fmin(heap / 2, best->figures[FIGURE_HEAP_PEAK_BYTES]);

	for (size_t i = 1; i < proposer->settings->count; i++) {
		double tried = jvm_flag_real(&proposer->settings->items[i].flags, "MaxHeapSize");

		if (tried < heap)
			next = max(next, sqrt(tried * heap));
		if (tried < heap && proposer->settings->items[i].is_out)
			least = max(least, HEAP_PER_FAILED_HEAP * tried);
	}
	next = max(next, least);
	return offer(proposer, proposer->best_trial, "-Xmx%s",
		     flag_size(round_up(next, size_step(next))).text);
}

static bool offer_young(const struct proposer *proposer, double young, const char *more)
{
	young = even(fmin(young, MOST_YOUNG_SHARE * proposer->heap));
	return young >= LEAST_YOUNG &&
	       offer(proposer, proposer->best_trial, "-Xms%s -Xmn%s %s",
		     flag_size(proposer->heap).text, flag_size(young).text, more);
}

/* Adaptive sizing would undo these two. */
static bool offer_tenuring(const struct proposer *proposer, double survivor_ratio, int threshold)
{
	char *more = xasprintf(
		"-XX:-UseAdaptiveSizePolicy -XX:SurvivorRatio=%.0f -XX:MaxTenuringThreshold=%d",
		ceil(survivor_ratio), threshold);
	bool offered = offer_young(proposer, proposer->best.layout.young, more);

	free(more);
	return offered;
}

/* One thing at a time, from the best run: the size of young, of its survivors, or their stay. */
static bool step_layout(const struct proposer *proposer)
{
	const struct observed_run *best = &proposer->best;
	const double *figures = best->figures;
	struct layout layout = best->layout;
	double heap = proposer->heap, young = layout.young;
	double roomy = fmin(heap - 1.5 * best->demand.live_high, 0.7 * heap);
	int threshold = layout.max_threshold, other_stay = threshold > 2 ? 1 : OLDEST_AGE;
	/* With a threshold of 0 the survivor spaces are empty, and their size says nothing. */
	double survivor_ratio =
		threshold > 0 ? layout.survivor_ratio : flag_default(best->run, "SurvivorRatio");
	bool overflows =
		threshold > 0 &&
		figures[FIGURE_PROMOTED_BY_OVERFLOW_BYTES] > figures[FIGURE_PROMOTED_BYTES] / 2 &&
		figures[FIGURE_PROMOTED_BYTES] > 2 * best->demand.live_low;

	if (proposer->goal == GOAL_LATENCY)
		return offer_young(proposer, young / 2, "") ||
		       offer(proposer, proposer->best_trial, "-Xms%s -XX:+AlwaysPreTouch",
			     flag_size(heap).text) ||
		       offer_tenuring(proposer, survivor_ratio, other_stay) ||
		       offer_young(proposer, young / 4, "") ||
		       offer_young(proposer, fmax(roomy, 1.3 * young), "");
	return (roomy > 1.15 * young && offer_young(proposer, roomy, "")) ||
	       (overflows && offer_tenuring(proposer, survivor_ratio / 2, threshold)) ||
	       offer_young(proposer, young + (heap - young) / 3, "") ||
	       offer_tenuring(proposer, survivor_ratio, other_stay) ||
	       (threshold > 0 && (offer_tenuring(proposer, survivor_ratio / 2, threshold) ||
				  offer_tenuring(proposer, 2 * survivor_ratio, threshold))) ||
	       offer_young(proposer, 0.75 * young, "");
}

static bool from_steps(const struct proposer *proposer)
{
	const struct trial *best = proposer->best_trial;
	const struct run *run = proposer->best.run;

	if (proposer->goal == GOAL_FOOTPRINT)
		return step_heap(proposer);
	if (has_trait(run, TRAIT_SURVIVOR_SPACES))
		return step_layout(proposer);
	return (has_trait(run, TRAIT_OPTIONAL_Z_GENERATIONS) &&
		offer(proposer, best, "-XX:+ZGenerational")) ||
	       offer(proposer, best, "-Xms%s", flag_size(proposer->heap).text) ||
	       (trial_figure(best, FIGURE_STALL_COUNT) > 0 &&
		offer(proposer, best, "-XX:ZAllocationSpikeTolerance=5"));
}

static bool from_collectors(const struct proposer *proposer)
{
	static const enum collector rivals[GOAL_COUNT][2] = {
		[GOAL_THROUGHPUT] = { COLLECTOR_PARALLEL, COLLECTOR_G1 },
		[GOAL_LATENCY] = { COLLECTOR_ZGC, COLLECTOR_G1 },
		[GOAL_FOOTPRINT] = { COLLECTOR_PARALLEL, COLLECTOR_SERIAL },
	};
	const struct run *run = proposer->present.run;
	double heap = proposer->heap;
	bool offered = false;

	for (size_t i = 0; proposer->request->any_collector && i < 2 && !offered; i++) {
		enum collector rival = rivals[proposer->goal][i];
		struct jvm_flags flags = { 0 };
		char *words;

		if (rival == run->collector || run->collector == COLLECTOR_UNKNOWN ||
		    trait_holds(TRAIT_EXPERIMENTAL, rival, oldest_jdk(run)))
			continue;
		inject_collector(&flags, run, rival);
		jvm_flags_fix_heap(&flags,
				   proposer->goal == GOAL_FOOTPRINT ? even(0.75 * heap) : heap);
		words = flag_line_text(&flags);
		offered = offer(proposer, proposer->present_trial, "%s", words);
		free(words);
		jvm_flags_release(&flags);
	}
	return offered;
}

bool propose(struct settings *settings, const struct tuning_request *request,
	     const struct trial *present, const struct trial *best, const struct trial *latest)
{
	static const struct {
		enum setting_origin origin;
		bool (*offers)(const struct proposer *);
	} sources[] = {
		{ ORIGIN_ADVICE, from_advice },
		{ ORIGIN_COLLECTOR, from_collectors },
		{ ORIGIN_MODEL, from_models },
		{ ORIGIN_STEP, from_steps },
	};
	double memory = request->advice.memory_limit_bytes;
	struct proposer proposer = { settings,
				     request,
				     present,
				     best,
				     latest,
				     observed_of(trial_study(present)),
				     observed_of(trial_study(best)),
				     request->advice.goal };
	double heap = proposer.present.demand.heap;

	proposer.ceiling = heap_crowds_memory(heap, memory)
				   ? heap_ceiling_in(&proposer.present, memory)
				   : heap;
	proposer.heap = fmin(proposer.best.demand.heap, proposer.ceiling);
	for (size_t i = 0; i < COUNT_OF(sources) && proposer.ceiling > 0; i++) {
		size_t source = settings->turn++ % COUNT_OF(sources);

		proposer.origin = sources[source].origin;
		if (sources[source].offers(&proposer))
			return true;
	}
	return false;
}

void settings_release(struct settings *settings)
{
	for (size_t i = 0; i < settings->count; i++) {
		jvm_flags_release(&settings->items[i].flags);
		free(settings->items[i].changes);
	}
	free(settings->items);
}
