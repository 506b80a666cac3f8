/* Many runs side by side: their ranking, those that stand out, and each label's history. */
#ifndef GCSIFT_STUDY_FLEET_H
#define GCSIFT_STUDY_FLEET_H

#include "study/study.h"
#include "study/verdict.h"

struct fleet_member {
	const struct study *study;
	size_t index; /* in the studies */
	char *name;   /* no two are alike; may hold untrusted text */
	enum verdict verdict;
};

static inline int64_t member_date_ns(const struct fleet_member *member)
{
	return member->study->diagnosis->first.wall_ns;
}

/* A run far on the bad side of the fleet's median. */
struct outlier {
	const struct fleet_member *member;
	enum figure figure;
	const char *title; /* of the figure, inside a sentence */
	double value, median;
};

/* The runs of one label, oldest first. */
struct history {
	const char *label;
	const struct fleet_member **items;
	size_t count, capacity;
};

/* Borrows the studies. */
struct fleet {
	/* Worst first: by verdict, then by time lost to pauses, then by the longest pause. */
	struct fleet_member *members;
	size_t count;
	size_t verdict_counts[VERDICT_COUNT];
	/* In the order of the members. */
	LIST_OF(struct outlier) outliers;
	/* Of labels with two runs or more, in the order of their names. */
	LIST_OF(struct history) histories;
};

void fleet_init(struct fleet *fleet, const struct studies *studies);
void fleet_release(struct fleet *fleet);

/* Negative when a ranks as worse than b. Runs that tie keep the order of the input. */
int fleet_order(const struct study *a, const struct study *b);

/* A name for each study, no two alike. Free each, and the list. */
char **distinct_run_names(const struct studies *studies);

#endif
