#include "render/html/report_folder.h"

#include "base/memory.h"
#include "base/short_text.h"
#include "base/whole_file.h"
#include "chart/gnuplot.h"
#include "render/own_files.h"
#include "render/summary_json.h"
#include "render/summary_output.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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

int report_folder_check(const char *folder, bool force, struct error *err)
{
	static const char *const names[] = { "index.html", "summary.json", "summary.md" };

	for (size_t i = 0; i < COUNT_OF(names); i++)
		if (check_name(folder, names[i], force, err) < 0)
			return -1;
	return 0;
}

static struct short_text picture_name(const struct chart *chart)
{
	return short_text_of("%s%s.png", chart->source.file_prefix.text, chart->spec->name);
}

static int check_pictures(const struct charts *charts, const char *folder, bool force,
			  struct error *err)
{
	for (size_t i = 0; i < charts->count; i++)
		if (check_name(folder, picture_name(&charts->items[i]).text, force, err) < 0)
			return -1;
	return 0;
}

static int write_pictures(const struct charts *charts, const char *folder, struct error *err)
{
	int status = 0;

	for (size_t i = 0; i < charts->count && status == 0; i++) {
		const struct chart *chart = &charts->items[i];
		char *path = xasprintf("%s/%s", folder, picture_name(chart).text);

		status = whole_file_write(path, chart->picture, chart->picture_size, err);
		free(path);
	}
	return status;
}

/* A file of the user's may have a chart's name, but hardly a picture's format and width too. */
static bool is_own_picture(const char *path, const char *name)
{
	static const char start[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0";
	const char *suffix = strrchr(name, '.');
	unsigned char head[sizeof start + 1] = { 0 }, *width = head + sizeof start - 1;
	FILE *file;
	bool is_read;

	if (!suffix || strcmp(suffix, ".png") != 0 ||
	    !is_chart_name(short_text_of("%.*s", (int)(suffix - name), name).text) ||
	    !is_plain_file(path) || !(file = fopen(path, "r")))
		return false;
	is_read = fread(head, sizeof head, 1, file) == 1;
	fclose(file);
	return is_read && memcmp(head, start, sizeof start - 1) == 0 &&
	       256 * width[0] + width[1] == PNG_WIDTH;
}

static int remove_old_pictures(const struct charts *charts, const char *folder, struct error *err)
{
	DIR *listing = opendir(folder);
	int status = listing ? 0 : error_set(err, "cannot list %s: %s", folder, strerror(errno));

	for (struct dirent *entry; listing && status == 0 && (entry = readdir(listing));) {
		char *path = xasprintf("%s/%s", folder, entry->d_name);
		bool is_new = false;

		for (size_t i = 0; i < charts->count && !is_new; i++)
			is_new = strcmp(picture_name(&charts->items[i]).text, entry->d_name) == 0;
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
int report_folder_write(struct page *page, const struct studies *studies, const char *folder,
			bool force, struct error *err)
{
	char *index = xasprintf("%s/index.html", folder);
	bool had_report = is_own_file(index);
	bool failed = report_folder_check(folder, force, err) < 0 ||
		      check_pictures(&page->charts, folder, force, err) < 0 ||
		      gnuplot_draw(&page->charts, PICTURE_PNG, err) < 0 ||
		      make_folder(folder, err) < 0 || page_write(page, index, err) < 0 ||
		      write_pictures(&page->charts, folder, err) < 0 ||
		      (had_report && remove_old_pictures(&page->charts, folder, err) < 0) ||
		      write_summary(studies, folder, "summary.json", put_json_summary, err) < 0 ||
		      write_summary(studies, folder, "summary.md", summary_markdown, err) < 0;

	free(index);
	return failed ? -1 : 0;
}
