/* The description of one JVM run: its fact events, folded. */
#ifndef GCSIFT_MODEL_RUN_H
#define GCSIFT_MODEL_RUN_H

#include "model/jvm_flags.h"
#include "model/sink.h"

/* The store keeps both of these by number. */
enum collector {
	COLLECTOR_UNKNOWN,
	COLLECTOR_SERIAL, /* also ParNew over the serial old generation */
	COLLECTOR_PARALLEL,
	COLLECTOR_CMS,
	COLLECTOR_G1,
	COLLECTOR_ZGC,
	COLLECTOR_SHENANDOAH,
	COLLECTOR_EPSILON,
	COLLECTOR_COUNT
};

enum log_format {
	FORMAT_UNKNOWN,
	FORMAT_LEGACY,
	FORMAT_UNIFIED,
	FORMAT_JSTAT,
	FORMAT_COUNT
};

/* "serial", "g1"; "Serial", "G1"; "legacy". NULL for the unknown one. */
extern const char *const collector_names[COLLECTOR_COUNT];
extern const char *const collector_titles[COLLECTOR_COUNT];
extern const char *const log_format_names[FORMAT_COUNT];

/* Owns its strings, which are NULL when unknown. What the log shows wins over --jvm-flags. */
struct run {
	int64_t id; /* in the store */
	char *label, *host;
	char *first_file; /* where the run begins */

	enum collector collector;
	enum log_format format;
	char *version;
	int64_t jdk;			   /* the major version, where it is certain */
	int64_t jdk_at_least, jdk_at_most; /* always known: 0 and INT64_MAX without a clue */

	char *logged_flags, *given_flags;
	struct jvm_flags flags; /* the given ones, then the logged ones */

	/* The last number of each fact, or what the flags say of it. */
	int64_t facts[FACT_KEY_COUNT];
};

void run_init(struct run *run, const struct run_origin *origin);
/* Takes any event, and learns from those that describe the run. */
void run_learn(struct run *run, const struct event *event);
void run_release(struct run *run);

/* The collector that the flags choose, if any. */
enum collector collector_of_flags(const struct jvm_flags *flags);
/* "UseG1GC". NULL for the unknown one. */
const char *collector_flag(enum collector collector);
/* Whether that is the flag of some collector. */
bool is_collector_flag(const char *name);

#endif
