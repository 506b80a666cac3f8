#include "base/whole_file.h"
#include "chart/select.h"
#include "cli/source.h"
#include "cli/warnings.h"
#include "render/html/report.h"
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

	return strcmp(path, "-") == 0 ||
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
		return strcmp(path, "-") == 0 ? 0 : check_replaceable(path, force, err);
	if (stat(path, &status) == 0 && !S_ISDIR(status.st_mode))
		return error_set(err,
				 "-o %s: this exists and is not a folder; name a folder, or a "
				 "file that ends in .html",
				 path);
	return report_check_folder(path, force, err);
}

static int run_report(const struct arguments *arguments, struct error *err)
{
	const char *path = argument(arguments, "output");
	bool force = argument(arguments, "force");
	struct report_input input = { argument(arguments, "db"), argument(arguments, "started-at"),
				      arguments->operands, arguments->operand_count };
	struct shortlist shortlist;
	struct studies studies;
	int status;

	if (check_output(path, force, err) < 0)
		return -1;
	shortlist_init(&shortlist);
	studies_init(&studies, STUDY_ADVICE | STUDY_WORKLOAD);
	studies.observer = &shortlist.observer;
	status = source_read(arguments, arguments->operands, arguments->operand_count,
			     &studies.sink, err);
	if (status == 0 && studies.count == 0)
		status = error_set(err, "the input holds no run to report on");
	if (status == 0) {
		warn_of_blind_spots(&studies);
		status = names_a_page(path)
				 ? report_write_page(&studies, &input, path, err)
				 : report_write_folder(&studies, &input, path, force, err);
	}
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
