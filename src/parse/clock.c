#include "parse/clock.h"

void clock_init(struct clock *clock)
{
	*clock = (struct clock){ BY_NOTHING_YET, NO_MOMENT, NO_MOMENT, UNKNOWN, UNKNOWN, 0 };
}

/* Time does not run backwards: after a step, the time line goes on from where it was. */
static int64_t steady_wall_time(struct clock *clock, int64_t wall_ns)
{
	int64_t time_ns = plus(wall_ns, clock->wall_setback_ns);
	int64_t setback_ns = minus(clock->latest.time_ns, time_ns);

	if (setback_ns <= NS_PER_S)
		return time_ns;
	clock->wall_setback_ns += setback_ns;
	return clock->latest.time_ns;
}

struct stamp_time clock_read(struct clock *clock, const struct stamp *stamp)
{
	struct stamp_time moment = { UNKNOWN, stamp->uptime_ns, stamp->wall_ns };

	if (known(stamp->uptime_ns) && known(stamp->wall_ns)) {
		clock->started_at_ns = stamp->wall_ns - stamp->uptime_ns;
	} else if (known(clock->started_at_ns)) {
		/* Threads that write at once can rob a record of one of its stamps. */
		moment.wall_ns =
			known_or(stamp->wall_ns, plus(clock->started_at_ns, stamp->uptime_ns));
		moment.uptime_ns = minus(moment.wall_ns, clock->started_at_ns);
		if (moment.uptime_ns < 0 || moment.wall_ns < 0)
			return NO_MOMENT;
	}
	if (clock->kind == BY_NOTHING_YET)
		clock->kind = known(stamp->uptime_ns)	 ? BY_UPTIME
			      : known(stamp->counter_ns) ? BY_COUNTER
			      : known(stamp->wall_ns)	 ? BY_WALL
							 : BY_NOTHING_YET;
	moment.time_ns = clock->kind == BY_UPTIME    ? moment.uptime_ns
			 : clock->kind == BY_COUNTER ? stamp->counter_ns
						     : steady_wall_time(clock, moment.wall_ns);
	if (!known(clock->first.time_ns))
		clock->first = moment;
	if (moment.time_ns >= clock->latest.time_ns)
		clock->latest = moment;
	return moment;
}
