/* The answers of `compare`. */
#ifndef GCSIFT_REPORT_COMPARISON_OUTPUT_H
#define GCSIFT_REPORT_COMPARISON_OUTPUT_H

#include "report/comparison.h"
#include "report/json.h"
#include "report/terminal.h"

void comparison_print(const struct comparison *comparison, struct terminal *terminal);
/* A new reference. */
json_t *comparison_json(const struct comparison *comparison);

#endif
