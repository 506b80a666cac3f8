#include "base/spool.h"

#include "base/memory.h"
#include "base/quantity.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MEMORY_BYTES (2 * MB)

/* /var/tmp before /tmp, as SQLite has it, because /tmp is often memory. */
static const char *temporary_folder(void)
{
	const char *chosen = getenv("TMPDIR");

	if (chosen && *chosen)
		return chosen;
	return access("/var/tmp", W_OK | X_OK) == 0 ? "/var/tmp" : "/tmp";
}

static void fail(struct spool *spool)
{
	const char *cause = strerror(errno);

	error_set(
		&spool->failure,
		"a temporary file in %s: %s; free some space there, or set TMPDIR to another folder",
		temporary_folder(), cause);
	spool->failed = true;
}

/* It has no name, and so goes when it is closed. */
static void open_file(struct spool *spool)
{
	char *path = xasprintf("%s/gcsift-XXXXXX", temporary_folder());

	spool->fd = mkstemp(path);
	spool->has_file = spool->fd >= 0;
	if (spool->has_file)
		unlink(path);
	else
		fail(spool);
	free(path);
}

static size_t part_in_memory(struct block block)
{
	return (size_t)min_known((int64_t)block.length, max_known(MEMORY_BYTES - block.offset, 0));
}

struct block spool_put(struct spool *spool, const char *bytes, size_t length)
{
	struct block block = { spool->length, length };
	size_t done = part_in_memory(block);

	spool->length += (int64_t)length;
	if (!spool->memory)
		spool->memory = xreallocarray(NULL, MEMORY_BYTES, 1);
	if (done)
		memcpy(spool->memory + block.offset, bytes, done);
	if (done < length && !spool->has_file && !spool->failed)
		open_file(spool);
	while (done < length && !spool->failed) {
		ssize_t count = write(spool->fd, bytes + done, length - done);

		if (count < 0)
			fail(spool);
		else
			done += count;
	}
	return block;
}

bool spool_get(struct spool *spool, struct block block, char *bytes)
{
	size_t done = part_in_memory(block), rest = block.length - done;

	if (done)
		memcpy(bytes, spool->memory + block.offset, done);
	errno = EIO;
	if (rest && !spool->failed &&
	    pread(spool->fd, bytes + done, rest, block.offset + (off_t)done - MEMORY_BYTES) !=
		    (ssize_t)rest)
		fail(spool);
	return !spool->failed;
}

int spool_status(const struct spool *spool, struct error *err)
{
	if (!spool->failed)
		return 0;
	*err = spool->failure;
	return -1;
}

void spool_release(struct spool *spool)
{
	if (spool->has_file)
		close(spool->fd);
	free(spool->memory);
	*spool = (struct spool){ 0 };
}
