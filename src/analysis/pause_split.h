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

/* Over a set of such bits. */
#define FOR_EACH_WORK(work, works)                                                        \
	for (unsigned rest = (works), work; rest && ((work) = __builtin_ctz(rest), true); \
	     rest &= rest - 1)

static inline void split_add(struct split *sum, const struct split *part)
{
	sum->time.total_ns += part->time.total_ns;
	sum->time.waited_ns += part->time.waited_ns;
	sum->time.fixed_ns += part->time.fixed_ns;
	sum->works |= part->works;
	FOR_EACH_WORK (work, part->works) {
		sum->time.work_ns[work] += part->time.work_ns[work];
		if (part->phases[work].ns > sum->phases[work].ns)
			sum->phases[work] = part->phases[work];
	}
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
	bool times_workers;    /* the log tells their copying from their scanning */
};

#define TOO_SLOW_TO_COPY 5 /* times slow_copy_ns() */

/* One thread copies small objects at about this speed. */
static inline double slow_copy_ns(double bytes)
{
	return bytes / (50.0 * MB) * NS_PER_S;
}

/*
 * Replaces the split of the pause before, and adds the phases to by_phase. Needs pause->cpu_ns and
 * derived->promoted_bytes.
 */
void split_pause(struct pause_split *pause, const struct pause_context *context,
		 const struct derived *derived, struct totals_by_name *by_phase);
/* The kind of work that took longest. */
enum work main_work(const struct pause_time *time);

#endif
