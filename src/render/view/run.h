/* The view of one run. Each function adds its part to a view. */
#ifndef GCSIFT_RENDER_VIEW_RUN_H
#define GCSIFT_RENDER_VIEW_RUN_H

#include "render/view/view.h"
#include "study/study.h"
#include "study/verdict.h"

/* The name, the description, the verdict with its sentence, and what the log lacks. */
void put_run_heading(json_t *view, const struct study *study, const char *name);
void put_verdict(json_t *view, enum verdict verdict);
void put_finding(json_t *view, const struct study *study, const struct finding *finding);
void put_advice(json_t *view, const struct advice *advice);
/*
 * The first screen: the heading, the `key_figures` (each also under its own name), the root causes
 * as `findings`, each with its `symptoms`, and the study's own `advice`. The few that the verdict
 * rests on have a `rank`, and are also the list `leading`.
 */
void put_run_summary(json_t *view, const struct study *study, const char *name);
/* The pauses in a line, a histogram and tables; the guarantee's incidents. */
void put_run_details(json_t *view, const struct study *study);
/* The `failures` among the marks of a pause, if any. */
void put_failures(json_t *view, unsigned marks);
/* The known `figures`, the `unknown_figures` by reason, and the facts of the JVM. */
void put_every_figure(json_t *view, const struct study *study);
/* `time_lines` and `memory_lines`. */
void put_figure_lines(json_t *view, const struct study *study);

/* "G1, JDK 17, 5 min 12 s from 2026-03-01 14:05:09 UTC", as far as that is known. Free it. */
char *run_description(const struct study *study);
/* "START: why the figure is unknown" */
void put_unknown(json_t *view, const char *key, const char *start, const struct study *study,
		 enum figure figure);
/* `value` in ASCII, and `typeset`. */
void put_reading(json_t *view, const struct diagnosis *diagnosis, enum figure figure);
/* `where` and `when`; both as `place`; and `short_place`, less what the heading has said. */
void put_place(json_t *view, const struct study *study, const struct citation *citation);

#endif
