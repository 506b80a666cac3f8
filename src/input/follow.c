#include "input/follow.h"

#include "base/quantity.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define CHUNK_BYTES (64 * KB)

/* 1 for some bytes, 0 at the present end. */
static int feed(struct tail *tail, int fd, struct error *err)
{
	_Alignas(64) char chunk[CHUNK_BYTES];
	ssize_t count = tail->is_pipe ? read(fd, chunk, CHUNK_BYTES)
				      : pread(fd, chunk, CHUNK_BYTES, tail->bookmark.offset);
	struct span bytes;

	if (count < 0)
		return errno == EINTR || errno == EAGAIN ? 0 : error_errno(err, tail->path);
	tail->has_ended = tail->is_pipe && count == 0;
	if (count == 0)
		return 0;
	bytes = (struct span){ chunk, chunk + count };
	bookmark_advance(&tail->bookmark, bytes);
	return tail->target->take(tail->target, bytes, err) < 0 ? -1 : 1;
}

static int feed_to_end(struct tail *tail, int fd, struct error *err)
{
	int status;

	while ((status = feed(tail, fd, err)) > 0)
		continue;
	return status;
}

static int begin_file(struct tail *tail, const char *name, struct error *err)
{
	tail->bookmark = (struct bookmark){ 0 };
	return tail->target->begin(tail->target, name, false, err);
}

/* Reads the rest of the old file, and those that came and went since the last look. */
static int leave_file(struct tail *tail, int next_fd, struct error *err)
{
	struct siblings missed;
	int status = feed_to_end(tail, tail->fd, err);

	if (status == 0)
		status = tail->target->end(tail->target, err);
	missed = rotation_files_between(tail->path, tail->fd, next_fd);
	for (size_t i = 0; status == 0 && i < missed.count; i++)
		status = unpack_rotated_file(missed.items[i].path, tail->target, err);
	siblings_release(&missed);
	close(tail->fd);
	return status;
}

/* After a rename, the JVM may write on in the old file for as long as the new one is empty. */
static bool is_next_file(const struct tail *tail, const struct stat *named)
{
	struct stat held;

	return tail->fd < 0 || (fstat(tail->fd, &held) == 0 && named->st_size > 0 &&
				(held.st_ino != named->st_ino || held.st_dev != named->st_dev));
}

static int move_to(struct tail *tail, const char *path, struct error *err)
{
	int fd = strcmp(path, "-") == 0 ? dup(STDIN_FILENO)
					: open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	int status = 0;
	struct stat named;

	if (fd < 0)
		return errno == ENOENT ? 0 : error_errno(err, path);
	if (fstat(fd, &named) < 0 || !is_next_file(tail, &named)) {
		close(fd);
		return 0;
	}
	if (tail->fd >= 0)
		status = leave_file(tail, fd, err);
	tail->fd = fd;
	tail->is_pipe = !S_ISREG(named.st_mode) || strcmp(path, "-") == 0;
	return status < 0 || begin_file(tail, path, err) < 0 ? -1 : 1;
}

/* 1 when it has moved on to another file. */
static int look_for_next_file(struct tail *tail, struct error *err)
{
	char *path = rotation_live_file(tail->path);
	int status = move_to(tail, path, err);

	free(path);
	return status;
}

/* What was written between the last look and the truncation survives only in the copy. */
static int start_again(struct tail *tail, struct error *err)
{
	int copy = rotation_open_copy(tail->path, &tail->bookmark), status = 0;

	if (copy >= 0) {
		status = feed_to_end(tail, copy, err);
		close(copy);
	}
	if (status < 0 || tail->target->end(tail->target, err) < 0)
		return -1;
	return begin_file(tail, tail->path, err) < 0 ? -1 : 1;
}

int tail_read(struct tail *tail, struct error *err)
{
	struct pollfd pipe = { tail->fd, POLLIN };
	int status = 0;

	if (tail->is_pipe)
		return !tail->has_ended && poll(&pipe, 1, 0) > 0 ? feed(tail, tail->fd, err) : 0;
	if (tail->fd >= 0)
		status = bookmark_holds(&tail->bookmark, tail->fd) ? feed(tail, tail->fd, err)
								   : start_again(tail, err);
	return status == 0 ? look_for_next_file(tail, err) : status;
}

int unpack_rotated_file(const char *path, struct unpack_target *target, struct error *err)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC), status;

	if (fd < 0)
		return 0;
	status = unpack_file(fd, path, target, err);
	close(fd);
	return status;
}
