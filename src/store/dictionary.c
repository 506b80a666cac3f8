#include "store/dictionary.h"

#include "base/hash.h"
#include "store/db.h"

void caption_give(struct store *store, const struct caption *caption, const struct column *column,
		  void *record)
{
	const char *word = caption->words[column->word];
	size_t choice = 0;

	if (column->kind != COLUMN_CHOICE) {
		column_set_cell(column, record,
				column->kind == COLUMN_NAME ? (intptr_t)word : caption->marks);
		return;
	}
	while (word && choice < column->choice_count &&
	       !(column->choices[choice] && strcmp(column->choices[choice], word) == 0))
		choice++;
	if (choice == column->choice_count)
		db_fail_because(
			store,
			"holds an event of the kind '%s', which only a newer gcsift knows; upgrade gcsift",
			word);
	column_set_cell(column, record, (int64_t)choice);
}

static int64_t run_on_caption(struct store *store, enum statement statement, int64_t event_id,
			      const struct caption *caption)
{
	const char *const *words = caption->words;

	return db_number(store, statement, db_int(event_id), db_text(words[WORD_FILE]),
			 db_text(words[WORD_KIND]), db_text(words[WORD_NAME]),
			 db_text(words[WORD_CAUSE]), db_text(words[WORD_GENERATION]),
			 db_text(words[WORD_PROMOTION_REASON]), db_text(words[WORD_GUARANTEE]),
			 db_int(caption->marks));
}

static int64_t stored_number(struct store *store, int64_t event_id, const struct caption *caption)
{
	int64_t number = run_on_caption(store, SQL_CAPTION_NUMBER, event_id, caption);

	if (known(number))
		return number;
	run_on_caption(store, SQL_ADD_CAPTION, event_id, caption);
	return run_on_caption(store, SQL_CAPTION_NUMBER, event_id, caption);
}

static bool holds(const struct cached_caption *slot, const struct caption *caption)
{
	return slot->number && memcmp(&slot->caption, caption, sizeof *caption) == 0;
}

/* Two slots for each, so that two captions that alternate do not keep evicting one another. */
int64_t caption_number(struct store *store, struct caption_cache *cache, int64_t event_id,
		       const struct caption *caption)
{
	uint64_t sum = (uint64_t)caption->marks;
	struct cached_caption *pair;

	for (size_t i = 0; i < WORD_COUNT; i++)
		sum = sum * 33 + (uintptr_t)caption->words[i];
	pair = &cache->slots[hash_number(0, sum) % (CAPTION_SLOTS / 2) * 2];
	if (holds(&pair[0], caption))
		return pair[0].number;
	if (holds(&pair[1], caption))
		return pair[1].number;
	pair[1] = pair[0];
	pair[0] = (struct cached_caption){ *caption, stored_number(store, event_id, caption) };
	return pair[0].number;
}

const struct caption *caption_numbered(struct store *store, struct caption_cache *cache,
				       int64_t run_id, int64_t number, struct names *pool)
{
	struct cached_caption *slot = &cache->slots[(uint64_t)number % CAPTION_SLOTS];
	sqlite3_stmt *row;

	if (slot->number == number)
		return &slot->caption;
	*slot = (struct cached_caption){ .number = number };
	row = db_start(store, SQL_CAPTION, db_int(run_id), db_int(number));
	if (!db_row(store, row)) {
		db_fail_because(
			store, "an event has lost its caption; forget the run and ingest it again");
		return &slot->caption;
	}
	for (int i = 0; i < WORD_COUNT; i++) {
		const char *word = db_column_text(row, i);

		slot->caption.words[i] = word ? names_intern(pool, span_of(word)) : NULL;
	}
	slot->caption.marks = db_column_number(row, WORD_COUNT);
	sqlite3_reset(row);
	return &slot->caption;
}
