/* The answer of `summary --json`. Each function returns a new reference. */
#ifndef GCSIFT_RENDER_SUMMARY_JSON_H
#define GCSIFT_RENDER_SUMMARY_JSON_H

#include "render/json.h"
#include "study/study.h"

/* {"schema": 1, "runs": [...]} */
json_t *summary_json(const struct studies *studies);

/* What tells a run from others: id, label, host, file, collector, JDK and start. */
json_t *run_identity_json(const struct run *run);
/* That, with the verdict and every figure. */
json_t *run_figures_json(const struct study *study);
json_t *finding_json(const struct finding *finding);
/* A list of {flags, present, finding, reason, prediction}; empty for NULL. */
json_t *recommendations_json(const struct advice *advice);

#endif
