#include "cli/lens.h"

#include "base/date.h"
#include "base/memory.h"
#include "cli/console.h"

#include <stdlib.h>

/* One of the two is known, or neither when the option is absent. */
struct bound {
	int64_t uptime_ns, wall_ns;
};

struct lens_run {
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
	const char *obstacle, *obstacle_file;
};

struct lens {
	struct sink sink;
	struct sink *next;
	const char *jvm_flags;
	int64_t started_at_ns;
	struct bound from, to;
	bool has_window, passed_any;
	/* The runs that an obstacle kept out, and the words for the first. */
	size_t left_out_count;
	char *left_out;
	struct lens_run **items;
	size_t count, capacity;
};

static void release_run(struct lens_run *run)
{
	for (size_t i = 0; i < run->facts.count; i++)
		free((char *)run->facts.items[i].fact.text);
	free(run->facts.items);
	free((char *)run->origin.label);
	free((char *)run->origin.host);
	*run = (struct lens_run){ 0 };
}

static int pass(struct lens *lens, struct lens_run *run, const struct event *event,
		struct error *err)
{
	if (event->type == EVENT_FACT && event->fact.key == FACT_FROM_START && run->saw_earlier)
		return 0;
	return lens->next->take_event(lens->next, run->next_run, event, err);
}

static void hold_fact(struct lens_run *run, const struct event *event)
{
	struct event *held = APPEND(&run->facts);

	*held = *event;
	held->fact.text = xstrdup(event->fact.text);
}

static void hold_given_fact(struct lens_run *run, struct fact fact)
{
	struct event event;

	event_init(&event, EVENT_FACT);
	event.fact = fact;
	hold_fact(run, &event);
}

static int open_next(struct lens *lens, struct lens_run *run, struct error *err)
{
	run->next_run = lens->next->begin_run(lens->next, &run->origin, err);
	if (!run->next_run)
		return -1;
	lens->passed_any = true;
	for (size_t i = 0; i < run->facts.count; i++)
		if (pass(lens, run, &run->facts.items[i], err) < 0)
			return -1;
	return 0;
}

static void *begin_run(struct sink *sink, const struct run_origin *origin, struct error *err)
{
	struct lens *lens = (struct lens *)sink;
	struct lens_run *run = xcalloc(1, sizeof *run);

	*APPEND(lens) = run;
	run->origin =
		(struct run_origin){ origin->id, xstrdup(origin->label), xstrdup(origin->host) };
	run->started_at_ns = lens->started_at_ns;
	if (lens->jvm_flags)
		hold_given_fact(run, (struct fact){ FACT_GIVEN_FLAGS, UNKNOWN, lens->jvm_flags });
	if (known(lens->started_at_ns))
		hold_given_fact(run, (struct fact){ FACT_STARTED_AT, lens->started_at_ns });
	return lens->has_window || open_next(lens, run, err) == 0 ? run : NULL;
}

/* How long after the bound the event begins; UNKNOWN when it lacks that clock. */
static int64_t since(const struct event *event, struct bound bound)
{
	return known(bound.uptime_ns) ? minus(event->uptime_ns, bound.uptime_ns)
				      : minus(event->wall_ns, bound.wall_ns);
}

static bool is_set(struct bound bound)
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
static int pass_edge(struct lens *lens, struct lens_run *run, const struct event *near,
		     int64_t earlier_ns, struct error *err)
{
	struct event tick = *near;

	tick.type = EVENT_TICK;
	tick.duration_ns = UNKNOWN;
	move_earlier(&tick, earlier_ns);
	return pass(lens, run, &tick, err);
}

static void obstruct(struct lens_run *run, const struct event *event, const char *obstacle)
{
	run->obstacle = obstacle;
	run->obstacle_file = event->place.file;
}

static const char *missing_clock(const struct event *event)
{
	if (known(event->uptime_ns))
		return "has no dates; give an uptime, or add --started-at DATE";
	return known(event->wall_ns) ? "has no uptimes; give a date"
				     : "has no time stamps, so it can only be read whole";
}

static int take_unplaced(struct lens *lens, struct lens_run *run, const struct event *event,
			 struct error *err)
{
	if (event->type == EVENT_PAUSE || event->type == EVENT_CYCLE || event->type == EVENT_SAMPLE)
		obstruct(run, event, missing_clock(event));
	/* An unread line without a clock may hide a pause of the window. */
	return event->type == EVENT_UNREAD && run->next_run && !run->saw_later
		       ? pass(lens, run, event, err)
		       : 0;
}

/* A pause under way when the window opens is left out, so its time must not pass for free time. */
static void take_earlier(struct lens *lens, struct lens_run *run, const struct event *event,
			 int64_t after_from, int64_t after_to)
{
	run->saw_earlier = true;
	if (event->type != EVENT_PAUSE)
		return;
	run->overhang_ns = max_known(run->overhang_ns, after_from + event->duration_ns);
	if (is_set(lens->to) && after_to + event->duration_ns >= 0) {
		obstruct(run, event,
			 "stood still in one pause for the whole window; give an earlier --from");
		run->saw_later = true;
	}
}

static int take_in_window(struct lens *lens, struct lens_run *run, struct event *event,
			  struct error *err)
{
	int64_t after_from = is_set(lens->from) ? since(event, lens->from) : 0;
	int64_t after_to = is_set(lens->to) ? since(event, lens->to) : 0;

	if (!known(after_from) || !known(after_to))
		return take_unplaced(lens, run, event, err);
	if (event->type == EVENT_GAP && after_from < 0 && event->duration_ns > -after_from) {
		move_earlier(event, after_from);
		event->duration_ns += after_from;
		after_to -= is_set(lens->to) ? after_from : 0;
		after_from = 0;
	}
	if (after_from < 0) {
		take_earlier(lens, run, event, after_from, after_to);
		return 0;
	}
	if (after_to > 0 && (run->saw_later || !(run->next_run || run->saw_earlier)))
		return 0;
	if (!run->next_run &&
	    (open_next(lens, run, err) < 0 ||
	     (run->saw_earlier &&
	      pass_edge(lens, run, event, max_known(0, after_from - run->overhang_ns), err) < 0)))
		return -1;
	if (after_to > 0) {
		run->saw_later = true;
		return pass_edge(lens, run, event, after_to, err);
	}
	if (event->type == EVENT_GAP && is_set(lens->to))
		event->duration_ns = min_known(event->duration_ns, -after_to);
	return pass(lens, run, event, err);
}

static int take_event(struct sink *sink, void *handle, const struct event *event, struct error *err)
{
	struct lens *lens = (struct lens *)sink;
	struct lens_run *run = handle;
	struct event dated;

	if (event->type == EVENT_FACT) {
		if (event->fact.key == FACT_STARTED_AT)
			run->started_at_ns = event->fact.number;
		if (run->next_run)
			return pass(lens, run, event, err);
		hold_fact(run, event);
		return 0;
	}
	dated = *event;
	dated.wall_ns = known_or(event->wall_ns, plus(run->started_at_ns, event->uptime_ns));
	return lens->has_window ? take_in_window(lens, run, &dated, err)
				: pass(lens, run, &dated, err);
}

static int end_run(struct sink *sink, void *handle, struct error *err)
{
	struct lens *lens = (struct lens *)sink;
	struct lens_run *run = handle;
	int status = run->next_run ? lens->next->end_run(lens->next, run->next_run, err) : 0;

	if (!run->next_run && run->obstacle && lens->left_out_count++ == 0)
		lens->left_out = xasprintf("--from, --to: the run in %s %s",
					   run->obstacle_file ? run->obstacle_file : "the input",
					   run->obstacle);
	release_run(run);
	return status;
}

static int read_bound(const struct arguments *arguments, const char *name, struct bound *bound,
		      struct error *err)
{
	const char *text = argument(arguments, name);

	*bound = (struct bound){ UNKNOWN, UNKNOWN };
	if (!text || parse_duration(text, NS_PER_S, &bound->uptime_ns) ||
	    parse_date(text, &bound->wall_ns))
		return 0;
	return error_set(err,
			 "--%s %s: give an uptime such as 90s or 2h, or a date such as "
			 "2026-03-01T14:05:00+01:00",
			 name, text);
}

static int read_options(struct lens *lens, const struct arguments *arguments, struct error *err)
{
	const char *started_at = argument(arguments, "started-at");

	lens->jvm_flags = argument(arguments, "jvm-flags");
	lens->started_at_ns = UNKNOWN;
	if (started_at && !parse_date(started_at, &lens->started_at_ns))
		return error_set(err, "--started-at %s: give a date such as 2026-03-01T14:05:00Z",
				 started_at);
	if (read_bound(arguments, "from", &lens->from, err) < 0 ||
	    read_bound(arguments, "to", &lens->to, err) < 0)
		return -1;
	if (minus(lens->from.uptime_ns, lens->to.uptime_ns) > 0 ||
	    minus(lens->from.wall_ns, lens->to.wall_ns) > 0)
		return error_set(err, "--from lies after --to");
	lens->has_window = is_set(lens->from) || is_set(lens->to);
	return 0;
}

struct lens *lens_new(const struct arguments *arguments, struct sink *next, struct error *err)
{
	struct lens *lens = xcalloc(1, sizeof *lens);

	lens->sink = (struct sink){ begin_run, take_event, end_run };
	lens->next = next;
	if (read_options(lens, arguments, err) < 0) {
		lens_free(lens);
		return NULL;
	}
	return lens;
}

struct sink *lens_sink(struct lens *lens)
{
	bool changes_events = lens->has_window || lens->jvm_flags || known(lens->started_at_ns);

	return changes_events ? &lens->sink : lens->next;
}

int lens_finish(struct lens *lens, bool needs_every_run, struct error *err)
{
	if (lens->left_out && (needs_every_run || !lens->passed_any))
		return error_set(err, "%s", lens->left_out);
	if (lens->left_out)
		console_say("warning: %s (runs left out: %zu)", lens->left_out,
			    lens->left_out_count);
	if (!lens->has_window || lens->passed_any)
		return 0;
	return error_set(err, "--from, --to: no part of the input lies in that window (a date "
			      "without an offset is UTC)");
}

void lens_free(struct lens *lens)
{
	if (!lens)
		return;
	for (size_t i = 0; i < lens->count; i++) {
		release_run(lens->items[i]);
		free(lens->items[i]);
	}
	free(lens->items);
	free(lens->left_out);
	free(lens);
}
