/* The answer of `explain`, for studies that an explainer observed. There must be one. */
#ifndef GCSIFT_RENDER_EXPLANATION_OUTPUT_H
#define GCSIFT_RENDER_EXPLANATION_OUTPUT_H

#include "render/json.h"
#include "render/terminal.h"
#include "study/explanation.h"

/* Long lists are cut to their worst, unless `in_full`. */
void explanation_print(const struct studies *studies, bool in_full, struct terminal *terminal);
/* A new reference. */
json_t *explanation_json(const struct studies *studies);

#endif
