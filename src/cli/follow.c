#include "cli/follow.h"

#include "base/memory.h"
#include "cli/console.h"
#include "cli/progress.h"
#include "input/follow.h"
#include "input/rotated_name.h"
#include "parse/parser.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define LOOK_INTERVAL_MS 100
/* A pause's details follow it at once. After this long without any, none will come. */
#define QUIET_NS (300 * NS_PER_MS)
/* On a pipe that the application keeps busy, the parser must still let go of the last pause. */
#define MAX_HOLD_NS (1000 * NS_PER_MS)
/* A writer that never rests must not keep the program from stopping. */
#define MAX_DRAIN_NS (1000 * NS_PER_MS)

struct follower {
	struct parser *parser;
	struct tail tail;
	int64_t last_bytes_ns, last_idle_ns;
};

struct following {
	struct follower *items;
	size_t count;
	bool is_idle; /* the last look found nothing */
};

static volatile sig_atomic_t stop_requested;

/* `timeout` sends its signal twice, so only a later one is a sign of impatience. */
static void request_stop(int signal_number)
{
	static volatile int64_t first_ns;

	if (!stop_requested)
		first_ns = steady_clock_ns();
	stop_requested = 1;
	if (steady_clock_ns() - first_ns > NS_PER_S) {
		signal(signal_number, SIG_DFL);
		raise(signal_number);
	}
}

void following_catch_signals(void)
{
	struct sigaction action = { .sa_handler = request_stop, .sa_flags = SA_RESTART };

	sigaction(SIGINT, &action, NULL);
	sigaction(SIGTERM, &action, NULL);
	/* nohup has it ignored. */
	if (signal(SIGHUP, SIG_IGN) != SIG_IGN)
		sigaction(SIGHUP, &action, NULL);
}

int following_choose(const char *const *operands, size_t operand_count, const char ***paths,
		     size_t *count, struct error *err)
{
	*paths = xcalloc(operand_count + 1, sizeof **paths);
	*count = 0;
	if (operand_count == 0)
		(*paths)[(*count)++] = "-";
	for (size_t i = 0; i < operand_count; i++) {
		struct stat status;

		if (!rotation_has_retired(operands[i], operands, operand_count) &&
		    !(stat(operands[i], &status) == 0 && S_ISDIR(status.st_mode)))
			(*paths)[(*count)++] = operands[i];
	}
	if (*count == 0)
		return error_set(
			err,
			"%s: a folder or an archive cannot be followed; name the file that the JVM writes",
			operands[0]);
	return 0;
}

static int read_one(struct follower *follower, struct error *err)
{
	int status = tail_read(&follower->tail, err);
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
		if (!following->items[i].tail.has_ended)
			return false;
	return true;
}

/* Or -1 for a file. */
static int open_pipe(const struct tail *tail)
{
	return tail->is_pipe && !tail->has_ended ? tail->fd : -1;
}

static void wait_for_input(const struct following *following)
{
	struct pollfd *pipes = xcalloc(following->count, sizeof *pipes);

	for (size_t i = 0; i < following->count; i++)
		pipes[i] = (struct pollfd){ open_pipe(&following->items[i].tail), POLLIN };
	poll(pipes, following->count, LOOK_INTERVAL_MS);
	free(pipes);
}

int following_read_rotated(struct following *following, struct error *err)
{
	int status = 0;

	for (size_t i = 0; i < following->count && status == 0; i++) {
		const struct tail *tail = &following->items[i].tail;
		char *live = rotation_live_file(tail->path);
		struct siblings older = { 0 };

		if (strcmp(live, "-") != 0 && !rotated_name_of(live).is_retired)
			older = rotation_siblings(live);
		for (size_t j = 0; j < older.count && status == 0 && !stop_requested; j++)
			status = unpack_rotated_file(older.items[j].path, tail->target, err);
		siblings_release(&older);
		free(live);
	}
	return status;
}

int following_catch_up(struct following *following, struct error *err)
{
	bool has_pipe = false;
	int status;

	do {
		status = read_all(following, err);
		for (size_t i = 0; i < following->count; i++)
			has_pipe |= open_pipe(&following->items[i].tail) >= 0;
	} while (status > 0 && !has_pipe && !stop_requested);
	for (size_t i = 0; status == 0 && i < following->count; i++)
		if (following->items[i].tail.fd < 0)
			console_say("%s: no such file yet; waiting for it",
				    following->items[i].tail.path);
	return status < 0 ? -1 : 0;
}

int following_step(struct following *following, struct error *err)
{
	int status;

	if (following->is_idle && !stop_requested)
		wait_for_input(following);
	if (stop_requested || all_have_ended(following))
		return 0;
	status = read_all(following, err);
	following->is_idle = status == 0 && !all_have_ended(following);
	return status < 0 ? -1 : 1;
}

/* Being stopped before the first collection is no error; a pipe that ended without one is. */
int following_finish(struct following *following, bool may_be_empty, struct error *err)
{
	int64_t deadline_ns = steady_clock_ns() + MAX_DRAIN_NS;
	int status;

	do
		status = read_all(following, err);
	while (status > 0 && steady_clock_ns() < deadline_ns);
	for (size_t i = 0; status >= 0 && i < following->count; i++) {
		struct follower *follower = &following->items[i];
		const struct tail *tail = &follower->tail;

		status = tail->fd >= 0 ? tail->target->end(tail->target, err) : 0;
		if (status == 0 && parser_finish(follower->parser, err) < 0 && !may_be_empty) {
			if (!stop_requested)
				return -1;
			if (tail->fd >= 0)
				console_say("%s", err->message);
		}
	}
	return status < 0 ? -1 : 0;
}

const char *following_open_pause(const struct following *following, const void *run,
				 int64_t *start_ns)
{
	const char *what = NULL;

	for (size_t i = 0; i < following->count && !what; i++)
		what = parser_open_pause(following->items[i].parser, run, start_ns);
	return what;
}

struct following *following_new(const char *const *paths, size_t count, struct sink *sink)
{
	struct following *following = xcalloc(1, sizeof *following);
	int64_t now_ns = steady_clock_ns();

	*following = (struct following){ xcalloc(count, sizeof(struct follower)), count };
	for (size_t i = 0; i < count; i++) {
		struct parser *parser = parser_new(sink);

		following->items[i] = (struct follower){
			parser, { paths[i], parser_target(parser), -1 }, now_ns, now_ns
		};
	}
	return following;
}

void following_free(struct following *following)
{
	for (size_t i = 0; i < following->count; i++) {
		if (following->items[i].tail.fd >= 0)
			close(following->items[i].tail.fd);
		parser_free(following->items[i].parser);
	}
	free(following->items);
	free(following);
}
