#include "parse/resent.h"

#include "base/memory.h"

#include <stdlib.h>

#define DISTINCTIVE_SLOTS 4096
/* Bounds the search among lines with one time stamp, and the wait for a first pause. */
#define MAX_LINES_IN_DOUBT 4096
#define NOT_FOUND SIZE_MAX

void resent_grow(struct resent *resent)
{
	const size_t half = MAX_REMEMBERED_LINES / 2;
	size_t count = resent->count;

	if (count == MAX_REMEMBERED_LINES) {
		memcpy(resent->hashes, resent->hashes + half, half * sizeof *resent->hashes);
		memcpy(resent->checkpoints, resent->checkpoints + half / LINES_PER_CHECKPOINT,
		       half / LINES_PER_CHECKPOINT * sizeof *resent->checkpoints);
		resent->count = half;
		resent->first_pause_end = 1;
	} else if ((count & (count - 1)) == 0) {
		size_t capacity = count ? 2 * count : LINES_PER_CHECKPOINT;

		resent->hashes = xreallocarray(resent->hashes, capacity, sizeof *resent->hashes);
		resent->checkpoints =
			xreallocarray(resent->checkpoints, capacity / LINES_PER_CHECKPOINT,
				      sizeof *resent->checkpoints);
	}
	if (count == 0)
		resent->highest = UNKNOWN;
	resent->checkpoints[resent->count / LINES_PER_CHECKPOINT] = resent->highest;
}

static size_t find_by_position(const struct resent *resent, const struct line_key *key)
{
	size_t low = 0, high = (resent->count - 1) / LINES_PER_CHECKPOINT, start;

	while (low < high) {
		size_t middle = (low + high + 1) / 2;

		if (resent->checkpoints[middle] < key->position)
			low = middle;
		else
			high = middle - 1;
	}
	start = low * LINES_PER_CHECKPOINT;
	for (size_t i = start; i < resent->count && i < start + MAX_LINES_IN_DOUBT; i++) {
		if (resent->hashes[i] == key->hash)
			return i;
		/* One block more, for a thread that wrote late. */
		if (i >= LINES_PER_CHECKPOINT &&
		    resent->checkpoints[i / LINES_PER_CHECKPOINT - 1] > key->position)
			break;
	}
	return NOT_FOUND;
}

/* For lines whose position does not give them away: the end of a record, or the latest stamp. */
static size_t find_distinctive(struct resent *resent, const struct line_key *key)
{
	struct distinctive_line *slot;

	if (!resent->distinctive)
		resent->distinctive = xcalloc(DISTINCTIVE_SLOTS, sizeof *resent->distinctive);
	slot = &resent->distinctive[key->hash % DISTINCTIVE_SLOTS];
	/* A line that is later than all before it is new, whatever its hash. */
	if (key->position <= resent->highest && slot->more_hash == key->more_hash &&
	    slot->index < resent->count && resent->hashes[slot->index] == key->hash)
		return slot->index;
	*slot = (struct distinctive_line){ (uint32_t)resent->count, key->more_hash };
	return NOT_FOUND;
}

static size_t find(struct resent *resent, const struct line_key *key)
{
	if (resent->count == 0 || !known(resent->highest))
		return NOT_FOUND;
	if (known(key->position) && key->position < resent->highest)
		return find_by_position(resent, key);
	if (!known(key->position) && key->hash == resent->hashes[0])
		return 0;
	return key->is_distinctive ? find_distinctive(resent, key) : NOT_FOUND;
}

static void hold(struct resent *resent, const struct line *line)
{
	size_t length = span_length(line->text);
	char *copy = memcpy(must_exist(malloc(length)), line->text.at, length);

	*APPEND(&resent->held) =
		(struct line){ { copy, copy + length }, line->number, line->ending };
}

enum resent_result resent_look_up(struct resent *resent, const struct line_key *key,
				  const struct line *line)
{
	size_t index = resent->next_repeat;

	if (index == 0 || index >= resent->count || resent->hashes[index] != key->hash) {
		bool is_held = resent->held.count > 0;

		/* Lines without a stamp may have matched in the wrong place. */
		index = is_held && (resent->has_stamp || !known(key->position)) ? NOT_FOUND
										: find(resent, key);
		resent->next_repeat = 0;
		resent->has_stamp = resent->is_certain = false;
		if (index == NOT_FOUND)
			return is_held ? RESENT_MISTAKEN : RESENT_NO;
	}
	resent->next_repeat = index + 1;
	resent->has_stamp |= known(key->position);
	resent->is_certain |= key->is_dated || resent->held.count == MAX_LINES_IN_DOUBT ||
			      (resent->has_stamp && resent->first_pause_end > 0 &&
			       index + 1 >= resent->first_pause_end);
	if (resent->is_certain)
		held_lines_release(&resent->held);
	else
		hold(resent, line);
	return RESENT_YES;
}

struct held_lines resent_take_held(struct resent *resent)
{
	struct held_lines held = resent->held;

	resent->held = (struct held_lines){ 0 };
	resent->next_repeat = 0;
	return held;
}

void held_lines_release(struct held_lines *held)
{
	for (size_t i = 0; i < held->count; i++)
		free((char *)held->items[i].text.at);
	free(held->items);
	*held = (struct held_lines){ 0 };
}

void resent_restart(struct resent *resent)
{
	bool has_lines = resent->count > 0;
	uint32_t last = has_lines ? resent->hashes[resent->count - 1] : 0;

	resent_release(resent);
	if (has_lines)
		resent_remember(resent, last, UNKNOWN);
}

void resent_release(struct resent *resent)
{
	held_lines_release(&resent->held);
	free(resent->hashes);
	free(resent->checkpoints);
	free(resent->distinctive);
	memset(resent, 0, sizeof *resent);
}
