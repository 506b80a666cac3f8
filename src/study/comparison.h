/* Two runs side by side: figures, flags and findings. */
#ifndef GCSIFT_STUDY_COMPARISON_H
#define GCSIFT_STUDY_COMPARISON_H

#include "study/study.h"

enum side {
	SIDE_BASE,
	SIDE_NEW,
	SIDE_COUNT
};

enum figure_trend {
	TREND_UNKNOWN, /* a side lacks the figure, or the two cannot be compared */
	TREND_SAME,    /* within 5% */
	TREND_BETTER,
	TREND_WORSE,
	TREND_CHANGED, /* where neither more nor less is better */
	TREND_COUNT
};

/* "base", "new". */
extern const char *const side_names[SIDE_COUNT];
/* "unknown", "same", "better", "worse", "changed". */
extern const char *const trend_names[TREND_COUNT];

struct compared_figure {
	enum figure figure;
	const char *per; /* NULL, or what a total was divided by: "min", "h", "GB allocated" */
	double values[SIDE_COUNT];
	double change_pct; /* NAN when a side is unknown or the base is zero */
	enum figure_trend trend;
	bool notable; /* belongs in a short table */
};

/* NULL on the side that lacks it. */
struct flag_change {
	const char *name;
	const char *words[SIDE_COUNT];
};

/* NULL on the side that lacks it. */
struct finding_change {
	const char *id;
	const struct finding *findings[SIDE_COUNT];
	bool is_unknown; /* the new log could not have shown it */
};

/* Borrows the studies. */
struct comparison {
	const struct study *studies[SIDE_COUNT];
	bool lengths_differ; /* then totals are per unit of time, or of allocation */
	LIST_OF(struct compared_figure) figures;
	bool flags_known; /* of both runs; otherwise no change is listed */
	LIST_OF(struct flag_change) flags;
	/* Those that came, then those that went, then those that stayed. */
	LIST_OF(struct finding_change) findings;
};

void comparison_init(struct comparison *comparison, const struct study *base,
		     const struct study *new);
void comparison_release(struct comparison *comparison);

/* "came", "went", "stayed" or "unknown". */
const char *finding_fate(const struct finding_change *change);
/* Whether the runs' observed times are known and more than 5% apart. */
bool lengths_differ(const struct diagnosis *base, const struct diagnosis *new);

#endif
