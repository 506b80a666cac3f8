/* Whether GC held a JVM up around one moment. docs/incident.md gives the rule. */
#ifndef GCSIFT_STUDY_EXPLANATION_H
#define GCSIFT_STUDY_EXPLANATION_H

#include "model/window.h"
#include "study/stops.h"
#include "study/study.h"

/* How far before the span the lead-up begins. */
#define LEAD_UP_NS (300 * NS_PER_S)
#define MOST_AROUND_NS (366 * 86400 * NS_PER_S)

enum answer {
	ANSWER_NOT_COVERED,
	ANSWER_NO,
	ANSWER_PARTLY,
	ANSWER_YES,
	ANSWER_COUNT
};

/* Why the log cannot say no. */
enum blind_spot {
	BLIND_NOWHERE,
	BLIND_NO_CLOCK,
	BLIND_BEFORE_START,
	BLIND_AFTER_END,
	BLIND_RESTART,	 /* the moment counts from the end of a later run */
	BLIND_CUT_PAUSE, /* the log ends inside a pause that began before the span's end */
	BLIND_GAP,
	BLIND_UNREAD_LINE,
	BLIND_PAUSES_HIDDEN,
};

/* What the explainer keeps as study->observed. Times are after the moment in question. */
struct explanation {
	enum answer answer;
	enum blind_spot blind_spot;
	const char *missing_clock;
	bool is_held_otherwise; /* a stop or a part of one that is not GC was long enough to matter
				 */

	/* The moment by this run's clocks, and the zone that it printed then. Each may be UNKNOWN.
	 */
	int64_t uptime_ns, wall_ns, zone_s;
	int64_t first_ns, last_ns; /* the ends of the log */
	int64_t covered_ns;	   /* of the span */
	struct stops stops;
	struct stop_totals totals;

	/* From the start of the lead-up to the end of the span; NULL where the run is not there. */
	const struct study *lead_up;
	/* Of its first collection, and of the last before the worst stop. */
	int64_t first_heap_after_bytes, last_heap_after_bytes;

	/* While the run is read. */
	struct time_bound at;
	int64_t gap_ns, cut_pause_ns;
	bool has_gap, has_unread_line;
	struct studies lead_ups;
	struct window_filter *lead_up_filter;
	void *lead_up_run;
};

/* Give it to the studies as their observer, and set `at` before the first event. */
struct explainer {
	struct observer observer;
	struct time_bound at;
	int64_t around_ns;
	int64_t at_length_ns; /* a log that begins at 02:19:30 covers "02:19" */
	size_t run_count;
};

void explainer_init(struct explainer *explainer, int64_t around_ns, int64_t at_length_ns);

static inline const struct explanation *explanation_of(const struct study *study)
{
	return study->observed;
}

/* Whether GC or anything else held the JVM up. */
static inline bool was_stopped(const struct explanation *explanation)
{
	return explanation->answer >= ANSWER_PARTLY || explanation->is_held_otherwise;
}

/* Whether the JVM was running and logging its pauses, and yet some may be missing. */
static inline bool has_hole(const struct explanation *explanation)
{
	return explanation->blind_spot == BLIND_CUT_PAUSE || explanation->blind_spot == BLIND_GAP ||
	       explanation->blind_spot == BLIND_UNREAD_LINE;
}

/* The share of the time in pauses within the span and outside it, or NAN. */
double paused_pct_in_span(const struct study *study);
double paused_pct_elsewhere(const struct study *study);
/* The nth finding that bears on the moment, or NULL. *source is the study that has it. */
const struct finding *explanation_finding(const struct study *study, size_t nth,
					  const struct study **source);
/* The studies by index, most telling first; the first answers for all. The caller frees it. */
size_t *explanation_order(const struct studies *studies);

#endif
