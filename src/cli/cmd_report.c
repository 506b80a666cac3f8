#include "base/whole_file.h"
#include "chart/select.h"
#include "cli/source.h"
#include "cli/warnings.h"
#include "render/html/report_folder.h"
#include "render/html/report_page.h"
#include "render/own_files.h"

#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static const struct command_option report_options[] = {
	{ "output", "PATH", "FILE.html, a folder, or - for the page on standard output", 'o' },
	FORCE_OPTION,
	{ 0 },
};

static bool names_a_page(const char *path)
{
	const char *suffix = strrchr(path, '.');
	struct stat status;

	return names_standard_output(path) ||
	       (stat(path, &status) == 0 && whole_file_is_stream(&status)) ||
	       (suffix && (strcasecmp(suffix, ".html") == 0 || strcasecmp(suffix, ".htm") == 0));
}

/* Before the input is read, since a pipe cannot be read twice. */
static int check_output(const char *path, bool force, struct error *err)
{
	struct stat status;

	if (!path || !*path)
		return error_set(err, "report needs -o: give -o report.html for one file, or "
				      "-o FOLDER for pictures and summaries too");
	if (names_a_page(path))
		return check_replaceable(path, force, err);
	if (stat(path, &status) == 0 && !S_ISDIR(status.st_mode))
		return error_set(err,
				 "-o %s: this exists and is not a folder; name a folder, or a "
				 "file that ends in .html",
				 path);
	return report_folder_check(path, force, err);
}

static int write_report(const struct arguments *arguments, const struct studies *studies,
			struct error *err)
{
	const char *path = argument(arguments, "output");
	struct report_input input = { argument(arguments, "db"), argument(arguments, "started-at"),
				      arguments->operands, arguments->operand_count };
	struct fleet fleet;
	struct page page;
	int status;

	if (studies->count == 0)
		return error_set(err, "the input holds no run to report on");
	warn_of_blind_spots(studies);
	fleet_init(&fleet, studies);
	status = report_page_make(&page, &fleet, &input, err);
	if (status == 0 && names_a_page(path))
		status = page_write(&page, path, err);
	else if (status == 0)
		status = report_folder_write(&page, studies, path, argument(arguments, "force"),
					     err);
	page_release(&page);
	fleet_release(&fleet);
	return status;
}

static int run_report(const struct arguments *arguments, struct error *err)
{
	struct shortlist shortlist;
	struct studies studies;
	int status;

	if (check_output(argument(arguments, "output"), argument(arguments, "force"), err) < 0)
		return -1;
	shortlist_init(&shortlist);
	studies_init(&studies, STUDY_ADVICE | STUDY_WORKLOAD);
	studies.observer = &shortlist.observer;
	status = source_read(arguments, &studies.sink, err);
	if (status == 0)
		status = write_report(arguments, &studies, err);
	studies_release(&studies);
	return status;
}

const struct command report_command = {
	.name = "report",
	.usage = "-o PATH [INPUT...]",
	.purpose = "Write an HTML report with charts",
	.details =
		"A PATH that ends in .html gets one file that needs no network. Any other is a\n"
		"folder, which gets index.html, a PNG of each chart, summary.json and summary.md.\n"
		"gnuplot draws the charts.\n",
	.options = { report_options, source_options, context_options },
	.run = run_report,
};
