#include "cli/follow.h"

#include "base/memory.h"
#include "cli/console.h"
#include "input/follow.h"
#include "parse/parser.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>

#define LOOK_INTERVAL_MS 100
#define COMMIT_INTERVAL_NS (500 * NS_PER_MS)
/* A pause's details follow it at once. After this long without any, none will come. */
#define QUIET_NS (300 * NS_PER_MS)
/* On a pipe that the application keeps busy, the parser must still let go of the last pause. */
#define MAX_HOLD_NS (1000 * NS_PER_MS)
/* A writer that never rests must not keep the program from stopping. */
#define MAX_DRAIN_NS (1000 * NS_PER_MS)

struct follower {
	const char *path;
	struct parser *parser;
	struct tail *tail;
	int64_t last_bytes_ns, last_idle_ns;
};

struct following {
	struct follower *items;
	size_t count;
	struct ingest *ingest;
	struct progress *progress;
	int64_t commit_due_ns;
};

static volatile sig_atomic_t stop_requested;

static void request_stop(int signal_number)
{
	(void)signal_number;
	stop_requested = 1;
}

/* A second signal ends the program at once, which the database survives. */
static void catch_signals(void)
{
	struct sigaction action = { .sa_handler = request_stop, .sa_flags = SA_RESETHAND };

	sigaction(SIGINT, &action, NULL);
	sigaction(SIGTERM, &action, NULL);
}

static int read_one(struct follower *follower, struct error *err)
{
	int status = tail_read(follower->tail, err);
	int64_t now_ns = steady_clock_ns();

	if (status != 0) {
		follower->last_bytes_ns = now_ns;
		return status;
	}
	if (follower->last_idle_ns >= follower->last_bytes_ns) {
		follower->last_idle_ns = now_ns;
	} else if (now_ns - follower->last_bytes_ns >= QUIET_NS ||
		   now_ns - follower->last_idle_ns >= MAX_HOLD_NS) {
		follower->last_idle_ns = now_ns;
		return parser_idle(follower->parser, err);
	}
	return 0;
}

/* 1 when any had something. */
static int read_all(struct following *following, struct error *err)
{
	int any = 0;

	for (size_t i = 0; i < following->count; i++) {
		int status = read_one(&following->items[i], err);

		if (status < 0)
			return -1;
		any |= status;
	}
	return any;
}

static bool all_have_ended(const struct following *following)
{
	for (size_t i = 0; i < following->count; i++)
		if (!tail_has_ended(following->items[i].tail))
			return false;
	return true;
}

static void wait_for_input(const struct following *following)
{
	struct pollfd *pipes = xcalloc(following->count, sizeof *pipes);

	for (size_t i = 0; i < following->count; i++)
		pipes[i] = (struct pollfd){ tail_pipe(following->items[i].tail), POLLIN };
	poll(pipes, following->count, LOOK_INTERVAL_MS);
	free(pipes);
}

static int commit(struct following *following, struct error *err)
{
	int status;

	progress_clear(following->progress);
	status = ingest_commit(following->ingest, UNKNOWN, err);
	progress_clear(following->progress);
	following->commit_due_ns = steady_clock_ns() + COMMIT_INTERVAL_NS;
	return status;
}

/* A commit before the end of what is there would compare with the stored run again and again. */
static int catch_up(struct following *following, struct error *err)
{
	bool has_pipe = false;
	int status;

	do {
		status = read_all(following, err);
		for (size_t i = 0; i < following->count; i++)
			has_pipe |= tail_pipe(following->items[i].tail) >= 0;
	} while (status > 0 && !has_pipe && !stop_requested);
	for (size_t i = 0; status == 0 && i < following->count; i++)
		if (!tail_has_opened(following->items[i].tail))
			console_say("%s: no such file yet; waiting for it",
				    following->items[i].path);
	return status < 0 ? -1 : 0;
}

static int keep_up(struct following *following, struct error *err)
{
	while (!stop_requested && !all_have_ended(following)) {
		int status = read_all(following, err);

		if (status < 0 ||
		    (steady_clock_ns() >= following->commit_due_ns && commit(following, err) < 0))
			return -1;
		if (status == 0 && !all_have_ended(following))
			wait_for_input(following);
	}
	return 0;
}

/* Being stopped before the first collection is no error; a pipe that ended without one is. */
static int finish(struct following *following, struct error *err)
{
	int64_t deadline_ns = steady_clock_ns() + MAX_DRAIN_NS;
	int status;

	do
		status = read_all(following, err);
	while (status > 0 && steady_clock_ns() < deadline_ns);
	for (size_t i = 0; status >= 0 && i < following->count; i++) {
		struct follower *follower = &following->items[i];

		status = tail_finish(follower->tail, err);
		if (status == 0 && parser_finish(follower->parser, err) < 0) {
			if (!stop_requested)
				return -1;
			if (tail_has_opened(follower->tail))
				console_say("%s", err->message);
		}
	}
	return status < 0 ? -1 : commit(following, err);
}

int follow_logs(const char *const *paths, size_t count, struct sink *sink, struct ingest *ingest,
		struct progress *progress, struct error *err)
{
	struct following following = { xcalloc(count, sizeof(struct follower)), count, ingest,
				       progress };
	int64_t now_ns = steady_clock_ns();
	int status;

	for (size_t i = 0; i < count; i++) {
		struct parser *parser = parser_new(sink);

		following.items[i] = (struct follower){ paths[i], parser,
							tail_new(paths[i], parser_target(parser)),
							now_ns, now_ns };
	}
	catch_signals();
	status = catch_up(&following, err) < 0 || keep_up(&following, err) < 0
			 ? -1
			 : finish(&following, err);
	for (size_t i = 0; i < count; i++) {
		tail_free(following.items[i].tail);
		parser_free(following.items[i].parser);
	}
	free(following.items);
	return status;
}
