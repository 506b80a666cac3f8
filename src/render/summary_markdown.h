/* The summary as a pull request comment: short, and with nothing from the log as markup. */
#ifndef GCSIFT_RENDER_SUMMARY_MARKDOWN_H
#define GCSIFT_RENDER_SUMMARY_MARKDOWN_H

#include "study/study.h"

#include <stdio.h>

void summary_markdown(const struct studies *studies, FILE *out);

#endif
