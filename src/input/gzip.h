/* Inflates gzip with zlib, which tests the checksum. libarchive's own filter does not. */
#ifndef GCSIFT_INPUT_GZIP_H
#define GCSIFT_INPUT_GZIP_H

#include <archive.h>
#include <stdbool.h>

#define ZLIB_CONST
#include <zlib.h>

/* Starts zeroed, but for the source and its callback. */
struct gzip {
	archive_read_callback *read_more;
	void *source;
	bool has_begun, is_inside_member, has_ended;
	z_stream stream;
	unsigned char *block; /* NULL where the source is no gzip, and passes unchanged */
};

/* An archive_read_callback whose context is a struct gzip. */
la_ssize_t gzip_read(struct archive *archive, void *context, const void **bytes);
void gzip_release(struct gzip *gzip);

#endif
