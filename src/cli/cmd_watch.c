#include "base/date.h"
#include "cli/attach.h"
#include "cli/console.h"
#include "cli/follow.h"
#include "cli/progress.h"
#include "cli/screen.h"
#include "cli/source.h"
#include "render/summary_output.h"
#include "render/watch_output.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define SCREEN_INTERVAL_NS NS_PER_S
#define LINE_INTERVAL_NS (5 * NS_PER_S)
#define SHORTEST_INTERVAL_NS (100 * NS_PER_MS)
/* The parser holds the last pause of a file back until the file has been quiet for a moment. */
#define FIRST_REPORT_NS (500 * NS_PER_MS)
#define MOST_ENDED_RUNS 10

static const struct command_option watch_options[] = {
	{ "pid", "PID", "watch this JVM, which needs no logging set up" },
	{ "interval", "SPAN",
	  "how often to report; by default 1s on a terminal, and 5s into a pipe" },
	{ "jvm-flags", "FLAGS", "the JVM's flags, where the log does not show them" },
	{ 0 },
};

struct watch {
	struct watcher watcher;
	struct studies studies;
	struct attachment *attachment;
	struct following *following;
	struct screen screen;
	bool has_screen;
	int64_t interval_ns;
};

static int64_t wall_clock_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_REALTIME, &now);
	return timespec_ns(now);
}

static void drop_ended_runs(struct studies *studies, size_t kept)
{
	for (size_t i = studies->count; i-- > 0;) {
		if (!studies->items[i]->analysis && kept == 0)
			studies_drop(studies, i);
		else if (!studies->items[i]->analysis)
			kept--;
	}
}

static void update_run(struct watch *watch, struct study *study)
{
	int64_t start_ns = UNKNOWN;
	const char *open_pause = following_open_pause(watch->following, study, &start_ns);

	live_update(study, open_pause, start_ns);
}

/* What was in a file before the watch began is as old as the file's last change. */
static void date_runs_by_files(struct watch *watch)
{
	for (size_t i = 0; i < watch->studies.count; i++) {
		struct live *live = live_of(watch->studies.items[i]);
		struct stat file;

		update_run(watch, watch->studies.items[i]);
		if (live->file && stat(live->file, &file) == 0 && S_ISREG(file.st_mode))
			live->heard_at_ns = watch->watcher.now_ns -
					    (wall_clock_ns() - timespec_ns(file.st_mtim));
	}
}

static void report(struct watch *watch, bool ends_interval)
{
	struct terminal plain = { stdout };

	for (size_t i = 0; i < watch->studies.count; i++) {
		update_run(watch, watch->studies.items[i]);
		if (!watch->has_screen)
			watch_print_lines(watch->studies.items[i], ends_interval, wall_clock_ns(),
					  &plain);
	}
	if (watch->has_screen && ends_interval) {
		watch_print_screen(&watch->studies, screen_begin_frame(&watch->screen));
		screen_end_frame(&watch->screen);
	}
	fflush(stdout);
	drop_ended_runs(&watch->studies, MOST_ENDED_RUNS);
}

/* Without this, only the next line would find out that its reader has gone. */
static bool output_is_closed(void)
{
	struct pollfd out = { STDOUT_FILENO, 0 };

	return ferror(stdout) || poll(&out, 1, 0) > 0;
}

static int keep_watching(struct watch *watch, struct error *err)
{
	int64_t *now_ns = &watch->watcher.now_ns;
	int64_t interval_due_ns = *now_ns + FIRST_REPORT_NS, look_due_ns = interval_due_ns;
	bool is_first = true;
	int status;

	while ((status = following_step(watch->following, err)) > 0) {
		bool ends_interval = (*now_ns = steady_clock_ns()) >= interval_due_ns;

		if (!ends_interval && *now_ns < look_due_ns)
			continue;
		if (output_is_closed() ||
		    (watch->attachment && !attachment_is_alive(watch->attachment)))
			return 0;
		if (is_first)
			date_runs_by_files(watch);
		is_first = false;
		report(watch, ends_interval);
		look_due_ns = *now_ns + NS_PER_S;
		if (ends_interval)
			interval_due_ns += ((*now_ns - interval_due_ns) / watch->interval_ns + 1) *
					   watch->interval_ns;
	}
	return status;
}

static int follow(struct watch *watch, const char *const *paths, size_t count, struct sink *sink,
		  struct error *err)
{
	int status;

	watch->following = following_new(paths, count, sink);
	status = following_read_rotated(watch->following, err) < 0
			 ? -1
			 : following_catch_up(watch->following, err);
	drop_ended_runs(&watch->studies, 0);
	watch->watcher.now_ns = steady_clock_ns();
	if (status == 0)
		status = keep_watching(watch, err);
	screen_close(&watch->screen);
	if (status == 0)
		status = following_finish(watch->following, watch->attachment || output_is_closed(),
					  err);
	following_free(watch->following);
	return status;
}

static int watch_process(struct watch *watch, const char *pid, struct sink *sink, struct error *err)
{
	const char *path;
	struct error later;
	int status;

	watch->attachment = attach(pid, sink, err);
	if (!watch->attachment)
		return -1;
	path = attachment_path(watch->attachment);
	status = follow(watch, &path, 1, attachment_sink(watch->attachment), err);
	if (!attachment_is_alive(watch->attachment))
		console_say("process %s has ended", pid);
	else if (status == 0 && watch->studies.count == 0)
		console_say("process %s made no collection while it was watched", pid);
	return detach(watch->attachment, status < 0 ? &later : err) < 0 ? -1 : status;
}

static int watch_logs(struct watch *watch, const struct arguments *arguments, struct sink *sink,
		      struct error *err)
{
	const char **paths;
	size_t count;
	int status = following_choose(arguments->operands, arguments->operand_count, &paths, &count,
				      err);

	if (status == 0 && arguments->operand_count == 0 && isatty(STDIN_FILENO))
		status = error_set(err, "name the log that the JVM writes, or give --pid PID");
	if (status == 0)
		status = follow(watch, paths, count, sink, err);
	free(paths);
	return status;
}

static int read_options(struct watch *watch, const struct arguments *arguments, struct error *err)
{
	const char *interval = argument(arguments, "interval");

	watch->has_screen = console_is_terminal();
	watch->interval_ns = watch->has_screen ? SCREEN_INTERVAL_NS : LINE_INTERVAL_NS;
	if (interval && (!parse_duration(interval, NS_PER_S, &watch->interval_ns) ||
			 watch->interval_ns < SHORTEST_INTERVAL_NS))
		return error_set(err, "--interval %s: give a span such as 10s, of at least 100ms",
				 interval);
	if (argument(arguments, "pid") && arguments->operand_count > 0)
		return error_set(err, "%s: give a log or --pid, not both", arguments->operands[0]);
	return 0;
}

static int run_watch(const struct arguments *arguments, struct error *err)
{
	struct terminal terminal = console_terminal(NULL);
	const char *pid = argument(arguments, "pid");
	struct watch watch = { 0 };
	struct window_filter *filter;
	void (*on_broken_pipe)(int);
	int status;

	studies_init(&watch.studies, STUDY_ADVICE);
	if (read_options(&watch, arguments, err) < 0 ||
	    !(filter = window_filter_of(arguments, &watch.studies.sink, err)))
		return -1;
	watcher_init(&watch.watcher, steady_clock_ns());
	watch.studies.observer = &watch.watcher.observer;
	following_catch_signals();
	on_broken_pipe = signal(SIGPIPE, SIG_IGN);
	status = pid ? watch_process(&watch, pid, window_filter_sink(filter), err)
		     : watch_logs(&watch, arguments, window_filter_sink(filter), err);
	signal(SIGPIPE, on_broken_pipe);
	if (status == 0 && watch.studies.count > 0) {
		if (!watch.has_screen)
			terminal_end_line(&terminal);
		summary_print(&watch.studies, false, &terminal);
	}
	window_filter_free(filter);
	studies_release(&watch.studies);
	return status;
}

const struct command watch_command = {
	.name = "watch",
	.usage = "[--interval SPAN] (LOG... | --pid PID)",
	.purpose = "Show what a running JVM's GC is doing now",
	.details = "On a terminal it keeps one screen current; into a pipe it prints a line for\n"
		   "each interval and each finding. Ctrl-C prints the summary so far.",
	.options = { watch_options },
	.run = run_watch,
};
