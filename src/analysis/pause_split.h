/* Where the time of one pause went: the same account for every collector and both formats. */
#ifndef GCSIFT_ANALYSIS_PAUSE_SPLIT_H
#define GCSIFT_ANALYSIS_PAUSE_SPLIT_H

#include "analysis/pause_context.h"
#include "analysis/totals_by_name.h"

/* Shorter pauses are not judged: the CPU clocks have steps of 10 ms. */
#define JUDGED_PAUSE_NS (50 * NS_PER_MS)

/* The longest phase seen of one kind of work. */
struct named_phase {
	const char *name; /* NULL without one */
	double ns;
};

/* Of one pause, or of several together. Starts zeroed. */
struct split {
	struct pause_time time;
	struct named_phase phases[WORK_COUNT];
	unsigned works; /* a bit for each that it may have; most pauses have one or two */
};

/* The first of those from that one on; WORK_COUNT after the last. */
static inline unsigned next_work(const struct split *split, unsigned from)
{
	return from + (unsigned)__builtin_ctz((split->works | 1U << WORK_COUNT) >> from);
}

/* What held the pause up. */
enum pause_limit {
	LIMIT_WORK, /* also where the log has no CPU times */
	LIMIT_HOST, /* the collector waited for a CPU, a page or a write */
	LIMIT_KERNEL,
};

struct pause_split {
	struct split split;
	enum pause_limit limit;
	double serial_ns; /* in phases that cannot keep all workers busy */
	/* Each may be NAN. */
	double cpu_ns, real_ns;
	double survived_bytes; /* of a young pause */
	double young_bytes;    /* in use before it */
	bool holds_young;
	bool times_workers; /* the log tells their copying from their scanning */
};

#define TOO_SLOW_TO_COPY 5 /* times slow_copy_ns() */

/* One thread copies small objects at about this speed. */
static inline double slow_copy_ns(double bytes)
{
	return bytes / (50.0 * MB) * NS_PER_S;
}

/*
 * Also adds the phases to by_phase. Needs derived->promoted_bytes. Some platforms print all CPU
 * times as zero, so the caller says whether to trust them.
 */
void split_pause(struct pause_split *pause, const struct pause_context *context,
		 const struct derived *derived, bool has_cpu_times,
		 struct totals_by_name *by_phase);
void split_add(struct split *sum, const struct split *part);
/* The kind of work that took longest. */
enum work main_work(const struct pause_time *time);

#endif
