/* The view of two runs side by side. */
#ifndef GCSIFT_RENDER_VIEW_COMPARISON_H
#define GCSIFT_RENDER_VIEW_COMPARISON_H

#include "render/view/run.h"
#include "study/comparison.h"

/* A new reference. */
json_t *comparison_view(const struct comparison *comparison);
/* What got better and worse. The caller frees it. */
char *comparison_sentence(const struct comparison *comparison);

#endif
