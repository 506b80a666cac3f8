/* Makes one time line of whatever stamps a run's lines carry. */
#ifndef GCSIFT_PARSE_CLOCK_H
#define GCSIFT_PARSE_CLOCK_H

#include "base/quantity.h"

/* A thread takes its stamp and then waits its turn to write, at worst behind a blocked disk. */
#define SAME_MOMENT_NS (100 * NS_PER_MS)
#define WORST_DISORDER_NS (60 * NS_PER_S)

/* As printed. `counter_ns` runs evenly from an origin that the log does not tell. */
struct stamp {
	int64_t uptime_ns, wall_ns, counter_ns;
	int64_t zone_s; /* of the date */
};

#define NO_STAMP ((struct stamp){ UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN })

/* As in struct event. */
struct stamp_time {
	int64_t time_ns, uptime_ns, wall_ns;
};

#define NO_MOMENT ((struct stamp_time){ UNKNOWN, UNKNOWN, UNKNOWN })

enum clock_kind {
	BY_NOTHING_YET,
	BY_UPTIME,
	BY_COUNTER,
	BY_WALL,
};

struct clock {
	enum clock_kind kind; /* the first stamp decides */
	struct stamp_time first, latest;
	int64_t zone_s;		 /* of the last date */
	int64_t started_at_ns;	 /* by the last line that had both clocks */
	int64_t wall_setback_ns; /* how far a wall clock that is the only clock has been set back */
};

void clock_init(struct clock *clock);
/* The stamp on the run's time line, which it may extend. */
struct stamp_time clock_read(struct clock *clock, const struct stamp *stamp);

/* The stamp by the clock that the run goes by, before any correction. */
static inline int64_t clock_reading(const struct clock *clock, struct stamp stamp)
{
	switch (clock->kind) {
	case BY_UPTIME:
		return stamp.uptime_ns;
	case BY_COUNTER:
		return stamp.counter_ns;
	case BY_WALL:
		return stamp.wall_ns;
	default:
		return known_or(stamp.uptime_ns, known_or(stamp.counter_ns, stamp.wall_ns));
	}
}

/* Unified logs stamp the end of an event. Rounding must not put its start before the JVM's. */
static inline struct stamp_time moment_before(struct stamp_time end, int64_t duration_ns)
{
	duration_ns = min_known(duration_ns,
				min_known(min_known(end.time_ns, end.uptime_ns), end.wall_ns));
	return (struct stamp_time){ minus(end.time_ns, duration_ns),
				    minus(end.uptime_ns, duration_ns),
				    minus(end.wall_ns, duration_ns) };
}

#endif
