#include "cli/overflow.h"

#include "base/memory.h"
#include "base/quantity.h"

#include <limits.h>
#include <poll.h>
#include <unistd.h>

/* A pipe that polls as ready takes PIPE_BUF bytes without blocking. Returns how many were taken. */
static size_t send_bytes(struct overflow *overflow, const char *bytes, size_t length, int wait_ms)
{
	struct pollfd out = { STDOUT_FILENO, POLLOUT };
	size_t done = 0;

	while (done < length && !overflow->failed && poll(&out, 1, wait_ms) > 0) {
		ssize_t count = write(STDOUT_FILENO, bytes + done,
				      length - done < PIPE_BUF ? length - done : PIPE_BUF);

		if (count < 0)
			overflow->failed = error_errno(&overflow->failure, "standard output");
		else
			done += count;
	}
	return done;
}

static void send_backlog(struct overflow *overflow, int wait_ms)
{
	char bytes[PIPE_BUF];

	while (overflow->sent < overflow->backlog.length && !overflow->failed) {
		size_t count = (size_t)min_known(overflow->backlog.length - overflow->sent,
						 PIPE_BUF),
		       done;

		if (!spool_get(&overflow->backlog, (struct block){ overflow->sent, count }, bytes))
			return;
		done = send_bytes(overflow, bytes, count, wait_ms);
		overflow->sent += (int64_t)done;
		if (!done && !wait_ms)
			return;
	}
}

static ssize_t take_bytes(void *cookie, const char *bytes, size_t length)
{
	struct overflow *overflow = cookie;
	size_t done = 0;

	send_backlog(overflow, 0);
	if (overflow->sent == overflow->backlog.length)
		done = send_bytes(overflow, bytes, length, 0);
	if (done < length)
		spool_put(&overflow->backlog, bytes + done, length - done);
	return overflow->failed || overflow->backlog.failed ? 0 : (ssize_t)length;
}

void overflow_open(struct overflow *overflow)
{
	*overflow = (struct overflow){ 0 };
	overflow->stream = must_exist(
		fopencookie(overflow, "w", (cookie_io_functions_t){ .write = take_bytes }));
	if (isatty(STDOUT_FILENO))
		setvbuf(overflow->stream, NULL, _IOLBF, 0);
}

int overflow_close(struct overflow *overflow, int status, struct error *err)
{
	fclose(overflow->stream);
	send_backlog(overflow, -1);
	if (spool_status(&overflow->backlog, &overflow->failure) < 0)
		overflow->failed = true;
	spool_release(&overflow->backlog);
	if (status < 0 || !overflow->failed)
		return status;
	*err = overflow->failure;
	return -1;
}
