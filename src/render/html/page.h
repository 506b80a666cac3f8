#ifndef GCSIFT_RENDER_HTML_PAGE_H
#define GCSIFT_RENDER_HTML_PAGE_H

#include "base/error.h"
#include "render/html/timeline_view.h"

/*
 * Writes page.html around a view, whole or not at all. `kind` is "run",
 * "fleet" or "comparison"; the path "-" is standard output. The timelines get the room that is
 * left.
 */
int page_write(const char *kind, json_t *view, const struct page_timelines *timelines,
	       const char *subject, const char *path, struct error *err);

#endif
