/* The page of a run or a fleet. */
#ifndef GCSIFT_RENDER_HTML_REPORT_PAGE_H
#define GCSIFT_RENDER_HTML_REPORT_PAGE_H

#include "render/html/page.h"

/* What the command line named, for the command that reads a part of it again. */
struct report_input {
	const char *db, *started_at; /* or NULL */
	const char *const *paths;
	size_t path_count;
};

/* Members with a timeline get charts. The page borrows the fleet; release it also after failure. */
int report_page_make(struct page *page, const struct fleet *fleet, const struct report_input *input,
		     struct error *err);

#endif
