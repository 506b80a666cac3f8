/*
 * What the JVM chooses by itself. A JDK 8 header and jcmd VM.flags list what the JVM chose among
 * what it was given. These tell the two apart, by whether a value is the one that the JVM derives.
 */
#ifndef GCSIFT_HOTSPOT_ERGONOMICS_H
#define GCSIFT_HOTSPOT_ERGONOMICS_H

#include "model/run.h"

/* For one of the run's flags. */
bool flag_is_derived(const struct run *run, const struct jvm_flag *flag);
/* Whether a listed MaxRAMPercentage set the listed maximum heap. Without proof, it did not. */
bool max_heap_is_by_share(const struct run *run);
/* Whether a JVM without -Xms would start with that much, in the memory that the log shows. */
bool initial_heap_is_default(const struct run *run, double initial, double heap);
/* Whether the initial heap is the JVM's share of the memory that MaxRAMPercentage implies. */
bool initial_heap_is_by_share(const struct run *run);
/* The maximum heap that these flags give in so much memory. Small memories go by MinRAMPercentage.
 */
double heap_by_share(const struct jvm_flags *flags, double memory);
/* Whether MaxRAMPercentage alone cannot give that heap. */
bool needs_min_ram_percentage(double heap, double memory);
/* A percentage among the flags as a share, or the other value. */
double flag_share(const struct jvm_flags *flags, const char *name, double otherwise);

double g1_default_region_bytes(double heap);
/* What G1 takes copying to cost before it has measured it. `workers` may be UNKNOWN. */
double g1_seed_ms_per_byte(int64_t workers);

#endif
