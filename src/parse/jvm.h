/* One JVM whose lines are being read: what all formats know of it, and the way to the sink. */
#ifndef GCSIFT_PARSE_JVM_H
#define GCSIFT_PARSE_JVM_H

#include "base/names.h"
#include "input/line_prefix.h"
#include "input/lines.h"
#include "model/gc_ids.h"
#include "parse/cycle.h"
#include "parse/heap_summary.h"
#include "parse/pause_builder.h"
#include "parse/resent.h"
#include "parse/scan.h"

#define MAX_RUNS 20000
#define MAX_NAMES 10000
#define MAX_NAME_BYTES 200

/* What all JVMs of one input share. */
struct reading {
	struct sink *sink;
	struct error *err;
	bool failed;		     /* *err is filled, and no more events go out */
	struct names names, sources; /* causes and phases; files and hosts */
	size_t run_count;
	const struct jvm *newest; /* whose run began last */
	size_t closed_count;	  /* pauses and samples whose figures have been read */
	struct minute_cache minute;

	struct place place;	 /* of the last line, also between lines */
	const struct line *line; /* while it is being read */

	int64_t heap_title_line; /* of a "Heap" that came before any JVM was known */
	struct jvm *mistaken;	 /* its held lines are to be read after all */
	bool is_rereading;
	/* Whether another JVM of the table is this one, writing to a second output. */
	bool (*is_copy)(struct jvm *jvm, const struct event *event);
	struct jvm_table *table;
};

/* What tells this JVM's lines from those of others in the same stream. */
struct identity {
	enum log_format format;
	struct prefix prefix;
	bool prefix_has_recurred;
	bool is_fragment; /* known by the first line of a file alone, whose head may be cut off */
	/* Unified logs only. */
	unsigned shape;
	const char *host;
	int64_t pid;
	/* A lone number among the decorators may be a pid or a thread id. */
	int64_t first_number, pause_number;
	bool began_with_header;
	int64_t first_line;
	bool may_be_copy; /* the stream already had lines with other decorators */
};

struct jvm {
	struct reading *reading;
	const struct format *format;
	struct identity identity;
	struct pause_builder builder;
	struct resent resent;

	/* From here on, of the present run. */
	void *run; /* the sink's handle; NULL until the first event */
	int64_t facts[FACT_KEY_COUNT];
	/* Facts wait for a sign that this is a JVM at all, and not text that mentions one. */
	bool is_certain;
	uint32_t held_facts; /* a bit for each key */
	const char *held_texts[FACT_KEY_COUNT];
	struct clock clock;
	struct stamp_time now; /* of the line or record being read */
	struct place first_place, latest_place;
	bool first_tick_due, gap_due, saw_safepoint;
	bool saw_collection;		 /* one has ended, so its pauses should have been printed */
	const char *safepoint_operation; /* of the one that JDK 9 to 12 have entered */
	bool keeps_step; /* its last cycle or safepoint came in step with another JVM's */
	bool is_copy;	 /* of another JVM's lines, so its events go nowhere */
	int64_t pause_count;
	struct {
		const char *what; /* NULL unless a pause has begun and not ended */
		struct stamp_time start;
		struct place place;
	} unfinished;
	/* For continuity.c. */
	int64_t highest_gc_id, last_reading_ns;
	struct gc_ids pause_ids;
	int backward_steps;

	struct open_cycle cycle;
	struct heap_summary summary;
};

enum line_result {
	LINE_FOREIGN, /* nothing in it was this JVM's */
	LINE_IGNORED, /* the JVM's, and of no interest */
	LINE_READ,
};

/* The reader of one format. Its state is a struct that begins with a struct jvm, and starts zeroed.
 */
struct format {
	size_t state_size;
	/* Leaves in `text` the part in which another record may begin. */
	enum line_result (*read_line)(struct jvm *jvm, struct span *text);
	/* Settles an open record, and forgets the run. This may come in the middle of a line. */
	void (*end_run)(struct jvm *jvm);
	/* The pause to which a line of detail belongs, or NULL. */
	struct pause *(*detail_target)(struct jvm *jvm);
};

/* Sets up for a new run; an open pause stays. */
void jvm_reset(struct jvm *jvm);

/* A file's name as messages give it. */
const char *file_title(const char *file);
/* Stops the reading with a message that begins with the present place. */
void reading_fail(struct reading *reading, const char *format, ...) PRINTF_LIKE(2, 3);

static inline enum collector jvm_collector(const struct jvm *jvm)
{
	return (enum collector)known_or(jvm->facts[FACT_COLLECTOR], COLLECTOR_UNKNOWN);
}

/* Weighs a line before it is read. True if it is not to be read, or not yet. */
static inline bool jvm_has_seen(struct jvm *jvm, struct line_key key)
{
	enum resent_result result = RESENT_NO;

	if (may_be_resent(&jvm->resent, key) && !jvm->reading->is_rereading)
		result = resent_look_up(&jvm->resent,
					&(struct line_key){ key.hash, key.position, key.is_dated,
							    key.is_distinctive, key.more_hash },
					jvm->reading->line);
	if (result == RESENT_NO)
		resent_remember(&jvm->resent, key.hash, key.position);
	else if (result == RESENT_MISTAKEN)
		jvm->reading->mistaken = jvm;
	return result != RESENT_NO;
}

/* Whether more than a word or two shows that a JVM writes these lines. */
static inline bool jvm_is_certain(const struct jvm *jvm)
{
	return jvm->run || jvm->is_certain || known(jvm->clock.first.time_ns);
}

/* Notes a pause that the end of the log may cut off. Closing any pause undoes it. */
static inline void jvm_pause_begins(struct jvm *jvm, bool is_full)
{
	jvm->unfinished.what = is_full ? "a Full GC" : "a pause";
	jvm->unfinished.start = jvm->now;
	jvm->unfinished.place = jvm->reading->place;
}

/* The interned copy of a cause or a name, cut to MAX_NAME_BYTES. */
const char *jvm_name(struct jvm *jvm, struct span text);

static inline void event_start_at(struct event *event, struct stamp_time start)
{
	event->time_ns = start.time_ns;
	event->uptime_ns = start.uptime_ns;
	event->wall_ns = start.wall_ns;
}

/* An event at the present place that begins at the given moment. */
static inline void jvm_event(const struct jvm *jvm, struct event *event, enum event_type type,
			     struct stamp_time start)
{
	event_init(event, type);
	event_start_at(event, start);
	event->place = jvm->reading->place;
}

/* Sends the event at once. */
void jvm_send(struct jvm *jvm, const struct event *event);

/* The text must last as long as the run. */
void jvm_send_fact(struct jvm *jvm, enum fact_key key, int64_t number, const char *text);

/* Sends a number, unless it is unknown or no news. */
static inline void jvm_fact(struct jvm *jvm, enum fact_key key, int64_t number)
{
	if (known(number) && jvm->facts[key] != number)
		jvm_send_fact(jvm, key, number, NULL);
}

/* Names the collector, unless it is known already. */
static inline void jvm_suggest_collector(struct jvm *jvm, enum collector collector)
{
	if (collector != COLLECTOR_UNKNOWN && !known(jvm->facts[FACT_COLLECTOR]))
		jvm_fact(jvm, FACT_COLLECTOR, collector);
}

static inline void jvm_jdk_at_least(struct jvm *jvm, int major)
{
	jvm_fact(jvm, FACT_JDK_AT_LEAST, max_known(jvm->facts[FACT_JDK_AT_LEAST], major));
}

static inline void jvm_jdk_at_most(struct jvm *jvm, int major)
{
	jvm_fact(jvm, FACT_JDK_AT_MOST, min_known(jvm->facts[FACT_JDK_AT_MOST], major));
}

/* Copies the first MAX_NAME_BYTES of the text, and a NUL. Returns the copy. */
const char *excerpt(struct span text, char copy[MAX_NAME_BYTES + 1]);

#endif
