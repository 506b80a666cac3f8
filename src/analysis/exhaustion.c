#include "analysis/exhaustion.h"

#include <stdio.h>
#include <string.h>

/* A failed collection explains an error for this long, or for so many more without a clock. */
#define RECENT_NS (60.0 * NS_PER_S)
#define RECENT_COLLECTIONS 8
#define AS_FULL 0.9
/* Shares of the heap, a fifth of which may be empty survivor spaces, and of the old generation. */
#define FULL_HEAP 0.7
#define FULL_OLD 0.95
#define DITCH_LEAVES 0.9 /* of Metaspace, at most, where it succeeds */

static bool is_recent(const struct last_resort *resort, const struct event *event)
{
	double age_ns = to_double(minus(event->time_ns, resort->end_ns));

	return resort->seen && (isnan(age_ns) ? resort->collections_since < RECENT_COLLECTIONS
					      : age_ns <= RECENT_NS);
}

/*
 * The error unwinds the stack before it is printed, so one more Full GC may come between and free
 * everything. The fullest of the recent ones is the one that failed.
 */
static inline void take_collection(struct exhaustion *exhaustion, const struct event *event,
				   int64_t used_bytes, bool is_last_resort)
{
	struct last_resort *resort = &exhaustion->resort;

	if (!known(used_bytes))
		return;
	exhaustion->has_latest = true;
	exhaustion->latest_bytes = used_bytes;
	if (is_last_resort && (!is_recent(resort, event) ||
			       (double)used_bytes >= AS_FULL * (double)resort->used_bytes))
		*resort = (struct last_resort){ true, used_bytes, event_end_ns(event), 0 };
	else
		resort->collections_since++;
}

/* The heap fails only after a last resort, however late the application prints the error. */
static double used_before(const struct exhaustion *exhaustion, enum oom_kind kind,
			  const struct event *event)
{
	const struct last_resort *resort = &exhaustion->resort;
	int64_t bytes = exhaustion->latest_bytes;

	if (is_recent(resort, event) || (kind == OOM_HEAP && resort->used_bytes > bytes))
		bytes = resort->used_bytes;
	return exhaustion->has_latest ? (double)bytes : NAN;
}

static void take_last_ditch(struct exhaustion *exhaustion, const struct event *event,
			    double before_bytes, double after_bytes)
{
	struct event_stats *outcome = &exhaustion->ditch_failed;

	/* Several threads can ask for one, and the first has freed the space. */
	if (before_bytes < DITCH_LEAVES * exhaustion->ditch_from_bytes)
		return;
	if (!(before_bytes > 0) || isnan(after_bytes)) {
		outcome = &exhaustion->ditch_unproven;
		exhaustion->ditch_was_last = true;
	} else if (after_bytes <= DITCH_LEAVES * before_bytes) {
		outcome = &exhaustion->ditch_freed;
		exhaustion->ditch_from_bytes = before_bytes;
		exhaustion->ditch_to_bytes = after_bytes;
	}
	event_stats_add(outcome, event, known_or(event->duration_ns, 0));
}

void exhaustion_take_pause(struct exhaustion *exhaustion, const struct pause_context *context)
{
	const struct event *event = context->event;
	const struct usage *meta = &context->pause->spaces[SPACE_META];
	enum pause_kind kind = context->pause->kind;

	take_collection(exhaustion, event, context->heap->after_bytes,
			kind == PAUSE_DEGENERATED ||
				(kind == PAUSE_FULL && is_for_space(context->cause)));
	/* Metaspace is full again before the application has allocated anything. */
	if (exhaustion->ditch_was_last && context->cause == CAUSE_METASPACE &&
	    follows_at_once(context))
		event_stats_add(&exhaustion->ditch_failed, event, event->duration_ns);
	exhaustion->ditch_was_last = false;
	if (kind == PAUSE_FULL && context->cause == CAUSE_METASPACE_LAST_DITCH) {
		bool is_stale = meta->after_bytes == meta->before_bytes &&
				may_have_trait(context->run, TRAIT_LOGS_METASPACE_TOO_EARLY);

		take_last_ditch(exhaustion, event, to_double(meta->before_bytes),
				is_stale ? NAN : to_double(meta->after_bytes));
	}
}

void exhaustion_take_cycle(struct exhaustion *exhaustion, const struct event *event,
			   enum cause cause)
{
	const struct cycle *cycle = &event->cycle;

	if (cycle->generation == GENERATION_ALL)
		take_collection(exhaustion, event, cycle->heap.after_bytes, cause == CAUSE_STALL);
	exhaustion->ditch_was_last = false;
	if (cause == CAUSE_METASPACE_LAST_DITCH)
		take_last_ditch(exhaustion, event, exhaustion->meta_bytes,
				to_double(cycle->meta_bytes));
	/* A cycle prints only what it leaves: the one that tried before it shows what was there. */
	exhaustion->meta_bytes = cause == CAUSE_METASPACE ? to_double(cycle->meta_bytes) : NAN;
}

void exhaustion_take_error(struct exhaustion *exhaustion, const struct run *run,
			   const struct heap_sizes *sizes, const struct event *event)
{
	const char *text = event->notice.text;
	enum oom_kind kind = oom_kind_of(text);
	/* Without details ZGC prints no capacity. */
	double limit = to_double(
		known_or(heap_sizes_heap_limit_bytes(sizes, run), sizes->heap_peak_bytes));
	double full_at = fmin(FULL_HEAP * limit, FULL_OLD * heap_sizes_room_bytes(sizes, run));
	struct oom_reports *reports = &exhaustion->errors[kind];
	double used;

	/* ZGC says so itself, straight after the cycle that failed. */
	if (text && strstr(text, "Out Of Memory ("))
		exhaustion->resort.used_bytes = exhaustion->latest_bytes;
	used = used_before(exhaustion, kind, event);
	if (kind == OOM_HEAP && used < full_at)
		reports = &exhaustion->with_room;
	else if (kind == OOM_UNSTATED && used >= full_at && is_recent(&exhaustion->resort, event))
		reports = &exhaustion->errors[OOM_HEAP];
	if (reports->seen.count == 0) {
		snprintf(reports->text, sizeof reports->text, "%s",
			 text ? text : "OutOfMemoryError");
		reports->used_bytes = used;
		reports->limit_bytes = limit;
	}
	event_stats_add(&reports->seen, event, 0);
}

void exhaustion_break(struct exhaustion *exhaustion)
{
	exhaustion->resort = (struct last_resort){ 0 };
	exhaustion->has_latest = false;
	exhaustion->ditch_was_last = false;
	exhaustion->meta_bytes = 0;
}
