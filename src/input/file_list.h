/*
 * The plain files behind a list of inputs, each of which can be read again and again. Members of
 * archives and the content of pipes wait in a spool.
 */
#ifndef GCSIFT_INPUT_FILE_LIST_H
#define GCSIFT_INPUT_FILE_LIST_H

#include "base/spool.h"
#include "input/lines.h"
#include "input/unpack.h"

#define MAX_PIECES 20000

struct piece {
	char *name;
	bool was_named; /* by the user, rather than found in a folder or an archive */
	bool is_spooled;
	int fd;		    /* kept open, since rotation may give the name to another file; or -1 */
	struct block block; /* in the spool */
};

/* Starts zeroed. */
struct pieces {
	struct unpack_target collector;
	struct piece *items;
	size_t count, capacity;
	struct spool *spool;
	/* Of the input being collected. */
	int fd;
	bool was_named, can_reopen, is_direct;
	struct unpack_target *direct;
};

/*
 * Adds what the paths hold. When that is one plain or compressed stream, nothing needs ordering:
 * it goes straight to `direct` and no piece is added.
 */
int pieces_collect(struct pieces *pieces, const char *const *paths, size_t count,
		   struct unpack_target *direct, struct error *err);
/* The target needs only take(). Both return 0 at the end, -1 with *err filled, or what the reading
 * was stopped with. */
int pieces_feed(const struct pieces *pieces, size_t index, struct unpack_target *target,
		struct error *err);
int pieces_read(const struct pieces *pieces, size_t index, line_handler *handler, void *context,
		struct error *err);
void pieces_release(struct pieces *pieces);

typedef int file_visitor(void *context, const char *path, struct error *err);
/* Visits the file, or those of the folder that would be read, until a visit returns other than 0.
 */
int walk_files(const char *path, file_visitor *visit, void *context, struct error *err);

#endif
