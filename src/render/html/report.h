/* The report of one run or many. The functions return 0, or -1 with *err filled. */
#ifndef GCSIFT_RENDER_HTML_REPORT_H
#define GCSIFT_RENDER_HTML_REPORT_H

#include "render/html/report_view.h"

/* There is at least one study. Those with a timeline get charts. */
int report_write_page(const struct studies *studies, const struct report_input *input,
		      const char *path, struct error *err);
/*
 * index.html, a PNG of each chart, summary.json and summary.md. Makes the folder if need be, and
 * removes the pictures that only an earlier report in it had.
 * Without `force`, writes nothing if one of them would replace another program's file.
 */
int report_write_folder(const struct studies *studies, const struct report_input *input,
			const char *folder, bool force, struct error *err);
/* That test, for the names that are known before the input is read. */
int report_check_folder(const char *folder, bool force, struct error *err);

#endif
