/* A report as a folder: index.html, a PNG of each chart, summary.json and summary.md. */
#ifndef GCSIFT_RENDER_HTML_REPORT_FOLDER_H
#define GCSIFT_RENDER_HTML_REPORT_FOLDER_H

#include "render/html/page.h"

/*
 * Makes the folder if need be, and removes the pictures that only an earlier report in it had.
 * Without `force`, writes nothing if a file would replace another program's.
 */
int report_folder_write(struct page *page, const struct studies *studies, const char *folder,
			bool force, struct error *err);
/* That test, for the names that are known before the input is read. */
int report_folder_check(const char *folder, bool force, struct error *err);

#endif
