/*
 * Packs timelines for timeline.js. Each becomes
 *
 *   { origin_ns, moments, files, causes, whole: [[first, last]...],
 *     series: { ID: { count, unit, column_ms }... } }
 *
 * and a `packed` text: base64 of deflated numbers, in 7-bit groups with the sign in the lowest bit,
 * each the difference from the one before. They come in columns: five of the moments (time and
 * clock in ms, line, file, cause), then two for each series (moment, value in its unit or -1).
 */
#ifndef GCSIFT_RENDER_HTML_TIMELINE_VIEW_H
#define GCSIFT_RENDER_HTML_TIMELINE_VIEW_H

#include "chart/select.h"

/* The timelines of a page, and the empty objects and strings in its view that wait for them. */
struct page_timelines {
	struct timeline *items[MOST_CHARTED_RUNS];
	json_t *views[MOST_CHARTED_RUNS], *packed[MOST_CHARTED_RUNS];
	size_t count;
};

/* Fills the views, and thins the timelines to that many bytes. False if they take more. */
bool timelines_pack(const struct page_timelines *timelines, size_t most_bytes);

#endif
