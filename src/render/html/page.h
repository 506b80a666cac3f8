/* One HTML file: page.html around a view, with its charts. */
#ifndef GCSIFT_RENDER_HTML_PAGE_H
#define GCSIFT_RENDER_HTML_PAGE_H

#include "render/html/timeline_view.h"

/* Starts zeroed. */
struct page {
	struct charts charts;
	struct page_timelines timelines;
	json_t *view;
};

/* `kind` is "run", "fleet" or "comparison". Takes the view and the subject over. */
void page_set_view(struct page *page, const char *kind, json_t *view, char *subject);
/* The bytes that the timelines may take, which is below zero if the rest is too large. */
int64_t page_room(const struct page *page);
/* Whole or not at all; "-" is standard output. Thins the timelines to fit. */
int page_write(const struct page *page, const char *path, struct error *err);
void page_release(struct page *page);

#endif
