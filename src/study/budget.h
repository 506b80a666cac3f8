/* A limit on one figure, as typed after --budget, and whether a run keeps it. */
#ifndef GCSIFT_STUDY_BUDGET_H
#define GCSIFT_STUDY_BUDGET_H

#include "study/study.h"

/* Bits: the sides of the limit on which a value passes. */
enum relation {
	RELATION_BELOW = 1 << 0,
	RELATION_EQUAL = 1 << 1,
	RELATION_ABOVE = 1 << 2,
};

enum limit_kind {
	LIMIT_ABSOLUTE,
	LIMIT_OFFSET,  /* added to the baseline's figure */
	LIMIT_PERCENT, /* of the baseline's figure, added to it */
};

/* Besides the rows of figure_table, a budget can name what describes the run. */
enum {
	SUBJECT_JDK = FIGURE_COUNT,
	SUBJECT_COLLECTOR,
	SUBJECT_FORMAT,
	SUBJECT_COUNT
};

struct budget {
	const char *text; /* borrowed */
	int subject;	  /* a figure, or one of the above */
	unsigned relation;
	enum limit_kind kind;
	double limit;
};

int budget_parse(struct budget *budget, const char *text, struct error *err);

enum check_status {
	CHECK_PASSED,
	CHECK_BROKEN,
	CHECK_UNPROVEN, /* the log cannot show that it holds, which fails too */
	CHECK_STATUS_COUNT
};

/*
 * A limit with a sign is a change from the median of the baselines that give the figure.
 * *detail gets the measured value or the reason why there is none; the caller frees it.
 */
enum check_status budget_judge(const struct budget *budget, const struct study *study,
			       const struct study_list *baselines, char **detail);

#endif
