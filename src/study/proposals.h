/* The flags that are worth a trial, given the runs so far. */
#ifndef GCSIFT_STUDY_PROPOSALS_H
#define GCSIFT_STUDY_PROPOSALS_H

#include "study/trial.h"

struct tuning_request {
	struct advice_request advice;
	size_t runs;
	bool any_collector;
};

enum setting_origin {
	ORIGIN_PRESENT,
	ORIGIN_ADVICE,
	ORIGIN_MODEL,
	ORIGIN_STEP,
	ORIGIN_COLLECTOR,
	ORIGIN_COUNT
};

/* Flags to put after the present ones. */
struct setting {
	struct jvm_flags flags;
	char *changes; /* as a line */
	enum setting_origin origin;
	bool is_out; /* a run had a fault, or the confirmation failed */
};

/* The first is the present flags, and changes nothing. */
struct settings {
	struct setting *items;
	size_t count, capacity;
	size_t turn; /* of the sources of proposals */
};

/*
 * Appends a setting that is unlike those tried, keeps within the heap and the memory limit, and
 * suits the JDK. False when there is none. The trials are sound ones; `latest` may be NULL.
 */
bool propose(struct settings *settings, const struct tuning_request *request,
	     const struct trial *present, const struct trial *best, const struct trial *latest);
void settings_release(struct settings *settings);

#endif
