#include "input/unpack.h"

#include "base/memory.h"
#include "base/quantity.h"
#include "input/gzip.h"
#include "input/lines.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#define BLOCK_BYTES ((size_t)128 * 1024)
#define PAGE_BYTES 4096
#define FREE_EXPANSION_BYTES (256 * MB)

struct unpacking {
	struct unpack_target *target;
	struct error *err;
	int fd;
	char *block;
	int64_t packed_bytes, unpacked_bytes;
};

static la_ssize_t read_file(struct archive *archive, void *context, const void **bytes)
{
	struct unpacking *unpacking = context;
	ssize_t length = RETRY_ON_EINTR(read(unpacking->fd, unpacking->block, BLOCK_BYTES));

	if (length < 0)
		archive_set_error(archive, errno, "%s", strerror(errno));
	unpacking->packed_bytes += length;
	*bytes = unpacking->block;
	return length;
}

static const char *trouble_of(struct archive *archive)
{
	const char *text = archive_error_string(archive);

	return text ? text : "the archive is damaged or cut short";
}

static la_ssize_t read_member(struct archive *inner, void *outer, const void **bytes)
{
	size_t length = 0;
	la_int64_t offset;
	int status;

	while ((status = archive_read_data_block(outer, bytes, &length, &offset)) == ARCHIVE_OK)
		if (length > 0)
			return (la_ssize_t)length;
	if (status == ARCHIVE_EOF)
		return 0;
	archive_set_error(inner, EIO, "%s", trouble_of(outer));
	return -1;
}

/* The bytes of a file once decompressed, before it is known whether they are an archive. */
struct content {
	struct unpacking *unpacking;
	struct archive *decompressor;
	bool has_begun;
};

/* Drops leading NULs: the hole that copytruncate leaves would pass for an empty tar. */
static la_ssize_t read_content(struct archive *archive, void *context, const void **bytes)
{
	struct content *content = context;
	struct unpacking *unpacking = content->unpacking;
	la_ssize_t length;

	while ((length = read_member(archive, content->decompressor, bytes)) > 0) {
		const char *at = *bytes, *end = at + length;

		unpacking->unpacked_bytes += length;
		if (unpacking->unpacked_bytes >
		    FREE_EXPANSION_BYTES + unpacking->packed_bytes * MAX_EXPANSION) {
			archive_set_error(
				archive, EFBIG,
				"it expands more than %d-fold, which is the limit; if it is a "
				"log, unpack it first",
				MAX_EXPANSION);
			return -1;
		}
		if (!content->has_begun && is_hole((struct span){ at, end }))
			continue;
		while (!content->has_begun && *at == '\0')
			at++;
		content->has_begun = true;
		*bytes = at;
		return end - at;
	}
	return length;
}

static int refuse(struct unpacking *unpacking, struct archive *archive, const char *name)
{
	return error_set(unpacking->err, "%s: cannot read it: %s", name, trouble_of(archive));
}

static int copy_plain(struct unpacking *unpacking, struct archive *archive, const char *name,
		      int depth)
{
	struct unpack_target *target = unpacking->target;
	int status = target->begin ? target->begin(target, name, depth > 0, unpacking->err) : 0;

	while (status == 0 && archive_format(archive) == ARCHIVE_FORMAT_RAW) {
		const char *bytes;
		size_t length;
		la_int64_t offset;
		int got = archive_read_data_block(archive, (const void **)&bytes, &length, &offset);

		if (got == ARCHIVE_EOF)
			break;
		if (got != ARCHIVE_OK)
			return refuse(unpacking, archive, name);
		status = target->take(target, (struct span){ bytes, bytes + length },
				      unpacking->err);
	}
	return status == 0 && target->end ? target->end(target, unpacking->err) : status;
}

/* macOS adds a shadow of each file to the archives that it makes. */
static bool is_content(struct archive_entry *entry, const char *path)
{
	const char *slash = strrchr(path, '/');

	return archive_entry_filetype(entry) == AE_IFREG && !strstr(path, "__MACOSX/") &&
	       strncmp(slash ? slash + 1 : path, "._", 2) != 0;
}

static int unpack(struct unpacking *unpacking, archive_read_callback *read_more, void *source,
		  const char *name, int depth);

static int unpack_entries(struct unpacking *unpacking, struct archive *archive, const char *name,
			  int depth)
{
	struct archive_entry *entry;
	int status = 0;

	while (status == 0) {
		int got = archive_read_next_header(archive, &entry);
		const char *path;
		char *member;

		if (got < ARCHIVE_WARN || got == ARCHIVE_RETRY)
			return refuse(unpacking, archive, name);
		if (archive_format(archive) == ARCHIVE_FORMAT_RAW ||
		    archive_format(archive) == ARCHIVE_FORMAT_EMPTY)
			return copy_plain(unpacking, archive, name, depth);
		if (got == ARCHIVE_EOF)
			break;
		if (depth == MAX_ARCHIVE_DEPTH)
			return error_set(unpacking->err,
					 "%s: archives are nested more than %d deep, which is the "
					 "limit; unpack it first",
					 name, MAX_ARCHIVE_DEPTH);
		path = archive_entry_pathname(entry);
		if (!is_content(entry, path ? path : ""))
			continue;
		member = xasprintf("%s:%s", name, path ? path : "?");
		status = unpack(unpacking, read_member, archive, member, depth + 1);
		free(member);
	}
	return status;
}

static int unpack_content(struct content *content, const char *name, int depth)
{
	struct archive *archive = must_exist(archive_read_new());
	la_ssize_t length = 1;
	const void *rest;
	int status;

	archive_read_support_format_zip_streamable(archive);
	archive_read_support_format_tar(archive);
	archive_read_support_format_empty(archive);
	archive_read_support_format_raw(archive);
	if (archive_read_open(archive, content, NULL, read_content, NULL) == ARCHIVE_OK)
		status = unpack_entries(content->unpacking, archive, name, depth);
	else
		status = refuse(content->unpacking, archive, name);
	/* A tar ends before the checksum of its compression. */
	while (status == 0 && length > 0 && archive_format(archive) != ARCHIVE_FORMAT_RAW &&
	       archive_format(archive) != ARCHIVE_FORMAT_EMPTY)
		if ((length = read_content(archive, content, &rest)) < 0)
			status = refuse(content->unpacking, archive, name);
	archive_read_free(archive);
	return status;
}

static int unpack(struct unpacking *unpacking, archive_read_callback *read_more, void *source,
		  const char *name, int depth)
{
	struct archive *archive = must_exist(archive_read_new());
	struct content content = { unpacking, archive };
	struct gzip gzip = { read_more, source };
	struct archive_entry *entry;
	int status;

	/* By name, because "all" would run other programs for the rarer formats. */
	archive_read_support_filter_gzip(archive);
	archive_read_support_filter_zstd(archive);
	archive_read_support_filter_xz(archive);
	archive_read_support_filter_bzip2(archive);
	archive_read_support_format_empty(archive);
	archive_read_support_format_raw(archive);
	status = archive_read_open(archive, &gzip, NULL, gzip_read, NULL);
	if (status == ARCHIVE_OK)
		status = archive_read_next_header(archive, &entry);
	if (status == ARCHIVE_OK)
		status = unpack_content(&content, name, depth);
	else if (status == ARCHIVE_EOF)
		status = copy_plain(unpacking, archive, name, depth);
	else
		status = refuse(unpacking, archive, name);
	archive_read_free(archive);
	gzip_release(&gzip);
	return status;
}

int unpack_file(int fd, const char *name, struct unpack_target *target, struct error *err)
{
	struct unpacking unpacking = { target, err, fd };
	int status;

	/* The kernel copies to an aligned block more than twice as fast. */
	unpacking.block = must_exist(aligned_alloc(PAGE_BYTES, BLOCK_BYTES));
	status = unpack(&unpacking, read_file, &unpacking, name, 0);
	free(unpacking.block);
	return status;
}
