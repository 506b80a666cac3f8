/*
 * An event is recorded as its type, a mask of the cells that differ from the last event of that
 * type in its block, their differences, and then its text, ages and phases. Names are addresses in
 * the pool.
 */
#include "store/event_buffer.h"

#include "base/hash.h"
#include "base/memory.h"
#include "store/columns.h"

#include <stdlib.h>

#define BLOCK_BYTES (64 * KB)
#define NAME_SLOTS 64
#define MAX_BYTES_BESIDE_TEXT \
	((2 * MAX_COLUMNS + MAX_AGE) * sizeof(int64_t) + MAX_PHASES * sizeof(struct phase))

/* In place of a difference: the whole cell follows. */
#define ESCAPE INT32_MIN

struct known_name {
	const char *given, *pooled;
	uint64_t hash;
};

struct buffer_writer {
	struct known_name names[NAME_SLOTS];
	int64_t cells[EVENT_TYPE_COUNT][MAX_COLUMNS];
	struct buffer_block block; /* that is being filled */
	char *bytes;
	size_t length, capacity;
};

struct buffer_reader {
	const struct event_buffer *buffer;
	size_t next_block;
	char *bytes;
	const char *at, *end;
	struct event events[EVENT_TYPE_COUNT];
	int64_t age_bytes[MAX_AGE];
	struct phase phases[MAX_PHASES];
};

void buffer_init(struct event_buffer *buffer, struct spool *spool, struct names *pool)
{
	*buffer = (struct event_buffer){ spool, pool };
	totals_init(&buffer->totals);
	segment_init(&buffer->segment);
}

static void hash_in(struct event_buffer *buffer, uint64_t number)
{
	buffer->hash = hash_number(buffer->hash, number);
}

static const char *take_name(struct event_buffer *buffer, const char *name)
{
	struct known_name *slot =
		&buffer->writer->names[hash_number(0, (uintptr_t)name) % NAME_SLOTS];

	if (slot->given != name)
		*slot = (struct known_name){ name, pooled_name(buffer->pool, name),
					     name ? hash_span(0, span_of(name)) : 0 };
	hash_in(buffer, slot->hash);
	return slot->pooled;
}

static void put(struct buffer_writer *writer, const void *bytes, size_t length)
{
	memcpy(writer->bytes + writer->length, bytes, length);
	writer->length += length;
}

static void make_room(struct buffer_writer *writer, size_t text_bytes)
{
	size_t needed = writer->length + text_bytes + MAX_BYTES_BESIDE_TEXT;

	if (needed > writer->capacity) {
		writer->capacity = 2 * needed;
		writer->bytes = xreallocarray(writer->bytes, writer->capacity, 1);
	}
}

static void put_long_column(struct event_buffer *buffer, const struct column *column,
			    const struct event *event)
{
	struct buffer_writer *writer = buffer->writer;
	const struct pause *pause = &event->pause;

	if (column->kind == COLUMN_TEXT) {
		const char *text = column_string(column, event);

		put(writer, &(char){ text != NULL }, 1);
		if (text) {
			make_room(writer, strlen(text));
			put(writer, text, strlen(text) + 1);
			hash_in(buffer, hash_span(0, span_of(text)));
		}
	} else if (column->kind == COLUMN_AGES) {
		put(writer, &(char){ (char)pause->age_count }, 1);
		for (size_t i = 0; i < pause->age_count; i++) {
			put(writer, &pause->age_bytes[i], sizeof(int64_t));
			hash_in(buffer, pause->age_bytes[i]);
		}
	} else {
		put(writer, &(char){ (char)pause->phase_count }, 1);
		for (size_t i = 0; i < pause->phase_count; i++) {
			const char *name = take_name(buffer, pause->phases[i].name);

			put(writer, &name, sizeof name);
			put(writer, &pause->phases[i].duration_ns, sizeof(int64_t));
			put(writer, &pause->phases[i].nested, sizeof(bool));
			hash_in(buffer, pause->phases[i].duration_ns);
		}
	}
}

static char *put_whole_cell(char *out, int64_t cell)
{
	return mempcpy(mempcpy(out, &(int32_t){ ESCAPE }, sizeof(int32_t)), &cell, sizeof cell);
}

/* Returns how many there were. */
static size_t put_numbers(struct event_buffer *buffer, const struct event *event, uint64_t *mask)
{
	const struct column *columns = event_columns[event->type].items;
	struct buffer_writer *writer = buffer->writer;
	int64_t *cells = writer->cells[event->type];
	char *out = writer->bytes + writer->length;
	uint64_t changed = 0, hash = buffer->hash + event->type;
	size_t i;

	for (i = 0; columns[i].kind == COLUMN_NUMBER; i++) {
		int64_t cell = column_number(&columns[i], event);
		uint64_t step = (uint64_t)cell - (uint64_t)cells[i];

		if (step == 0)
			continue;
		cells[i] = cell;
		changed |= UINT64_C(1) << i;
		hash = hash_number(hash, step);
		if (step + INT32_MAX < UINT32_MAX)
			out = mempcpy(out, &(uint32_t){ (uint32_t)step }, sizeof(uint32_t));
		else
			out = put_whole_cell(out, cell);
	}
	buffer->hash = hash;
	writer->length = out - writer->bytes;
	*mask = changed;
	return i;
}

/* Returns the mask. */
static uint64_t put_columns(struct event_buffer *buffer, const struct event *event)
{
	const struct columns *columns = &event_columns[event->type];
	struct buffer_writer *writer = buffer->writer;
	int64_t *cells = writer->cells[event->type];
	uint64_t mask;

	for (size_t i = put_numbers(buffer, event, &mask); i < columns->count; i++) {
		const struct column *column = &columns->items[i];
		int64_t cell;

		if (!column_fits_cell(column)) {
			put_long_column(buffer, column, event);
		} else {
			cell = column_cell(column, event);
			if (cell == cells[i])
				continue;
			cells[i] = cell;
			if (column->kind == COLUMN_NAME)
				cell = (intptr_t)take_name(buffer, column_string(column, event));
			else
				hash_in(buffer, cell);
			writer->length = put_whole_cell(writer->bytes + writer->length, cell) -
					 writer->bytes;
		}
		mask |= UINT64_C(1) << i;
	}
	hash_in(buffer, mask);
	return mask;
}

/* Puts the present block, if there is one, into the spool. */
static void next_block(struct event_buffer *buffer)
{
	struct buffer_writer *writer = buffer->writer;

	if (writer->length) {
		writer->block.bytes = spool_put(buffer->spool, writer->bytes, writer->length);
		*APPEND(&buffer->blocks) = writer->block;
	}
	writer->block = (struct buffer_block){ .position = buffer->totals.event_count,
					       .hash = buffer->hash };
	writer->length = 0;
	memset(writer->cells, 0, sizeof writer->cells);
}

static void describe(struct event_buffer *buffer, const struct event *event)
{
	totals_add(&buffer->totals, event);
	segment_take(&buffer->segment, event);
	if (!buffer->first_file)
		buffer->first_file = pooled_name(buffer->pool, event->place.file);
	if (event->type != EVENT_FACT)
		return;
	buffer->segment.start_is_given = known(buffer->totals.given_start_ns);
	if (event->fact.key == FACT_HOST)
		buffer->logged_host = pooled_name(buffer->pool, event->fact.text);
	if (event->fact.key == FACT_GIVEN_FLAGS)
		buffer->given_flags = pooled_name(buffer->pool, event->fact.text);
}

void buffer_append(struct event_buffer *buffer, const struct event *event)
{
	struct buffer_writer *writer;
	size_t mask_at;
	uint64_t mask;

	if (!buffer->writer)
		buffer->writer = xcalloc(1, sizeof *buffer->writer);
	writer = buffer->writer;
	if (writer->length == 0 || writer->length >= BLOCK_BYTES)
		next_block(buffer);
	make_room(writer, 0);
	put(writer, &(char){ (char)event->type }, 1);
	mask_at = writer->length;
	writer->length += sizeof mask;
	mask = put_columns(buffer, event);
	memcpy(writer->bytes + mask_at, &mask, sizeof mask);
	describe(buffer, event);
}

static void free_writer(struct event_buffer *buffer)
{
	if (buffer->writer)
		free(buffer->writer->bytes);
	free(buffer->writer);
	buffer->writer = NULL;
}

void buffer_seal(struct event_buffer *buffer)
{
	if (buffer->writer)
		next_block(buffer);
	free_writer(buffer);
	buffer->totals.last_place.file = pooled_name(buffer->pool, buffer->totals.last_place.file);
}

void buffer_release(struct event_buffer *buffer)
{
	free_writer(buffer);
	free(buffer->blocks.items);
	buffer_init(buffer, buffer->spool, buffer->pool);
}

void buffer_replace(struct event_buffer *buffer, struct event_buffer *other)
{
	buffer_release(buffer);
	*buffer = *other;
	buffer_init(other, other->spool, other->pool);
}

struct buffer_reader *buffer_reader_new(const struct event_buffer *buffer)
{
	struct buffer_reader *reader = xcalloc(1, sizeof *reader);

	reader->buffer = buffer;
	return reader;
}

void buffer_reader_seek(struct buffer_reader *reader, size_t block)
{
	reader->next_block = block;
}

static void take(struct buffer_reader *reader, void *bytes, size_t length)
{
	memcpy(bytes, reader->at, length);
	reader->at += length;
}

static void take_long_column(struct buffer_reader *reader, const struct column *column,
			     struct event *event)
{
	size_t count = (unsigned char)*reader->at++;

	if (column->kind == COLUMN_TEXT) {
		column_set_string(column, event, count ? reader->at : NULL);
		reader->at += count ? strlen(reader->at) + 1 : 0;
	} else if (column->kind == COLUMN_AGES) {
		event->pause.age_count = count;
		event->pause.age_bytes = reader->age_bytes;
		take(reader, reader->age_bytes, count * sizeof(int64_t));
	} else {
		event->pause.phase_count = count;
		event->pause.phases = reader->phases;
		for (struct phase *phase = reader->phases; count-- > 0; phase++) {
			take(reader, &phase->name, sizeof phase->name);
			take(reader, &phase->duration_ns, sizeof phase->duration_ns);
			take(reader, &phase->nested, sizeof phase->nested);
		}
	}
}

static bool load_block(struct buffer_reader *reader)
{
	struct block block;

	if (reader->next_block == reader->buffer->blocks.count)
		return false;
	block = reader->buffer->blocks.items[reader->next_block++].bytes;
	memset(reader->events, 0, sizeof reader->events);
	reader->bytes = xreallocarray(reader->bytes, block.length, 1);
	reader->at = reader->end = reader->bytes;
	if (spool_get(reader->buffer->spool, block, reader->bytes))
		reader->end += block.length;
	return reader->at != reader->end;
}

/* Returns what follows the cell. */
static const char *take_cell(const char *at, const struct column *column, struct event *event)
{
	int32_t step;
	int64_t cell;

	memcpy(&step, at, sizeof step);
	if (step != ESCAPE) {
		*(uint64_t *)((char *)event + column->offset) += step;
		return at + sizeof step;
	}
	memcpy(&cell, at + sizeof step, sizeof cell);
	column_set_cell(column, event, cell);
	return at + sizeof step + sizeof cell;
}

const struct event *buffer_read(struct buffer_reader *reader)
{
	const struct column *columns;
	struct event *event;
	const char *at;
	uint64_t mask;

	if (reader->at == reader->end && !load_block(reader))
		return NULL;
	event = &reader->events[(unsigned char)*reader->at];
	event->type = (unsigned char)*reader->at++;
	columns = event_columns[event->type].items;
	take(reader, &mask, sizeof mask);
	for (at = reader->at; mask && column_fits_cell(&columns[__builtin_ctzll(mask)]);
	     mask &= mask - 1)
		at = take_cell(at, &columns[__builtin_ctzll(mask)], event);
	for (reader->at = at; mask; mask &= mask - 1)
		take_long_column(reader, &columns[__builtin_ctzll(mask)], event);
	return event;
}

void buffer_reader_copy(struct buffer_reader *copy, const struct buffer_reader *reader)
{
	size_t length = reader->at == reader->end ? 0 : (size_t)(reader->end - reader->at);
	char *bytes = xreallocarray(copy->bytes, length + 1, 1);

	*copy = *reader;
	copy->at = copy->bytes = bytes;
	copy->end = length ? mempcpy(bytes, reader->at, length) : bytes;
}

void buffer_reader_free(struct buffer_reader *reader)
{
	if (reader)
		free(reader->bytes);
	free(reader);
}
