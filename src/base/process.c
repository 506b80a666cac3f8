#include "base/process.h"

#include "base/memory.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define STREAM_COUNT 3

/* Files in memory cannot fill up as pipes do, and need no folder to write in. */
static int open_streams(int *streams, struct span input)
{
	for (int i = 0; i < STREAM_COUNT; i++)
		if ((streams[i] = memfd_create("child", MFD_CLOEXEC)) < 0)
			return -1;
	for (ssize_t written = 0; !span_empty(input); input.at += written)
		if ((written = write(streams[STDIN_FILENO], input.at, span_length(input))) < 0)
			return -1;
	return lseek(streams[STDIN_FILENO], 0, SEEK_SET) < 0 ? -1 : 0;
}

static int spawn_and_wait(const char *const *arguments, const int *streams, int *status)
{
	posix_spawn_file_actions_t actions;
	pid_t child;
	int failure;

	posix_spawn_file_actions_init(&actions);
	for (int i = 0; i < STREAM_COUNT; i++)
		posix_spawn_file_actions_adddup2(&actions, streams[i], i);
	failure = posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments,
			       environ);
	posix_spawn_file_actions_destroy(&actions);
	if (failure != 0) {
		errno = failure;
		return -1;
	}
	while (waitpid(child, status, 0) < 0)
		if (errno != EINTR)
			return -1;
	return 0;
}

static struct span read_back(int stream)
{
	off_t size = lseek(stream, 0, SEEK_END);
	char *bytes = xcalloc((size_t)size + 1, 1);
	ssize_t got = pread(stream, bytes, (size_t)size, 0);

	return (struct span){ bytes, bytes + (got > 0 ? got : 0) };
}

int process_run(const char *const *arguments, struct span input, struct process_result *result)
{
	int streams[STREAM_COUNT] = { -1, -1, -1 }, cause;
	bool ran;

	*result = (struct process_result){ 0 };
	ran = open_streams(streams, input) == 0 &&
	      spawn_and_wait(arguments, streams, &result->status) == 0;
	cause = errno;
	if (ran) {
		result->output = read_back(streams[STDOUT_FILENO]);
		result->messages = read_back(streams[STDERR_FILENO]);
	}
	for (int i = 0; i < STREAM_COUNT && streams[i] >= 0; i++)
		close(streams[i]);
	errno = cause;
	return ran ? 0 : -1;
}

void process_result_release(struct process_result *result)
{
	free((char *)result->output.at);
	free((char *)result->messages.at);
}
