#include "analysis/occupancy.h"

#include "base/memory.h"
#include "hotspot/collector.h"

/* Shares of the heap: what is left in a full one, and what a collection frees of it. */
#define FULL_SHARE 0.8
#define FUTILE_SHARE 0.03
#define RELIEVING_SHARE 0.1

#define SAME_SHARE 0.9 /* of a size, down to which it has not fallen */

void occupancy_break(struct occupancy_history *history)
{
	history->reclaim = RECLAIM_IDLE;
	history->lowest_bytes = history->turnover.level_bytes = UNKNOWN;
	history->exhausted = false;
}

void occupancy_init(struct occupancy_history *history)
{
	history->counted_ns = UNKNOWN;
	occupancy_break(history);
}

/* Keeps the history as it stands when the live set first falls from an exhausted peak. */
static inline void watch_for_fall(struct occupancy_history *history, const struct event *event,
				  int64_t after_bytes)
{
	double measured_bytes = history->measured.latest.bytes;

	if (!history->exhausted || !(to_double(after_bytes) < SAME_SHARE * measured_bytes) ||
	    measured_bytes < SAME_SHARE * history->peak.bytes)
		return;
	if (!history->before_fall)
		history->before_fall = xcalloc(1, sizeof *history);
	if (history->before_fall->measured.count < history->measured.count) {
		*history->before_fall = *history;
		history->fall_ns = event->time_ns;
	}
}

/* The application ran until that time, and then stood still until the end of the event. */
static inline void run_until(struct occupancy_history *history, const struct event *event,
			     int64_t time_ns)
{
	double ran_s = 1;

	if (known(history->counted_ns)) {
		ran_s = to_s((double)(time_ns > history->counted_ns ? time_ns - history->counted_ns
								    : 0));
	} else if (known(time_ns)) {
		history->earlier_s = to_s((double)known_or(event->uptime_ns, 0));
		ran_s = 0;
	}
	if (!history->exhausted)
		history->run_s += ran_s;
	history->counted_ns = max_known(history->counted_ns, event_end_ns(event));
}

static inline void note(const struct occupancy_history *history, struct size_series *sizes,
			const struct event *event, int64_t bytes, bool exact)
{
	struct series_point point = { history->run_s, event->time_ns, (double)bytes, exact };

	if (bytes < 0)
		return;
	sizes->count++;
	sizes->latest = point;
	sizes->citation = cite(event);
	/* While the time stands still, the series keeps the moment at which it stopped. */
	if (!history->exhausted || sizes->series.count == 0 ||
	    history->run_s > sizes->series.step_end_s)
		series_add(&sizes->series, point);
}

static void measure(struct occupancy_history *history, const struct event *event, int64_t bytes,
		    bool exact, struct derived *derived)
{
	history->reclaim = RECLAIM_IDLE;
	history->lowest_bytes = UNKNOWN;
	derived->live_bytes = bytes;
	note(history, &history->measured, event, bytes, exact);
	if (to_double(bytes) > history->peak.bytes)
		history->peak = history->measured.latest;
}

/* The first young collection after the sweep shows the old generation as the sweep left it. */
static NOINLINE void follow_cms(struct occupancy_history *history,
				const struct pause_context *context, struct derived *derived)
{
	const struct pause *pause = context->pause;
	int64_t bytes;

	if (pause->kind == PAUSE_REMARK) {
		history->reclaim = RECLAIM_MARKED;
		return;
	}
	if (history->reclaim == RECLAIM_IDLE)
		return;
	bytes = known_or(
		plus(context->old->before_bytes, known_or(context->last->young.after_bytes, 0)),
		context->heap->after_bytes);
	if (pause->kind == PAUSE_YOUNG || known(context->old->before_bytes))
		history->lowest_bytes = min_known(history->lowest_bytes, bytes);
	if (history->reclaim == RECLAIM_SWEPT || pause->kind == PAUSE_INITIAL_MARK)
		measure(history, context->event, history->lowest_bytes, false, derived);
}

/* After the cleanup come one young pause and then the mixed ones, if any are worth while. */
static NOINLINE void follow_g1(struct occupancy_history *history,
			       const struct pause_context *context, struct derived *derived)
{
	const struct pause *pause = context->pause;
	bool young = pause->kind == PAUSE_YOUNG;

	if (pause->kind == PAUSE_REMARK)
		history->reclaim = RECLAIM_REMARKED;
	else if (pause->kind == PAUSE_CLEANUP)
		history->reclaim = RECLAIM_MARKED;
	else if (pause->kind == PAUSE_MIXED)
		history->reclaim = RECLAIM_UNDER_WAY;
	if (history->reclaim == RECLAIM_IDLE)
		return;
	/* Elsewhere eden is in the figure, so it stands only where the pause freed something. */
	if (!has_failed(pause) && (pause->kind <= PAUSE_MIXED ||
				   context->heap->after_bytes < context->heap->before_bytes))
		history->lowest_bytes =
			min_known(history->lowest_bytes, context->heap->after_bytes);
	if (young && (history->reclaim == RECLAIM_UNDER_WAY || pause->marks & MARK_STARTS_CYCLE))
		measure(history, context->event, history->lowest_bytes, false, derived);
	else if (young && history->reclaim == RECLAIM_MARKED)
		history->reclaim = RECLAIM_UNDER_WAY;
}

static inline void move_level(struct turnover *turnover, int64_t level_bytes,
			      bool by_old_collection)
{
	if ((level_bytes | turnover->level_bytes) >= 0) {
		int64_t rise = level_bytes - turnover->level_bytes;

		if (rise < 0 && by_old_collection)
			turnover->taken_back_bytes -= (double)rise;
		else
			turnover->added_bytes += (double)rise;
	}
	turnover->level_bytes = level_bytes;
}

/* Without the generations, a young collection's drop may just be fewer survivors. */
static void follow_turnover(struct turnover *turnover, const struct pause_context *context,
			    enum reclaim reclaim)
{
	enum pause_kind kind = context->pause->kind;

	if (known(context->old->after_bytes) && !turnover->is_of_old) {
		turnover->is_of_old = true;
		turnover->level_bytes = UNKNOWN;
	}
	if (!turnover->is_of_old) {
		move_level(turnover, context->heap->after_bytes,
			   kind != PAUSE_YOUNG || reclaim != RECLAIM_IDLE);
	} else if (known(context->old->after_bytes)) {
		/* What went straight into the old generation was not promoted. */
		if (context->old->before_bytes < turnover->level_bytes)
			move_level(turnover, context->old->before_bytes, true);
		turnover->level_bytes = context->old->before_bytes;
		move_level(turnover, context->old->after_bytes, kind != PAUSE_YOUNG);
	}
}

/* An OutOfMemoryError frees a little as the stack unwinds, which ends nothing. */
static bool is_exhausted(bool was, const struct pause_context *context)
{
	const struct usage *heap = context->heap;
	double capacity = to_double(heap->capacity_bytes), after = (double)heap->after_bytes;
	double freed = (to_double(heap->before_bytes) - after) / capacity;

	if (!(after > FULL_SHARE * capacity))
		return false;
	if (context->pause->kind <= PAUSE_MIXED)
		return freed < FUTILE_SHARE;
	return was ? freed < RELIEVING_SHARE : freed < FUTILE_SHARE && is_for_space(context->cause);
}

static void take_collection(struct occupancy_history *history, const struct pause_context *context)
{
	if (history->exhausted || context->pause->kind == PAUSE_FULL)
		history->exhausted = is_exhausted(history->exhausted, context);
	if (has_failed(context->pause) && context->pause->kind != PAUSE_FULL)
		return;
	follow_turnover(&history->turnover, context, history->reclaim);
	note(history, &history->after_gc, context->event, context->heap->after_bytes, false);
}

void occupancy_take_pause(struct occupancy_history *history, const struct pause_context *context,
			  struct derived *derived)
{
	const struct pause *pause = context->pause;
	const struct event *event = context->event;
	const struct usage *meta = &pause->spaces[SPACE_META];
	int64_t after_bytes = context->heap->after_bytes;

	watch_for_fall(history, event, after_bytes);
	run_until(history, event, event->time_ns);
	note(history, &history->metaspace, event, known_or(meta->after_bytes, meta->before_bytes),
	     false);
	if (pause->kind <= PAUSE_FULL && known(after_bytes))
		take_collection(history, context);
	else if (pause->kind == PAUSE_DEGENERATED)
		history->exhausted = is_exhausted(history->exhausted, context);
	if (pause->kind == PAUSE_FULL)
		measure(history, event, after_bytes, true, derived);
	else if (pause->kind == PAUSE_DEGENERATED && pause->generation == GENERATION_ALL)
		measure(history, event, after_bytes, false, derived);
	else if (history->reclaim == RECLAIM_IDLE && pause->kind == PAUSE_YOUNG)
		return;
	else if (has_trait(context->run, TRAIT_CONCURRENT_SWEEP))
		follow_cms(history, context, derived);
	else if (has_trait(context->run, TRAIT_MARKING_STARTS_IN_YOUNG))
		follow_g1(history, context, derived);
}

void occupancy_take_cycle(struct occupancy_history *history, const struct event *event,
			  enum cause cause, struct derived *derived)
{
	const struct cycle *cycle = &event->cycle;
	/* Otherwise it includes what was allocated during the cycle. */
	bool is_lowest = known(history->lowest_bytes);
	int64_t after_bytes = is_lowest ? history->lowest_bytes : cycle->heap.after_bytes;
	double capacity =
		to_double(is_lowest ? history->capacity_bytes : cycle->heap.capacity_bytes);

	history->lowest_bytes = UNKNOWN;
	if (cycle->marks & MARK_ABORTED)
		return;
	watch_for_fall(history, event,
		       cycle->generation == GENERATION_YOUNG
			       ? after_bytes
			       : known_or(cycle->live_bytes, after_bytes));
	run_until(history, event, event_end_ns(event));
	if (cycle->generation != GENERATION_YOUNG)
		history->exhausted = (history->exhausted || cause == CAUSE_STALL || is_lowest) &&
				     to_double(after_bytes) > (1 - RELIEVING_SHARE) * capacity &&
				     !(to_double(cycle->live_bytes) < FULL_SHARE * capacity);
	note(history, &history->metaspace, event, cycle->meta_bytes, false);
	note(history, &history->after_gc, event, after_bytes, false);
	if (cycle->generation != GENERATION_YOUNG)
		measure(history, event, known_or(cycle->live_bytes, after_bytes),
			known(cycle->live_bytes), derived);
}

void occupancy_take_step(struct occupancy_history *history, const struct run *run,
			 const struct cycle *cycle)
{
	if (cycle->step == STEP_CLEANUP && has_trait(run, TRAIT_LOGS_HEAP_AT_STEPS)) {
		history->lowest_bytes = min_known(history->lowest_bytes, cycle->heap.after_bytes);
		history->capacity_bytes = cycle->heap.capacity_bytes;
	} else if (cycle->step == STEP_SWEEP && history->reclaim == RECLAIM_MARKED) {
		history->reclaim = RECLAIM_SWEPT;
	}
}
