#include "cli/benchmark.h"

#include "base/process.h"
#include "base/process_tree.h"
#include "base/shell_word.h"
#include "base/stats.h"
#include "base/strbuf.h"
#include "cli/console.h"
#include "cli/source.h"
#include "hotspot/injection.h"
#include "model/redact.h"

#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define SHOWN_LINES 8
#define SHOWN_BYTES 2048
#define MOST_COUNTER_BYTES (2 * MB)

/* Neither -Xlog nor JDK 8 takes a path with a space, a colon or the like. */
static const char *temporary_folder(void)
{
	const char *folder = getenv("TMPDIR");

	return folder && *folder == '/' && shell_word_is_plain(folder) &&
			       !strpbrk(folder, ":,%=*?[")
		       ? folder
		       : "/tmp";
}

int benchmark_open(struct benchmark *benchmark, const char *const *command, struct error *err)
{
	char *folder = xasprintf("%s/gcsift-tune-XXXXXX", temporary_folder());
	char *output = xstrdup(folder);
	struct stat input;
	bool is_file = fstat(STDIN_FILENO, &input) == 0 && S_ISREG(input.st_mode);

	*benchmark = (struct benchmark){
		command,
		.java_options = xstrdup(getenv("_JAVA_OPTIONS")),
		.tool_options = xstrdup(getenv("JAVA_TOOL_OPTIONS")),
		.input = is_file ? STDIN_FILENO : open("/dev/null", O_RDONLY | O_CLOEXEC),
		.input_start = is_file ? lseek(STDIN_FILENO, 0, SEEK_CUR) : 0,
	};
	progress_init(&benchmark->progress);
	process_tree_take_charge();
	if ((benchmark->output = mkostemp(output, O_APPEND | O_CLOEXEC)) >= 0)
		unlink(output);
	free(output);
	if (benchmark->output >= 0 && (benchmark->folder = mkdtemp(folder)))
		return 0;
	error_errno(err, temporary_folder());
	free(folder);
	return -1;
}

static glob_t files_of(const struct benchmark *benchmark, const char *pattern)
{
	char *path = xasprintf("%s/%s", benchmark->folder, pattern);
	glob_t files = { 0 };

	glob(path, 0, NULL, &files);
	free(path);
	return files;
}

static void remove_files(const struct benchmark *benchmark)
{
	glob_t files = files_of(benchmark, "*");

	for (size_t i = 0; i < files.gl_pathc; i++)
		unlink(files.gl_pathv[i]);
	globfree(&files);
}

void benchmark_close(struct benchmark *benchmark)
{
	if (benchmark->folder) {
		remove_files(benchmark);
		rmdir(benchmark->folder);
	}
	close(benchmark->input);
	close(benchmark->output);
	free(benchmark->folder);
	free(benchmark->java_options);
	free(benchmark->tool_options);
}

static void set_options(const char *variable, const char *own, const char *ours, const char *flags)
{
	const char *parts[] = { own, ours, flags };
	struct strbuf text = { 0 };

	for (size_t i = 0; i < COUNT_OF(parts); i++)
		if (parts[i] && *parts[i])
			strbuf_join(&text, " ", "%s", parts[i]);
	if (text.text)
		setenv(variable, text.text, 1);
	else
		unsetenv(variable);
	free(text.text);
}

/* The command's output can be of any length. */
static bool output_holds(const struct benchmark *benchmark, const char *text)
{
	size_t length = strlen(text);
	bool found = false;
	char block[16 * KB];
	ssize_t got;

	for (off_t at = 0;
	     !found && (got = pread(benchmark->output, block, sizeof block, at)) >= (ssize_t)length;
	     at += got - (ssize_t)length + 1)
		found = memmem(block, (size_t)got, text, length);
	return found;
}

/* Up to that many of its last bytes, with a NUL after them. Free `at`. */
static struct span read_end(int file, size_t most)
{
	char *bytes = xcalloc(most + 1, 1);
	ssize_t got =
		pread(file, bytes, most, max_known(0, lseek(file, 0, SEEK_END) - (off_t)most));

	return (struct span){ bytes, bytes + max_known(got, 0) };
}

void benchmark_show_output(const struct benchmark *benchmark)
{
	struct span end = read_end(benchmark->output, SHOWN_BYTES);
	const char *lines[SHOWN_LINES];
	size_t count = 0;

	/* The JVM's echo of the options is ours, and long. */
	for (char *rest = (char *)end.at, *line; (line = strtok_r(rest, "\r\n", &rest));)
		if (!strstr(line, "Picked up ") && !strstr(line, "-XX:PerfDataSaveFile"))
			lines[count++ % SHOWN_LINES] = line + strspn(line, "\t");
	for (size_t i = count > SHOWN_LINES ? count - SHOWN_LINES : 0; i < count; i++)
		console_say("the command said: %s", lines[i % SHOWN_LINES]);
	free((char *)end.at);
}

static int execute(struct benchmark *benchmark, double limit_ms, const char *title,
		   struct execution *execution, struct error *err)
{
	int streams[] = { benchmark->input, benchmark->output, benchmark->output }, status = 0;
	int64_t start_ns = steady_clock_ns();
	bool ended = false;
	pid_t child;

	lseek(benchmark->input, benchmark->input_start, SEEK_SET);
	if (ftruncate(benchmark->output, 0) < 0 ||
	    (child = process_start(benchmark->command, environ, streams, 0)) < 0)
		return error_errno(err, benchmark->command[0]);
	while (!ended && !benchmark->stop_signal && !execution->timed_out) {
		char *line = xasprintf("%s: %.0f s", title, floor(execution->elapsed_ms / 1000));

		progress_say(&benchmark->progress, line);
		free(line);
		ended = process_tree_wait(child, NS_PER_S / 2, &status, &benchmark->stop_signal);
		execution->elapsed_ms = to_ms((double)(steady_clock_ns() - start_ns));
		execution->timed_out = !ended && execution->elapsed_ms > limit_ms;
	}
	execution->status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
	process_tree_end();
	progress_clear(&benchmark->progress);
	return 0;
}

int benchmark_read(const struct started_jvm *jvm, struct sink *sink, struct error *err)
{
	struct window_options options = {
		{ UNKNOWN, UNKNOWN }, { UNKNOWN, UNKNOWN }, jvm->flags, UNKNOWN
	};
	struct window_filter *filter = window_filter_new(&options, sink);
	int status = source_read_logs((const char *const *)&jvm->log, 1, window_filter_sink(filter),
				      err);

	window_filter_free(filter);
	return status;
}

/* The JVM's settings, without the ones that only we need. */
static char *own_settings(const char *options, const char *logging)
{
	char *redacted = redact_flags(options), *word;
	struct strbuf kept = { 0 };

	for (const char *rest = redacted; (word = option_next(&rest)); free(word))
		if (option_kind_of(word) == OPTION_SETTING && !strstr(logging, word))
			strbuf_join(&kept, " ", "%s", word);
	free(redacted);
	return kept.text;
}

/* A JVM that was killed has saved no counters. */
static void read_counters(const struct benchmark *benchmark, struct started_jvm *jvm,
			  const char *logging, const char *flags)
{
	char *path = xasprintf("%s/%d.perf", benchmark->folder, (int)jvm->pid);
	int file = open(path, O_RDONLY | O_CLOEXEC);
	struct span counters = read_end(file, MOST_COUNTER_BYTES);
	char *options = saved_counter(counters, "java.rt.vmArgs");

	jvm->flags = own_settings(options ? options : flags, logging);
	if ((jvm->program = saved_counter(counters, "sun.rt.javaCommand")))
		jvm->program[strcspn(jvm->program, " ")] = '\0';
	free(options);
	free((char *)counters.at);
	close(file);
	free(path);
}

static int by_pid(const void *a, const void *b)
{
	const struct started_jvm *one = a, *other = b;

	return compare_numbers(one->pid, other->pid);
}

/* Returns the format that all of them have, or else FORMAT_UNKNOWN. */
static enum log_format read_logs(const struct benchmark *benchmark, const char *logging,
				 const char *flags, struct execution *execution)
{
	glob_t logs = files_of(benchmark, "*.log");
	size_t legacy = 0, count = logs.gl_pathc;

	for (size_t i = 0; i < count; i++) {
		struct started_jvm *jvm = APPEND(&execution->jvms);
		struct span name = span_of(logs.gl_pathv[i]);
		struct error unreadable;

		name.at += strlen(benchmark->folder) + 1;
		legacy += span_take(&name, "pid");
		*jvm = (struct started_jvm){ strtol(name.at, NULL, 10), xstrdup(logs.gl_pathv[i]) };
		read_counters(benchmark, jvm, logging, flags);
		studies_init(&jvm->studies, STUDY_WORKLOAD);
		if (benchmark_read(jvm, &jvm->studies.sink, &unreadable) < 0)
			studies_release(&jvm->studies);
	}
	globfree(&logs);
	if (count == 0)
		return FORMAT_UNKNOWN;
	qsort(execution->jvms.items, count, sizeof *execution->jvms.items, by_pid);
	return legacy == count ? FORMAT_LEGACY : legacy == 0 ? FORMAT_UNIFIED : FORMAT_UNKNOWN;
}

static int run_once(struct benchmark *benchmark, const char *flags, double limit_ms,
		    const char *title, struct execution *execution, struct error *err)
{
	bool is_unknown = benchmark->format == FORMAT_UNKNOWN;
	char *logging = injected_logging(benchmark->folder, benchmark->format);
	int status;

	*execution = (struct execution){ 0 };
	remove_files(benchmark);
	set_options("_JAVA_OPTIONS", benchmark->java_options, logging, flags);
	set_options("JAVA_TOOL_OPTIONS", benchmark->tool_options,
		    is_unknown ? IGNORE_UNKNOWN_OPTIONS : NULL, NULL);
	status = execute(benchmark, limit_ms, title, execution, err);
	if (status == 0 && !benchmark->stop_signal) {
		enum log_format format = read_logs(benchmark, logging, flags, execution);

		if (is_unknown && !*flags)
			benchmark->format = format;
		execution->reports_out_of_memory =
			output_holds(benchmark, "java.lang.OutOfMemoryError");
	}
	free(logging);
	return status;
}

int benchmark_run(struct benchmark *benchmark, const char *flags, double limit_ms,
		  const char *title, struct execution *execution, struct error *err)
{
	if (run_once(benchmark, flags, limit_ms, title, execution, err) < 0)
		return -1;
	if (benchmark->format != FORMAT_UNKNOWN || execution->jvms.count > 0 ||
	    benchmark->stop_signal || !output_holds(benchmark, REFUSAL_OF_XLOG))
		return 0;
	benchmark->format = FORMAT_LEGACY;
	return run_once(benchmark, flags, limit_ms, title, execution, err);
}
