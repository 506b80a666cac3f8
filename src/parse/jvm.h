/* One JVM whose lines are being read: its state, and the way its events go out. */
#ifndef GCSIFT_PARSE_JVM_H
#define GCSIFT_PARSE_JVM_H

#include "base/names.h"
#include "input/line_prefix.h"
#include "input/lines.h"
#include "model/run.h"
#include "parse/cycle.h"
#include "parse/heap_summary.h"
#include "parse/jstat/reader.h"
#include "parse/legacy/state.h"
#include "parse/pause_builder.h"
#include "parse/scan.h"
#include "parse/unified/state.h"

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
	size_t closed_count; /* pauses and samples whose figures have been read */
	struct minute_cache minute;

	struct place place;	 /* of the last line, also between lines */
	const struct line *line; /* while it is being read */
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
};

struct jvm {
	struct reading *reading;
	struct identity identity;

	/* From here on, of the present run. */
	void *run; /* the sink's handle; NULL until the first event */
	int64_t facts[FACT_KEY_COUNT];
	struct clock clock;
	struct stamp_time now; /* of the line or record being read */
	struct place first_place, latest_place;
	bool first_tick_due, gap_due, saw_safepoint;
	int64_t pause_count;
	/* For continuity.c. */
	int64_t highest_gc_id, last_reading_ns;
	int backward_steps;

	struct draft draft;
	struct open_cycle cycle;
	struct heap_summary summary;
	struct legacy_state legacy;
	struct unified_state unified;
	struct jstat_state jstat;
};

/* Sets up for a new run; the reading and the identity stay. */
void jvm_reset(struct jvm *jvm);

/* A file's name as messages give it. */
const char *file_title(const char *file);
/* Stops the reading with a message that begins with the present place. */
void reading_fail(struct reading *reading, const char *format, ...) PRINTF_LIKE(2, 3);

static inline enum collector jvm_collector(const struct jvm *jvm)
{
	return (enum collector)known_or(jvm->facts[FACT_COLLECTOR], COLLECTOR_UNKNOWN);
}

/* Makes the stamp the present moment. */
void jvm_set_time(struct jvm *jvm, struct stamp stamp);
/* The interned copy of a cause or a name, cut to MAX_NAME_BYTES. */
const char *jvm_name(struct jvm *jvm, struct span text);

static inline void event_start_at(struct event *event, struct stamp_time start)
{
	event->time_ns = start.time_ns;
	event->uptime_ns = start.uptime_ns;
	event->wall_ns = start.wall_ns;
}

/* An event at the present place that begins at the given moment. */
void jvm_event(const struct jvm *jvm, struct event *event, enum event_type type,
	       struct stamp_time start);
/* Sends the event at once. */
void jvm_send(struct jvm *jvm, const struct event *event);
/* Sends it after the pause or the cycle that only waited for its details. */
void jvm_send_next(struct jvm *jvm, const struct event *event);
void jvm_send_waiting(struct jvm *jvm);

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
void jvm_notice(struct jvm *jvm, enum notice_kind kind, struct span text);
void jvm_unread(struct jvm *jvm, struct place place, struct span text);
/* Reports the present line, unless the end of the file cut it. */
void jvm_unread_line(struct jvm *jvm);

#endif
