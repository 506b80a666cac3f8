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
};

/* Sound trials. */
struct proposal_basis {
	const struct tuning_request *request;
	const struct trial *present, *best;
	const struct trial *latest; /* or NULL */
};

/*
 * Appends a setting that is unlike those tried, keeps within the heap and the memory limit, and
 * suits the JDK. False when there is none. The sources take turns, by a count that starts at 0.
 */
bool propose(const struct proposal_basis *basis, struct settings *settings, size_t *turn);
void settings_release(struct settings *settings);

#endif
