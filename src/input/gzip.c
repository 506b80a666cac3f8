#include "input/gzip.h"

#include "base/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define INFLATED_BLOCK_BYTES (128 * 1024)
#define GZIP_WINDOW_BITS (16 + MAX_WBITS)

static const unsigned char magic[] = { 0x1f, 0x8b };

static la_ssize_t refuse(struct archive *archive, const char *cause)
{
	archive_set_error(archive, EIO, "the gzip data is damaged (%s); copy it again", cause);
	return -1;
}

static la_ssize_t refill(struct archive *archive, struct gzip *gzip)
{
	const void *bytes = NULL;
	la_ssize_t length = gzip->read_more(archive, gzip->source, &bytes);

	gzip->stream.next_in = bytes;
	gzip->stream.avail_in = length > 0 ? (uInt)length : 0;
	return length;
}

static la_ssize_t inflate_block(struct archive *archive, struct gzip *gzip)
{
	z_stream *stream = &gzip->stream;

	stream->next_out = gzip->block;
	stream->avail_out = INFLATED_BLOCK_BYTES;
	while (stream->avail_out == INFLATED_BLOCK_BYTES && !gzip->has_ended) {
		int status;

		if (stream->avail_in == 0 && refill(archive, gzip) < 0)
			return -1;
		/* Members may follow one another. Padding after the last is passed over, as gzip
		 * does. */
		gzip->has_ended =
			!gzip->is_inside_member && (stream->avail_in == 0 || *stream->next_in == 0);
		if (gzip->has_ended)
			break;
		status = inflate(stream, Z_NO_FLUSH);
		gzip->is_inside_member = status != Z_STREAM_END;
		if (status == Z_STREAM_END)
			inflateReset(stream);
		else if (status != Z_OK)
			return refuse(archive, stream->msg ? stream->msg : "cut short");
	}
	return INFLATED_BLOCK_BYTES - (la_ssize_t)stream->avail_out;
}

la_ssize_t gzip_read(struct archive *archive, void *context, const void **bytes)
{
	struct gzip *gzip = context;

	if (!gzip->block) {
		la_ssize_t length = refill(archive, gzip);
		bool is_gzip = !gzip->has_begun && length >= (la_ssize_t)sizeof magic &&
			       memcmp(gzip->stream.next_in, magic, sizeof magic) == 0;

		gzip->has_begun = true;
		*bytes = gzip->stream.next_in;
		if (!is_gzip)
			return length;
		if (inflateInit2(&gzip->stream, GZIP_WINDOW_BITS) != Z_OK)
			return refuse(archive, "zlib does not start");
		gzip->block = xcalloc(INFLATED_BLOCK_BYTES, 1);
	}
	*bytes = gzip->block;
	return inflate_block(archive, gzip);
}

void gzip_release(struct gzip *gzip)
{
	if (gzip->block)
		inflateEnd(&gzip->stream);
	free(gzip->block);
}
