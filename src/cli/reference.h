/* The one run that BASE, NEW or --baseline names: a log or, with --db, "run:ID" or "label:NAME". */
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
};

/*
 * Reads it into `studies`, and returns it or NULL. Of a log, that is the last run; of a label, the
 * latest that is not under test. Logs need STUDY_FINGERPRINT on both sides for that.
 */
struct study *reference_read(const struct reference *reference, struct studies *studies,
			     struct error *err);

/* Whether one of the studies shows the same JVM run. */
bool run_is_among(const struct study *study, const struct studies *studies);

#endif
