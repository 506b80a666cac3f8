#include "input/file_list.h"

#include "base/memory.h"
#include "base/quantity.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static int begin_piece(struct unpack_target *target, const char *name, bool is_member,
		       struct error *err)
{
	struct pieces *pieces = (struct pieces *)target;
	bool is_spooled = is_member || !pieces->can_reopen;

	pieces->is_direct = pieces->direct && !is_member;
	if (pieces->is_direct)
		return pieces->direct->begin(pieces->direct, name, false, err);
	if (pieces->count == MAX_PIECES)
		return error_set(err, "%s: the input holds more than %d files, which is the limit",
				 name, MAX_PIECES);
	*APPEND(pieces) = (struct piece){ xstrdup(name),
					  pieces->was_named && !is_member,
					  is_spooled,
					  -1,
					  { pieces->spool->length } };
	if (!is_spooled && pieces->fd < sysconf(_SC_OPEN_MAX) / 2)
		pieces->items[pieces->count - 1].fd = dup(pieces->fd);
	return !is_spooled;
}

static int spool_bytes(struct unpack_target *target, struct span bytes, struct error *err)
{
	struct pieces *pieces = (struct pieces *)target;
	size_t length = span_length(bytes);

	if (pieces->is_direct)
		return pieces->direct->take(pieces->direct, bytes, err);
	pieces->items[pieces->count - 1].block.length += length;
	spool_put(pieces->spool, bytes.at, length);
	return spool_status(pieces->spool, err);
}

static int end_piece(struct unpack_target *target, struct error *err)
{
	struct pieces *pieces = (struct pieces *)target;

	return pieces->is_direct ? pieces->direct->end(pieces->direct, err) : 0;
}

static int collect_file(struct pieces *pieces, const char *path, bool can_reopen, struct error *err)
{
	int status;

	pieces->can_reopen = can_reopen;
	pieces->fd = strcmp(path, "-") == 0 ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
	if (pieces->fd < 0)
		return errno == ENOENT && !pieces->was_named ? 0 : error_errno(err, path);
	status = unpack_file(pieces->fd, path, &pieces->collector, err);
	if (strcmp(path, "-") != 0)
		close(pieces->fd);
	return status < 0 ? -1 : 0;
}

/* A folder being walked, and those around it. A link may lead back to any of them. */
struct open_folder {
	struct stat status;
	const struct open_folder *outer;
};

static int is_visible(const struct dirent *entry)
{
	return entry->d_name[0] != '.';
}

static int walk(const char *path, const struct open_folder *outer, file_visitor *visit,
		void *context, struct error *err)
{
	struct open_folder folder = { .outer = outer };
	struct dirent **entries;
	int count, status = 0;

	if (stat(path, &folder.status) < 0)
		return outer && (errno == ENOENT || errno == ELOOP) ? 0 : error_errno(err, path);
	if (!S_ISDIR(folder.status.st_mode))
		return !outer || S_ISREG(folder.status.st_mode) ? visit(context, path, err) : 0;
	for (; outer; outer = outer->outer)
		if (outer->status.st_dev == folder.status.st_dev &&
		    outer->status.st_ino == folder.status.st_ino)
			return 0;
	if ((count = scandir(path, &entries, is_visible, versionsort)) < 0)
		return error_errno(err, path);
	for (int i = 0; i < count; i++) {
		char *inner = xasprintf("%s%s%s", path, span_ends(span_of(path), "/") ? "" : "/",
					entries[i]->d_name);

		status = status ? status : walk(inner, &folder, visit, context, err);
		free(inner);
		free(entries[i]);
	}
	free(entries);
	return status;
}

int walk_files(const char *path, file_visitor *visit, void *context, struct error *err)
{
	return walk(path, NULL, visit, context, err);
}

static int collect_found(void *pieces, const char *path, struct error *err)
{
	return collect_file(pieces, path, true, err);
}

int pieces_collect(struct pieces *pieces, const char *const *paths, size_t count,
		   struct unpack_target *direct, struct error *err)
{
	int status = 0;

	pieces->spool = xcalloc(1, sizeof *pieces->spool);
	pieces->collector = (struct unpack_target){ begin_piece, spool_bytes, end_piece };
	for (size_t i = 0; i < count && status == 0; i++) {
		struct stat file = { 0 };

		if (strcmp(paths[i], "-") != 0 && stat(paths[i], &file) < 0)
			return error_errno(err, paths[i]);
		pieces->was_named = !S_ISDIR(file.st_mode);
		pieces->direct = count == 1 && pieces->was_named ? direct : NULL;
		status = pieces->was_named
				 ? collect_file(pieces, paths[i], S_ISREG(file.st_mode), err)
				 : walk_files(paths[i], collect_found, pieces, err);
	}
	return status;
}

static int feed_spooled(struct spool *spool, struct block rest, struct unpack_target *target,
			struct error *err)
{
	char bytes[64 * KB];
	int status = 0;

	while (status == 0 && rest.length > 0) {
		size_t length = rest.length < sizeof bytes ? rest.length : sizeof bytes;

		if (!spool_get(spool, (struct block){ rest.offset, length }, bytes))
			return spool_status(spool, err);
		rest = (struct block){ rest.offset + (int64_t)length, rest.length - length };
		status = target->take(target, (struct span){ bytes, bytes + length }, err);
	}
	return status;
}

int pieces_feed(const struct pieces *pieces, size_t index, struct unpack_target *target,
		struct error *err)
{
	const struct piece *piece = &pieces->items[index];
	int fd, status;

	if (piece->is_spooled)
		return feed_spooled(pieces->spool, piece->block, target, err);
	fd = piece->fd >= 0 ? dup(piece->fd) : open(piece->name, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		return error_errno(err, piece->name);
	lseek(fd, 0, SEEK_SET);
	status = unpack_file(fd, piece->name, target, err);
	close(fd);
	return status;
}

struct line_target {
	struct unpack_target target;
	struct lines lines;
};

static int feed_lines(struct unpack_target *target, struct span bytes, struct error *err)
{
	(void)err;
	return lines_feed(&((struct line_target *)target)->lines, bytes);
}

int pieces_read(const struct pieces *pieces, size_t index, line_handler *handler, void *context,
		struct error *err)
{
	struct line_target reader = { { .take = feed_lines }, { handler, context } };
	int status = pieces_feed(pieces, index, &reader.target, err);

	if (status == 0)
		status = lines_finish(&reader.lines);
	lines_release(&reader.lines);
	return status;
}

void pieces_release(struct pieces *pieces)
{
	for (size_t i = 0; i < pieces->count; i++) {
		free(pieces->items[i].name);
		if (pieces->items[i].fd >= 0)
			close(pieces->items[i].fd);
	}
	free(pieces->items);
	if (pieces->spool)
		spool_release(pieces->spool);
	free(pieces->spool);
}
