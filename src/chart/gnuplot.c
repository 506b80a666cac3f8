#include "chart/gnuplot.h"

#include "base/memory.h"
#include "base/process.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/wait.h>

#define PACKAGES "gnuplot-nox on Debian and Ubuntu, gnuplot elsewhere"

/* The pictures arrive in one stream, and each format has its last bytes. */
static const char *const endings[] = {
	[PICTURE_SVG] = "</svg>",
	[PICTURE_PNG] = "IEND\xae\x42\x60\x82",
};

/* Its last line holds the reason. */
static int explain_failure(struct span line, int status, struct error *err)
{
	while (!span_empty(line) && (unsigned char)line.end[-1] <= ' ')
		line.end--;
	while (span_take_through(&line, "\n"))
		span_skip_spaces(&line);
	return error_set(
		err, "gnuplot %s %d%s%.*s; the charts need version 5.4 or later with cairo (%s)",
		WIFSIGNALED(status) ? "was ended by signal" : "failed with status",
		WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status),
		span_empty(line) ? "" : ": ",
		span_length(line) < 300 ? (int)span_length(line) : 300, line.at, PACKAGES);
}

/* The page sets bars as text. */
static bool is_skipped(const struct chart *chart, enum picture_format format)
{
	return format == PICTURE_SVG && (chart->spec->shape == SHAPE_BARS || chart->is_only_live);
}

static int split_pictures(struct span pictures, struct charts *charts, enum picture_format format,
			  struct error *err)
{
	for (size_t i = 0; i < charts->count; i++) {
		struct chart *chart = &charts->items[i];
		const char *start;

		/* Newlines follow an SVG, and none may precede one. */
		while (span_take(&pictures, "\n"))
			continue;
		start = pictures.at;
		if (is_skipped(chart, format))
			continue;
		if (!span_take_through(&pictures, endings[format]))
			return error_set(err,
					 "gnuplot drew only %zu of %zu charts; reinstall it (%s)",
					 i, charts->count, PACKAGES);
		free(chart->picture);
		chart->picture_size = (size_t)(pictures.at - start);
		chart->picture =
			memcpy(xcalloc(chart->picture_size + 1, 1), start, chart->picture_size);
	}
	return 0;
}

int gnuplot_draw(struct charts *charts, enum picture_format format, struct error *err)
{
	/* Unless it is named as a file, gnuplot reads its input with one system call a byte. */
	static const char *const arguments[] = { "gnuplot", "-d", "/dev/stdin", NULL };
	struct process_result result;
	char *script;
	size_t size;
	FILE *out = must_exist(open_memstream(&script, &size));
	int status;

	/* Its own standard output takes a system call a line. */
	fprintf(out, "set terminal %s\nset output '/dev/stdout'\n",
		format == PICTURE_PNG ? "pngcairo" : "svg");
	for (size_t i = 0; i < charts->count; i++)
		if (!is_skipped(&charts->items[i], format))
			script_put(&charts->items[i], format, out);
	must_exist(fclose(out) == 0 ? script : NULL);
	if (process_run(arguments, environ, (struct span){ script, script + size }, 0, &result) < 0)
		status = error_set(
			err,
			"cannot run gnuplot, which draws the charts: %s; install it (%s), or make the page "
			"on a machine that has it. 'gcsift summary' needs no gnuplot",
			errno == ENOENT ? "it is not on PATH" : strerror(errno), PACKAGES);
	else if (result.status != 0)
		status = explain_failure(result.messages, result.status, err);
	else
		status = split_pictures(result.output, charts, format, err);
	process_result_release(&result);
	free(script);
	return status;
}
