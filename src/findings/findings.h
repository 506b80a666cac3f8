/* Judges the evidence by a table of rules, and puts each root cause before its symptoms. */
#ifndef GCSIFT_FINDINGS_FINDINGS_H
#define GCSIFT_FINDINGS_FINDINGS_H

#include "analysis/evidence.h"

/* A run at the moment of its diagnosis, with all figures in place. */
struct rule_input {
	const struct run *run;
	const struct evidence *evidence;
	const struct diagnosis *diagnosis;
	const double *figures;
	double heap_bytes, room_bytes; /* see geometry.h */
	struct growth growth;
};

void findings_report(const struct rule_input *input, struct diagnosis *diagnosis);

#endif
