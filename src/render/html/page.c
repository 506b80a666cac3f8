#include "render/html/page.h"

#include "base/memory.h"
#include "base/whole_file.h"
#include "render/template.h"
#include "render/view/view.h"

#include <stdlib.h>

/* 3 MB, less a margin for the timelines' texts. */
#define MOST_PAGE_BYTES 2900000

void page_set_view(struct page *page, const char *kind, json_t *view, char *subject)
{
	json_decref(page->view);
	page->view = json_pack("{soss}", kind, view, "version", PACKAGE_VERSION);
	view_give(page->view, "subject", subject);
}

bool page_fit(const struct page *page)
{
	char *text;
	size_t size;
	FILE *out = must_exist(open_memstream(&text, &size));

	html_fill("{{>page.html}}", page->view, out);
	fclose(out);
	free(text);
	return timelines_pack(&page->timelines,
			      size < MOST_PAGE_BYTES ? MOST_PAGE_BYTES - size : 0) &&
	       size < MOST_PAGE_BYTES;
}

int page_write(const struct page *page, const char *path, struct error *err)
{
	struct whole_file file;

	if (whole_file_open(&file, path, err) < 0)
		return -1;
	html_fill("{{>page.html}}", page->view, file.out);
	return whole_file_commit(&file, err);
}

void page_release(struct page *page)
{
	json_decref(page->view);
	charts_release(&page->charts);
}
