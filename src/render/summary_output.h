/* The summary as a person reads it in an incident: the verdict first. */
#ifndef GCSIFT_RENDER_SUMMARY_OUTPUT_H
#define GCSIFT_RENDER_SUMMARY_OUTPUT_H

#include "render/terminal.h"
#include "study/study.h"

/* Several runs are ranked, and only the worst are told in full unless `every_run` is set. */
void summary_print(const struct studies *studies, bool every_run, struct terminal *terminal);
/* The same as a comment on a pull request. */
void summary_markdown(const struct studies *studies, FILE *out);

#endif
