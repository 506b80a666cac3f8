/* Judges the evidence by a table of rules, and puts each root cause before its symptoms. */
#ifndef GCSIFT_ANALYSIS_FINDINGS_H
#define GCSIFT_ANALYSIS_FINDINGS_H

#include "analysis/evidence.h"

/* A run at the moment of its diagnosis, with all figures in place. */
struct dossier {
	const struct run *run;
	const struct evidence *evidence;
	const struct diagnosis *diagnosis;
	const double *figures;
	double heap_bytes, room_bytes; /* see geometry.h */
	struct growth growth;
};

void findings_report(const struct dossier *dossier, struct diagnosis *diagnosis);

#endif
