/* Judges a run by the rules of table.h, and puts each root cause before its symptoms. */
#ifndef GCSIFT_FINDINGS_FINDINGS_H
#define GCSIFT_FINDINGS_FINDINGS_H

#include "analysis/analysis.h"

enum finding_id {
	FINDING_NONE,
#define ROW(constant, ...) constant,
#include "findings/table.h"
	FINDING_COUNT
};

/* "memory-leak", as in struct finding. NULL for FINDING_NONE. */
const char *finding_name(enum finding_id id);
/* As analysis_report(), with the findings. */
struct diagnosis *findings_diagnose(struct analysis *analysis);
/* NULL when the run has no such finding. */
const struct finding *diagnosis_finding(const struct diagnosis *diagnosis, enum finding_id id);
/* The constant for a finding's id, or FINDING_NONE. */
enum finding_id finding_named(const char *name);

#endif
