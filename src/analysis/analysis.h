/* Turns the events of one run into a diagnosis, in memory that hardly grows with them. */
#ifndef GCSIFT_ANALYSIS_ANALYSIS_H
#define GCSIFT_ANALYSIS_ANALYSIS_H

#include "analysis/derived.h"
#include "analysis/diagnosis.h"

struct analysis; /* see evidence.h */

/* Borrows the run, which must learn each event before the analysis takes it. */
struct analysis *analysis_new(const struct run *run);
void analysis_take(struct analysis *analysis, const struct event *event, struct derived *derived);
/*
 * The figures of the events so far, which the caller frees. More events may follow. Call it
 * before the run's interned strings are gone, that is in the sink's end_run at the latest.
 */
struct diagnosis *analysis_report(struct analysis *analysis);
void analysis_free(struct analysis *analysis);

#endif
