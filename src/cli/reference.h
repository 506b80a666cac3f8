/* The runs that BASE, NEW or --baseline names: a log or, with --db, "run:ID" or "label:NAME". */
#ifndef GCSIFT_CLI_REFERENCE_H
#define GCSIFT_CLI_REFERENCE_H

#include "cli/command.h"
#include "model/window.h"
#include "study/study.h"

struct reference {
	const struct arguments *arguments;
	const char *name;
	enum window_mode mode;
	const struct studies *under_test; /* or NULL */
	size_t wanted;			  /* runs, at most */
};

/*
 * Reads into `studies`, and adds one run at least to `chosen`, unless that has it already: the last
 * of a log, or the latest of a label that are not under test. --host and --tag narrow stored runs.
 * Logs need STUDY_FINGERPRINT on both sides.
 */
int reference_read(const struct reference *reference, struct studies *studies,
		   struct study_list *chosen, struct error *err);

/* Whether one of the studies shows the same JVM run. */
bool run_is_among(const struct study *study, const struct studies *studies);

#endif
