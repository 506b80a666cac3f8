#include "render/html/page.h"

#include "base/memory.h"
#include "base/whole_file.h"
#include "render/template.h"
#include "render/view/view.h"

#include <stdlib.h>
#include <string.h>

/* 3 MB, less a margin for the timelines' texts. */
#define MOST_PAGE_BYTES 2900000

static size_t room_left(json_t *page)
{
	char *text;
	size_t size;
	FILE *out = must_exist(open_memstream(&text, &size));

	html_fill("{{>page.html}}", page, out);
	fclose(out);
	free(text);
	return size < MOST_PAGE_BYTES ? MOST_PAGE_BYTES - size : 0;
}

static int write_file(json_t *page, const char *path, struct error *err)
{
	struct whole_file file;

	if (whole_file_open(&file, path, err) < 0)
		return -1;
	html_fill("{{>page.html}}", page, file.out);
	return whole_file_commit(&file, err);
}

int page_write(const char *kind, json_t *view, const struct page_timelines *timelines,
	       const char *subject, const char *path, struct error *err)
{
	json_t *page = json_object();
	int status = 0;

	json_put(page, kind, json_incref(view));
	view_put(page, "subject", subject);
	view_put(page, "version", PACKAGE_VERSION);
	timelines_pack(timelines, room_left(page));
	if (strcmp(path, "-") == 0)
		html_fill("{{>page.html}}", page, stdout);
	else
		status = write_file(page, path, err);
	json_decref(page);
	return status;
}
