/* The heap and collector flags that a run was started with, as far as its log shows them. */
#ifndef GCSIFT_ADVICE_PRESENT_FLAGS_H
#define GCSIFT_ADVICE_PRESENT_FLAGS_H

#include "predict/predictor.h"

/* Whether the log lists them or the user gave them. If not, the line may lack any number. */
static inline bool present_flags_are_known(const struct run *run)
{
	return run->logged_flags || run->given_flags;
}

/* Leaves out the choice of collector, and what the JVM derived. The caller releases the line. */
struct jvm_flags present_flags(const struct observed_run *observed, const struct layout *layout);

#endif
