/* What `tune` tried and found. Only the text names the program. */
#ifndef GCSIFT_RENDER_TUNING_OUTPUT_H
#define GCSIFT_RENDER_TUNING_OUTPUT_H

#include "render/json.h"
#include "render/terminal.h"
#include "study/tuning.h"

void tuning_print(const struct tuning *tuning, bool interrupted, bool with_table,
		  struct terminal *terminal);
json_t *tuning_json(const struct tuning *tuning, bool interrupted);
/* Empty unless a gain is confirmed. */
const char *tuning_changes(const struct tuning *tuning);

/* Why that run under the present flags ends the tuning. The caller frees it. */
char *tuning_refusal(const struct tuning *tuning, const struct trial *trial);
/* "run 5 of 17, candidate 2", for the run that comes next. */
struct short_text trial_title(const struct tuning *tuning, const struct trial *next);
/* For the store: PREFIX-warm-up, PREFIX-present or PREFIX-2. The caller frees it. */
char *trial_label(const char *prefix, const struct trial *trial);

#endif
