#include "base/process.h"

#include "base/error.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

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

pid_t process_start(const char *const *arguments, char *const *environment, const int *streams,
		    unsigned seconds)
{
	int report[2], failure = 0;
	sigset_t none;
	pid_t child;

	if (pipe2(report, O_CLOEXEC) < 0)
		return -1;
	if ((child = fork()) == 0) {
		setsid();
		prctl(PR_SET_PDEATHSIG, SIGTERM);
		/* A stream that has the right number already would keep its close-on-exec flag. */
		for (int i = 0; i < STREAM_COUNT; i++)
			fcntl(dup2(streams[i], i), F_SETFD, 0);
		sigemptyset(&none);
		sigprocmask(SIG_SETMASK, &none, NULL);
		alarm(seconds);
		execvpe(arguments[0], (char *const *)arguments, environment);
		failure = errno;
		_exit(write(report[1], &failure, sizeof failure) < 0);
	}
	failure = errno;
	close(report[1]);
	if (child > 0 && RETRY_ON_EINTR(read(report[0], &failure, sizeof failure)) > 0) {
		waitpid(child, NULL, 0);
		child = -1;
	}
	close(report[0]);
	errno = failure;
	return child;
}

static struct span read_back(int stream)
{
	off_t size = lseek(stream, 0, SEEK_END);
	char *bytes = xcalloc((size_t)size + 1, 1);
	ssize_t got = pread(stream, bytes, (size_t)size, 0);

	return (struct span){ bytes, bytes + (got > 0 ? got : 0) };
}

int process_run(const char *const *arguments, char *const *environment, struct span input,
		unsigned seconds, struct process_result *result)
{
	int streams[STREAM_COUNT] = { -1, -1, -1 }, cause;
	pid_t child = -1;
	bool ran;

	*result = (struct process_result){ 0 };
	if (open_streams(streams, input) == 0)
		child = process_start(arguments, environment, streams, seconds);
	ran = child > 0 && RETRY_ON_EINTR(waitpid(child, &result->status, 0)) > 0;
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
