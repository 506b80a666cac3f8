#include "analysis/tenuring.h"

#define OVERFLOWED_SURVIVOR 0.99 /* whatever the age table says */
#define TENURABLE_SLACK 1.05
/* A split by reason is given only where it covers this share of the promotion. */
#define COVERAGE 0.9

void tenuring_break(struct tenuring *tenuring)
{
	tenuring->age_count = 0;
	tenuring->threshold = 0;
	tenuring->begun = true;
}

static int64_t threshold_in_force(const struct tenuring *tenuring,
				  const struct pause_context *context)
{
	if (has_trait(context->run, TRAIT_LOGS_CURRENT_THRESHOLD) ||
	    context->pause->max_tenuring_threshold == 0)
		return context->pause->tenuring_threshold;
	return tenuring->threshold > 0 ? tenuring->threshold : UNKNOWN;
}

/* The most that could be promoted for its age. */
static double tenurable_bytes(const struct tenuring *tenuring, int64_t threshold)
{
	double bytes = 0;

	if (tenuring->age_count == 0 || threshold < 1)
		return NAN;
	for (size_t age = (size_t)threshold; age <= tenuring->age_count; age++)
		bytes += tenuring->age_bytes[age - 1];
	return bytes;
}

static double survivor_fullness(const struct pause_context *context, const struct heap_sizes *sizes)
{
	const struct pause *pause = context->pause;
	int64_t survived_bytes =
		known_or(pause->young_part.young_after_bytes, context->young->after_bytes);

	return ratio(to_double(known_or(pause->spaces[SPACE_SURVIVOR].after_bytes, survived_bytes)),
		     to_double(heap_sizes_survivor_bytes(sizes, context->run)));
}

static NOINLINE enum promotion_reason reason_for(const struct tenuring *tenuring,
						 const struct pause_context *context,
						 double fullness, int64_t promoted_bytes)
{
	int64_t threshold = threshold_in_force(tenuring, context);
	int64_t most = context->pause->max_tenuring_threshold;
	double tenurable = tenurable_bytes(tenuring, threshold),
	       promoted = to_double(promoted_bytes);

	if (fullness >= OVERFLOWED_SURVIVOR ||
	    (fullness >= SURVIVOR_FULL_SHARE && !(promoted <= TENURABLE_SLACK * tenurable)))
		return PROMOTION_BY_OVERFLOW;
	/* More than was in the survivor space, which has room: objects too large for that room. */
	if (!has_trait(context->run, TRAIT_YOUNG_REGIONS) &&
	    promoted > 2 * to_double(context->last->young.after_bytes) + MB && threshold != 0)
		return PROMOTION_BY_OVERFLOW;
	/* At the first collection nothing has an age yet. */
	if (!tenuring->begun && is_from_start(context->run) && threshold != 0)
		return PROMOTION_BY_OVERFLOW;
	if (!known(threshold) || !known(most))
		return PROMOTION_NONE;
	return threshold < most ? PROMOTION_BY_THRESHOLD : PROMOTION_BY_AGE;
}

static NOINLINE void take_age_table(struct tenuring *tenuring, const struct pause *pause,
				    int64_t threshold, bool overflowed)
{
	size_t count = pause->age_count < MAX_AGE ? pause->age_count : MAX_AGE;
	size_t aging = (size_t)min_known(max_known(threshold, 1) - 1,
					 min_known((int64_t)tenuring->age_count, MAX_AGE - 1));

	/* Overflow takes objects of every age, which would look like their death. */
	if (count == 0 || overflowed)
		aging = 0;
	for (size_t i = 0; i < aging; i++)
		tenuring->aged_from[i] += tenuring->age_bytes[i];
	for (size_t i = 0; i < count; i++) {
		tenuring->age_bytes[i] = (double)max_known(pause->age_bytes[i], 0);
		tenuring->age_totals[i] += tenuring->age_bytes[i];
	}
	for (size_t i = 0; i < aging && i + 1 < count; i++)
		tenuring->aged_on[i] += tenuring->age_bytes[i + 1];
	tenuring->age_count = count;
	tenuring->tables += count > 0;
	if (count > tenuring->oldest_age)
		tenuring->oldest_age = count;
}

static void classify(struct tenuring *tenuring, const struct pause_context *context,
		     double fullness, struct derived *derived)
{
	if (derived->promoted_bytes > 0) {
		derived->promotion_reason =
			reason_for(tenuring, context, fullness, derived->promoted_bytes);
		event_stats_add(&tenuring->promoted[derived->promotion_reason], context->event,
				derived->promoted_bytes);
	}
	if (isnan(fullness)) {
		if (derived->promotion_reason == PROMOTION_NONE)
			tenuring->unjudged_bytes += to_double(derived->promoted_bytes);
		return;
	}
	tenuring->judged++;
	tenuring->overflow_bits =
		tenuring->overflow_bits << 1 | (derived->promotion_reason == PROMOTION_BY_OVERFLOW);
}

void tenuring_take(struct tenuring *tenuring, const struct pause_context *context,
		   const struct heap_sizes *sizes, struct derived *derived)
{
	const struct pause *pause = context->pause;
	double fullness = known(derived->promoted_bytes) || known(pause->tenuring_threshold)
				  ? survivor_fullness(context, sizes)
				  : NAN;

	if (known(derived->promoted_bytes))
		classify(tenuring, context, fullness, derived);
	if (known(pause->tenuring_threshold)) {
		take_age_table(tenuring, pause, threshold_in_force(tenuring, context),
			       fullness >= SURVIVOR_FULL_SHARE || has_failed(pause));
		tenuring->threshold = pause->tenuring_threshold;
		tenuring->latest_table = cite(context->event);
		sum_add(&tenuring->thresholds, pause->tenuring_threshold);
	}
	if (pause->kind == PAUSE_FULL)
		tenuring->age_count = 0;
	tenuring->begun = true;
}

void tenuring_report(const struct tenuring *tenuring, struct diagnosis *diagnosis)
{
	double *figures = diagnosis->figures;
	double spare_bytes = (1 - COVERAGE) * figures[FIGURE_PROMOTED_BYTES];

	if (tenuring->judged > 0 && tenuring->unjudged_bytes <= spare_bytes)
		figures[FIGURE_PROMOTED_BY_OVERFLOW_BYTES] =
			tenuring->promoted[PROMOTION_BY_OVERFLOW].total;
	if (tenuring->thresholds.count > 0 &&
	    tenuring->promoted[PROMOTION_NONE].total <= spare_bytes) {
		figures[FIGURE_PROMOTED_BY_AGE_BYTES] = tenuring->promoted[PROMOTION_BY_AGE].total;
		figures[FIGURE_PROMOTED_BY_THRESHOLD_BYTES] =
			tenuring->promoted[PROMOTION_BY_THRESHOLD].total;
	}
	figures[FIGURE_TENURING_THRESHOLD_MEAN] = sum_mean(&tenuring->thresholds);
	diagnosis->age_count = tenuring->oldest_age;
	for (size_t i = 0; i < tenuring->oldest_age; i++) {
		double survival = ratio(tenuring->aged_on[i], tenuring->aged_from[i]);

		diagnosis->mean_age_bytes[i] = tenuring->age_totals[i] / (double)tenuring->tables;
		diagnosis->survival[i] = survival > 1 ? 1 : survival;
	}
}
