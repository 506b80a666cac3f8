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
/* Packs the timelines into the view, thinned to the room that it leaves. False if too little. */
bool page_fit(const struct page *page);
/* Whole or not at all; "-" is standard output. */
int page_write(const struct page *page, const char *path, struct error *err);
void page_release(struct page *page);

#endif
