/*
 * The words of an event: its file, kind, cause and so on. A run has few distinct sets of them, so
 * the table `captions` holds each set once and an event holds its number.
 */
#ifndef GCSIFT_STORE_DICTIONARY_H
#define GCSIFT_STORE_DICTIONARY_H

#include "base/names.h"
#include "store/columns.h"
#include "store/store.h"

#define CAPTION_SLOTS 512

/* Starts zeroed. */
struct caption {
	const char *words[WORD_COUNT];
	int64_t marks;
};

/* Of one run. Starts zeroed, and must be zeroed again before it serves another. */
struct caption_cache {
	struct cached_caption {
		struct caption caption;
		int64_t number;
	} slots[CAPTION_SLOTS];
};

/* Both handle one column, which must be neither a number nor too long for a cell. */
static inline void caption_take(struct caption *caption, const struct column *column,
				const void *record)
{
	size_t choice;

	if (column->kind == COLUMN_NAME) {
		caption->words[column->word] = column_string(column, record);
	} else if (column->kind == COLUMN_CHOICE) {
		choice = (size_t)column_cell(column, record);
		caption->words[column->word] =
			choice < column->choice_count ? column->choices[choice] : NULL;
	} else {
		caption->marks = column_cell(column, record);
	}
}
void caption_give(struct store *store, const struct caption *caption, const struct column *column,
		  void *record);

/* Stores the caption if this event is the first of its run to have it. Words are cached by address.
 */
int64_t caption_number(struct store *store, struct caption_cache *cache, int64_t event_id,
		       const struct caption *caption);
/* Its words go into the pool. The caption lasts until the next call. */
const struct caption *caption_numbered(struct store *store, struct caption_cache *cache,
				       int64_t run_id, int64_t number, struct names *pool);

#endif
