/*
 * What a GC log says, as one stream of events for each JVM run. The parser and the store's
 * replay yield the same stream, so everything downstream has one implementation.
 *
 * Every int64_t may be UNKNOWN, and is otherwise not negative: sizes are below 1 PB and durations
 * below 30 days. Every string may be NULL and holds untrusted bytes. An event lasts for the call
 * that delivers it, but strings marked "interned" last until the run ends, and within a run
 * equal ones are the same pointer.
 */
#ifndef GCSIFT_MODEL_EVENT_H
#define GCSIFT_MODEL_EVENT_H

#include "base/quantity.h"

#include <stddef.h>

enum event_type {
	EVENT_FACT,	 /* something about the JVM: see run.h */
	EVENT_PAUSE,	 /* one stop of the world for GC */
	EVENT_CYCLE,	 /* a concurrent cycle, or one step of it */
	EVENT_SAFEPOINT, /* any stop of the world; those of pauses are among them */
	EVENT_STALL,	 /* one thread waited for the collector */
	EVENT_OCCUPANCY, /* heap use outside a collection: Epsilon, or the summary at exit */
	EVENT_SAMPLE,	 /* one row of jstat */
	EVENT_NOTICE,	 /* a message without figures */
	EVENT_TICK,	 /* the first or the last time stamp of the run */
	EVENT_GAP,	 /* time that the input does not cover; no difference may span it */
	EVENT_UNREAD,	 /* a line that looks like a GC event and was not understood */
	EVENT_TYPE_COUNT
};

enum pause_kind {
	PAUSE_YOUNG,
	PAUSE_MIXED,
	PAUSE_FULL,
	PAUSE_INITIAL_MARK, /* CMS, Shenandoah */
	PAUSE_REMARK,	    /* CMS, G1 */
	PAUSE_CLEANUP,	    /* G1 */
	PAUSE_MARK_START,   /* ZGC */
	PAUSE_MARK_END,
	PAUSE_RELOCATE_START,
	PAUSE_FINAL_MARK, /* Shenandoah */
	PAUSE_INIT_UPDATE_REFS,
	PAUSE_FINAL_UPDATE_REFS,
	PAUSE_FINAL_ROOTS,
	PAUSE_DEGENERATED,
	PAUSE_OTHER,
	PAUSE_KIND_COUNT
};

/* Bits of pause.marks and cycle.marks. The store keeps them, so the values are fixed. */
enum mark {
	MARK_PROMOTION_FAILED = 1 << 0,
	MARK_CONCURRENT_MODE_FAILURE = 1 << 1, /* printed, or a full pause inside a CMS cycle */
	MARK_CONCURRENT_MODE_INTERRUPTED = 1 << 2,
	MARK_EVACUATION_FAILED = 1 << 3, /* G1 ran out of regions */
	MARK_PINNED = 1 << 4,		 /* G1 left regions in place for JNI: no shortage */
	MARK_STARTS_CYCLE = 1 << 5,	 /* G1 "initial-mark" or "Concurrent Start" */
	MARK_HOLDS_YOUNG = 1 << 6,	 /* a full or remark pause with a young collection in it */
	MARK_OVERHEAD_LIMIT = 1 << 7,	 /* "GC time would exceed GCTimeLimit" */
	MARK_ABORTED = 1 << 8,		 /* a cycle that did not complete */
	MARK_INCREMENTAL = 1 << 9,	 /* incremental CMS */
	MARK_COUNTS_EDEN = 1 << 10, /* ZGC: allocated_bytes is the eden that the cycle collected */
	MARK_YOUNG_FREED = 1 << 11, /* the young collection in a full pause freed memory */
};

enum generation {
	GENERATION_ALL, /* also where the collector has no generations */
	GENERATION_YOUNG,
	GENERATION_OLD,
};

enum space {
	SPACE_HEAP,
	SPACE_YOUNG, /* its capacity is eden and one survivor space, as HotSpot prints it */
	SPACE_EDEN,  /* under G1 its capacity is the next target */
	SPACE_SURVIVOR,
	SPACE_OLD, /* legacy G1 logs leave humongous objects in it; unified ones do not */
	SPACE_HUMONGOUS,
	SPACE_META, /* Metaspace or PermGen */
	SPACE_COUNT
};

/* Capacity is the committed size afterwards. A mere occupancy has before equal to after. */
struct usage {
	int64_t before_bytes, after_bytes, capacity_bytes;
};

struct phase {
	const char *name; /* interned, as printed */
	int64_t duration_ns;
	bool nested; /* part of another phase; the others do not overlap */
};

#define MAX_AGE 16
#define MAX_PHASES 32

struct pause {
	enum pause_kind kind;
	enum generation generation; /* ZGC and Shenandoah */
	unsigned marks;
	const char *cause; /* interned, without the outer parentheses */
	int64_t gc_id;
	int64_t user_ns, sys_ns, real_ns;

	/* Across the whole pause. What follows from the printed sizes is filled in. */
	struct usage spaces[SPACE_COUNT];
	/* With MARK_HOLDS_YOUNG: that collection, and the generations just after it. */
	struct {
		int64_t duration_ns, young_after_bytes, old_after_bytes;
	} young_part;

	int64_t desired_survivor_bytes, tenuring_threshold, max_tenuring_threshold;
	size_t age_count;	  /* the highest age in the table; 0 without one */
	const int64_t *age_bytes; /* [0] is age 1; an age that the table omits holds 0 */
	size_t phase_count;
	const struct phase *phases;

	int64_t workers;
	int64_t tlab_waste_permille;
	/* CMS free lists before the pause, and the object that could not be promoted. */
	int64_t old_free_bytes, largest_chunk_bytes, failed_promotion_bytes;
};

enum cycle_step {
	STEP_WHOLE, /* from start to end; follows its steps and pauses */
	STEP_MARK,
	STEP_SWEEP,   /* CMS */
	STEP_CLEANUP, /* G1; under Shenandoah it frees memory and gives heap sizes */
	STEP_OTHER,
	STEP_COUNT
};

struct cycle {
	enum cycle_step step;
	enum generation generation; /* a ZGC minor cycle is young, a major one all */
	unsigned marks;
	const char *name;  /* interned */
	const char *cause; /* interned */
	int64_t gc_id;
	struct usage heap, old;
	int64_t meta_bytes;
	/* ZGC's tables, on the whole cycle. Live bytes cover the generations that it marked. */
	int64_t live_bytes, allocated_bytes, reclaimed_bytes, promoted_bytes;
};

struct safepoint {
	const char *operation; /* interned */
	int64_t reach_ns;      /* the part of the duration spent stopping the threads */
};

enum stall_kind {
	STALL_ALLOCATION,
	STALL_RELOCATION,
	STALL_PACING, /* Shenandoah: all threads together, over one cycle */
};

struct stall {
	enum stall_kind kind;
	const char *thread;
};

struct occupancy {
	int64_t used_bytes, capacity_bytes;
	bool at_exit;
};

/* Counters run from JVM start. In `spaces` before equals after; -gcutil gives no bytes. */
struct sample {
	int64_t young_count, young_ns, full_count, full_ns, concurrent_count, concurrent_ns;
	struct usage spaces[SPACE_COUNT];
	int64_t old_permille;
	const char *cause; /* interned; of the last collection */
};

enum notice_kind {
	NOTICE_OUT_OF_MEMORY,  /* an OutOfMemoryError, or memory that the system refused */
	NOTICE_GCLOCKER_RETRY, /* "Retried waiting for GCLocker too often" */
	NOTICE_PAUSES_HIDDEN,  /* the logging level leaves pauses out: their figures are unknown */
	/* The input ends inside a pause, which the text names. Void if the run goes on after all.
	 */
	NOTICE_PAUSE_CUT,
	NOTICE_LINES_DROPPED, /* by -Xlog:async; it follows a gap, and its text begins with their
				 number */
};

struct notice {
	enum notice_kind kind;
	const char *text;
};

/* The store keeps these by name. */
enum fact_key {
	FACT_FORMAT,	   /* number: enum log_format */
	FACT_COLLECTOR,	   /* number: enum collector */
	FACT_VERSION,	   /* text as printed; number: the major version */
	FACT_JDK_AT_LEAST, /* what the wording of the log proves, where no version is printed */
	FACT_JDK_AT_MOST,
	FACT_FLAGS,	  /* text: the JVM's own "CommandLine flags" */
	FACT_GIVEN_FLAGS, /* text: --jvm-flags */
	FACT_STARTED_AT,  /* number: the wall clock at uptime 0 */
	FACT_FROM_START,  /* number 1: no collection came before the input begins */
	FACT_HOST,	  /* text */
	FACT_PID,
	FACT_CPUS,
	FACT_MEMORY_BYTES,
	FACT_HEAP_INITIAL_BYTES,
	FACT_HEAP_MAX_BYTES,
	FACT_REGION_BYTES,
	FACT_EDEN_BYTES, /* capacities, from a heap summary; sent again when they change */
	FACT_SURVIVOR_BYTES,
	FACT_YOUNG_MAX_BYTES, /* reserved sizes, from the addresses in a heap summary */
	FACT_OLD_MAX_BYTES,
	FACT_PARALLEL_WORKERS,
	FACT_CONCURRENT_WORKERS,
	FACT_GENERATIONAL, /* number 1: ZGC or Shenandoah with generations */
	FACT_PERMGEN,	   /* number 1: SPACE_META is PermGen */
	FACT_ZONE,	   /* number: seconds that the printed dates lie east of UTC, or below 0 */
	FACT_WORK,	   /* number: the operations of the whole run, by --work */
	FACT_TRIMMED_AT,   /* number: the date before which the store keeps no event of the run */
	FACT_KEY_COUNT
};

struct fact {
	enum fact_key key;
	int64_t number;
	const char *text;
};

struct place {
	const char *file; /* interned; "-" is standard input, "a.zip:b.log" an archive member */
	int64_t line;
};

/*
 * Events come in the order in which they end, and their clocks tell when they began. A fact comes
 * before the first event that it bears on, where the log allows, and has no clock.
 */
struct event {
	enum event_type type;
	/* The uptime, or else whatever clock the log has. Only its differences have meaning. */
	int64_t time_ns;
	int64_t uptime_ns, wall_ns;
	int64_t duration_ns; /* always known for a pause, a safepoint and a stall */
	struct place place;
	union {
		struct fact fact;
		struct pause pause;
		struct cycle cycle;
		struct safepoint safepoint;
		struct stall stall;
		struct occupancy occupancy;
		struct sample sample;
		struct notice notice;
		const char *unread_text; /* its first 200 bytes */
	};
};

/* Two stamps of one moment may differ by this much, since each is cut to the millisecond. */
#define STAMP_SLACK_NS (2 * NS_PER_MS)

/* Sets every quantity of that type to UNKNOWN and everything else to zero. */
void event_init(struct event *event, enum event_type type);

static inline struct event event_of(enum event_type type)
{
	struct event event;

	event_init(&event, type);
	return event;
}

static inline struct event event_of_fact(struct fact fact)
{
	struct event event = event_of(EVENT_FACT);

	event.fact = fact;
	return event;
}

static inline int64_t event_end_ns(const struct event *event)
{
	return plus(event->time_ns, known_or(event->duration_ns, 0));
}

/* Whether a pause of this kind frees memory, so that its sizes mean "before and after GC". */
static inline bool collects(enum pause_kind kind)
{
	return kind == PAUSE_YOUNG || kind == PAUSE_MIXED || kind == PAUSE_FULL ||
	       kind == PAUSE_DEGENERATED;
}

/* The heap that a collection left, whether it paused or not. UNKNOWN for other events. */
static inline int64_t heap_after_gc_bytes(const struct event *event)
{
	if (event->type == EVENT_PAUSE && collects(event->pause.kind))
		return event->pause.spaces[SPACE_HEAP].after_bytes;
	if (event->type == EVENT_CYCLE &&
	    (event->cycle.step == STEP_WHOLE || event->cycle.step == STEP_CLEANUP))
		return event->cycle.heap.after_bytes;
	return UNKNOWN;
}

/* Since the JVM started. */
static inline int64_t sample_pauses(const struct sample *sample)
{
	return plus(plus(sample->young_count, sample->full_count),
		    known_or(sample->concurrent_count, 0));
}

static inline int64_t sample_paused_ns(const struct sample *sample)
{
	return plus(plus(sample->young_ns, sample->full_ns), known_or(sample->concurrent_ns, 0));
}

/* The names used in JSON and SQL. */
extern const char *const pause_kind_names[PAUSE_KIND_COUNT];
extern const char *const cycle_step_names[STEP_COUNT];
extern const char *const fact_key_names[FACT_KEY_COUNT];

#endif
