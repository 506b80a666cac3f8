/* Tells an analysis a run made up event by event, for situations that no fixture records. */
#ifndef GCSIFT_TESTS_STORY_H
#define GCSIFT_TESTS_STORY_H

#include "findings/findings.h"
#include "support/shell.h"

#include <math.h>

struct story {
	struct run run;
	struct analysis *analysis;
	int64_t now_ns;	 /* when the next event begins; UNKNOWN for a log without a clock */
	int64_t step_ns; /* from the start of one event to the next: one second at first */
	int64_t line;
	struct derived derived; /* of the last event */
	struct diagnosis *diagnosis;
};

/* A JVM with a heap of 1000 MB, logged from its start. There is one story at a time. */
struct story *story_begin(enum collector collector, int jdk);
/* The same with no facts at all. */
struct story *story_begin_blank(void);
void story_end(void);

void tell(struct story *story, struct event event);
void tell_times(struct story *story, int count, struct event event);
void tell_fact(struct story *story, enum fact_key key, int64_t number);
void tell_flags(struct story *story, const char *flags);
/* Lasts until the next call. */
const struct diagnosis *diagnose(struct story *story);
double story_figure(struct story *story, enum figure figure);

struct usage usage_mb(double before, double after, double capacity);
struct event an_event(enum event_type type, double ms);
struct event a_pause(enum pause_kind kind, const char *cause, double ms);
/* The same with the heap's use in MB. */
struct event a_collection(enum pause_kind kind, const char *cause, double ms, double before,
			  double after);
/* Empties an eden of 240 MB into survivor spaces of 30 MB and an old generation of 700 MB. */
struct event a_young(double survived, double old_before, double old_after);
struct event a_full(const char *cause, double ms, double old_before, double old_after);

#define expect_figure(story, figure, value) \
	cr_expect_float_eq(story_figure(story, FIGURE_##figure), value, 1e-6)
#define expect_unknown(story, figure) cr_expect(isnan(story_figure(story, FIGURE_##figure)))

#endif
