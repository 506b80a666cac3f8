/* Fills run.html, brief.html and finding.html. */
#ifndef GCSIFT_RENDER_HTML_RUN_VIEW_H
#define GCSIFT_RENDER_HTML_RUN_VIEW_H

#include "render/html/chart_view.h"
#include "study/study.h"

/* What a first screen says: verdict, key figures, findings and advice. */
void put_run_summary(json_t *view, const struct study *study);
/* The rest, for a study with a timeline: its charts, tables and every figure. */
void put_run_details(json_t *view, const struct study *study, const struct charts *charts);

/* As figure_reading(), which keeps to ASCII. */
struct short_text typeset_reading(const struct diagnosis *diagnosis, enum figure figure);
void put_finding(json_t *view, const struct run *run, const struct finding *finding);
/* Adds a sentence for unread lines and one for gaps, where the run has such. */
void put_blind_spots(json_t *list, const struct study *study);

#endif
