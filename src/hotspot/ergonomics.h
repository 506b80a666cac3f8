/*
 * A JDK 8 header and jcmd VM.flags list what the JVM chose among what it was given. These tell the
 * two apart, by whether a value is the one that the JVM derives.
 */
#ifndef GCSIFT_HOTSPOT_ERGONOMICS_H
#define GCSIFT_HOTSPOT_ERGONOMICS_H

#include "model/run.h"

/* For one of the run's flags. */
bool flag_is_derived(const struct run *run, const struct jvm_flag *flag);
/* Whether a listed MaxRAMPercentage set the listed maximum heap. Without proof, it did not. */
bool max_heap_is_by_share(const struct run *run);
/* Whether the initial heap is the JVM's share of the memory that MaxRAMPercentage implies. */
bool initial_heap_is_by_share(const struct run *run);

#endif
