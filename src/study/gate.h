/* What `check` demands of every run, and how each run fared. It fails closed. */
#ifndef GCSIFT_STUDY_GATE_H
#define GCSIFT_STUDY_GATE_H

#include "render/terminal.h"
#include "study/budget.h"

struct demands {
	struct {
		struct budget *items;
		size_t count, capacity;
	} budgets;
	enum severity fail_on;	      /* SEVERITY_COUNT when findings do not matter */
	const struct study *baseline; /* or NULL */
};

struct trial {
	char *name; /* the same from build to build */
	enum ruling ruling;
	char *detail;
};

struct tried_run {
	const struct study *study;
	char *name;
	struct trial *items;
	size_t count, capacity;
	size_t ruling_counts[RULING_COUNT];
};

/* Borrows the studies. */
struct gate {
	struct tried_run *runs;
	size_t run_count, trial_count;
	size_t ruling_counts[RULING_COUNT];
};

void gate_judge(struct gate *gate, const struct demands *demands, const struct studies *studies);
bool gate_passed(const struct gate *gate);
void gate_release(struct gate *gate);

/* The first budget whose limit depends on a baseline, or NULL. */
const struct budget *first_relative_budget(const struct demands *demands);

void gate_print(const struct gate *gate, struct terminal *terminal);
void gate_write_junit(const struct gate *gate, FILE *out);

#endif
