/*
 * An event is recorded as its type, a mask of the cells that differ from the last event of that
 * type, their differences, and then its text, ages and phases. Names are addresses in the pool.
 */
#include "store/tape.h"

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
};

struct recorder {
	struct known_name names[NAME_SLOTS];
	int64_t cells[EVENT_TYPE_COUNT][MAX_COLUMNS];
	bool has_cells[EVENT_TYPE_COUNT];
	char *bytes;
	size_t length, capacity;
};

struct player {
	const struct tape *tape;
	size_t next_block;
	char *bytes;
	const char *at, *end;
	struct event events[EVENT_TYPE_COUNT];
	int64_t age_bytes[MAX_AGE];
	struct phase phases[MAX_PHASES];
};

void tape_init(struct tape *tape, struct spool *spool, struct names *pool)
{
	*tape = (struct tape){ spool, pool };
	outline_init(&tape->outline);
}

static const char *pooled(struct tape *tape, const char *name)
{
	return name ? names_intern(tape->pool, span_of(name)) : NULL;
}

static const char *pooled_quickly(struct tape *tape, const char *name)
{
	struct known_name *slot =
		&tape->recorder->names[hash_number(0, (uintptr_t)name) % NAME_SLOTS];

	if (slot->given != name)
		*slot = (struct known_name){ name, pooled(tape, name) };
	return slot->pooled;
}

static void put(struct recorder *recorder, const void *bytes, size_t length)
{
	memcpy(recorder->bytes + recorder->length, bytes, length);
	recorder->length += length;
}

static void make_room(struct recorder *recorder, size_t text_bytes)
{
	size_t needed = recorder->length + text_bytes + MAX_BYTES_BESIDE_TEXT;

	if (needed > recorder->capacity) {
		recorder->capacity = 2 * needed;
		recorder->bytes = xreallocarray(recorder->bytes, recorder->capacity, 1);
	}
}

static void put_long_column(struct tape *tape, const struct column *column,
			    const struct event *event)
{
	struct recorder *recorder = tape->recorder;
	const struct pause *pause = &event->pause;

	if (column->kind == COLUMN_TEXT) {
		const char *text = column_string(column, event);

		put(recorder, &(char){ text != NULL }, 1);
		if (text) {
			make_room(recorder, strlen(text));
			put(recorder, text, strlen(text) + 1);
		}
	} else if (column->kind == COLUMN_AGES) {
		put(recorder, &(char){ (char)pause->age_count }, 1);
		for (size_t i = 0; i < pause->age_count; i++)
			put(recorder, &pause->age_bytes[i], sizeof(int64_t));
	} else {
		put(recorder, &(char){ (char)pause->phase_count }, 1);
		for (size_t i = 0; i < pause->phase_count; i++) {
			const char *name = pooled_quickly(tape, pause->phases[i].name);

			put(recorder, &name, sizeof name);
			put(recorder, &pause->phases[i].duration_ns, sizeof(int64_t));
			put(recorder, &pause->phases[i].nested, sizeof(bool));
		}
	}
}

static char *put_whole_cell(char *out, int64_t cell)
{
	return mempcpy(mempcpy(out, &(int32_t){ ESCAPE }, sizeof(int32_t)), &cell, sizeof cell);
}

/* Returns how many there were. Which of them change is hard to predict, so no branch asks. */
static size_t put_numbers(struct recorder *recorder, const struct event *event, uint64_t *mask)
{
	const struct column *columns = event_columns[event->type].items;
	int64_t *cells = recorder->cells[event->type];
	bool has_cells = recorder->has_cells[event->type];
	char *out = recorder->bytes + recorder->length;
	uint64_t changed = 0;
	size_t i;

	for (i = 0; columns[i].kind == COLUMN_NUMBER; i++) {
		int64_t cell = column_number(&columns[i], event);
		uint64_t step = (uint64_t)cell - (uint64_t)cells[i];

		cells[i] = cell;
		if (step + INT32_MAX < UINT32_MAX && has_cells) {
			memcpy(out, &(uint32_t){ (uint32_t)step }, sizeof(uint32_t));
			out += (step != 0) * sizeof(uint32_t);
			changed |= (uint64_t)(step != 0) << i;
		} else {
			out = put_whole_cell(out, cell);
			changed |= UINT64_C(1) << i;
		}
	}
	recorder->length = out - recorder->bytes;
	*mask = changed;
	return i;
}

/* Returns the mask. */
static uint64_t put_columns(struct tape *tape, const struct event *event)
{
	const struct columns *columns = &event_columns[event->type];
	struct recorder *recorder = tape->recorder;
	int64_t *cells = recorder->cells[event->type];
	uint64_t mask;

	for (size_t i = put_numbers(recorder, event, &mask); i < columns->count; i++) {
		const struct column *column = &columns->items[i];
		int64_t cell;

		if (!column_fits_cell(column)) {
			put_long_column(tape, column, event);
		} else {
			cell = column_cell(column, event);
			if (cell == cells[i] && recorder->has_cells[event->type])
				continue;
			cells[i] = cell;
			if (column->kind == COLUMN_NAME)
				cell = (intptr_t)pooled_quickly(tape, column_string(column, event));
			recorder->length =
				put_whole_cell(recorder->bytes + recorder->length, cell) -
				recorder->bytes;
		}
		mask |= UINT64_C(1) << i;
	}
	recorder->has_cells[event->type] = true;
	return mask;
}

static void end_block(struct tape *tape)
{
	struct recorder *recorder = tape->recorder;

	if (recorder->length)
		*APPEND(&tape->blocks) = spool_put(tape->spool, recorder->bytes, recorder->length);
	recorder->length = 0;
}

void tape_append(struct tape *tape, const struct event *event)
{
	struct recorder *recorder;
	size_t mask_at;
	uint64_t mask;

	if (!tape->recorder)
		tape->recorder = xcalloc(1, sizeof *tape->recorder);
	recorder = tape->recorder;
	make_room(recorder, 0);
	put(recorder, &(char){ (char)event->type }, 1);
	mask_at = recorder->length;
	recorder->length += sizeof mask;
	mask = put_columns(tape, event);
	memcpy(recorder->bytes + mask_at, &mask, sizeof mask);
	if (recorder->length >= BLOCK_BYTES)
		end_block(tape);
	outline_take(&tape->outline, event);
}

static void free_recorder(struct tape *tape)
{
	if (tape->recorder)
		free(tape->recorder->bytes);
	free(tape->recorder);
	tape->recorder = NULL;
}

void tape_seal(struct tape *tape)
{
	if (tape->recorder)
		end_block(tape);
	free_recorder(tape);
	tape->outline.last_file = pooled(tape, tape->outline.last_file);
}

void tape_release(struct tape *tape)
{
	free_recorder(tape);
	free(tape->blocks.items);
	tape_init(tape, tape->spool, tape->pool);
}

struct player *player_new(const struct tape *tape)
{
	struct player *player = xcalloc(1, sizeof *player);

	player->tape = tape;
	for (enum event_type type = 0; type < EVENT_TYPE_COUNT; type++)
		event_init(&player->events[type], type);
	player->events[EVENT_PAUSE].pause.age_bytes = player->age_bytes;
	player->events[EVENT_PAUSE].pause.phases = player->phases;
	return player;
}

static void take(struct player *player, void *bytes, size_t length)
{
	memcpy(bytes, player->at, length);
	player->at += length;
}

static void take_long_column(struct player *player, const struct column *column,
			     struct event *event)
{
	size_t count = (unsigned char)*player->at++;

	if (column->kind == COLUMN_TEXT) {
		column_set_string(column, event, count ? player->at : NULL);
		player->at += count ? strlen(player->at) + 1 : 0;
	} else if (column->kind == COLUMN_AGES) {
		event->pause.age_count = count;
		take(player, player->age_bytes, count * sizeof(int64_t));
	} else {
		event->pause.phase_count = count;
		for (struct phase *phase = player->phases; count-- > 0; phase++) {
			take(player, &phase->name, sizeof phase->name);
			take(player, &phase->duration_ns, sizeof phase->duration_ns);
			take(player, &phase->nested, sizeof phase->nested);
		}
	}
}

static bool load_block(struct player *player)
{
	struct block block;

	if (player->next_block == player->tape->blocks.count)
		return false;
	block = player->tape->blocks.items[player->next_block++];
	player->bytes = xreallocarray(player->bytes, block.length, 1);
	player->at = player->end = player->bytes;
	if (spool_get(player->tape->spool, block, player->bytes))
		player->end += block.length;
	return player->at != player->end;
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

const struct event *player_next(struct player *player)
{
	const struct column *columns;
	struct event *event;
	const char *at;
	uint64_t mask;

	if (player->at == player->end && !load_block(player))
		return NULL;
	event = &player->events[(unsigned char)*player->at++];
	columns = event_columns[event->type].items;
	take(player, &mask, sizeof mask);
	for (at = player->at; mask && column_fits_cell(&columns[__builtin_ctzll(mask)]);
	     mask &= mask - 1)
		at = take_cell(at, &columns[__builtin_ctzll(mask)], event);
	for (player->at = at; mask; mask &= mask - 1)
		take_long_column(player, &columns[__builtin_ctzll(mask)], event);
	return event;
}

void player_free(struct player *player)
{
	if (player)
		free(player->bytes);
	free(player);
}
