/* The one vocabulary of figures, shared by JSON, SQL, budgets and comparisons. */
#ifndef GCSIFT_ANALYSIS_FIGURE_H
#define GCSIFT_ANALYSIS_FIGURE_H

#include "base/units.h"
#include "model/run.h"

enum figure_unit {
	UNIT_COUNT,
	UNIT_MS,
	UNIT_S,
	UNIT_PCT,
	UNIT_BYTES,
	UNIT_BYTES_PER_S,
	UNIT_RATIO,
	UNIT_BOOL,
};

enum figure_trait {
	TRAIT_LOWER_IS_BETTER = 1 << 0,
	TRAIT_HIGHER_IS_BETTER = 1 << 1,
	TRAIT_TOTAL = 1 << 2,	  /* grows with the length of the run */
	TRAIT_OF_PAUSES = 1 << 3, /* describes pauses, so it is unknown where there was none */
	TRAIT_PER_OP = 1 << 4,	  /* a total over --work, which may be far below its unit */
};

/* What the log must hold for a figure or a chart. */
enum log_need {
	NEED_NOTHING,
	NEED_CLOCK,
	NEED_DATES,
	NEED_PAUSES,
	NEED_DETAILS,
	NEED_AGES,
	NEED_SAFEPOINTS,
	NEED_TLABS,
};

enum figure {
#define ROW(constant, ...) constant,
#include "analysis/figure_table.h"
	FIGURE_COUNT
};

struct figure_info {
	const char *name;  /* "pause_p99_ms" */
	const char *title; /* "Pause, 99th percentile" */
	enum figure_unit unit;
	unsigned traits;
	enum log_need need;
	const struct trait *only_with; /* of the collector; NULL for any */
};

extern const struct figure_info figure_table[FIGURE_COUNT];

/* FIGURE_COUNT when no figure has that name. */
enum figure figure_named(const char *name);
/* False where the run's collector has no such events, so that the figure says nothing of it. */
bool figure_applies(const struct run *run, enum figure figure);
/* The total that a figure per operation divides; any other figure is its own. */
enum figure figure_total_of(enum figure figure);
/* Counts and bytes have no decimals. */
bool figure_is_whole(enum figure figure);
/* Without the noise of floating point. */
double figure_trimmed(enum figure figure, double value);
/* As JSON prints it and budgets test it, so that a limit copied from there is met exactly. */
double figure_rounded(enum figure figure, double value);
/* In human units; "unknown" for NAN. */
struct short_text figure_words(enum figure figure, double value);
/* The logging flags that meet the need, in the syntax of the run's JDK; NULL for NEED_NOTHING. */
const char *logging_flags_for(const struct run *run, enum log_need need);

#endif
