#include "predict/g1/profile.h"

#include "analysis/pause_context.h"
#include "hotspot/ergonomics.h"
#include "predict/g1/fitted.h"

/* G1 pads its forecasts more while it has fewer samples than this. */
#define FEW_SAMPLES 5
#define WARMED_UP 40 /* pauses */

static double percent(const struct jvm_flags *flags, const char *name, double otherwise)
{
	return or_else(jvm_flag_real(flags, name) / 100, otherwise);
}

struct g1_settings g1_settings_with(struct g1_settings settings, const struct jvm_flags *flags)
{
	double least = jvm_flag_real(flags, "NewSize");
	double most = jvm_flag_real(flags, "MaxNewSize");
	double by_ratio = 1 / (jvm_flag_real(flags, "NewRatio") + 1);

	if (!isnan(by_ratio))
		settings.least_young = settings.most_young = NAN;
	return (struct g1_settings){
		.heap = or_else(jvm_flag_real(flags, "MaxHeapSize"), settings.heap),
		.initial_heap =
			or_else(jvm_flag_real(flags, "InitialHeapSize"), settings.initial_heap),
		.least_young = or_else(least, settings.least_young),
		.most_young = or_else(most, settings.most_young),
		.least_young_share = or_else(
			by_ratio, percent(flags, "G1NewSizePercent", settings.least_young_share)),
		.most_young_share = or_else(
			by_ratio, percent(flags, "G1MaxNewSizePercent", settings.most_young_share)),
		.reserve_share = percent(flags, "G1ReservePercent", settings.reserve_share),
		.marking_share =
			percent(flags, "InitiatingHeapOccupancyPercent", settings.marking_share),
		.goal_ms = or_else(jvm_flag_real(flags, "MaxGCPauseMillis"), settings.goal_ms),
	};
}

double g1_least_young(const struct g1_settings *settings, double capacity)
{
	return or_else(settings->least_young,
		       fmin(settings->least_young_share * capacity, settings->most_young));
}

double g1_most_young(const struct g1_settings *settings, double capacity)
{
	return or_else(settings->most_young,
		       fmax(settings->most_young_share * capacity, settings->least_young));
}

double g1_copied(const struct g1_step *step, double eden)
{
	return step->copied * (1 + step->knee / step->eden) * eden / (step->knee + eden);
}

static double seed_survival(double pauses)
{
	return pauses < WARMED_UP ? SEED_SURVIVAL * pow(SEED_SURVIVAL_DECAY, pauses) : 0;
}

double g1_eden_for_goal(const struct g1_profile *profile, const struct g1_step *step,
			struct g1_history history, double goal_ms)
{
	double pauses = history.pauses;
	double padding = FORECAST_PADDING * square(1 + max(0, FEW_SAMPLES - pauses) / 4);
	double ms_per_byte = padding * step->pause_ms / step->eden;

	if (pauses == 0 && !profile->keeps_seeds)
		ms_per_byte = profile->seed_ms_per_byte * SEED_SURVIVAL / 2;
	else if (history.copy_samples < WARMED_UP && profile->keeps_seeds)
		ms_per_byte += SEED_PADDING * profile->seed_ms_per_byte *
			       pow(SEED_DECAY, history.copy_samples) *
			       max(step->copied / step->eden, seed_survival(pauses));
	return goal_ms / (step->bias * ms_per_byte);
}

double g1_eden_for_room(const struct g1_step *step, double pauses, double room)
{
	/* The root of: eden + ROOM_PER_SURVIVOR * g1_copied(eden) = room. */
	double knee = step->knee;
	double half =
		(knee + ROOM_PER_SURVIVOR * (1 + knee / step->eden) * step->copied - room) / 2;

	if (room <= 0)
		return 0;
	return min(sqrt(square(half) + knee * room) - half,
		   room / (1 + ROOM_PER_SURVIVOR * seed_survival(pauses)));
}

static bool is_derived(const struct run *run, const char *name)
{
	const struct jvm_flag *flag = jvm_flag_find(&run->flags, name);

	return flag && flag_is_derived(run, flag);
}

static void read_settings(struct g1_profile *profile)
{
	const struct run *run = profile->observed->run;
	struct run as_g1 = *run;
	struct g1_settings *settings = &profile->logged;

	as_g1.collector = COLLECTOR_G1;
	*settings = (struct g1_settings){
		.least_young = NAN,
		.most_young = NAN,
		.least_young_share = flag_default(&as_g1, "G1NewSizePercent") / 100,
		.most_young_share = flag_default(&as_g1, "G1MaxNewSizePercent") / 100,
		.reserve_share = flag_default(&as_g1, "G1ReservePercent") / 100,
		.marking_share = flag_default(&as_g1, "InitiatingHeapOccupancyPercent") / 100,
		.goal_ms = flag_default(&as_g1, "MaxGCPauseMillis"),
	};
	if (!has_trait(run, TRAIT_OWN_YOUNG_DEFAULTS))
		*settings = g1_settings_with(*settings, &run->flags);
	if (is_derived(run, "MaxNewSize"))
		settings->most_young = NAN;
	if (is_derived(run, "NewSize"))
		settings->least_young = NAN;
	settings->heap = profile->demand->heap;
	settings->initial_heap = profile->demand->initial_heap;
	profile->keeps_reserve = !has_trait(&as_g1, TRAIT_EDEN_MAY_USE_RESERVE);
	profile->keeps_seeds = !has_trait(&as_g1, TRAIT_DROPS_COST_SEEDS);
	profile->undoes_marking = has_trait(&as_g1, TRAIT_UNDOES_MARKING);
	profile->may_undo_marking = may_have_trait(&as_g1, TRAIT_UNDOES_MARKING);
	profile->adapts_marking = flag_in_effect(&as_g1, "G1UseAdaptiveIHOP") == 1;
	profile->seed_ms_per_byte = g1_seed_ms_per_byte(
		known_or(run->facts[FACT_PARALLEL_WORKERS], run->facts[FACT_CPUS]));
}

/*
 * A mixed, failed or full collection hides what eden left, and so do earlier survivors beside a
 * small eden. Those follow the collection before.
 */
static void read_copying(struct g1_step *step, const struct young_gc *gc,
			 const struct g1_step *before)
{
	double rise = max(0, gc->heap_after - or_else(gc->heap_start, 0));

	if (gc->mixed || !gc->copied || (before && gc->young_start > step->eden / 3)) {
		step->copied = before ? g1_copied(before, step->eden) : BUSY_SURVIVAL * step->eden;
		step->promoted = step->copied * (before ? before->promoted / before->copied : 0.5);
	} else if (isnan(gc->young_after + gc->promoted)) {
		step->promoted = rise;
		step->copied =
			rise + step->eden * (rise > QUIET_SURVIVAL * step->eden ? BUSY_SURVIVAL
										: QUIET_SURVIVAL);
	} else {
		step->promoted = gc->promoted;
		step->copied = max(gc->young_after + gc->promoted, KB);
	}
	step->pause_ms = to_ms(gc->pause_ns);
	if (!gc->copied || !(step->pause_ms > 0))
		step->pause_ms = before ? before->pause_ms : 1;
}

static void read_step(struct g1_profile *profile, const struct young_gc *gc)
{
	struct g1_step *step = &profile->steps[profile->count];
	double eden = gc->young_before - or_else(gc->young_start, 0);

	/* Without details, only the cause shows humongous objects. */
	if (isnan(eden))
		eden = gc->for_humongous ? gc->allocated / 2 : gc->allocated;
	else if (profile->is_switch || eden > (1 - AT_LIMIT) * gc->allocated)
		eden = gc->allocated - (profile->is_switch ? 0 : gc->direct);
	step->eden = max(eden, gc->allocated / 64);
	step->humongous_per_eden = gc->allocated / step->eden - 1;
	step->capacity = or_else(gc->heap_capacity, profile->logged.heap);
	step->forced = gc->early;
	step->bias = 1;
	read_copying(step, gc, profile->count > 0 ? step - 1 : NULL);
	step->knee = SATURATION * step->eden + SATURATION_PER_SURVIVAL * step->copied;
	profile->count++;
}

static void read_humongous(struct g1_profile *profile)
{
	const struct young_gc *gcs = profile->observed->workload->items;
	double allocated = 0, humongous = 0, freed = 0;

	for (size_t i = 0; i < profile->count; i++) {
		allocated += gcs[i].allocated;
		humongous += gcs[i].allocated - profile->steps[i].eden;
		freed += gcs[i].full ? 0 : gcs[i].humongous_freed;
	}
	profile->has_humongous = humongous > NOTABLE_HUMONGOUS_SHARE * allocated;
	profile->humongous_kept_share = fmax(0, 1 - ratio(freed, humongous));
	/* Arrays that are loaded once and stay never add up to more than their peak. */
	profile->humongous_piles_up =
		profile->has_humongous && profile->humongous_kept_share > MOSTLY_KEPT &&
		humongous - freed >
			profile->observed->figures[FIGURE_HUMONGOUS_PEAK_BYTES] * (1 + AT_LIMIT);
	profile->humongous_hides_copying =
		profile->has_humongous && profile->humongous_kept_share <= MOSTLY_KEPT &&
		may_have_trait(profile->observed->run, TRAIT_HUMONGOUS_HIDES_COPYING);
}

static void read_live_set(struct g1_profile *profile)
{
	const struct workload *workload = profile->observed->workload;
	bool trusted = profile->observed->figures[FIGURE_LIVE_SET_SAMPLES] >= 3;
	double allocated = 0, level = 0;

	for (size_t i = 0; i < workload->count; i++) {
		const struct young_gc *gc = &workload->items[i];
		struct g1_step *step = &profile->steps[i];

		if (i < 2 || allocated < START_UP_SHARE * workload->allocated_bytes)
			level = gc->heap_after;
		allocated += gc->allocated;
		step->live_high = fmin(gc->heap_after, profile->demand->live_high);
		step->live = fmin(step->live_high, or_else(gc->live, level));
		if (!trusted)
			step->live += LIKELY_LIVE_SHARE * (step->live_high - step->live);
	}
}

/* Where no limit of the heap explains the size of eden, the pause goal chose it. */
static bool fit_bias(struct g1_profile *profile, size_t at, struct g1_history history)
{
	const struct g1_settings *settings = &profile->logged;
	const struct young_gc *gc = &profile->observed->workload->items[at];
	struct g1_step *step = &profile->steps[at];
	double capacity = gc->follows ? step[-1].capacity : step->capacity;
	double survivors =
		or_else(gc->young_start, gc->follows ? step[-1].copied - step[-1].promoted : 0);
	double room = capacity * (1 - settings->reserve_share) - or_else(gc->heap_start, 0);
	double target = gc->follows ? gc[-1].young_capacity - gc[-1].young_after : NAN;
	double least = g1_least_young(settings, capacity) - survivors;
	double most, bias;
	bool at_most, at_least;

	/* Where humongous objects take the room, G1 ends eden short of its target. */
	if (!gc->early && !gc->for_humongous) {
		target = step->eden;
		room /= 1 + step->humongous_per_eden;
	}
	if (gc->mixed || !gc->copied || !(target > 0)) {
		step->bias = at > 0 ? step[-1].bias : 1;
		return false;
	}
	bias = g1_eden_for_goal(profile, step, history, settings->goal_ms) / target;
	most = min(g1_most_young(settings, capacity) - survivors,
		   (1 - AT_LIMIT) * g1_eden_for_room(step, history.pauses, room));
	at_most = target >= (1 - AT_LIMIT) * most - MB;
	at_least = target <= (1 + AT_LIMIT) * least + 0.5 * MB;
	if (!(at_most && at_least))
		step->bias = at_most ? min(bias, 1) : at_least ? max(bias, 1) : bias;
	return !at_most;
}

/* Lists those of the steps whose eden the goal limited, and returns their number. */
static size_t fit_biases(struct g1_profile *profile, double *biases)
{
	struct g1_history history = { profile->earlier_pauses, profile->earlier_pauses };
	size_t count = 0;

	for (size_t i = 0; i < profile->count; i++) {
		struct g1_step *step = &profile->steps[i];

		step->bias = 1;
		if (fit_bias(profile, i, history))
			biases[count++] = step->bias;
		history.pauses += step->weight;
		if (!profile->humongous_hides_copying ||
		    step->humongous_per_eden * step->eden < step->copied)
			history.copy_samples += step->weight;
	}
	return count;
}

/* A log does not state the goal. One that limits eden shows it in the pauses. */
static void fit_goal(struct g1_profile *profile)
{
	double biases[MAX_KEPT_GCS], usual;
	const struct run *run = profile->observed->run;
	size_t count = fit_biases(profile, biases);

	if (count < FEW_SAMPLES || count < profile->count / 3 || run->logged_flags ||
	    run->given_flags || profile->humongous_hides_copying)
		return;
	usual = median(biases, count);
	profile->goal_is_guessed =
		usual > OTHER_GOAL || (usual < 1 / OTHER_GOAL && !profile->has_humongous);
	if (!profile->goal_is_guessed)
		return;
	profile->logged.goal_ms /= usual;
	fit_biases(profile, biases);
}

static void fit_marking(struct g1_profile *profile)
{
	const double *figures = profile->observed->figures;
	double rate = figures[FIGURE_ALLOCATION_BYTES_PER_S],
	       live = profile->steps[profile->count - 1].live;
	double assumed = or_else(rate * live / MARKED_BYTES_PER_S, live);
	bool has_marked = !profile->is_switch && profile->demand->live_is_measured;

	profile->marking_bytes =
		or_else(has_marked ? rate * figures[FIGURE_CYCLE_MEAN_MS] / 1000 : NAN, assumed);
	profile->slow_marking_bytes =
		profile->marking_bytes * (has_marked ? SLOW_MARKING : SLOW_UNSEEN_MARKING);
	profile->mixed_per_cycle =
		figures[FIGURE_CYCLE_COUNT] >= 3 && figures[FIGURE_MIXED_COUNT] > 0
			? ceil(figures[FIGURE_MIXED_COUNT] / figures[FIGURE_LIVE_SET_SAMPLES])
			: NAN;
}

static void read_pause_time(struct g1_profile *profile)
{
	const struct pause_time *young = &profile->observed->diagnosis->pause_time[PAUSE_YOUNG];
	const struct pause_time *mixed = &profile->observed->diagnosis->pause_time[PAUSE_MIXED];

	profile->waited_ms = to_ms(young->waited_ns + mixed->waited_ns);
	profile->fixed_pause_share =
		fmax(PAUSE_BASE_SHARE,
		     ratio(young->fixed_ns - young->waited_ns, young->total_ns - young->waited_ns));
}

static void add_tail(struct g1_profile *profile)
{
	struct g1_step *tail = &profile->steps[profile->count++], last = tail[-1];
	double bytes = to_double(profile->observed->workload->tail_bytes);

	*tail = last;
	profile->tail_eden = max(KB, or_else(bytes / (1 + last.humongous_per_eden), last.eden / 2));
	tail->weight = 1;
	tail->forced = false;
}

void g1_profile_fit(struct g1_profile *profile, const struct observed_run *observed)
{
	const struct workload *workload = observed->workload;
	double later_weight = ratio((double)workload->young_gc_count - BLOCK_GCS,
				    (double)workload->count - BLOCK_GCS);

	profile->observed = observed;
	profile->demand = &observed->demand;
	profile->is_switch = observed->run->collector != COLLECTOR_G1;
	profile->is_coarse = isnan(observed->figures[FIGURE_PROMOTED_BYTES]);
	profile->first_old = or_else(workload->items[0].heap_start, 0);
	profile->earlier_pauses = is_from_start(observed->run) ? 0 : WARMED_UP;
	read_settings(profile);
	for (size_t i = 0; i < workload->count; i++) {
		read_step(profile, &workload->items[i]);
		profile->steps[i].weight = i < BLOCK_GCS ? 1 : later_weight;
	}
	read_humongous(profile);
	read_live_set(profile);
	if (!profile->is_switch)
		fit_goal(profile);
	fit_marking(profile);
	read_pause_time(profile);
	add_tail(profile);
}
