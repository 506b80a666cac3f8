#include "store/spool.h"

#include "base/memory.h"
#include "base/quantity.h"
#include "base/temporary.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MEMORY_BYTES (2 * MB)

static void fail(struct spool *spool)
{
	if (!spool->failed)
		temporary_error(&spool->failure);
	spool->failed = true;
}

static void open_file(struct spool *spool)
{
	spool->fd = temporary_open();
	spool->has_file = spool->fd >= 0;
	if (!spool->has_file)
		fail(spool);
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
