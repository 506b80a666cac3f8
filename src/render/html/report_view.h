/* The view of a run or a fleet, with its charts. */
#ifndef GCSIFT_RENDER_HTML_REPORT_VIEW_H
#define GCSIFT_RENDER_HTML_REPORT_VIEW_H

#include "render/html/timeline_view.h"
#include "render/view/fleet.h"

/* What the command line named, for the command that reads a part of it again. */
struct report_input {
	const char *db, *started_at; /* or NULL */
	const char *const *paths;
	size_t path_count;
};

/* A new reference: for one run it fills run.html, and for more fleet.html. */
json_t *report_view(const struct fleet *fleet, const struct charts *charts,
		    const struct report_input *input, struct page_timelines *timelines);

#endif
