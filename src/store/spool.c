#include "store/spool.h"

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
	if (!spool->failed)
		error_set(
			&spool->failure,
			"a temporary file in %s: %s; free some space there, or set TMPDIR to another folder",
			temporary_folder(), strerror(errno));
	spool->failed = true;
}

static void open_file(struct spool *spool)
{
	char *path = xasprintf("%s/gcsift-XXXXXX", temporary_folder());

	spool->fd = mkstemp(path);
	spool->has_file = spool->fd >= 0;
	if (!spool->has_file || unlink(path) < 0)
		fail(spool);
	free(path);
}

static bool lies_in_memory(struct block block)
{
	return block.offset + (int64_t)block.length <= MEMORY_BYTES;
}

struct block spool_put(struct spool *spool, const char *bytes, size_t length)
{
	struct block block = { spool->length, length };

	spool->length += (int64_t)length;
	if (lies_in_memory(block)) {
		if (!spool->memory)
			spool->memory = xreallocarray(NULL, MEMORY_BYTES, 1);
		memcpy(spool->memory + block.offset, bytes, length);
		return block;
	}
	if (!spool->has_file && !spool->failed)
		open_file(spool);
	for (size_t done = 0; done < length && !spool->failed;) {
		ssize_t count = pwrite(spool->fd, bytes + done, length - done, block.offset + done);

		if (count < 0)
			fail(spool);
		else
			done += count;
	}
	return block;
}

bool spool_get(struct spool *spool, struct block block, char *bytes)
{
	errno = EIO;
	if (lies_in_memory(block))
		memcpy(bytes, spool->memory + block.offset, block.length);
	else if (!spool->failed &&
		 pread(spool->fd, bytes, block.length, block.offset) != (ssize_t)block.length)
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
