#include "model/window.h"

#include "base/memory.h"

#include <stdlib.h>

struct filtered_run {
	void *next_run; /* NULL until something lies in the window */
	struct run_origin origin;
	/* Facts wait here until then. They own their text. */
	struct {
		struct event *items;
		size_t count, capacity;
	} facts;
	int64_t started_at_ns;
	bool saw_earlier, saw_later;
	/* How far a pause that began before the window reaches into it. */
	int64_t overhang_ns;
	/* Why the window may hold something of this run that cannot be shown, and its file. */
	const char *reason, *reason_file;
};

struct window_filter {
	struct sink sink;
	struct sink *next;
	struct window_options options;
	bool has_window, passed_any;
	/* The runs that an reason kept out, and the words for the first. */
	size_t left_out_count;
	char *left_out;
	struct filtered_run **items;
	size_t count, capacity;
};

static void release_run(struct filtered_run *run)
{
	for (size_t i = 0; i < run->facts.count; i++)
		free((char *)run->facts.items[i].fact.text);
	free(run->facts.items);
	free((char *)run->origin.label);
	free((char *)run->origin.host);
	*run = (struct filtered_run){ 0 };
}

static int pass(struct window_filter *filter, struct filtered_run *run, const struct event *event,
		struct error *err)
{
	if (event->type == EVENT_FACT && event->fact.key == FACT_FROM_START && run->saw_earlier)
		return 0;
	return filter->next->take_event(filter->next, run->next_run, event, err);
}

static void hold_fact(struct filtered_run *run, const struct event *event)
{
	struct event *held = APPEND(&run->facts);

	*held = *event;
	held->fact.text = xstrdup(event->fact.text);
}

static void hold_given_fact(struct filtered_run *run, struct fact fact)
{
	struct event event;

	event_init(&event, EVENT_FACT);
	event.fact = fact;
	hold_fact(run, &event);
}

static int open_next(struct window_filter *filter, struct filtered_run *run, struct error *err)
{
	run->next_run = filter->next->begin_run(filter->next, &run->origin, err);
	if (!run->next_run)
		return -1;
	filter->passed_any = true;
	for (size_t i = 0; i < run->facts.count; i++)
		if (pass(filter, run, &run->facts.items[i], err) < 0)
			return -1;
	return 0;
}

static void *begin_run(struct sink *sink, const struct run_origin *origin, struct error *err)
{
	struct window_filter *filter = (struct window_filter *)sink;
	struct filtered_run *run = xcalloc(1, sizeof *run);

	*APPEND(filter) = run;
	run->origin =
		(struct run_origin){ origin->id, xstrdup(origin->label), xstrdup(origin->host) };
	run->started_at_ns = filter->options.started_at_ns;
	if (filter->options.jvm_flags)
		hold_given_fact(
			run, (struct fact){ FACT_GIVEN_FLAGS, UNKNOWN, filter->options.jvm_flags });
	if (known(filter->options.started_at_ns))
		hold_given_fact(run,
				(struct fact){ FACT_STARTED_AT, filter->options.started_at_ns });
	return filter->has_window || open_next(filter, run, err) == 0 ? run : NULL;
}

/* How long after the bound the event begins; UNKNOWN when it lacks that clock. */
static int64_t since(const struct event *event, struct time_bound bound)
{
	return known(bound.uptime_ns) ? minus(event->uptime_ns, bound.uptime_ns)
				      : minus(event->wall_ns, bound.wall_ns);
}

static bool is_set(struct time_bound bound)
{
	return known(bound.uptime_ns) || known(bound.wall_ns);
}

static void move_earlier(struct event *event, int64_t by_ns)
{
	event->time_ns = minus(event->time_ns, by_ns);
	event->uptime_ns = minus(event->uptime_ns, by_ns);
	event->wall_ns = minus(event->wall_ns, by_ns);
}

/* Where the log goes on past an end of the window, that end is where observation ends. */
static int pass_edge(struct window_filter *filter, struct filtered_run *run,
		     const struct event *near, int64_t earlier_ns, struct error *err)
{
	struct event tick = *near;

	tick.type = EVENT_TICK;
	tick.duration_ns = UNKNOWN;
	move_earlier(&tick, earlier_ns);
	return pass(filter, run, &tick, err);
}

static void leave_out(struct filtered_run *run, const struct event *event, const char *reason)
{
	run->reason = reason;
	run->reason_file = event->place.file;
}

static const char *missing_clock(const struct event *event)
{
	if (known(event->uptime_ns))
		return "has no dates; give an uptime, or add --started-at DATE";
	return known(event->wall_ns) ? "has no uptimes; give a date"
				     : "has no time stamps, so it can only be read whole";
}

static int take_unplaced(struct window_filter *filter, struct filtered_run *run,
			 const struct event *event, struct error *err)
{
	if (event->type == EVENT_PAUSE || event->type == EVENT_CYCLE || event->type == EVENT_SAMPLE)
		leave_out(run, event, missing_clock(event));
	/* An unread line without a clock may hide a pause of the window. */
	return event->type == EVENT_UNREAD && run->next_run && !run->saw_later
		       ? pass(filter, run, event, err)
		       : 0;
}

/* A pause under way when the window opens is left out, so its time must not pass for free time. */
static void take_earlier(struct window_filter *filter, struct filtered_run *run,
			 const struct event *event, int64_t after_from, int64_t after_to)
{
	run->saw_earlier = true;
	if (event->type != EVENT_PAUSE)
		return;
	run->overhang_ns = max_known(run->overhang_ns, after_from + event->duration_ns);
	if (is_set(filter->options.to) && after_to + event->duration_ns >= 0) {
		leave_out(run, event,
			  "stood still in one pause for the whole window; give an earlier --from");
		run->saw_later = true;
	}
}

static int take_in_window(struct window_filter *filter, struct filtered_run *run,
			  struct event *event, struct error *err)
{
	int64_t after_from = is_set(filter->options.from) ? since(event, filter->options.from) : 0;
	int64_t after_to = is_set(filter->options.to) ? since(event, filter->options.to) : 0;

	if (!known(after_from) || !known(after_to))
		return take_unplaced(filter, run, event, err);
	if (event->type == EVENT_GAP && after_from < 0 && event->duration_ns > -after_from) {
		move_earlier(event, after_from);
		event->duration_ns += after_from;
		after_to -= is_set(filter->options.to) ? after_from : 0;
		after_from = 0;
	}
	if (after_from < 0) {
		take_earlier(filter, run, event, after_from, after_to);
		return 0;
	}
	if (after_to > 0 && (run->saw_later || !(run->next_run || run->saw_earlier)))
		return 0;
	if (!run->next_run &&
	    (open_next(filter, run, err) < 0 ||
	     (run->saw_earlier &&
	      pass_edge(filter, run, event, max_known(0, after_from - run->overhang_ns), err) < 0)))
		return -1;
	if (after_to > 0) {
		run->saw_later = true;
		return pass_edge(filter, run, event, after_to, err);
	}
	if (event->type == EVENT_GAP && is_set(filter->options.to))
		event->duration_ns = min_known(event->duration_ns, -after_to);
	return pass(filter, run, event, err);
}

static int take_event(struct sink *sink, void *handle, const struct event *event, struct error *err)
{
	struct window_filter *filter = (struct window_filter *)sink;
	struct filtered_run *run = handle;
	struct event dated;

	if (event->type == EVENT_FACT) {
		if (event->fact.key == FACT_STARTED_AT)
			run->started_at_ns = event->fact.number;
		if (run->next_run)
			return pass(filter, run, event, err);
		hold_fact(run, event);
		return 0;
	}
	dated = *event;
	dated.wall_ns = known_or(event->wall_ns, plus(run->started_at_ns, event->uptime_ns));
	return filter->has_window ? take_in_window(filter, run, &dated, err)
				  : pass(filter, run, &dated, err);
}

static int end_run(struct sink *sink, void *handle, struct error *err)
{
	struct window_filter *filter = (struct window_filter *)sink;
	struct filtered_run *run = handle;
	int status = run->next_run ? filter->next->end_run(filter->next, run->next_run, err) : 0;

	if (!run->next_run && run->reason && filter->left_out_count++ == 0)
		filter->left_out =
			xasprintf("--from, --to: the run in %s %s",
				  run->reason_file ? run->reason_file : "the input", run->reason);
	release_run(run);
	return status;
}

struct window_filter *window_filter_new(const struct window_options *options, struct sink *next)
{
	struct window_filter *filter = xcalloc(1, sizeof *filter);

	filter->sink = (struct sink){ begin_run, take_event, end_run };
	filter->next = next;
	filter->options = *options;
	filter->has_window = is_set(options->from) || is_set(options->to);
	return filter;
}

struct sink *window_filter_sink(struct window_filter *filter)
{
	bool changes_events = filter->has_window || filter->options.jvm_flags ||
			      known(filter->options.started_at_ns);

	return changes_events ? &filter->sink : filter->next;
}

bool window_filter_is_empty(const struct window_filter *filter)
{
	return filter->has_window && !filter->passed_any;
}

const char *window_filter_left_out(const struct window_filter *filter, size_t *count)
{
	*count = filter->left_out_count;
	return filter->left_out;
}

void window_filter_free(struct window_filter *filter)
{
	if (!filter)
		return;
	for (size_t i = 0; i < filter->count; i++) {
		release_run(filter->items[i]);
		free(filter->items[i]);
	}
	free(filter->items);
	free(filter->left_out);
	free(filter);
}
