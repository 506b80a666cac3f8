#include "model/window.h"

#include "base/memory.h"
#include "base/names.h"
#include "model/redact.h"

#include <stdlib.h>

/* How far an open end lies from every event. Adding a duration does not overflow it. */
#define FAR_NS (INT64_MAX / 2)

struct filtered_run {
	void *next_run; /* NULL until something lies in the window */
	struct run_origin origin;
	struct time_bound from, to;
	/* Facts, and what came before the first time stamp, wait until then. */
	struct {
		struct event *items;
		size_t count, capacity;
	} held;
	int64_t started_at_ns;
	bool saw_earlier, is_closed, hides_pauses, is_unplaced;
	bool reaches_from, logs_collections, start_is_told; /* see tell_of_start() */
	struct event nearest; /* a tick at the nearest time stamp outside the window */
	/* Of the pauses left out on either side. */
	int64_t earlier_pause_end_ns, later_pause_start_ns;
};

struct window_filter {
	struct sink sink;
	struct sink *next;
	struct window_options options; /* with only those flags that may be kept */
	struct names texts;
	bool has_window, passed_any;
	size_t unplaced_count;
	char *unplaced;
	struct filtered_run **items;
	size_t count, capacity;
};

/* How long after each end of the window an event begins. */
struct offsets {
	int64_t from_ns, to_ns;
};

enum position {
	BEFORE,
	INSIDE,
	AFTER,
};

static void hold(struct window_filter *filter, struct filtered_run *run, const struct event *event)
{
	struct event *held = APPEND(&run->held);
	const char **text = event->type == EVENT_FACT	  ? &held->fact.text
			    : event->type == EVENT_NOTICE ? &held->notice.text
			    : event->type == EVENT_UNREAD ? &held->unread_text
							  : NULL;

	*held = *event;
	if (text)
		*text = pooled_name(&filter->texts, *text);
}

static int pass(struct window_filter *filter, struct filtered_run *run, const struct event *event,
		struct error *err)
{
	if (event->type == EVENT_FACT && event->fact.key == FACT_FROM_START) {
		if (run->saw_earlier && event->fact.number == 1)
			return 0;
		run->start_is_told = true;
	}
	return filter->next->take_event(filter->next, run->next_run, event, err);
}

static int open_next(struct window_filter *filter, struct filtered_run *run, struct error *err)
{
	run->next_run = filter->next->begin_run(filter->next, &run->origin, err);
	if (!run->next_run)
		return -1;
	for (size_t i = 0; i < run->held.count; i++)
		if ((run->held.items[i].type == EVENT_FACT || !run->saw_earlier) &&
		    pass(filter, run, &run->held.items[i], err) < 0)
			return -1;
	return 0;
}

static void *begin_run(struct sink *sink, const struct run_origin *origin, struct error *err)
{
	struct window_filter *filter = (struct window_filter *)sink;
	const struct window_options *options = &filter->options;
	struct filtered_run *run = xcalloc(1, sizeof *run);
	const struct fact given[] = { { FACT_GIVEN_FLAGS, UNKNOWN, options->jvm_flags },
				      { FACT_STARTED_AT, options->started_at_ns },
				      { FACT_ZONE,
					known(options->started_at_ns) ? options->zone_s : UNKNOWN },
				      { FACT_WORK, options->work ? options->work : UNKNOWN } };

	*run = (struct filtered_run){
		.origin = { origin->id, pooled_name(&filter->texts, origin->label),
			    pooled_name(&filter->texts, origin->host) },
		.from = bound_of_run(options->from, filter->count),
		.to = bound_of_run(options->to, filter->count),
		.started_at_ns = options->started_at_ns,
		.nearest = event_of(EVENT_TICK),
		.earlier_pause_end_ns = UNKNOWN,
		.later_pause_start_ns = UNKNOWN,
	};
	*APPEND(filter) = run;
	for (size_t i = 0; i < COUNT_OF(given); i++)
		if (given[i].text || known(given[i].number))
			*APPEND(&run->held) = event_of_fact(given[i]);
	return filter->has_window || open_next(filter, run, err) == 0 ? run : NULL;
}

static bool is_set(struct time_bound bound)
{
	return known(bound.uptime_ns) || known(bound.wall_ns);
}

static struct offsets offsets_of(const struct filtered_run *run, const struct event *event)
{
	return (struct offsets){
		is_set(run->from) ? time_since(run->from, event->uptime_ns, event->wall_ns)
				  : FAR_NS,
		is_set(run->to) ? time_since(run->to, event->uptime_ns, event->wall_ns) : -FAR_NS,
	};
}

static bool is_stop(const struct event *event)
{
	return event->type == EVENT_PAUSE || event->type == EVENT_SAFEPOINT ||
	       event->type == EVENT_STALL;
}

static bool is_collection(const struct event *event)
{
	return event->type == EVENT_PAUSE || event->type == EVENT_CYCLE ||
	       event->type == EVENT_SAMPLE;
}

static enum position position_of(const struct event *event, struct offsets since,
				 enum window_mode mode)
{
	int64_t length_ns = known_or(event->duration_ns, 0), end_ns = since.from_ns + length_ns;

	if (event->type == EVENT_GAP)
		return since.from_ns < 0 && end_ns <= 0 ? BEFORE
		       : since.to_ns >= 0		? AFTER
							: INSIDE;
	if (mode == WINDOW_DISJOINT && event->type != EVENT_TICK && event->type != EVENT_SAMPLE)
		return end_ns <= 0 ? BEFORE : since.to_ns + length_ns > 0 ? AFTER : INSIDE;
	if (end_ns < 0)
		return BEFORE;
	/* Its date is printed without the fraction of a millisecond, and must select it. */
	if (is_stop(event))
		return since.to_ns >= NS_PER_MS ? AFTER : INSIDE;
	return since.to_ns + length_ns > 0 ? AFTER : INSIDE;
}

static void move_later(struct event *event, int64_t by_ns)
{
	event->time_ns = plus(event->time_ns, by_ns);
	event->uptime_ns = plus(event->uptime_ns, by_ns);
	event->wall_ns = plus(event->wall_ns, by_ns);
}

static struct event tick_after(const struct event *near, int64_t later_ns)
{
	struct event tick = event_of(EVENT_TICK);

	tick.time_ns = near->time_ns;
	tick.uptime_ns = near->uptime_ns;
	tick.wall_ns = near->wall_ns;
	tick.place = near->place;
	move_later(&tick, later_ns);
	return tick;
}

/* Takes that much off the event's start and off its end, where it is known and above zero. */
static void shorten(struct event *event, int64_t head_ns, int64_t tail_ns)
{
	if (!known(event->duration_ns))
		return;
	head_ns = min_known(max_known(head_ns, 0), event->duration_ns);
	move_later(event, head_ns);
	event->duration_ns = max_known(event->duration_ns - head_ns - max_known(tail_ns, 0), 0);
	if (event->type == EVENT_SAFEPOINT && known(event->safepoint.reach_ns))
		event->safepoint.reach_ns = min_known(
			max_known(event->safepoint.reach_ns - head_ns, 0), event->duration_ns);
}

static void fit(const struct filtered_run *run, struct event *event, struct offsets since,
		enum window_mode mode)
{
	if (event->type == EVENT_GAP)
		shorten(event, -since.from_ns, plus(since.to_ns, event->duration_ns));
	/* A pause that is left out must not come back as a safepoint without a collection. */
	if (event->type == EVENT_SAFEPOINT && mode != WINDOW_DISJOINT)
		shorten(event, minus(run->earlier_pause_end_ns, event->time_ns),
			minus(event_end_ns(event), run->later_pause_start_ns));
}

static void note_outside(struct filtered_run *run, const struct event *event,
			 enum position position)
{
	run->saw_earlier |= position == BEFORE;
	if (position == BEFORE || !known(run->nearest.time_ns))
		run->nearest = tick_after(event, 0);
	if (event->type == EVENT_PAUSE && position == BEFORE)
		run->earlier_pause_end_ns = event_end_ns(event);
	else if (event->type == EVENT_PAUSE)
		run->later_pause_start_ns = min_known(run->later_pause_start_ns, event->time_ns);
}

static int open_window(struct window_filter *filter, struct filtered_run *run,
		       const struct event *first, struct offsets since, struct error *err)
{
	bool begins_earlier = first->type == EVENT_PAUSE && since.from_ns < 0 &&
			      filter->options.mode != WINDOW_DISJOINT;
	struct event tick = tick_after(first, begins_earlier ? 0 : -since.from_ns);

	filter->passed_any = true;
	if (open_next(filter, run, err) < 0)
		return -1;
	return run->saw_earlier ? pass(filter, run, &tick, err) : 0;
}

/*
 * A start that the log has lost is no loss if the window leaves it out anyway. The fact also
 * stands for the header, so a log that may not be recording collections at all does not get it.
 */
static int tell_of_start(struct window_filter *filter, struct filtered_run *run,
			 const struct event *event, struct offsets since, struct error *err)
{
	struct event fact;

	run->reaches_from |=
		run->saw_earlier || (since.from_ns < NS_PER_MS &&
				     (event->type == EVENT_TICK || event->type == EVENT_PAUSE));
	if (run->start_is_told || !run->reaches_from || !run->logs_collections)
		return 0;
	fact = event_of_fact((struct fact){ FACT_FROM_START, 0 });
	return pass(filter, run, &fact, err);
}

static int take_placed(struct window_filter *filter, struct filtered_run *run, struct event *event,
		       struct offsets since, struct error *err)
{
	enum position position = position_of(event, since, filter->options.mode);

	if (position != INSIDE)
		note_outside(run, event, position);
	if (position == BEFORE ||
	    (position == AFTER && (run->is_closed || !(run->next_run || run->saw_earlier))))
		return 0;
	if ((!run->next_run && open_window(filter, run, event, since, err) < 0) ||
	    tell_of_start(filter, run, event, since, err) < 0)
		return -1;
	run->is_closed |= position == AFTER;
	if (position == AFTER)
		*event = tick_after(event, -since.to_ns);
	else
		fit(run, event, since, filter->options.mode);
	return pass(filter, run, event, err);
}

const char *missing_clock(const struct event *event)
{
	if (known(event->uptime_ns))
		return "has no dates; give an uptime, or add --started-at DATE";
	return known(event->wall_ns) ? "has no uptimes; give a date"
				     : "has no time stamps, so it can only be read whole";
}

/* A collection needs a clock. Anything else lies where the event before it does. */
static int take_unplaced(struct window_filter *filter, struct filtered_run *run,
			 const struct event *event, struct error *err)
{
	if (is_collection(event)) {
		if (!run->is_unplaced && filter->unplaced_count++ == 0)
			filter->unplaced =
				xasprintf("--from, --to: the run in %s %s",
					  event->place.file ? event->place.file : "the input",
					  missing_clock(event));
		run->is_unplaced = true;
		return 0;
	}
	if (is_stop(event) || event->type == EVENT_TICK || run->is_closed)
		return 0;
	if (run->next_run)
		return pass(filter, run, event, err);
	if (!known(run->nearest.time_ns) && !run->is_unplaced)
		hold(filter, run, event);
	return 0;
}

static int take_event(struct sink *sink, void *handle, const struct event *event, struct error *err)
{
	struct window_filter *filter = (struct window_filter *)sink;
	struct filtered_run *run = handle;
	struct offsets since;
	struct event dated;

	run->logs_collections |= is_collection(event) ||
				 (event->type == EVENT_FACT && event->fact.key == FACT_FROM_START);
	if (event->type == EVENT_FACT) {
		/* A stored count is that of the whole run. */
		if (event->fact.key == FACT_WORK && (filter->has_window || filter->options.work))
			return 0;
		if (event->fact.key == FACT_STARTED_AT)
			run->started_at_ns = event->fact.number;
		if (run->next_run)
			return pass(filter, run, event, err);
		hold(filter, run, event);
		return 0;
	}
	dated = *event;
	dated.wall_ns = known_or(event->wall_ns, plus(run->started_at_ns, event->uptime_ns));
	if (!filter->has_window)
		return pass(filter, run, &dated, err);
	/* That holds for the whole log, wherever it is said. */
	if (event->type == EVENT_NOTICE && event->notice.kind == NOTICE_PAUSES_HIDDEN) {
		run->hides_pauses = true;
		return 0;
	}
	since = offsets_of(run, &dated);
	return known(since.from_ns) && known(since.to_ns)
		       ? take_placed(filter, run, &dated, since, err)
		       : take_unplaced(filter, run, &dated, err);
}

static int close_next(struct window_filter *filter, struct filtered_run *run, struct error *err)
{
	struct event notice = event_of(EVENT_NOTICE);

	if (!run->next_run && filter->options.mode != WINDOW_EVERY_RUN)
		return 0;
	if (!run->next_run &&
	    (open_next(filter, run, err) < 0 || pass(filter, run, &run->nearest, err) < 0))
		return -1;
	notice.notice.kind = NOTICE_PAUSES_HIDDEN;
	if (run->hides_pauses && pass(filter, run, &notice, err) < 0)
		return -1;
	return filter->next->end_run(filter->next, run->next_run, err);
}

static int end_run(struct sink *sink, void *handle, struct error *err)
{
	struct filtered_run *run = handle;
	int status = close_next((struct window_filter *)sink, run, err);

	free(run->held.items);
	run->held.items = NULL;
	return status;
}

struct window_filter *window_filter_new(const struct window_options *options, struct sink *next)
{
	struct window_filter *filter = xcalloc(1, sizeof *filter);
	char *flags = redact_flags(options->jvm_flags ? options->jvm_flags : "");

	filter->sink = (struct sink){ begin_run, take_event, end_run };
	filter->next = next;
	filter->options = *options;
	filter->has_window = is_set(options->from) || is_set(options->to);
	filter->options.jvm_flags = *flags ? pooled_name(&filter->texts, flags) : NULL;
	free(flags);
	return filter;
}

struct sink *window_filter_sink(struct window_filter *filter)
{
	bool changes_events = filter->has_window || filter->options.jvm_flags ||
			      known(filter->options.started_at_ns) || filter->options.work;

	return changes_events ? &filter->sink : filter->next;
}

bool window_filter_is_empty(const struct window_filter *filter)
{
	return filter->has_window && !filter->passed_any;
}

const char *window_filter_unplaced(const struct window_filter *filter, size_t *count)
{
	*count = filter->unplaced_count;
	return filter->unplaced;
}

void window_filter_free(struct window_filter *filter)
{
	if (!filter)
		return;
	for (size_t i = 0; i < filter->count; i++) {
		free(filter->items[i]->held.items);
		free(filter->items[i]);
	}
	free(filter->items);
	free(filter->unplaced);
	names_release(&filter->texts);
	free(filter);
}
