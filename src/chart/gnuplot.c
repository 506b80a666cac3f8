#include "chart/gnuplot.h"

#include "base/memory.h"
#include "base/span.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define STREAM_COUNT 3
#define PACKAGES "gnuplot-nox on Debian and Ubuntu, gnuplot elsewhere"

/* The pictures arrive in one stream, and each format has its last bytes. */
static const char *const endings[] = {
	[PICTURE_SVG] = "</svg>",
	[PICTURE_PNG] = "IEND\xae\x42\x60\x82",
};

/* Files in memory cannot fill up as pipes do, and need no folder to write in. */
static int open_streams(FILE **streams, struct error *err)
{
	for (int i = 0; i < STREAM_COUNT; i++) {
		int descriptor = memfd_create("gnuplot", MFD_CLOEXEC);

		if (descriptor < 0)
			return error_errno(err, "cannot prepare gnuplot's input");
		streams[i] = must_exist(fdopen(descriptor, "r+"));
	}
	return 0;
}

/* All that the child wrote there. Free its `at`. */
static struct span read_back(FILE *stream)
{
	off_t size = lseek(fileno(stream), 0, SEEK_END);
	char *bytes = xcalloc((size_t)size + 1, 1);
	ssize_t got = pread(fileno(stream), bytes, (size_t)size, 0);

	return (struct span){ bytes, bytes + (got > 0 ? got : 0) };
}

/* Its last line holds the reason. */
static int explain_failure(FILE *messages, int status, struct error *err)
{
	struct span said = read_back(messages), line = said;

	while (!span_empty(line) && (unsigned char)line.end[-1] <= ' ')
		line.end--;
	while (span_take_through(&line, "\n"))
		span_skip_spaces(&line);
	error_set(err, "gnuplot %s %d%s%.*s; the charts need version 5.4 or later with cairo (%s)",
		  WIFSIGNALED(status) ? "was ended by signal" : "failed with status",
		  WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status),
		  span_empty(line) ? "" : ": ",
		  span_length(line) < 300 ? (int)span_length(line) : 300, line.at, PACKAGES);
	free((char *)said.at);
	return -1;
}

static int run_child(FILE **streams, struct error *err)
{
	/* Unless it is named as a file, gnuplot reads its input with one system call a byte. */
	static char program[] = "gnuplot", no_settings[] = "-d", script[] = "/dev/stdin";
	char *arguments[] = { program, no_settings, script, NULL };
	posix_spawn_file_actions_t actions;
	int status;
	pid_t child;

	posix_spawn_file_actions_init(&actions);
	for (int i = 0; i < STREAM_COUNT; i++)
		posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
	errno = posix_spawnp(&child, program, &actions, NULL, arguments, environ);
	posix_spawn_file_actions_destroy(&actions);
	if (errno != 0)
		return error_set(
			err,
			"cannot run gnuplot, which draws the charts: %s; install the package %s",
			errno == ENOENT ? "it is not on PATH" : strerror(errno), PACKAGES);
	while (waitpid(child, &status, 0) < 0)
		if (errno != EINTR)
			return error_errno(err, "gnuplot");
	return status == 0 ? 0 : explain_failure(streams[STDERR_FILENO], status, err);
}

static int share_out(struct span pictures, struct charts *charts, const char *ending,
		     struct error *err)
{
	for (size_t i = 0; i < charts->count; i++) {
		struct chart *chart = charts->items[i];
		const char *start = pictures.at;

		if (!span_take_through(&pictures, ending))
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

static int draw_through(FILE **streams, struct charts *charts, enum picture_format format,
			struct error *err)
{
	FILE *script = streams[STDIN_FILENO];
	struct span pictures;
	int status;

	for (size_t i = 0; i < charts->count; i++)
		script_put(charts->items[i], format, script);
	if (fflush(script) != 0 || ferror(script) || lseek(fileno(script), 0, SEEK_SET) < 0)
		return error_errno(err, "cannot prepare gnuplot's input");
	if (run_child(streams, err) < 0)
		return -1;
	pictures = read_back(streams[STDOUT_FILENO]);
	status = share_out(pictures, charts, endings[format], err);
	free((char *)pictures.at);
	return status;
}

int gnuplot_draw(struct charts *charts, enum picture_format format, struct error *err)
{
	FILE *streams[STREAM_COUNT] = { 0 };
	int status = open_streams(streams, err);

	if (status == 0)
		status = draw_through(streams, charts, format, err);
	for (int i = 0; i < STREAM_COUNT; i++)
		if (streams[i])
			fclose(streams[i]);
	return status;
}
