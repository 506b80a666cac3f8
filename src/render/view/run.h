/* The view of one run. Each function adds its part to a view. */
#ifndef GCSIFT_RENDER_VIEW_RUN_H
#define GCSIFT_RENDER_VIEW_RUN_H

#include "render/view/view.h"
#include "study/study.h"
#include "study/verdict.h"

/* The name, the description, the verdict with its sentence, and what the log lacks. */
void put_run_heading(json_t *view, const struct study *study, const char *name);
void put_verdict(json_t *view, enum verdict verdict);
/* Each under its own name, and all as `key_figures`. */
void put_key_figures(json_t *view, const struct study *study);
/* Root causes, each with its `symptoms`. */
void put_findings(json_t *view, const struct study *study);
void put_finding(json_t *view, const struct study *study, const struct finding *finding);
void put_advice(json_t *view, const struct study *study, const struct advice *advice);
/* All of those, with the study's own advice. */
void put_run_summary(json_t *view, const struct study *study, const char *name);

/* "G1, JDK 17, 5 min 12 s from 2026-03-01 14:05:09 UTC", as far as that is known. Free it. */
char *run_description(const struct study *study);
/* `value` in ASCII, and `typeset`. */
void put_reading(json_t *view, const struct diagnosis *diagnosis, enum figure figure);
/* `where` and `when`; both as `place`; and `short_place`, less what the heading has said. */
void put_place(json_t *view, const struct study *study, const struct citation *citation);

#endif
