#include "study/proposals.h"

#include "advice/flag_line.h"
#include "base/short_text.h"
#include "base/stats.h"
#include "hotspot/injection.h"
#include "predict/layout.h"
#include "predict/sizing.h"

#include <stdlib.h>

/* As for the advice: a heap may stay up to the one share of the memory, or else gets the other. */
#define TOLERABLE_SHARE_OF_MEMORY 0.9
#define HEAP_SHARE_OF_MEMORY 0.75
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
	const struct proposal_basis *basis;
	struct settings *settings;
	const struct study *present;
	enum goal goal;
	double ceiling; /* of the heap */
	enum setting_origin origin;
};

static double number_in(const struct jvm_flags *flags, const char *name)
{
	return to_double(jvm_flag_number(flags, name));
}

/* What holds for the flag once the changes follow the present flags, or NAN. */
static double in_effect(const struct proposer *proposer, const struct jvm_flags *changes,
			const char *name)
{
	const struct demand *demand = &proposer->present->demand;

	return or_else(number_in(changes, name),
		       strcmp(name, "MaxHeapSize") == 0 ? demand->heap
		       : strcmp(name, "InitialHeapSize") == 0
			       ? demand->initial_heap
			       : flag_in_effect(&proposer->present->run, name));
}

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
		    !are_alike(name, in_effect(proposer, flags, name),
			       in_effect(proposer, other, name)))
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

/* Replaces the flags of the same names, and those that set the same size in another way. */
static void put(struct jvm_flags *flags, const char *words)
{
	static const char *const rivals[][2] = {
		{ "NewRatio", "NewSize" },
		{ "InitialRAMPercentage", "InitialHeapSize" },
		{ "MaxRAMPercentage", "MaxHeapSize" },
	};
	struct jvm_flags added = { 0 };

	jvm_flags_add(&added, words);
	for (size_t i = 0; i < added.count; i++)
		flag_line_remove(flags, added.items[i].name);
	for (size_t i = 0; i < COUNT_OF(rivals); i++)
		for (size_t side = 0; side < 2; side++)
			if (jvm_flag_find(&added, rivals[i][side]))
				flag_line_remove(flags, rivals[i][!side]);
	jvm_flags_release(&added);
	jvm_flags_add(flags, words);
}

static void put_size(struct jvm_flags *flags, const char *start, double bytes)
{
	put(flags, short_text_of("%s%s", start, flag_size(bytes).text).text);
}

static double even(double bytes)
{
	return round_down(bytes, size_step(bytes));
}

/* The JVM refuses sizes that contradict each other. So may the command's other JVMs, for theirs. */
static void reconcile(const struct proposer *proposer, struct jvm_flags *flags)
{
	double asked = in_effect(proposer, flags, "MaxHeapSize");
	double heap = fmin(asked, proposer->ceiling), before = proposer->present->demand.heap;
	double initial = fmin(in_effect(proposer, flags, "InitialHeapSize"), heap);
	double young = in_effect(proposer, flags, "MaxNewSize");
	double threshold = number_in(flags, "MaxTenuringThreshold");

	if (heap < asked || jvm_flag_find(flags, "MaxHeapSize") ||
	    (!jvm_flag_find(flags, "MaxRAMPercentage") &&
	     (jvm_flag_find(flags, "InitialHeapSize") || jvm_flag_find(flags, "NewSize")))) {
		put_size(flags, "-Xmx", heap);
		put_size(flags, "-Xms", young >= initial ? heap : initial);
	}
	if (jvm_flag_find(flags, "MaxNewSize") ? heap < asked : heap < before && young > 0)
		put_size(
			flags, "-Xmn",
			even(young * heap / (jvm_flag_find(flags, "MaxNewSize") ? asked : before)));
	if (in_effect(proposer, flags, "SoftMaxHeapSize") > heap)
		put_size(flags, "-XX:SoftMaxHeapSize=", heap);
	if (in_effect(proposer, flags, "MinHeapSize") > heap)
		put_size(flags, "-XX:MinHeapSize=", heap);
	if (number_in(&proposer->present->run.flags, "InitialTenuringThreshold") > threshold)
		put(flags, short_text_of("-XX:InitialTenuringThreshold=%.0f", threshold).text);
}

/* Only the command's other JVMs need to be told what the judged one has anyway. */
static void remove_repeated(const struct proposer *proposer, struct jvm_flags *flags)
{
	static const char *const names[] = { "InitialHeapSize", "SurvivorRatio",
					     "MaxTenuringThreshold" };
	const struct trial *present = proposer->basis->present;
	struct jvm_flags given = { 0 };

	if (present->jvm_count > 1)
		return;
	jvm_flags_add(&given, present->jvm.flags ? present->jvm.flags : "");
	for (size_t i = 0; i < COUNT_OF(names); i++)
		if (number_in(flags, names[i]) == number_in(&given, names[i]))
			flag_line_remove(flags, names[i]);
	if (number_in(flags, "MaxHeapSize") == proposer->present->demand.heap)
		flag_line_remove(flags, "MaxHeapSize");
	jvm_flags_release(&given);
}

static void remove_unusable(const struct proposer *proposer, struct jvm_flags *flags)
{
	struct run run = proposer->present->run;

	if (collector_of_flags(flags) != COLLECTOR_UNKNOWN)
		run.collector = collector_of_flags(flags);
	for (size_t i = 0; i < flags->count; i++) {
		const struct flag_info *info = flag_info_of(flags->items[i].name);

		/* What turns the present collector off has to stay. */
		if (info && !flag_is_usable(&run, info->name) &&
		    !(run.collector != proposer->present->run.collector &&
		      *flags->items[i].value == '-')) {
			flag_line_remove(flags, info->name);
			i = (size_t)-1;
		}
	}
}

static bool collects_for_classes(const struct study *study)
{
	const struct tallies *causes = &study->diagnosis->by_cause;

	for (size_t i = 0; i < causes->count; i++)
		if (cause_of(causes->items[i].name) == CAUSE_METASPACE)
			return true;
	return false;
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
	put(&flags, words);
	free(words);
	/* This is a trigger and takes no memory, so it needs no trial of its own. */
	if (proposer->goal != GOAL_FOOTPRINT && collects_for_classes(proposer->present) &&
	    !jvm_flag_find(&flags, "MetaspaceSize"))
		put_size(&flags, "-XX:MetaspaceSize=",
			 round_up(fmax(2 * trial_figure(from, FIGURE_META_PEAK_BYTES), 1),
				  128 * MB));
	reconcile(proposer, &flags);
	remove_repeated(proposer, &flags);
	remove_unusable(proposer, &flags);
	is_new = !is_tried(proposer, &flags) &&
		 (proposer->goal != GOAL_FOOTPRINT || jvm_flag_find(&flags, "MaxRAMPercentage") ||
		  !(in_effect(proposer, &flags, "MaxHeapSize") * ALIKE_SIZES >
		    trial_measure(proposer->basis->best, MEASURE_HEAP_BYTES)));
	if (is_new)
		*APPEND(proposer->settings) =
			(struct setting){ flags, flag_line_text(&flags), proposer->origin };
	else
		jvm_flags_release(&flags);
	return is_new;
}

static double heap_of(const struct proposer *proposer, const struct trial *trial)
{
	return fmin(trial_measure(trial, MEASURE_HEAP_BYTES), proposer->ceiling);
}

static bool from_advice(const struct proposer *proposer)
{
	const struct trial *best = proposer->basis->best;
	const struct study *study = trial_study(best);
	struct advice *advice = advise(&study->run, study->diagnosis, study->workload,
				       &proposer->basis->request->advice);
	struct jvm_flags flags = { 0 };
	bool offered;

	/* reconcile() can take back a larger heap, but not as a share of the memory. */
	jvm_flags_add(&flags, advice->changes);
	offered = *advice->changes &&
		  !(number_in(&flags, "MaxRAMPercentage") >
		    flag_in_effect(&proposer->present->run, "MaxRAMPercentage")) &&
		  offer(proposer, best, "%s", advice->changes);
	jvm_flags_release(&flags);
	advice_free(advice);
	return offered;
}

static bool from_model_of(const struct proposer *proposer, const struct trial *trial)
{
	const struct study *study = trial_study(trial);
	struct observed_run observed = observed_of(study);
	const struct predictor *predictor = predictor_for(&observed, &(struct jvm_flags){ 0 });
	struct search_goal goal = { proposer->goal, heap_of(proposer, trial),
				    fmax(trial_figure(trial, FIGURE_LIVE_SET_BYTES),
					 to_double(study->workload->peak_after_full_bytes)),
				    .most = MOST_CANDIDATES };
	struct candidates found = { 0 };
	char *why_not = NULL;
	bool offered = false;
	void *model;

	if (proposer->goal == GOAL_FOOTPRINT) {
		search_smaller_heaps(&observed, &goal, &found);
	} else if ((model = predictor_fit(predictor, &observed, &why_not))) {
		predictor->search(model, &goal, &found);
		predictor->free(model);
	}
	for (size_t i = 0; i < found.count && !offered; i++) {
		char *words = flag_line_text(&found.items[i].flags);

		offered = offer(proposer, trial, "%s", words);
		free(words);
	}
	candidates_release(&found);
	free(why_not);
	return offered;
}

static bool from_models(const struct proposer *proposer)
{
	const struct trial *best = proposer->basis->best, *latest = proposer->basis->latest;

	return (latest && latest != best &&
		trial_study(latest)->run.collector == trial_study(best)->run.collector &&
		from_model_of(proposer, latest)) ||
	       from_model_of(proposer, best);
}

/* Halves the best heap, or meets the largest one below it that did not do. */
static bool step_heap(const struct proposer *proposer)
{
	const struct study *study = trial_study(proposer->basis->best);
	double heap = heap_of(proposer, proposer->basis->best);
	double per_live = has_trait(&study->run, TRAIT_CONCURRENT_CYCLES) ? CONCURRENT_HEAP_PER_LIVE
									  : HEAP_PER_LIVE;
	double least = fmax(per_live * study->demand.live_high, LEAST_HEAP);
	double next = fmin(heap / 2, trial_figure(proposer->basis->best, FIGURE_HEAP_PEAK_BYTES));

	for (size_t i = 1; i < proposer->settings->count; i++) {
		double tried = number_in(&proposer->settings->items[i].flags, "MaxHeapSize");

		if (tried < heap)
			next = max(next, sqrt(tried * heap));
		if (tried < heap && proposer->settings->items[i].is_out)
			least = max(least, HEAP_PER_FAILED_HEAP * tried);
	}
	next = max(next, least);
	return offer(proposer, proposer->basis->best, "-Xmx%s",
		     flag_size(round_up(next, size_step(next))).text);
}

static bool offer_young(const struct proposer *proposer, double young, const char *more)
{
	double heap = heap_of(proposer, proposer->basis->best);

	young = even(fmin(young, MOST_YOUNG_SHARE * heap));
	return young >= LEAST_YOUNG && offer(proposer, proposer->basis->best, "-Xms%s -Xmn%s %s",
					     flag_size(heap).text, flag_size(young).text, more);
}

/* Adaptive sizing would undo these two. */
static bool offer_tenuring(const struct proposer *proposer, double young, double survivor_ratio,
			   int threshold)
{
	char *more = xasprintf(
		"-XX:-UseAdaptiveSizePolicy -XX:SurvivorRatio=%.0f -XX:MaxTenuringThreshold=%d",
		ceil(survivor_ratio), threshold);
	bool offered = offer_young(proposer, young, more);

	free(more);
	return offered;
}

/* One thing at a time, from the best run: the size of young, of its survivors, or their stay. */
static bool step_layout(const struct proposer *proposer)
{
	const struct trial *best = proposer->basis->best;
	const struct study *study = trial_study(best);
	const double *figures = study->diagnosis->figures;
	struct layout layout = layout_of_run(&study->run, study->diagnosis, study->workload);
	double heap = heap_of(proposer, best), young = layout.young;
	double roomy = fmin(heap - 1.5 * study->demand.live_high, 0.7 * heap);
	int threshold = layout.max_threshold, other_stay = threshold > 2 ? 1 : OLDEST_AGE;
	/* With a threshold of 0 the survivor spaces are empty, and their size says nothing. */
	double survivor_ratio =
		threshold > 0 ? layout.survivor_ratio : flag_default(&study->run, "SurvivorRatio");
	bool overflows =
		threshold > 0 &&
		figures[FIGURE_PROMOTED_BY_OVERFLOW_BYTES] > figures[FIGURE_PROMOTED_BYTES] / 2 &&
		figures[FIGURE_PROMOTED_BYTES] > 2 * study->demand.live_low;

	if (proposer->goal == GOAL_LATENCY)
		return offer_young(proposer, young / 2, "") ||
		       offer(proposer, best, "-Xms%s -XX:+AlwaysPreTouch", flag_size(heap).text) ||
		       offer_tenuring(proposer, young, survivor_ratio, other_stay) ||
		       offer_young(proposer, young / 4, "") ||
		       offer_young(proposer, fmax(roomy, 1.3 * young), "");
	return (roomy > 1.15 * young && offer_young(proposer, roomy, "")) ||
	       (overflows && offer_tenuring(proposer, young, survivor_ratio / 2, threshold)) ||
	       offer_young(proposer, young + (heap - young) / 3, "") ||
	       offer_tenuring(proposer, young, survivor_ratio, other_stay) ||
	       (threshold > 0 &&
		(offer_tenuring(proposer, young, survivor_ratio / 2, threshold) ||
		 offer_tenuring(proposer, young, 2 * survivor_ratio, threshold))) ||
	       offer_young(proposer, 0.75 * young, "");
}

static bool from_steps(const struct proposer *proposer)
{
	const struct trial *best = proposer->basis->best;
	const struct run *run = &trial_study(best)->run;

	if (proposer->goal == GOAL_FOOTPRINT)
		return step_heap(proposer);
	if (has_trait(run, TRAIT_SURVIVOR_SPACES))
		return step_layout(proposer);
	return (has_trait(run, TRAIT_OPTIONAL_Z_GENERATIONS) &&
		offer(proposer, best, "-XX:+ZGenerational")) ||
	       offer(proposer, best, "-Xms%s", flag_size(heap_of(proposer, best)).text) ||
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
	const struct run *run = &proposer->present->run;
	double heap = heap_of(proposer, proposer->basis->best);
	bool offered = false;

	for (size_t i = 0; proposer->basis->request->any_collector && i < 2 && !offered; i++) {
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
		offered = offer(proposer, proposer->basis->present, "%s", words);
		free(words);
		jvm_flags_release(&flags);
	}
	return offered;
}

bool propose(const struct proposal_basis *basis, struct settings *settings, size_t *turn)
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
	const struct study *present = trial_study(basis->present);
	double memory = to_double(basis->request->advice.memory_limit_bytes);
	struct proposer proposer = { basis, settings, present, basis->request->advice.goal,
				     present->demand.heap };

	if (proposer.ceiling > TOLERABLE_SHARE_OF_MEMORY * memory)
		proposer.ceiling = even(HEAP_SHARE_OF_MEMORY * memory);
	for (size_t i = 0; i < COUNT_OF(sources) && !isnan(proposer.ceiling); i++) {
		size_t source = (*turn)++ % COUNT_OF(sources);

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
