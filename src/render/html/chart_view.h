/* Fills chart.html and explorer.html. */
#ifndef GCSIFT_RENDER_HTML_CHART_VIEW_H
#define GCSIFT_RENDER_HTML_CHART_VIEW_H

#include "render/html/timeline_view.h"
#include "render/view/view.h"

/*
 * The owner's charts, drawn as PICTURE_SVG, as a list of {heading, charts} with one item for each
 * section that has any.
 */
json_t *chart_sections(const struct charts *charts, const void *owner);
/* The item with that heading, or NULL. */
json_t *section_named(json_t *sections, const char *heading);
/*
 * Adds `explorer` to the view if the owner has charts over time, and returns it or NULL. Their
 * timelines, one for each side, join those of the page.
 */
json_t *put_explorer(json_t *view, const struct charts *charts, const struct study *owner,
		     struct page_timelines *timelines);

#endif
