#include "render/html/page.h"

#include "base/whole_file.h"
#include "render/template.h"
#include "render/view/view.h"

#include <string.h>

static int write_file(json_t *page, const char *path, struct error *err)
{
	struct whole_file file;

	if (whole_file_open(&file, path, err) < 0)
		return -1;
	html_fill("{{>page.html}}", page, file.out);
	return whole_file_commit(&file, err);
}

int page_write(const char *kind, json_t *view, const char *subject, const char *path,
	       struct error *err)
{
	json_t *page = json_object();
	int status = 0;

	json_put(page, kind, json_incref(view));
	view_put(page, "subject", subject);
	view_put(page, "version", PACKAGE_VERSION);
	if (strcmp(path, "-") == 0)
		html_fill("{{>page.html}}", page, stdout);
	else
		status = write_file(page, path, err);
	json_decref(page);
	return status;
}
