#include "support/story.h"

#include <math.h>

static struct story current;

void story_end(void)
{
	diagnosis_free(current.diagnosis);
	analysis_free(current.analysis);
	run_release(&current.run);
	current = (struct story){ 0 };
}

struct story *story_begin_blank(void)
{
	story_end();
	run_init(&current.run, &(struct run_origin){ .id = UNKNOWN });
	current.analysis = analysis_new(&current.run);
	current.step_ns = NS_PER_S;
	return &current;
}

struct story *story_begin(enum collector collector, int jdk)
{
	struct story *story = story_begin_blank();

	tell_fact(story, FACT_FORMAT, jdk <= 8 ? FORMAT_LEGACY : FORMAT_UNIFIED);
	tell_fact(story, FACT_COLLECTOR, collector);
	tell_fact(story, FACT_VERSION, jdk);
	tell_fact(story, FACT_FROM_START, 1);
	tell_fact(story, FACT_HEAP_MAX_BYTES, 1000 * MB);
	return story;
}

void tell(struct story *story, struct event event)
{
	event.place = (struct place){ "gc.log", UNKNOWN };
	if (event.type != EVENT_FACT) {
		event.place.line = ++story->line;
		event.time_ns = event.uptime_ns = story->now_ns;
		story->now_ns = plus(story->now_ns, max_known(story->step_ns, event.duration_ns));
	}
	run_learn(&story->run, &event);
	analysis_take(story->analysis, &event, &story->derived);
}

void tell_times(struct story *story, int count, struct event event)
{
	for (int i = 0; i < count; i++)
		tell(story, event);
}

void tell_fact(struct story *story, enum fact_key key, int64_t number)
{
	struct event event = an_event(EVENT_FACT, NAN);

	event.fact = (struct fact){ key, number };
	tell(story, event);
}

void tell_flags(struct story *story, const char *flags)
{
	struct event event = an_event(EVENT_FACT, NAN);

	event.fact = (struct fact){ FACT_FLAGS, UNKNOWN, flags };
	tell(story, event);
}

const struct diagnosis *diagnose(struct story *story)
{
	diagnosis_free(story->diagnosis);
	story->diagnosis = findings_diagnose(story->analysis);
	return story->diagnosis;
}

double story_figure(struct story *story, enum figure figure)
{
	return diagnose(story)->figures[figure];
}

struct usage usage_mb(double before, double after, double capacity)
{
	return (struct usage){ llround(before * MB), llround(after * MB), llround(capacity * MB) };
}

struct event an_event(enum event_type type, double ms)
{
	struct event event = { 0 };

	event_init(&event, type);
	if (!isnan(ms))
		event.duration_ns = llround(ms * NS_PER_MS);
	return event;
}

struct event a_pause(enum pause_kind kind, const char *cause, double ms)
{
	struct event event = an_event(EVENT_PAUSE, ms);

	event.pause.kind = kind;
	event.pause.cause = cause;
	return event;
}

struct event a_collection(enum pause_kind kind, const char *cause, double ms, double before,
			  double after)
{
	struct event event = a_pause(kind, cause, ms);

	event.pause.spaces[SPACE_HEAP] = usage_mb(before, after, 970);
	return event;
}

struct event a_young(double survived, double old_before, double old_after)
{
	struct event event = a_collection(PAUSE_YOUNG, "Allocation Failure", 10,
					  240 + survived + old_before, survived + old_after);

	event.pause.spaces[SPACE_YOUNG] = usage_mb(240 + survived, survived, 270);
	event.pause.spaces[SPACE_OLD] = usage_mb(old_before, old_after, 700);
	return event;
}

struct event a_full(const char *cause, double ms, double old_before, double old_after)
{
	struct event event = a_collection(PAUSE_FULL, cause, ms, 240 + old_before, old_after);

	event.pause.spaces[SPACE_YOUNG] = usage_mb(240, 0, 270);
	event.pause.spaces[SPACE_OLD] = usage_mb(old_before, old_after, 700);
	return event;
}
