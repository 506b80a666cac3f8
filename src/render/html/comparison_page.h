/* Two runs side by side as one HTML file, with their charts laid over each other. */
#ifndef GCSIFT_RENDER_HTML_COMPARISON_PAGE_H
#define GCSIFT_RENDER_HTML_COMPARISON_PAGE_H

#include "base/error.h"

struct comparison;

/* Both studies need a timeline. Writes the file whole or not at all; returns 0 or -1. */
int comparison_page_write(const struct comparison *comparison, const char *path, struct error *err);

#endif
