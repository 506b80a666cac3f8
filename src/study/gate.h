/* What `check` demands of every run, and how each run fared. It fails closed. */
#ifndef GCSIFT_STUDY_GATE_H
#define GCSIFT_STUDY_GATE_H

#include "model/window.h"
#include "study/budget.h"

struct gate_rules {
	LIST_OF(struct budget) budgets;
	enum severity fail_on;	      /* SEVERITY_COUNT when findings do not matter */
	struct study_list baselines;  /* not empty where a limit has a sign */
	struct window_options window; /* through which the runs were read, with WINDOW_EVERY_RUN */
};

struct check {
	char *name; /* the same from build to build */
	enum check_status status;
	char *detail;
};

struct checked_run {
	const struct study *study;
	char *name;
	struct check *items;
	size_t count, capacity;
	size_t status_counts[CHECK_STATUS_COUNT];
};

/* Borrows the studies. */
struct gate {
	struct checked_run *runs;
	size_t run_count, check_count;
	size_t status_counts[CHECK_STATUS_COUNT];
};

void gate_judge(struct gate *gate, const struct gate_rules *rules, const struct studies *studies);
bool gate_passed(const struct gate *gate);
void gate_release(struct gate *gate);

/* The first budget whose limit depends on a baseline, or NULL. */
const struct budget *first_relative_budget(const struct gate_rules *rules);

#endif
