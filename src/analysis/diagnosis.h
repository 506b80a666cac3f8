/* What analysis makes of one run. It owns its strings, which may hold text from the log. */
#ifndef GCSIFT_ANALYSIS_DIAGNOSIS_H
#define GCSIFT_ANALYSIS_DIAGNOSIS_H

#include "analysis/derived.h"
#include "analysis/figure.h"
#include "base/memory.h"
#include "hotspot/phases.h"

enum severity {
	SEVERITY_INFO,
	SEVERITY_WARNING,
	SEVERITY_CRITICAL,
	SEVERITY_COUNT
};

extern const char *const severity_names[SEVERITY_COUNT];

/* A time and a line of the log. `file` is NULL where there is none to point at. */
struct citation {
	int64_t time_ns, uptime_ns, wall_ns;
	const char *file;
	int64_t line;
};

#define NOWHERE ((struct citation){ UNKNOWN, UNKNOWN, UNKNOWN, NULL, UNKNOWN })

/* Borrows the file's name. */
static inline struct citation cite(const struct event *event)
{
	return (struct citation){ event->time_ns, event->uptime_ns, event->wall_ns,
				  event->place.file, event->place.line };
}

struct finding {
	const char *id;
	enum severity severity;
	char *message;	/* one plain sentence */
	char *evidence; /* the numbers behind it */
	struct citation citation;
	char *remedy;
	const char *caused_by; /* another finding's id, or NULL */
};

/* Events of one name, added up. */
struct tally {
	const char *name;
	int64_t count, total_ns, max_ns;
	bool nested;	 /* a phase that is part of another */
	int64_t self_ns; /* outside the phases or steps that it holds; these never overlap */
	/* For the analysis: the rest of the total, and a class that it gives each name once. */
	int64_t held_ns;
	unsigned sort;
};

/* Largest total first. */
struct tallies {
	struct tally *items;
	size_t count, capacity;
};

/* Where the time of some pauses went. The wait and the kinds of work add up to the total. */
struct pause_time {
	double total_ns;
	double waited_ns; /* for the host */
	double work_ns[WORK_COUNT];
	double fixed_ns; /* that wait, and the work that no sizing shortens */
};

struct cited_pause {
	struct citation citation;
	int64_t duration_ns;
	enum pause_kind kind;
	unsigned marks;
	const char *cause;
	struct usage heap;
};

struct unread_line {
	struct citation citation;
	const char *text;
};

struct gap {
	struct citation citation;
	int64_t duration_ns;
};

/* Pauses longer than the bin before, up to and including this bound. */
struct histogram_bin {
	int64_t up_to_ns, count;
};

struct percentile_point {
	double percentile;
	int64_t duration_ns;
};

/* One test of the allocation guarantee. Only those that did not hold are listed. */
struct incident {
	struct citation citation;
	enum guarantee_outcome outcome;
	bool concurrent_mode_failure;
	int64_t duration_ns;
	/* As in struct derived; each may be UNKNOWN. */
	int64_t expected_bytes, old_free_bytes;
	int64_t young_bytes; /* in use before it */
};

/* What the live set does after start-up. */
enum course {
	COURSE_UNKNOWN, /* no old collection has measured it lately */
	COURSE_LEVEL,
	COURSE_SWINGING,	/* it rises and falls, as with batch jobs */
	COURSE_RISING,		/* the log cannot tell a leak from a cache that fills */
	COURSE_LEAK_OR_WARM_UP, /* it climbs as in a leak, but may still be warming up */
	COURSE_LEAK,
	COURSE_COUNT
};

/* NULL for the first. */
extern const char *const course_names[COURSE_COUNT];

static inline bool course_is_leak(enum course course)
{
	return course == COURSE_LEAK || course == COURSE_LEAK_OR_WARM_UP;
}

struct diagnosis {
	double figures[FIGURE_COUNT]; /* in the unit of their name; NAN when unknown */

	/* Filled by findings/: the worst root cause first, each followed by its symptoms. */
	LIST_OF(struct finding) findings;

	struct citation first, last; /* the ends of elapsed_s */
	struct tallies by_kind, by_cause, by_phase, by_cycle_step, by_safepoint;
	struct pause_time pause_time[PAUSE_KIND_COUNT];
	double busy_cpus; /* in long young pauses that several threads share; NAN without any */

	/* Bounds of 1, 2, 5, 10..., from the first bin in use to the last. */
	LIST_OF(struct histogram_bin) histogram;
	/* Exact, rising from the minimum to the maximum, denser towards the tail. */
	LIST_OF(struct percentile_point) percentiles;
	/* The ten longest, longest first. */
	LIST_OF(struct cited_pause) worst_pauses;
	/* The first ten. */
	LIST_OF(struct unread_line) unread;
	/* The first hundred. */
	LIST_OF(struct gap) gaps;
	int64_t dropped_lines; /* by -Xlog:async */
	/* The log ends inside "a Full GC" or "a pause"; the text is NULL if it does not. */
	struct unread_line cut_pause;
	bool ran_to_end; /* the log closes with the heap summary of the JVM's exit */
	bool lost_start; /* the log begins after the JVM's first collection */
	/* The first ten. */
	LIST_OF(struct incident) incidents;

	/* [0] is age 1. Survival is the share of an age that reaches the next; NAN if unseen. */
	size_t age_count;
	double mean_age_bytes[MAX_AGE], survival[MAX_AGE];

	enum course live_set_course;
	/* The fitted line behind leak_bytes_per_s; UNKNOWN without one. */
	struct {
		int64_t from_ns, from_bytes, to_ns, to_bytes;
	} live_trend;
	/* The time that counts and totals cover: observed_s, but under jstat the JVM's uptime. */
	double totals_span_s;
	/* The share of the allocation whose promotion G1's mixed and failed pauses hide. */
	double promotion_hidden_share;

	LIST_OF(char *) texts; /* the names and lines above */
};

/* Every figure is unknown and every list empty. */
struct diagnosis *diagnosis_new(void);
/* A copy that lasts as long as the diagnosis. NULL stays NULL. */
const char *diagnosis_text(struct diagnosis *diagnosis, const char *text);
/* The same for the file's name. */
struct citation diagnosis_citation(struct diagnosis *diagnosis, struct citation citation);
void diagnosis_free(struct diagnosis *diagnosis);

#endif
