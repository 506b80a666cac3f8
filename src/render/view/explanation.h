/* The view of `explain`. The caller frees the sentences, which may hold text from the log. */
#ifndef GCSIFT_RENDER_VIEW_EXPLANATION_H
#define GCSIFT_RENDER_VIEW_EXPLANATION_H

#include "render/view/run.h"
#include "study/explanation.h"

/* A new reference. */
json_t *explanation_view(const struct studies *studies, bool in_full);

/* "Yes: ...", for one run, and for all in the order of explanation_order(). */
char *run_answer_sentence(const struct study *study);
char *answer_sentence(const struct studies *studies, const size_t *order);

/* "Full GC (System.gc())", "safepoint for ThreadDump". */
char *stop_title(const struct stop *stop);
/* That long after the moment: "02:18:57.123" in the run's zone, or else the uptime. */
struct short_text stop_time(const struct explanation *it, int64_t after_ns);

#endif
