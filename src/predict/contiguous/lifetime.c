#include "predict/contiguous/lifetime.h"

#include "predict/contiguous/survivors.h"

#include <string.h>

/* The fit looks at no more steps than this, for speed. */
#define FITTED_STEPS 128
/* A curve is ruled out by two standard errors more than the best one has. */
#define PLAUSIBLE 4
/* What outlives the young generation seldom dies straight afterwards. */
#define LASTING_EDENS 50

static const double seconds[] = { 0,	0.01, 0.03, 0.06, 0.1,	0.16, 0.24,
				  0.33, 0.44, 0.56, 0.7,  0.85, 1 };
/* The lasting share of `second`, and the decay. */
static const double tails[][2] = {
	{ 0, 0 },   { 0, 0.35 },  { 0, 0.6 },	{ 0, 0.8 },   { 0.1, 0.3 }, { 0.1, 0.6 },
	{ 0.3, 0 }, { 0.3, 0.6 }, { 0.6, 0.3 }, { 0.6, 0.8 }, { 1, 0 },
};

struct curve_fit {
	const struct reconstruction *work;
	const struct layout *layout;
	size_t start_up;       /* the steps that build the permanent data */
	double usual, largest; /* bytes that survive an eden after that */
};

/* How a replay under one curve differs from the log. */
struct misfit {
	double survived, promoted; /* as logged */
	double promoted_error, promoted_bias, age_error;
	double fresh_trend, fresh_error; /* the recent mean, and the departures from it */
	/* Fresh survivors, apart by whether a full collection had emptied the survivor spaces. */
	double count[2], sum[2], squares[2];
};

struct scored_curve {
	struct curve curve;
	double error;
	double surprise; /* minus twice the log-likelihood, which counts only beside another's */
};

double curve_volume(const struct curve *curve, double edens, double spread)
{
	double fading = curve->second - curve->lasting, later = edens - 1;

	if (edens <= 0)
		return 0;
	if (edens <= 1)
		return curve->second * edens + (1 - curve->second) * pow(edens, spread);
	if (curve->decay == 0)
		return 1 + curve->lasting * later + fading * min(1, later / max(0.3, fading));
	return 1 + curve->lasting * later +
	       fading * (1 - pow(curve->decay, later)) / (1 - curve->decay);
}

static void tabulate(const struct curve *curve, double *survival)
{
	double share = 1, fading = curve->second - curve->lasting;

	for (int age = 1; age <= OLDEST_AGE; age++) {
		survival[age] = share > 0 ? (curve->lasting + fading) / share : 0;
		share = curve->lasting + fading;
		fading *= curve->decay;
	}
}

static double newly_survived(const struct logged_gc *step)
{
	return step->gc->has_ages && !step->overflowed ? step->gc->ages[0] : survived(step);
}

static double fresh_quantile(const struct reconstruction *work, size_t from, double share)
{
	double sizes[MAX_KEPT_GCS];
	size_t count = 0;

	for (size_t i = from; i < work->count; i++)
		if (work->steps[i].copied)
			sizes[count++] = newly_survived(&work->steps[i]);
	return quantile(sizes, count, share);
}

/* Start-up lasts while nearly all of eden survives, and one collection longer. */
static void find_start_up(struct curve_fit *fit)
{
	const struct reconstruction *work = fit->work;
	double busy = START_UP_EXCESS * or_else(fresh_quantile(work, work->count / 4 + 1, 0.9), 0);

	while (work->from_start && fit->start_up < work->count && fit->start_up < BLOCK_GCS) {
		const struct logged_gc *step = &work->steps[fit->start_up];

		if (fit->start_up > 0 && (!step->copied || newly_survived(step) <= busy) &&
		    survived(step - 1) < START_UP_SURVIVAL * step[-1].eden)
			break;
		fit->start_up++;
	}
	/* Where no later young collection completed, a share of the first has to do. */
	fit->usual = or_else(fresh_quantile(work, fit->start_up, 0.3),
			     0.25 * min(work->steps[0].live_high, work->eden));
	fit->largest = or_else(fresh_quantile(work, fit->start_up, 1), fit->usual);
}

static int next_threshold(const struct curve_fit *fit, const struct logged_gc *step,
			  const struct survivors *survivors)
{
	const struct layout *layout = fit->layout;

	if (step->threshold >= 0)
		return step->threshold;
	return survivors_threshold(survivors,
				   step->survivor_capacity * layout->target_survivor_pct / 100,
				   layout->max_threshold);
}

static void compare(struct misfit *misfit, const struct logged_gc *step,
		    const struct survivors *survivors, double fresh, double promoted,
		    const struct curve *curve, double mean_eden)
{
	const struct young_gc *gc = step->gc;

	misfit->survived += survived(step);
	misfit->promoted += step->promoted;
	misfit->promoted_error += fabs(promoted - step->promoted);
	misfit->promoted_bias += promoted - step->promoted;
	if (!gc->early && !(gc->after_full && gc->young_start > 0)) {
		double rate = fresh / (1 + curve->second * (step->eden / mean_eden - 1));

		misfit->fresh_trend =
			misfit->count[0] + misfit->count[1] > 0 ? misfit->fresh_trend : rate;
		misfit->fresh_error += fabs(rate - misfit->fresh_trend);
		misfit->fresh_trend += 0.3 * (rate - misfit->fresh_trend);
		misfit->count[gc->after_full]++;
		misfit->sum[gc->after_full] += fresh;
		misfit->squares[gc->after_full] += square(fresh);
	}
	for (int age = 2; gc->has_ages && !step->overflowed && age <= OLDEST_AGE; age++) {
		double bytes = age > survivors->oldest
				       ? 0
				       : survivors->mortal[age] + survivors->permanent[age];

		misfit->age_error += fabs(bytes - gc->ages[age - 1]);
	}
}

/* Where the steps do not join, the log's own table says what the survivor space held. */
static void restart(struct survivors *survivors, const struct logged_gc *step)
{
	*survivors = (struct survivors){ .oldest = OLDEST_AGE, .total = step->kept };
	for (int age = 1; age <= OLDEST_AGE; age++)
		survivors->mortal[age] = step->gc->ages[age - 1];
	if (!step->gc->has_ages)
		survivors->mortal[1] = step->kept;
}

/* Takes each step's survivors as logged, and lets the curve say how many of them were fresh. */
static struct misfit replay(const struct curve_fit *fit, size_t count, struct lifetime *lifetime)
{
	struct survivors survivors = { 0 };
	struct misfit misfit = { 0 };
	double survival[OLDEST_AGE + 1];
	int threshold = fit->layout->max_threshold;

	tabulate(&lifetime->curve, survival);
	lifetime->permanent = 0;
	memset(lifetime->built, 0, sizeof lifetime->built);
	for (size_t i = 0; i < count; i++) {
		const struct logged_gc *step = &fit->work->steps[i];
		bool joins = step->gc->follows || i < fit->start_up;
		double fresh, permanent, promoted;

		if (step->gc->after_full)
			survivors_clear(&survivors);
		lifetime->fresh[i] = NAN;
		if (!step->copied)
			continue;
		fresh = max(0, survived(step) - survivors_thin(&survivors, survival));
		lifetime->aged[i] = (float)(survived(step) - fresh);
		permanent = i < fit->start_up ? max(0, fresh - fit->usual) : 0;
		promoted = survivors_copy(&survivors, fresh - permanent, permanent, threshold,
					  step->overflowed ? step->kept : step->survivor_capacity);
		if (!joins)
			restart(&survivors, step);
		else if (i >= fit->start_up)
			compare(&misfit, step, &survivors, fresh, promoted, &lifetime->curve,
				fit->work->eden);
		if (joins)
			lifetime->fresh[i] = (float)(fresh - permanent);
		lifetime->permanent += permanent;
		if (i < BLOCK_GCS)
			lifetime->built[i] = (float)permanent;
		threshold = next_threshold(fit, step, &survivors);
	}
	return misfit;
}

/* What survives an eden cannot depend on whether the survivor space happened to be empty. */
static double imbalance(const struct misfit *misfit)
{
	double mean, deviation;

	if (misfit->count[0] < 3 || misfit->count[1] == 0)
		return 0;
	mean = misfit->sum[0] / misfit->count[0];
	deviation = sqrt(max(0, misfit->squares[0] / misfit->count[0] - square(mean)));
	return (misfit->sum[1] / misfit->count[1] - mean) /
	       (deviation / sqrt(min(misfit->count[0], misfit->count[1])) + 0.02 * mean + KB);
}

/* The live set holds all that the curve keeps alive, and grows only by what lasts. */
static double live_set_error(const struct curve_fit *fit, const struct lifetime *lifetime,
			     double fresh)
{
	const struct curve *curve = &lifetime->curve;
	const struct reconstruction *work = fit->work;
	const struct logged_gc *early = &work->steps[work->count / 4];
	const struct logged_gc *last = &work->steps[work->count - 1];
	double live = max(last->live_high, early->live_high) + MB;
	double edens = last->end / work->eden / 2;
	double held = fresh * curve_volume(curve, min(OLDEST_AGE, edens), 0);
	double held_long = fresh * curve_volume(curve, min(LASTING_EDENS, edens), 0);
	double lasted = curve->lasting * fresh * (last->end - early->end) / work->eden;

	/* It may have replaced what start-up built, but that takes evidence. */
	double beside = square(max(0, held_long + lifetime->permanent - live) /
			       (LIVE_SET_TOLERANCE * live));

	return square(max(0, held - live) / (LIVE_SET_TOLERANCE * live)) +
	       min(beside, 3 * PLAUSIBLE) +
	       square(max(0, last->live_low - early->live_high - lasted) /
		      (LIVE_GROWTH_TOLERANCE * live));
}

/*
 * Curves that agree on the totals still differ from one collection to the next: the right one
 * foresees each promotion, and leaves a steady flow of fresh survivors.
 */
static double surprise(const struct curve_fit *fit, const struct misfit *misfit)
{
	double samples =
		min((misfit->count[0] + misfit->count[1]) / STEPS_PER_SAMPLE, MOST_SAMPLES);
	double noise = 0.01 * misfit->survived + KB;

	if (fit->work->coarse || fit->work->by_regions)
		return 0;
	return 2 * samples *
	       (log(misfit->promoted_error + noise) + log(misfit->fresh_error + noise));
}

/* In squared standard errors. The tolerances cover what three parameters cannot express. */
static struct scored_curve judge(const struct curve_fit *fit, struct curve curve)
{
	size_t count = fit->work->count < FITTED_STEPS ? fit->work->count : FITTED_STEPS;
	struct lifetime lifetime;
	struct misfit misfit;
	double promoted, error;

	lifetime.curve = curve;
	misfit = replay(fit, count, &lifetime);
	promoted = misfit.promoted + 0.02 * misfit.survived + MB;
	if (fit->work->coarse)
		promoted += 0.5 * misfit.survived;
	error = square(misfit.promoted_error / (PROMOTION_TOLERANCE * promoted)) +
		square(misfit.promoted_bias / (PROMOTION_BIAS_TOLERANCE * promoted)) +
		square(misfit.age_error / (AGE_TOLERANCE * misfit.survived + MB)) +
		square(imbalance(&misfit)) +
		live_set_error(fit, &lifetime, misfit.sum[0] / max(1, misfit.count[0]));
	return (struct scored_curve){ curve, error, surprise(fit, &misfit) };
}

/*
 * Among curves that fit alike, the likelier have most objects die young, and the rest ever slower.
 * But where most of an eden survives, much of it will survive the next as well.
 */
static double penalty(const struct curve_fit *fit, const struct scored_curve *candidate)
{
	const struct curve *curve = &candidate->curve;
	double second = (fit->work->live_measured ? USUAL_SECOND : UNTESTED_SECOND) +
			SECOND_PER_SURVIVAL * square(min(1, fit->usual / fit->work->eden));

	return candidate->error + candidate->surprise +
	       square((curve->second - second) / SECOND_DEVIATION) +
	       square((curve->lasting - USUAL_LASTING * curve->second) / LASTING_DEVIATION) +
	       square((curve->decay - min(0.8, curve->second + 0.1)) / DECAY_DEVIATION);
}

static struct curve nudged(struct curve curve, int way, double size)
{
	double factor = way % 2 ? 1 + size : 1 / (1 + size);

	if (way / 2 == 0)
		curve.second = min(1, curve.second * factor);
	else if (way / 2 == 1)
		curve.lasting = max(0, (curve.lasting + 0.002) * square(factor) - 0.002);
	else
		curve.decay = clamp(1 - (1 - curve.decay) * factor, 0, 0.95);
	curve.lasting = min(curve.lasting, curve.second);
	return curve;
}

static struct scored_curve refine(const struct curve_fit *fit, struct scored_curve best)
{
	static const double sizes[] = { 0.3, 0.3, 0.15, 0.15, 0.07, 0.03 };

	for (size_t i = 0; i < COUNT_OF(sizes); i++) {
		for (int way = 0; way < 6; way++) {
			struct scored_curve next = judge(fit, nudged(best.curve, way, sizes[i]));

			if (penalty(fit, &next) < penalty(fit, &best))
				best = next;
		}
	}
	return best;
}

static double retained_volume(const struct curve *curve)
{
	return curve_volume(curve, 8, 0);
}

static void choose_curves(const struct curve_fit *fit, struct lifetimes *lifetimes)
{
	struct lifetime *of = lifetimes->of;
	struct scored_curve grid[(COUNT_OF(seconds) + 1) * COUNT_OF(tails)], best;
	size_t count = 0;

	best = grid[count++] = judge(fit, (struct curve){ 0 });
	for (size_t i = 1; i < COUNT_OF(seconds); i++) {
		for (size_t j = 0; j < COUNT_OF(tails); j++, count++) {
			grid[count] =
				judge(fit, (struct curve){ seconds[i], seconds[i] * tails[j][0],
							   tails[j][1] });
			if (penalty(fit, &grid[count]) < penalty(fit, &best))
				best = grid[count];
		}
	}
	best = refine(fit, best);
	/* A log can settle the second age more finely than the grid, and leave the rest open. */
	for (size_t j = 0; j < COUNT_OF(tails); j++)
		grid[count++] =
			judge(fit, (struct curve){ best.curve.second,
						   best.curve.second * tails[j][0], tails[j][1] });
	for (size_t which = 0; which < CASE_COUNT; which++)
		of[which].curve = best.curve;
	lifetimes->most_lasting = best.curve.lasting;
	for (size_t i = 0; i < count; i++) {
		if (grid[i].error > 1.5 * best.error + PLAUSIBLE ||
		    grid[i].surprise > best.surprise + 3 * PLAUSIBLE)
			continue;
		lifetimes->most_lasting = max(lifetimes->most_lasting, grid[i].curve.lasting);
		if (retained_volume(&grid[i].curve) < retained_volume(&of[BEST_CASE].curve))
			of[BEST_CASE].curve = grid[i].curve;
		if (retained_volume(&grid[i].curve) > retained_volume(&of[WORST_CASE].curve))
			of[WORST_CASE].curve = grid[i].curve;
	}
}

/* A skipped collection borrows the survivors of the others in turn; a failed one had the most. */
static void fill_missing(const struct curve_fit *fit, struct lifetime *lifetime)
{
	const struct reconstruction *work = fit->work;
	double seen[MAX_KEPT_GCS];
	size_t count = 0, turn = 0;

	for (size_t i = fit->start_up; i < work->count; i++)
		if (!isnan(lifetime->fresh[i]))
			seen[count++] = lifetime->fresh[i];
	for (size_t i = 0; i < work->count; i++) {
		const struct logged_gc *step = &work->steps[i];
		double room = step->old_capacity - or_else(step->gc->old_start, INFINITY);

		if (!isnan(lifetime->fresh[i]))
			continue;
		lifetime->fresh[i] = (float)(count > 0 ? seen[turn++ % count] : fit->usual);
		if (step->gc->failed)
			lifetime->fresh[i] =
				(float)min(step->eden, max(fit->largest,
							   1.05 * room + step->survivor_capacity));
	}
}

/* Edens differ where the JVM sizes them. A very short one says little of a whole one. */
static void scale_to_mean_eden(const struct reconstruction *work, struct lifetime *lifetime)
{
	for (size_t i = 0; i < work->count; i++)
		lifetime->fresh[i] /= (float)curve_volume(
			&lifetime->curve, max(0.25, work->steps[i].eden / work->eden),
			LIKELY_SPREAD);
}

void lifetimes_fit(struct lifetimes *lifetimes, const struct reconstruction *work,
		   const struct layout *layout)
{
	struct curve_fit fit = { work, layout };

	find_start_up(&fit);
	lifetimes->start_up_bytes = fit.start_up > 0 ? work->steps[fit.start_up - 1].end : 0;
	lifetimes->evidence = 0;
	for (size_t i = fit.start_up; i < work->count; i++)
		lifetimes->evidence += work->steps[i].copied;
	choose_curves(&fit, lifetimes);
	/* With nothing to rule any curve out, the extremes would say nothing. */
	if (lifetimes->evidence < FEWEST_COPIES)
		lifetimes->of[WORST_CASE].curve = lifetimes->of[LIKELY_CASE].curve;
	for (size_t which = 0; which < CASE_COUNT; which++) {
		replay(&fit, work->count, &lifetimes->of[which]);
		scale_to_mean_eden(work, &lifetimes->of[which]);
		fill_missing(&fit, &lifetimes->of[which]);
	}
}
