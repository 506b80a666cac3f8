/* The heap and collector flags that each JDK accepts and each collector honours. */
#ifndef GCSIFT_HOTSPOT_FLAGS_H
#define GCSIFT_HOTSPOT_FLAGS_H

#include "hotspot/collector.h"

struct flag_info {
	const char *name;
	int64_t first_jdk, last_jdk; /* those in which it takes effect */
	unsigned collectors;	     /* a bit for each that reads it */
	const char *successor;	     /* what does its job after last_jdk, or NULL */
};

/* NULL for a flag that the table lacks. */
const struct flag_info *flag_info_of(const char *name);

/* Whether the run's collector reads the flag. */
bool flag_serves(const struct flag_info *info, const struct run *run);
/* Whether every such JDK accepts the flag, and the run's collector honours it. */
bool flag_is_usable(const struct run *run, const char *name);
/* What holds where the flag is not given: 1 or 0 for a switch, NAN if it depends on the machine. */
double flag_default(const struct run *run, const char *name);
/* The value among the run's known flags, or else the default. */
double flag_in_effect(const struct run *run, const char *name);
/* Whether the flag sets up the heap or the collector, as against logging or anything else. */
bool flag_is_about_gc(const char *name);

#endif
