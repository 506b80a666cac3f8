/* The answer of `whatif`, beside the figures of the log. */
#ifndef GCSIFT_RENDER_WHATIF_OUTPUT_H
#define GCSIFT_RENDER_WHATIF_OUTPUT_H

#include "predict/forecast.h"
#include "render/json.h"
#include "render/terminal.h"
#include "study/study.h"

void whatif_print(const struct study *study, const char *flags, const struct forecast *forecast,
		  struct terminal *terminal);
/* Returns a new reference. */
json_t *whatif_json(const struct study *study, const char *flags, const struct forecast *forecast);

json_t *range_json(enum figure figure, const struct range *range);
/* The name of a style of the text templates. */
const char *fit_style(enum heap_fit fit);

#endif
