/* The answers of `compare`. */
#ifndef GCSIFT_RENDER_COMPARISON_OUTPUT_H
#define GCSIFT_RENDER_COMPARISON_OUTPUT_H

#include "render/json.h"
#include "render/terminal.h"
#include "study/comparison.h"

void comparison_print(const struct comparison *comparison, struct terminal *terminal);
/* A new reference. */
json_t *comparison_json(const struct comparison *comparison);

#endif
