/* What collections leave in the heap and in Metaspace, over time. course.h judges it. */
#ifndef GCSIFT_ANALYSIS_OCCUPANCY_H
#define GCSIFT_ANALYSIS_OCCUPANCY_H

#include "analysis/pause_context.h"
#include "analysis/series.h"

/* Where a concurrent cycle stands in freeing what it marked. */
enum reclaim {
	RECLAIM_IDLE,
	RECLAIM_REMARKED, /* G1, until its cleanup */
	RECLAIM_MARKED,
	RECLAIM_UNDER_WAY,
	RECLAIM_SWEPT,
};

/* A series with its last sample, which thinning may have dropped. */
struct size_series {
	struct series series;
	int64_t count;
	struct series_point latest;
	struct citation citation; /* of the latest */
};

/* What went into the old generation, or else the heap, and what old collections took back. */
struct turnover {
	int64_t level_bytes;
	bool is_of_old;
	double added_bytes, taken_back_bytes;
};

struct occupancy_history {
	/*
	 * The time that the application has run since the first collection. It leaves out pauses,
	 * and stands still in an exhausted heap, where a leak can grow no further. Without a
	 * clock, each collection counts as a second.
	 */
	double run_s;
	double earlier_s;   /* the uptime at the first collection; 0 where the log has none */
	int64_t counted_ns; /* the log's clock, as far as run_s has taken it in */
	bool exhausted;

	struct size_series after_gc; /* the heap after any collection: a bound on the live set */
	struct size_series measured; /* after those that tested the old objects too */
	struct size_series metaspace;
	struct series_point peak; /* the highest of the measured */
	struct turnover turnover;

	enum reclaim reclaim;
	int64_t lowest_bytes;	/* since marking ended */
	int64_t capacity_bytes; /* at Shenandoah's last cleanup */

	/* Owned, or NULL: a copy from just before the live set last fell in an exhausted heap. */
	struct occupancy_history *before_fall;
	int64_t fall_ns;
};

/* For a zeroed history. */
void occupancy_init(struct occupancy_history *history);
/* These two set the derived live_bytes. The cycle is a whole one of ZGC or Shenandoah. */
void occupancy_take_pause(struct occupancy_history *history, const struct pause_context *context,
			  struct derived *derived);
void occupancy_take_cycle(struct occupancy_history *history, const struct event *event,
			  enum cause cause, struct derived *derived);
void occupancy_take_step(struct occupancy_history *history, const struct run *run,
			 const struct cycle *cycle);
void occupancy_break(struct occupancy_history *history);

#endif
