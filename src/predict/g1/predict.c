#include "analysis/pause_context.h"
#include "hotspot/ergonomics.h"
#include "predict/g1/simulator.h"

#define FEWEST_GCS 2
#define MOST_CORRECTION 10

struct g1_model {
	struct g1_profile profile;
	/* The replay's known miss on the logged settings carries over. */
	double count_scale, time_scale;
	double replayed_cycles;
};

static bool covers(const struct run *run, enum collector collector)
{
	return collector == COLLECTOR_G1 && has_trait(run, TRAIT_SURVIVOR_SPACES);
}

static void calibrate(struct g1_model *model)
{
	const struct g1_profile *profile = &model->profile;
	const struct workload *workload = profile->observed->workload;
	const double *figures = profile->observed->figures;
	struct g1_totals replayed =
		g1_simulate(profile, &profile->logged, G1_AS_COMMITTED, g1_cases);

	model->count_scale = replay_correction(forecast_logged(figures, FIGURE_YOUNG_COUNT),
					       replayed.young_count, MOST_CORRECTION);
	model->time_scale =
		or_else(ratio(figures[FIGURE_PAUSE_TOTAL_MS] - figures[FIGURE_FULL_PAUSE_TOTAL_MS] -
				      to_ms(workload->cycle_pauses_ns.total) - profile->waited_ms,
			      replayed.young_ms),
			1);
	model->replayed_cycles = replayed.cycle_count;
}

static void *fit_model(const struct observed_run *observed, char **why_not)
{
	struct g1_model *model;

	if (observed->workload->count < FEWEST_GCS || isnan(observed->demand.heap)) {
		*why_not = too_few_collections(observed, FEWEST_GCS);
		return NULL;
	}
	model = xcalloc(1, sizeof *model);
	g1_profile_fit(&model->profile, observed);
	model->count_scale = model->time_scale = 1;
	if (!model->profile.is_switch)
		calibrate(model);
	return model;
}

static bool only_adds_heap(const struct g1_profile *profile, const struct g1_settings *settings)
{
	const struct g1_settings *logged = &profile->logged;

	return !profile->is_switch && demand_is_met(profile->demand, settings->heap) &&
	       g1_least_young(settings, logged->heap) <= g1_least_young(logged, logged->heap) &&
	       settings->reserve_share >= logged->reserve_share &&
	       settings->marking_share <= logged->marking_share;
}

static size_t worst_case(const struct g1_profile *profile)
{
	return profile->has_humongous ? COUNT_OF(g1_cases) - 1 : 0;
}

static enum heap_fit judge(const struct g1_profile *profile, const struct g1_settings *settings)
{
	const struct demand *demand = profile->demand;
	double multiple = demand->live_is_measured ? LEAST_HEAP_PER_LIVE : LEAST_HEAP_PER_BOUND;
	/* Objects of up to half a logged region go unseen. */
	double region = g1_default_region_bytes(max(settings->heap, profile->logged.heap));
	enum heap_fit fit = demand_fit(demand, settings->heap);
	bool is_met = only_adds_heap(profile, settings);
	/* An eden that uses half the reserve leaves no room to copy beside humongous objects. */
	bool may_overfill = profile->has_humongous && !profile->keeps_reserve &&
			    (!is_met || settings->initial_heap > demand->most_committed);
	struct g1_totals stressed;

	if (fit != FIT_FITS || (is_met && !may_overfill))
		return fit;
	/* Where the failed pause frees none of them, a Full GC follows, in a heap of any size. */
	if ((may_overfill && profile->humongous_piles_up) ||
	    (!is_met && settings->heap < multiple * demand->live_high + SPARE_REGIONS * region))
		return FIT_TIGHT;
	stressed = g1_simulate(profile, settings, G1_STRESSED, &g1_cases[worst_case(profile)]);
	return stressed.full_count > 0 ? FIT_TIGHT : FIT_FITS;
}

static bool starts_smaller(const struct g1_profile *profile, const struct g1_settings *settings)
{
	return settings->initial_heap < min(settings->heap, profile->logged.initial_heap);
}

static bool shrinks_regions(const struct g1_profile *profile, const struct g1_settings *settings)
{
	return g1_default_region_bytes(settings->heap) <
	       g1_default_region_bytes(profile->logged.heap);
}

static double doubt(const struct g1_profile *profile, const struct g1_settings *settings,
		    enum heap_fit fit)
{
	const struct g1_settings *logged = &profile->logged;
	bool was_tight = settings->heap != logged->heap &&
			 (profile->demand->ran_short ||
			  (profile->demand->live_is_measured &&
			   logged->heap < LEAST_HEAP_PER_LIVE * profile->demand->live_high));
	/* G1 expands by a share of what is left, and so more slowly below a lower maximum. */
	bool grows_slower =
		settings->initial_heap < settings->heap && settings->heap < logged->heap;
	bool other_policy = settings->goal_ms != logged->goal_ms ||
			    starts_smaller(profile, settings) || grows_slower;
	bool near_goal =
		profile->observed->figures[FIGURE_PAUSE_P90_MS] > NEAR_GOAL * logged->goal_ms;

	return pow(DOUBT_MARGIN, profile->is_coarse + profile->is_switch + profile->has_humongous) *
	       pow(TIGHT_MARGIN, (fit == FIT_TIGHT) + was_tight) *
	       (other_policy || near_goal ? POLICY_MARGIN : 1);
}

/* Those of a roomy heap have causes that more heap may not remove. */
static bool is_free_of_full_gcs(const struct g1_profile *profile, enum heap_fit fit)
{
	return fit == FIT_FITS && (!profile->demand->ran_short || profile->demand->needs_more_heap);
}

/* Remarks cost the same in any heap, and come as often as cycles do. */
static double pause_ms(const struct g1_model *model, const struct g1_totals *totals,
		       enum heap_fit fit)
{
	const struct workload *workload = model->profile.observed->workload;
	const double *figures = model->profile.observed->figures;
	double cycles = figures[FIGURE_CYCLE_COUNT];
	double by_heap = min(cycles, model->replayed_cycles);
	double ms = totals->young_ms * model->time_scale;

	if (model->profile.is_switch)
		return ms + to_ms(workload->requested_fulls_ns.total);
	ms += model->profile.waited_ms;
	ms += to_ms(workload->cycle_pauses_ns.total) *
	      or_else(ratio(cycles - by_heap +
				    totals->cycle_count *
					    or_else(ratio(by_heap, model->replayed_cycles), 1),
			    cycles),
		      1);
	return ms +
	       to_ms(workload->forced_fulls_ns.total +
		     (is_free_of_full_gcs(&model->profile, fit) ? 0 : workload->fulls_ns.total));
}

static void include(struct forecast *forecast, const struct g1_model *model,
		    const struct g1_settings *settings, enum g1_scenario scenario)
{
	const struct g1_profile *profile = &model->profile;
	/* A miss in one size of heap says less of another. */
	double times = settings->heap / profile->logged.heap;
	double likeness = scenario == G1_AS_COMMITTED && times > 1
				  ? 1
				  : pow(min(times, 1 / times), CORRECTION_FADING);

	for (size_t i = 0; i <= worst_case(profile); i++) {
		struct g1_totals totals = g1_simulate(profile, settings, scenario, &g1_cases[i]);

		range_include(&forecast->ranges[FIGURE_YOUNG_COUNT],
			      totals.young_count *
				      (i == 0 ? pow(model->count_scale, likeness) : 1));
		range_include(&forecast->ranges[FIGURE_PAUSE_TOTAL_MS],
			      pause_ms(model, &totals, forecast->fit));
	}
}

static char *hint_for(const struct g1_profile *profile, const struct g1_settings *settings)
{
	if (profile->goal_is_guessed)
		return xasprintf(
			"A fixed young size, or a pause goal of about %.0f ms, seems to limit eden. Give the JVM's flags with --jvm-flags.",
			profile->logged.goal_ms);
	if (profile->is_coarse)
		return xasprintf("A log with %s would narrow the ranges.",
				 logging_flags_for(profile->observed->run, NEED_DETAILS));
	if (settings->goal_ms != profile->logged.goal_ms)
		return xasprintf(
			"G1 often misses a pause goal, so take this as a direction. The present goal is taken as %.0f ms; --jvm-flags can give another.",
			profile->logged.goal_ms);
	if (shrinks_regions(profile, settings))
		return xasprintf(
			"The default regions shrink with the heap, so objects above %s become humongous. The log does not show them, and many would add collections.",
			human_bytes(g1_default_region_bytes(settings->heap) / 2).text);
	if (profile->humongous_piles_up && !profile->keeps_reserve)
		return xstrdup(
			"Humongous objects that only marking frees can leave G1 no room to copy into, and a Full GC follows. A G1HeapRegionSize above twice their size prevents that.");
	if (profile->has_humongous)
		return xasprintf(
			"Humongous objects make the ranges wide: they set off collections of their own%s.",
			profile->humongous_hides_copying
				? ", and up to JDK 13 they can keep eden small in any heap"
				: "");
	return NULL;
}

static int predict(const void *fitted, const struct jvm_flags *flags, struct forecast *forecast,
		   struct error *err)
{
	const struct g1_model *model = fitted;
	const struct g1_profile *profile = &model->profile;
	const struct workload *workload = profile->observed->workload;
	struct g1_settings settings = g1_settings_with(profile->logged, flags);
	bool grows = demand_would_grow(profile->demand, settings.heap);
	struct range *ranges = forecast->ranges;
	const struct sum *forced =
		profile->is_switch ? &workload->requested_fulls_ns : &workload->forced_fulls_ns;
	double least_young = g1_least_young(&settings, settings.heap), margin;

	if (least_young >= settings.heap)
		return refuse_young_size(least_young, settings.heap, err);
	forecast->fit = judge(profile, &settings);
	if (forecast->fit == FIT_FAILS)
		return 0;
	if (starts_smaller(profile, &settings))
		include(forecast, model, &settings, G1_GROWING);
	include(forecast, model, &settings, grows ? G1_GROWN : G1_AS_COMMITTED);
	if (settings.initial_heap < settings.heap && settings.heap != profile->logged.heap)
		include(forecast, model, &settings, grows ? G1_AS_COMMITTED : G1_GROWN);
	/* G1 commits more only while pauses take too long, so it goes only part of the way. */
	if (grows && settings.initial_heap < settings.heap)
		for (struct range *range = ranges; range < ranges + FIGURE_COUNT; range++)
			range->estimate = sqrt(range->low * range->high);
	if (shrinks_regions(profile, &settings))
		range_include(&ranges[FIGURE_YOUNG_COUNT],
			      UNSEEN_HUMONGOUS * ranges[FIGURE_YOUNG_COUNT].estimate);
	margin = doubt(profile, &settings, forecast->fit);
	range_widen(ranges, FIGURE_YOUNG_COUNT, YOUNG_MARGIN * margin, YOUNG_SLACK);
	range_widen(ranges, FIGURE_PAUSE_TOTAL_MS, PAUSE_MARGIN * margin, 0);
	if (is_free_of_full_gcs(profile, forecast->fit))
		range_include(&ranges[FIGURE_FULL_COUNT], (double)forced->count);
	forecast->hint = hint_for(profile, &settings);
	return 0;
}

static void search(const void *fitted, const struct search_goal *goal,
		   struct candidates *candidates)
{
	const struct g1_profile *profile = &((const struct g1_model *)fitted)->profile;
	double goal_ms = profile->logged.goal_ms;
	double usual_ms = min(goal_ms, profile->observed->figures[FIGURE_PAUSE_P90_MS]);
	struct short_text heap = flag_size(goal->heap);

	if (goal->goal == GOAL_LATENCY) {
		for (int quarters = 3; quarters >= 1 && usual_ms * quarters >= 8; quarters--)
			candidates_guess(candidates, "-XX:MaxGCPauseMillis=%.0f",
					 usual_ms * quarters / 4);
		return;
	}
	/* Eden is a share of the committed heap. A higher goal lets it grow sooner and further. */
	if (profile->logged.initial_heap < goal->heap)
		candidates_guess(candidates, "-Xmx%s -Xms%s", heap.text, heap.text);
	candidates_guess(candidates, "-Xmx%s -Xms%s -XX:MaxGCPauseMillis=%.0f", heap.text,
			 heap.text, 5 * max(goal_ms, 200));
	if (goal->heap > 8 * profile->demand->live_high)
		candidates_guess(candidates, "-Xmx%s -Xms%s -Xmn%s", heap.text, heap.text,
				 flag_size(round_down(0.7 * goal->heap, MB)).text);
}

const struct predictor g1_predictor = { covers, fit_model, predict, search };
