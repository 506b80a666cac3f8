/* Fills chart.html. */
#ifndef GCSIFT_RENDER_HTML_CHART_VIEW_H
#define GCSIFT_RENDER_HTML_CHART_VIEW_H

#include "chart/chart.h"
#include "render/view/view.h"

/*
 * The owner's charts, drawn as PICTURE_SVG, as a list of {heading, charts} with one item for each
 * section that has any.
 */
json_t *chart_sections(const struct charts *charts, const void *owner);
/* The item with that heading, or NULL. */
json_t *section_named(json_t *sections, const char *heading);

#endif
