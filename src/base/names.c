#include "base/names.h"

#include "base/hash.h"
#include "base/memory.h"

#include <stdlib.h>

struct name {
	char *text;
	size_t length;
};

/* The names of phases differ at their ends; paths and flags, which may not, are hashed whole. */
static inline size_t hash_of(struct span text)
{
	size_t length = span_length(text);

	if (length < 8 || length > 40)
		return hash_span(0, text);
	return hash_number(load_eight(text.at) + length + load_eight(text.at + length / 2 - 4) * 31,
			   load_eight(text.end - 8));
}

static inline struct name *slot_for(const struct names *names, struct span text)
{
	size_t length = span_length(text);

	for (size_t at = hash_of(text);; at++) {
		struct name *slot = &names->slots[at & (names->capacity - 1)];

		if (!slot->text ||
		    (slot->length == length && same_bytes(slot->text, text.at, length)))
			return slot;
	}
}

static void grow(struct names *names)
{
	struct names old = *names;

	names->capacity = old.capacity ? old.capacity * 2 : 64;
	names->slots = xcalloc(names->capacity, sizeof *names->slots);
	for (size_t i = 0; i < old.capacity; i++) {
		struct name name = old.slots[i];

		if (name.text)
			*slot_for(names, (struct span){ name.text, name.text + name.length }) =
				name;
	}
	free(old.slots);
}

const char *names_intern(struct names *names, struct span text)
{
	struct name *slot;

	if (names->count * 4 >= names->capacity)
		grow(names);
	slot = slot_for(names, text);
	if (!slot->text) {
		slot->length = span_length(text);
		slot->text = memcpy(xcalloc(slot->length + 1, 1), text.at, slot->length);
		names->count++;
	}
	return slot->text;
}

void names_release(struct names *names)
{
	for (size_t i = 0; i < names->capacity; i++)
		free(names->slots[i].text);
	free(names->slots);
	*names = (struct names){ 0 };
}
