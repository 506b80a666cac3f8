/* The answer of `advise`. */
#ifndef GCSIFT_RENDER_ADVICE_OUTPUT_H
#define GCSIFT_RENDER_ADVICE_OUTPUT_H

#include "render/json.h"
#include "render/terminal.h"
#include "study/study.h"

void advice_print(const struct study *study, enum goal goal, const struct advice *advice,
		  struct terminal *terminal);
/* Returns a new reference. */
json_t *advice_json(const struct study *study, enum goal goal, const struct advice *advice);

#endif
