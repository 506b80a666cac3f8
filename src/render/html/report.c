#include "render/html/report.h"

#include "base/memory.h"
#include "base/short_text.h"
#include "base/whole_file.h"
#include "chart/gnuplot.h"
#include "chart/select.h"
#include "render/html/page.h"
#include "render/own_files.h"
#include "render/summary_json.h"
#include "render/summary_output.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct report {
	struct fleet fleet;
	struct charts charts;
	json_t *view;
	struct page_timelines timelines;
};

static int prepare(struct report *report, const struct studies *studies,
		   const struct report_input *input, struct error *err)
{
	const struct fleet *fleet = &report->fleet;

	*report = (struct report){ 0 };
	fleet_init(&report->fleet, studies);
	report->charts = select_charts(fleet);
	if (gnuplot_draw(&report->charts, PICTURE_SVG, err) < 0)
		return -1;
	report->view = report_view(fleet, &report->charts, input, &report->timelines);
	return 0;
}

static void release(struct report *report)
{
	json_decref(report->view);
	charts_release(&report->charts);
	fleet_release(&report->fleet);
}

static int write_page(const struct report *report, const char *path, struct error *err)
{
	const struct fleet *fleet = &report->fleet;

	if (fleet->count == 1)
		return page_write("run", report->view, &report->timelines, fleet->members->name,
				  path, err);
	return page_write("fleet", report->view, &report->timelines,
			  short_text_of("%s runs", human_count((double)fleet->count).text).text,
			  path, err);
}

int report_write_page(const struct studies *studies, const struct report_input *input,
		      const char *path, struct error *err)
{
	struct report report;
	int status = prepare(&report, studies, input, err);

	if (status == 0)
		status = write_page(&report, path, err);
	release(&report);
	return status;
}

/* With the folders above it. */
static int make_folder(const char *folder, struct error *err)
{
	const char *end = folder;
	int status = 0;

	while (status == 0 && *end) {
		char *part;

		end = strchrnul(end + 1, '/');
		part = xstrndup(folder, (size_t)(end - folder));
		if (mkdir(part, 0777) != 0 && errno != EEXIST)
			status = error_set(err, "cannot make the folder %s: %s", part,
					   strerror(errno));
		free(part);
	}
	return status;
}

/* A link leads out of the folder, to a file that the report does not own. */
static bool is_plain_file(const char *path)
{
	struct stat status;

	return lstat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* A folder whose index.html is ours owns the names of a report's files. */
static int check_name(const char *folder, const char *name, bool force, struct error *err)
{
	char *index = xasprintf("%s/index.html", folder), *path = xasprintf("%s/%s", folder, name);
	int status =
		check_replaceable(path, force || (is_plain_file(path) && is_own_file(index)), err);

	free(index);
	free(path);
	return status;
}

int report_check_folder(const char *folder, bool force, struct error *err)
{
	static const char *const names[] = { "index.html", "summary.json", "summary.md" };

	for (size_t i = 0; i < COUNT_OF(names); i++)
		if (check_name(folder, names[i], force, err) < 0)
			return -1;
	return 0;
}

static struct short_text picture_name(const struct chart *chart)
{
	return short_text_of("%s%s.png", chart->file_prefix.text, chart->name);
}

static int check_pictures(const struct charts *charts, const char *folder, bool force,
			  struct error *err)
{
	for (size_t i = 0; i < charts->count; i++)
		if (check_name(folder, picture_name(charts->items[i]).text, force, err) < 0)
			return -1;
	return 0;
}

static int write_pictures(const struct charts *charts, const char *folder, struct error *err)
{
	int status = 0;

	for (size_t i = 0; i < charts->count && status == 0; i++) {
		const struct chart *chart = charts->items[i];
		char *path = xasprintf("%s/%s", folder, picture_name(chart).text);

		status = whole_file_write(path, chart->picture, chart->picture_size, err);
		free(path);
	}
	return status;
}

/* A file of the user's may have a chart's name, but hardly a picture's first bytes too. */
static bool is_own_picture(const char *path, const char *name)
{
	static const unsigned char start[] = { 0x89,
					       'P',
					       'N',
					       'G',
					       '\r',
					       '\n',
					       0x1a,
					       '\n',
					       0,
					       0,
					       0,
					       13,
					       'I',
					       'H',
					       'D',
					       'R',
					       0,
					       0,
					       PNG_WIDTH >> 8,
					       PNG_WIDTH & 0xff };
	const char *suffix = strrchr(name, '.');
	unsigned char head[sizeof start] = { 0 };
	FILE *file;
	bool is_own;

	if (!suffix || strcmp(suffix, ".png") != 0 ||
	    !is_chart_name(short_text_of("%.*s", (int)(suffix - name), name).text) ||
	    !is_plain_file(path) || !(file = fopen(path, "r")))
		return false;
	is_own = fread(head, sizeof head, 1, file) == 1 && memcmp(head, start, sizeof start) == 0;
	fclose(file);
	return is_own;
}

static int remove_old_pictures(const struct charts *charts, const char *folder, struct error *err)
{
	DIR *listing = opendir(folder);
	int status = listing ? 0 : error_set(err, "cannot list %s: %s", folder, strerror(errno));

	for (struct dirent *entry; listing && status == 0 && (entry = readdir(listing));) {
		char *path = xasprintf("%s/%s", folder, entry->d_name);
		bool is_new = false;

		for (size_t i = 0; i < charts->count && !is_new; i++)
			is_new = strcmp(picture_name(charts->items[i]).text, entry->d_name) == 0;
		if (!is_new && is_own_picture(path, entry->d_name) && unlink(path) != 0)
			status = error_set(err, "cannot remove %s, of an earlier report: %s", path,
					   strerror(errno));
		free(path);
	}
	if (listing)
		closedir(listing);
	return status;
}

static void put_json_summary(const struct studies *studies, FILE *out)
{
	json_print(summary_json(studies), out);
}

static int write_summary(const struct studies *studies, const char *folder, const char *name,
			 void (*put)(const struct studies *, FILE *), struct error *err)
{
	char *path = xasprintf("%s/%s", folder, name);
	struct whole_file file;
	int status = whole_file_open(&file, path, err);

	if (status == 0) {
		put(studies, file.out);
		status = whole_file_commit(&file, err);
	}
	free(path);
	return status;
}

/* index.html comes first, so that a report that was interrupted can be written again. */
int report_write_folder(const struct studies *studies, const struct report_input *input,
			const char *folder, bool force, struct error *err)
{
	char *index = xasprintf("%s/index.html", folder);
	struct report report;
	bool had_report = is_own_file(index);
	bool failed = prepare(&report, studies, input, err) < 0 ||
		      report_check_folder(folder, force, err) < 0 ||
		      check_pictures(&report.charts, folder, force, err) < 0 ||
		      gnuplot_draw(&report.charts, PICTURE_PNG, err) < 0 ||
		      make_folder(folder, err) < 0 || write_page(&report, index, err) < 0 ||
		      write_pictures(&report.charts, folder, err) < 0 ||
		      (had_report && remove_old_pictures(&report.charts, folder, err) < 0) ||
		      write_summary(studies, folder, "summary.json", put_json_summary, err) < 0 ||
		      write_summary(studies, folder, "summary.md", summary_markdown, err) < 0;

	release(&report);
	free(index);
	return failed ? -1 : 0;
}
