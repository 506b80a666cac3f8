/* What a log prints about its JVM that stays the same for as long as the JVM runs. */
#ifndef GCSIFT_MODEL_IDENTITY_H
#define GCSIFT_MODEL_IDENTITY_H

#include "model/run.h"

/* A plain value, without pointers. Each int64_t may be UNKNOWN. */
struct jvm_identity {
	enum log_format format;
	enum collector collector;
	int64_t pid, host_hash, version_hash;
	int64_t heap_max_bytes, most_committed_bytes;
	/* Of the logged switches and numbers. `settings` has a bit for each that is no size. */
	struct {
		int64_t names_hash, values_hash;
		uint64_t settings[4];
	} flags;
	/* The range of date less uptime, which is the JVM's start. */
	int64_t earliest_start_ns, latest_start_ns;
};

void jvm_identity_init(struct jvm_identity *jvm);
/* Takes any event. */
void jvm_identity_take(struct jvm_identity *jvm, const struct event *event);

/* Whether they name another format, collector, process, host, version, maximum heap or flags. */
bool jvms_differ(const struct jvm_identity *a, const struct jvm_identity *b);
/* Whether two values of date less uptime, read `between_ns` apart, are too unlike for one JVM. */
bool starts_differ(int64_t a_ns, int64_t b_ns, int64_t between_ns);

#endif
