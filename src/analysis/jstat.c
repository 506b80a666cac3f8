#include "analysis/jstat.h"

#define OLD_FALL_SHARE 0.05

static double old_share(const struct sample *sample)
{
	const struct usage *old = &sample->spaces[SPACE_OLD];

	return known(old->after_bytes)
		       ? ratio(to_double(old->after_bytes), to_double(old->capacity_bytes))
		       : to_double(sample->old_permille) / 1000;
}

static bool old_fell(const struct sample *last, const struct sample *now)
{
	if (known(now->spaces[SPACE_OLD].after_bytes))
		return to_double(now->spaces[SPACE_OLD].after_bytes) <
		       (1 - OLD_FALL_SHARE) * to_double(last->spaces[SPACE_OLD].after_bytes);
	return old_share(now) < old_share(last) - OLD_FALL_SHARE;
}

/* A counter moves when a collection begins, and its time when it ends. */
static int64_t mean_of_ended(int64_t *untimed, int64_t begun, int64_t ns)
{
	int64_t count = min_known(*untimed, INT32_MAX) + min_known(max_known(begun, 0), INT32_MAX);

	*untimed = ns > 0 ? 0 : count;
	return ns > 0 ? ns / max_known(count, 1) : UNKNOWN;
}

static void follow_old(struct samples *samples, const struct event *event, int64_t fulls,
		       int64_t full_mean_ns)
{
	const struct sample *now = &event->sample;

	/* FGC moves when a full collection begins and FGCT when it ends; a sweep moves neither. */
	if (fulls == 0 && now->full_ns == samples->last.full_ns && old_fell(&samples->last, now))
		samples->looks_like_cms = true;
	if (cause_of(now->cause) == CAUSE_EXPLICIT && known(full_mean_ns))
		event_stats_add(&samples->requested, event, now->full_ns - samples->last.full_ns);
	if (fulls <= 0)
		return;
	*(fulls % 2 ? &samples->odd_steps : &samples->even_steps) += 1;
	samples->old_full_streak =
		old_share(now) >= FULL_OLD_SHARE ? samples->old_full_streak + 1 : 0;
	event_stats_add(&samples->old_full, event, samples->old_full_streak);
}

/* An estimate: each collection is taken to have emptied a full eden. */
static int64_t allocated_bytes(const struct sample *last, const struct sample *now, int64_t young,
			       int64_t fulls)
{
	const struct usage *before = &last->spaces[SPACE_EDEN];
	int64_t growth_bytes = minus(now->spaces[SPACE_EDEN].after_bytes, before->after_bytes);

	if (young == 0 && fulls > 0)
		return UNKNOWN;
	return not_negative(plus(growth_bytes, times(young, before->capacity_bytes)));
}

static void take_difference(struct samples *samples, const struct event *event,
			    struct derived *derived)
{
	const struct sample *last = &samples->last, *now = &event->sample;
	int64_t young = minus(now->young_count, last->young_count);
	int64_t fulls = minus(now->full_count, last->full_count);
	int64_t interval_ns = minus(event->time_ns, samples->last_ns);
	int64_t old_growth_bytes =
		minus(now->spaces[SPACE_OLD].after_bytes, last->spaces[SPACE_OLD].after_bytes);

	derived->sampled_count = minus(sample_pauses(now), sample_pauses(last));
	derived->sampled_full_count = fulls;
	derived->sampled_ns = minus(sample_paused_ns(now), sample_paused_ns(last));
	derived->young_mean_ns =
		mean_of_ended(&samples->untimed_young, young, minus(now->young_ns, last->young_ns));
	derived->full_mean_ns =
		mean_of_ended(&samples->untimed_fulls, fulls, minus(now->full_ns, last->full_ns));
	follow_old(samples, event, fulls, derived->full_mean_ns);
	if (interval_ns < 0 || young < 0 || fulls < 0)
		return;
	if (derived->sampled_ns >= 0) {
		samples->timed_ns += (double)interval_ns;
		samples->paused_ns += (double)derived->sampled_ns;
		samples->young_pauses += (double)young;
		samples->full_pauses += (double)fulls;
	}
	derived->interval_ns = interval_ns;
	derived->allocated_bytes = allocated_bytes(last, now, young, fulls);
	if (fulls == 0 && old_growth_bytes >= 0)
		derived->promoted_bytes = old_growth_bytes;
	rate_add(&samples->allocation, derived->allocated_bytes, interval_ns);
	rate_add(&samples->promotion, derived->promoted_bytes, interval_ns);
}

void samples_take(struct samples *samples, const struct event *event, struct derived *derived)
{
	const char *cause = event->sample.cause;

	if (samples->running)
		take_difference(samples, event, derived);
	samples->looks_like_cms |= cause && collector_of_cause(span_of(cause)) == COLLECTOR_CMS;
	samples->count++;
	samples->running = true;
	samples->last = event->sample;
	samples->last_ns = event->time_ns;
}

static bool counts_cycles_as_full(const struct samples *samples, const struct run *run)
{
	if (known(samples->last.concurrent_count) || samples->last.full_count == 0)
		return false;
	if (run->collector != COLLECTOR_UNKNOWN)
		return has_trait(run, TRAIT_CONCURRENT_SWEEP);
	return samples->looks_like_cms || samples->even_steps > samples->odd_steps;
}

/* What cannot occur under the collector, where the flags name it. */
static void report_impossible(const struct run *run, double *figures)
{
	static const enum figure counts[] = { FIGURE_PROMOTION_FAILURES, FIGURE_GUARANTEE_SKIPS,
					      FIGURE_CONCURRENT_MODE_FAILURES,
					      FIGURE_EVACUATION_FAILURES, FIGURE_STALL_COUNT };

	for (size_t i = 0; i < COUNT_OF(counts); i++)
		if (!figure_applies(run, counts[i]))
			figures[counts[i]] = 0;
}

void samples_report(const struct samples *samples, const struct run *run, double *figures)
{
	const struct sample *last = &samples->last;
	double count = to_double(sample_pauses(last)), total_ns = to_double(sample_paused_ns(last));
	double paused = ratio(samples->paused_ns, samples->timed_ns);

	figures[FIGURE_PAUSE_COUNT] = count;
	figures[FIGURE_PAUSE_TOTAL_MS] = to_ms(total_ns);
	figures[FIGURE_PAUSE_MEAN_MS] = to_ms(ratio(total_ns, count));
	figures[FIGURE_YOUNG_COUNT] = to_double(last->young_count);
	figures[FIGURE_YOUNG_PAUSE_MEAN_MS] =
		to_ms(ratio(to_double(last->young_ns), to_double(last->young_count)));
	figures[FIGURE_YOUNG_INTERVAL_S] = to_s(ratio(samples->timed_ns, samples->young_pauses));
	if (!counts_cycles_as_full(samples, run)) {
		figures[FIGURE_FULL_COUNT] = to_double(last->full_count);
		figures[FIGURE_FULL_PAUSE_TOTAL_MS] = to_ms(to_double(last->full_ns));
		figures[FIGURE_FULL_INTERVAL_S] =
			to_s(ratio(samples->timed_ns, samples->full_pauses));
	}
	figures[FIGURE_THROUGHPUT_PCT] = paused > 1 ? 0 : 100 * (1 - paused);
	figures[FIGURE_ALLOCATION_BYTES_PER_S] = rate_mean(&samples->allocation);
	figures[FIGURE_PROMOTION_BYTES_PER_S] = rate_mean(&samples->promotion);
	report_impossible(run, figures);
}
