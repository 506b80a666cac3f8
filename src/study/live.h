/* What a JVM that is still running has done lately, in fixed memory. */
#ifndef GCSIFT_STUDY_LIVE_H
#define GCSIFT_STUDY_LIVE_H

#include "study/study.h"

#define RECENT_SECONDS 60
#define HEAP_HISTORY_SLOTS 512

/* The events of a stretch of time. Starts zeroed; 0 in the last three means none. */
struct activity {
	int64_t span_ns; /* that the log covers */
	int64_t event_count, pause_count, full_count, stall_count;
	int64_t paused_ns, gap_ns, allocated_bytes;
	int64_t allocation_ns, longest_ns, heap_after_bytes;
};

/* What the watcher keeps as study->observed. Times are the log's, unless they say otherwise. */
struct live {
	const struct watcher *watcher;
	int64_t first_ns, last_ns;
	int64_t heard_at_ns; /* by the watcher's clock, when the log reached last_ns */
	char *file;	     /* of the last event */
	bool shows_pauses, is_stale, is_announced;
	const char *open_pause; /* "a Full GC" that began at last_ns and goes on, or NULL */

	struct {
		int64_t second;
		struct activity activity;
	} recent[RECENT_SECONDS];
	struct activity unreported;
	int64_t reported_ns;
	/* The lowest heap after GC in each step of the run, or 0. The step doubles as needed. */
	int64_t heap_history[HEAP_HISTORY_SLOTS], heap_step_ns;
	int64_t heap_after_bytes;

	int told_severities[FINDING_COUNT]; /* plus one */
};

/* Give it to the studies as their observer, and keep now_ns on a clock that only goes forward. */
struct watcher {
	struct observer observer;
	int64_t now_ns;
};

void watcher_init(struct watcher *watcher, int64_t now_ns);

static inline struct live *live_of(const struct study *study)
{
	return study->observed;
}

/* For how long the log has not moved. */
static inline int64_t live_silence_ns(const struct live *live)
{
	return max_known(live->watcher->now_ns - live->heard_at_ns, 0);
}

/* Brings study->diagnosis up to date, and notes the pause in which the log stands, if any. */
void live_update(struct study *study, const char *open_pause, int64_t open_pause_ns);
/* The last minute, by the log's clock as it would read now. Its span is 0 without a clock. */
struct activity live_last_minute(const struct live *live);
/* The heap after GC in each of those seconds, oldest first. */
void live_recent_heap(const struct live *live, int64_t bytes[RECENT_SECONDS]);
/* What has come since the last call. */
struct activity live_take_unreported(struct live *live);
/* The next finding that is new, or worse than it was when last returned; or NULL. */
const struct finding *live_take_finding(struct study *study);

#endif
