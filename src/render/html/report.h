/* The report of one run or many. Both functions return 0, or -1 with *err filled. */
#ifndef GCSIFT_RENDER_HTML_REPORT_H
#define GCSIFT_RENDER_HTML_REPORT_H

#include "study/study.h"

/* There is at least one study. Those with a timeline get charts. */
int report_write_page(const struct studies *studies, const char *path, struct error *err);
/* index.html, a PNG of each chart, summary.json and summary.md. Makes the folder if need be. */
int report_write_folder(const struct studies *studies, const char *folder, struct error *err);

#endif
