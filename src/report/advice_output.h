/* The answer of `advise`. */
#ifndef GCSIFT_REPORT_ADVICE_OUTPUT_H
#define GCSIFT_REPORT_ADVICE_OUTPUT_H

#include "report/json.h"
#include "report/study.h"
#include "report/terminal.h"

void advice_print(const struct study *study, enum goal goal, const struct advice *advice,
		  struct terminal *terminal);
/* Returns a new reference. */
json_t *advice_json(const struct study *study, enum goal goal, const struct advice *advice);

#endif
