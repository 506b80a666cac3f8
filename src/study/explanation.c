#include "study/explanation.h"

#include <stdlib.h>

#define NOTICEABLE_NS (100 * NS_PER_MS)
#define NOTICEABLE_SHARE 0.05
#define DECISIVE_SECOND_NS (500 * NS_PER_MS)
#define DECISIVE_SHARE 0.25
#define UNUSUAL_NS (200 * NS_PER_MS)
#define UNUSUAL_MEDIANS 10
/* A JVM whose log broke off longer ago than this is dead, not collecting. */
#define LONGEST_CUT_PAUSE_NS (900 * NS_PER_S)

static struct time_bound shifted(struct time_bound bound, int64_t by_ns)
{
	return (struct time_bound){ plus(bound.uptime_ns, by_ns), plus(bound.wall_ns, by_ns) };
}

/* The lead-up is a study of its own, through a window. Neither can fail. */
static void *begin(struct observer *observer)
{
	static const struct run_origin nameless = { UNKNOWN, NULL, NULL };
	struct explainer *explainer = (struct explainer *)observer;
	struct explanation *it = xcalloc(1, sizeof *it);
	struct window_options window = { .started_at_ns = UNKNOWN };
	struct sink *sink;

	it->at = bound_of_run(explainer->at, explainer->run_count++);
	it->uptime_ns = it->at.uptime_ns;
	it->wall_ns = it->at.wall_ns;
	it->zone_s = it->first_ns = it->last_ns = it->cut_pause_ns = UNKNOWN;
	it->first_heap_after_bytes = it->last_heap_after_bytes = UNKNOWN;
	it->stops = (struct stops){ explainer->around_ns, UNKNOWN };
	window.from = shifted(it->at, -explainer->around_ns - LEAD_UP_NS);
	window.to = shifted(it->at, explainer->around_ns);
	studies_init(&it->lead_ups, 0);
	it->lead_up_filter = window_filter_new(&window, &it->lead_ups.sink);
	sink = window_filter_sink(it->lead_up_filter);
	it->lead_up_run = sink->begin_run(sink, &nameless, NULL);
	return it;
}

/* The two clocks drift apart and the zone changes, so the last event up to the moment decides. */
static void place_moment(struct explanation *it, const struct study *study,
			 const struct event *event, int64_t start_ns)
{
	if (start_ns > 0 && known(it->first_ns))
		return;
	it->uptime_ns = known_or(minus(event->uptime_ns, start_ns), it->uptime_ns);
	it->wall_ns = known_or(minus(event->wall_ns, start_ns), it->wall_ns);
	it->zone_s = study->run.facts[FACT_ZONE];
}

static void take_blind_spot(struct explanation *it, const struct event *event, int64_t start_ns,
			    int64_t end_ns)
{
	int64_t around_ns = it->stops.around_ns;

	if (event->type == EVENT_GAP && start_ns < around_ns && end_ns > -around_ns) {
		it->has_gap = true;
		it->gap_ns += part_in_span(start_ns, end_ns, around_ns);
	} else if (event->type == EVENT_UNREAD) {
		it->has_unread_line |= llabs(start_ns) <= around_ns;
	} else if (event->type == EVENT_NOTICE && event->notice.kind == NOTICE_PAUSE_CUT) {
		it->cut_pause_ns = start_ns;
	}
}

static void take(struct study *study, const struct event *event, const struct derived *derived)
{
	struct explanation *it = study->observed;
	struct sink *lead_up = window_filter_sink(it->lead_up_filter);
	int64_t start_ns = time_since(it->at, event->uptime_ns, event->wall_ns);
	int64_t end_ns = plus(start_ns, known_or(event->duration_ns, 0));
	int64_t around_ns = it->stops.around_ns;

	lead_up->take_event(lead_up, it->lead_up_run, event, NULL);
	if (!known(end_ns)) {
		if (event->type != EVENT_FACT && (!it->missing_clock || known(event->time_ns)))
			it->missing_clock = missing_clock(event);
		return;
	}
	place_moment(it, study, event, start_ns);
	it->first_ns = min_known(it->first_ns, start_ns);
	it->last_ns = max_known(it->last_ns, end_ns);
	take_blind_spot(it, event, start_ns, end_ns);
	stops_take(&it->stops, event, start_ns, derived);
	if (end_ns >= -around_ns - LEAD_UP_NS && start_ns <= around_ns) {
		it->last_heap_after_bytes = it->stops.heap_after_bytes;
		it->first_heap_after_bytes =
			known_or(it->first_heap_after_bytes, heap_after_gc_bytes(event));
	}
}

static enum blind_spot blind_spot_of(const struct study *study, int64_t at_length_ns)
{
	const struct explanation *it = study->observed;
	const struct diagnosis *diagnosis = study->diagnosis;

	if (!known(it->first_ns))
		return BLIND_NO_CLOCK;
	if (it->at.uptime_ns == BEYOND_ANY_UPTIME_NS)
		return BLIND_RESTART;
	if (it->first_ns > at_length_ns)
		return BLIND_BEFORE_START;
	if (diagnosis->cut_pause.text && known(it->cut_pause_ns) &&
	    it->cut_pause_ns <= it->stops.around_ns &&
	    it->cut_pause_ns >= -it->stops.around_ns - LONGEST_CUT_PAUSE_NS)
		return BLIND_CUT_PAUSE;
	if (it->last_ns < 0)
		return BLIND_AFTER_END;
	if (it->has_gap)
		return BLIND_GAP;
	if (it->has_unread_line)
		return BLIND_UNREAD_LINE;
	/* Safepoints show the pauses too, where their operations are named. */
	return isnan(diagnosis->figures[FIGURE_PAUSE_COUNT]) && diagnosis->by_safepoint.count == 0
		       ? BLIND_PAUSES_HIDDEN
		       : BLIND_NOWHERE;
}

static bool fills(int64_t held_ns, const struct explanation *it, double share)
{
	return held_ns >= NOTICEABLE_NS && (double)held_ns >= share * (double)it->covered_ns;
}

static enum answer answer_of(const struct study *study)
{
	const struct explanation *it = study->observed;
	const struct stop_totals *totals = &it->totals;
	const struct stop *gc = totals->worst_gc, *other = totals->worst_other;
	int64_t longest_ns = gc ? gc->gc_ns / gc->count : 0;
	double median_ms = study->diagnosis->figures[FIGURE_PAUSE_P50_MS];

	if (totals->worst_second_ns >= DECISIVE_SECOND_NS ||
	    fills(totals->gc_ns, it, DECISIVE_SHARE) ||
	    (longest_ns >= UNUSUAL_NS && to_ms((double)longest_ns) >= UNUSUAL_MEDIANS * median_ms))
		return other && stop_other_ns(other) > max_known(longest_ns, totals->gc_ns)
			       ? ANSWER_PARTLY
			       : ANSWER_YES;
	/* A collection that made the threads wait for a slow one has a share in that. */
	if (longest_ns >= NOTICEABLE_NS ||
	    fills(totals->gc_ns + totals->pacing_ns, it, NOTICEABLE_SHARE) ||
	    (other && other->gc_ns > 0 && stop_other_ns(other) >= NOTICEABLE_NS))
		return ANSWER_PARTLY;
	return it->blind_spot ? ANSWER_NOT_COVERED : ANSWER_NO;
}

static const struct stop *worst_stop(const struct explanation *it)
{
	const struct stop *gc = it->totals.worst_gc, *other = it->totals.worst_other;

	return gc && (!other || gc->gc_ns >= stop_other_ns(other)) ? gc : other;
}

static void end(struct observer *observer, struct study *study)
{
	struct explanation *it = study->observed;
	struct sink *lead_up = window_filter_sink(it->lead_up_filter);
	const struct stop_totals *totals = &it->totals;

	lead_up->end_run(lead_up, it->lead_up_run, NULL);
	it->lead_up = it->lead_ups.count > 0 ? it->lead_ups.items[0] : NULL;
	stops_finish(&it->stops, &it->totals);
	if (study->run.facts[FACT_FROM_START] == 1 && known(it->first_ns) && known(it->uptime_ns))
		it->first_ns = min_known(it->first_ns, -it->uptime_ns);
	if (known(it->first_ns))
		it->covered_ns =
			part_in_span(it->first_ns, it->last_ns, it->stops.around_ns) - it->gap_ns;
	it->blind_spot = blind_spot_of(study, ((struct explainer *)observer)->at_length_ns);
	if (it->blind_spot == BLIND_RESTART)
		it->uptime_ns = UNKNOWN;
	if (worst_stop(it))
		it->last_heap_after_bytes = worst_stop(it)->earlier_heap_after_bytes;
	it->is_held_otherwise = totals->worst_other &&
				(stop_other_ns(totals->worst_other) >= NOTICEABLE_NS ||
				 fills(totals->reach_ns + totals->other_ns, it, NOTICEABLE_SHARE));
	it->answer = answer_of(study);
}

static void release(void *observed)
{
	struct explanation *it = observed;

	stops_release(&it->stops);
	window_filter_free(it->lead_up_filter);
	studies_release(&it->lead_ups);
	free(it);
}

void explainer_init(struct explainer *explainer, int64_t around_ns, int64_t at_length_ns)
{
	*explainer = (struct explainer){
		{ begin, take, end, release }, { UNKNOWN, UNKNOWN }, around_ns, at_length_ns
	};
}

double paused_pct_in_span(const struct study *study)
{
	const struct explanation *it = study->observed;

	return isnan(study->diagnosis->figures[FIGURE_THROUGHPUT_PCT])
		       ? NAN
		       : 100 * ratio((double)it->totals.pause_ns, (double)it->covered_ns);
}

double paused_pct_elsewhere(const struct study *study)
{
	const struct explanation *it = study->observed;
	const double *figures = study->diagnosis->figures;
	double observed_s = figures[FIGURE_OBSERVED_S],
	       rest_s = observed_s - to_s((double)it->covered_ns);
	double paused_s = observed_s * (1 - figures[FIGURE_THROUGHPUT_PCT] / 100) -
			  to_s((double)it->totals.pause_ns);

	return rest_s >= 1 && !isnan(paused_s) ? clamp(100 * paused_s / rest_s, 0, 100) : NAN;
}

/* A few minutes neither show nor rule out a trend, so those come from the whole run. */
static bool is_trend(const struct finding *finding)
{
	return strstr(finding->id, "-leak") || strcmp(finding->id, "old-growth") == 0;
}

const struct finding *explanation_finding(const struct study *study, size_t nth,
					  const struct study **source)
{
	const struct study *sources[] = { explanation_of(study)->lead_up, study };

	for (size_t i = 0; i < COUNT_OF(sources) && sources[0]; i++) {
		const struct diagnosis *diagnosis = sources[i]->diagnosis;

		*source = sources[i];
		for (size_t j = 0; j < diagnosis->findings.count; j++) {
			const struct finding *finding = &diagnosis->findings.items[j];

			if (is_trend(finding) == (i > 0) &&
			    finding->id != finding_name(FINDING_THIN_LOG) &&
			    finding->severity > SEVERITY_INFO && nth-- == 0)
				return finding;
		}
	}
	return NULL;
}

/* Below zero for a log that ends before the moment or begins after it. */
static int64_t weight_ns(const struct explanation *it)
{
	if (it->blind_spot == BLIND_NO_CLOCK)
		return UNKNOWN;
	if (it->answer == ANSWER_NOT_COVERED && !it->is_held_otherwise)
		return min_known(min_known(-it->first_ns, it->last_ns), 0);
	return it->totals.gc_ns + it->totals.reach_ns + it->totals.other_ns;
}

/* One JVM's no must not hide that another's log has a hole just there. */
static int rank_of(const struct explanation *it)
{
	if (it->answer == ANSWER_NOT_COVERED && has_hole(it))
		return 2 * ANSWER_NO + 1;
	return 2 * (int)it->answer;
}

static int by_bearing(const void *left, const void *right, void *studies)
{
	size_t i = *(const size_t *)left, j = *(const size_t *)right;
	const struct explanation *a = ((struct studies *)studies)->items[i]->observed;
	const struct explanation *b = ((struct studies *)studies)->items[j]->observed;

	if (rank_of(a) != rank_of(b))
		return rank_of(b) - rank_of(a);
	if (weight_ns(a) != weight_ns(b))
		return weight_ns(a) > weight_ns(b) ? -1 : 1;
	return i < j ? -1 : 1;
}

size_t *explanation_order(const struct studies *studies)
{
	size_t *order = xcalloc(studies->count + 1, sizeof *order);

	for (size_t i = 0; i < studies->count; i++)
		order[i] = i;
	qsort_r(order, studies->count, sizeof *order, by_bearing, (void *)studies);
	return order;
}
