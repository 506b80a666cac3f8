/*
 * Flags to put after a run's present ones. The last flag of a name wins, but none can be taken
 * back, and the JVM refuses a new value that contradicts an earlier flag.
 */
#ifndef GCSIFT_ADVICE_CHANGES_H
#define GCSIFT_ADVICE_CHANGES_H

#include "advice/flag_line.h"
#include "predict/predictor.h"

/* What holds for the flag once the changes follow the present flags, or NAN. */
double changes_value(const struct jvm_flags *changes, const struct observed_run *present,
		     const char *name);

/* These lower a present flag that is above its new limit; `in_case`, even one that is not known. */
void changes_limit_size(struct jvm_flags *changes, const struct run *run, const char *name,
			double limit, bool in_case);
void changes_fit_threshold(struct jvm_flags *changes, const struct run *run, bool in_case);

/* Keeps the heap within the ceiling and the other sizes within the heap, and drops what the JVM
 * would not take. */
void changes_reconcile(struct jvm_flags *changes, const struct observed_run *present,
		       double ceiling);

#endif
