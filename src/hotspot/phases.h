/* What the phases of a pause do, and which phases, steps and safepoints lie inside which. */
#ifndef GCSIFT_HOTSPOT_PHASES_H
#define GCSIFT_HOTSPOT_PHASES_H

#include <stdbool.h>

enum work {
	WORK_UNKNOWN, /* in no phase that the log times, or in one that says nothing of its job */
	WORK_COPY,
	WORK_NOT_COPY, /* no phase: the part of a young pause that its survivors cannot explain */
	WORK_ROOTS,
	WORK_CODE_ROOTS,
	WORK_REMEMBERED_SETS,
	WORK_TERMINATION,
	WORK_AFTER_COPY,
	WORK_REFERENCES,
	WORK_WEAK_TABLES,
	WORK_UNLOADING,
	WORK_RESCAN,
	WORK_FINISH_MARKING,
	WORK_ROOT_REGIONS,
	WORK_REGIONS,
	WORK_HEAP_GROWTH,
	WORK_FAILURE,
	WORK_COMPACTION,
	WORK_DUMP,
	WORK_COUNT
};

/* A bit for each that takes as long whatever the sizes of the heap and its spaces. */
#define FIXED_WORKS                                                                                \
	(1U << WORK_NOT_COPY | 1U << WORK_ROOTS | 1U << WORK_CODE_ROOTS | 1U << WORK_WEAK_TABLES | \
	 1U << WORK_UNLOADING | 1U << WORK_DUMP)

/* The phases that hold others, innermost first. */
enum phase_group {
	GROUP_NONE,
	GROUP_REFERENCES,
	GROUP_RESCAN,
	GROUP_EVACUATION,
	GROUP_AFTER_EVACUATION,
	GROUP_MARKING,
	GROUP_COUNT
};

/* Ends the name of an extra phase, where one of G1's workers took far longer than their average. */
#define SLOWEST_WORKER " (slowest worker)"

struct phase_info {
	const char *prefix;
	enum work work;	 /* of its time outside the phases that it holds */
	unsigned within; /* a bit for each group; its parent is the first that the pause has */
	enum phase_group group;
	bool is_serial;		/* one thread does it, at least in some JDKs */
	bool is_slowest_worker; /* it overlaps what the other workers do meanwhile */
	bool is_rest;		/* of the pause; but some JDKs print more than the pause took */
};

extern const struct phase_info phase_table[];

/* The index in phase_table. A name that it lacks has a row too. */
unsigned phase_row(const char *name);

/* Whether a concurrent step of the first name lies inside one of the second. */
bool step_is_within(const char *step, const char *outer);
/* Whether a safepoint of that name is the collector's own. */
bool is_gc_operation(const char *operation);

#endif
