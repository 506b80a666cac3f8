/*
 * The one rule for whether a stretch of log continues another with which it shares no event.
 * docs/inputs.md states it for users.
 */
#ifndef GCSIFT_MODEL_SEGMENT_H
#define GCSIFT_MODEL_SEGMENT_H

#include "model/gc_ids.h"
#include "model/identity.h"

#define FIRST_IDS 4

struct segment_end {
	int64_t time_ns, wall_ns;
	int64_t start_ns; /* date less uptime */
	/* Of the outermost pause: its end, and the sizes on its outer side. */
	int64_t pause_end_ns, old_bytes, capacity_bytes;
	int64_t collection_id; /* of the outermost young, mixed or full pause */
	bool is_full;
};

/* A stretch of one run. A plain value, without pointers. Each int64_t may be UNKNOWN. */
struct segment {
	struct jvm_identity jvm;
	struct segment_end first, last;
	/* The first ids to rise. Those of cycles that began before the segment are among them. */
	struct first_id {
		int64_t id;
		bool is_full;
	} first_ids[FIRST_IDS];
	size_t first_id_count;
	struct gc_ids ids;
	int64_t longest_silence_ns; /* between two events, gaps apart */
	int64_t pause_count;
	bool from_jvm_start;
	bool start_is_given; /* set it where the dates come from --started-at */
};

void segment_init(struct segment *segment);
/* Takes every event, facts and ticks too, in order. */
void segment_take(struct segment *segment, const struct event *event);

/* Adds, at the end, GC ids that only lines show: their events fall into another segment. */
void segment_widen_ids(struct segment *segment, int64_t first_id, int64_t highest_id);

/* Moves the end to that of the next one, as far as segment_gap_between() needs it. */
void segment_extend(struct segment *segment, const struct segment *next);

/* Where the file of a later segment lies, seen from that of an earlier one. Nearer is greater. */
enum nearness {
	NEAR_STALE, /* the earlier one is a PATH.N.current that a JVM left behind in the same set */
	NEAR_NOT,   /* in another folder */
	NEAR_FOLDER,	  /* under another name in the same folder, or one of them is a pipe */
	NEAR_NAME,	  /* under a name that a restarted JVM would have used as well */
	NEAR_SET,	  /* in the same rotated set */
	NEAR_NUMBER_DOWN, /* and next in it, as logrotate counts */
	NEAR_NUMBER_UP,	  /* or as HotSpot does */
};

enum succession_kind {
	UNRELATED, /* or in doubt */
	FOLLOWS_AFTER_GAP,
	FOLLOWS,
};

struct succession {
	enum succession_kind kind;
	int merit; /* of two rivals, the greater is the likelier */
};

/* Whether `b` continues `a`, rivals apart. */
struct succession segment_succession(const struct segment *a, const struct segment *b,
				     enum nearness nearness);
/* Whether something is missing between two segments that are known to be of one run. */
bool segment_gap_between(const struct segment *a, const struct segment *b);

/* One of the segments that might come just before a given one, or one of those just after it. */
struct neighbour {
	const struct segment *segment;
	struct succession succession;
};

/* The one that beats all the others. NULL if none does, or if all are unrelated. */
const struct neighbour *segment_choose(const struct neighbour *rivals, size_t count,
				       bool come_before);

#endif
