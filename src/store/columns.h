/*
 * The members of each type of event, as columns. Writing, reading, spooling and comparing events
 * all go by these tables, so a new member is one row here and a migration that adds its column.
 */
#ifndef GCSIFT_STORE_COLUMNS_H
#define GCSIFT_STORE_COLUMNS_H

#include "analysis/derived.h"
#include "model/event.h"

#include <string.h>

#define MAX_COLUMNS 64
/* The first columns of every event are its line and its date. */
#define PLACE_COLUMNS 2
#define CAPTION_SLOTS 512

enum column_kind {
	COLUMN_NUMBER, /* int64_t */
	/* These make up the caption. */
	COLUMN_MARKS,  /* unsigned */
	COLUMN_FLAG,   /* bool */
	COLUMN_CHOICE, /* an enum, stored by name */
	COLUMN_NAME,   /* an interned string */
	/* The rest do not fit in a cell. */
	COLUMN_TEXT,
	COLUMN_AGES,
	COLUMN_PHASES,
};

/* The place in a caption of a choice or a name. */
enum word {
	WORD_FILE,
	WORD_KIND,
	WORD_NAME,
	WORD_CAUSE,
	WORD_GENERATION,
	WORD_PROMOTION_REASON,
	WORD_GUARANTEE,
	WORD_COUNT
};

/*
 * The words of an event: its file, kind, cause and so on. A run has few distinct sets of them, so
 * the table `captions` holds each set once and an event holds its number.
 */
struct caption {
	const char *words[WORD_COUNT];
	int64_t marks;
};

struct column {
	const char *name; /* NULL for one that is part of the caption */
	size_t offset;
	enum column_kind kind;
	enum word word;
	const char *const *choices;
	size_t choice_count;
};

/* For tight loops: numbers come first, then at least one other cell, and last what fits no cell. */
struct columns {
	const char *table;
	const struct column *items;
	size_t count;
	const char *details_table; /* or NULL; the schema says which columns are in it */
};

extern const struct columns event_columns[EVENT_TYPE_COUNT];

/* Of the struct derived of a pause. */
extern const struct columns derived_columns;

/* For each type of event, a bit for each of its columns. */
struct column_set {
	uint64_t bits[EVENT_TYPE_COUNT];
};

/* As stored_runs.used_columns has it, where NULL stands for all. The caller frees the text. */
char *column_set_text(const struct column_set *set);
struct column_set column_set_of(const char *text);

/*
 * Numbers that follow from others are not stored: the time where it is the uptime, and a pause's
 * old generation where it is the heap less the young one. They become UNKNOWN, and one that is
 * unknown although it could follow becomes -1.
 */
void event_omit_implied(struct event *event);
void event_restore_implied(struct event *event);

static inline bool column_fits_cell(const struct column *column)
{
	return column->kind < COLUMN_TEXT;
}

/* Of a COLUMN_NAME or COLUMN_TEXT. */
static inline const char *column_string(const struct column *column, const void *record)
{
	return *(const char *const *)((const char *)record + column->offset);
}

static inline void column_set_string(const struct column *column, void *record, const char *text)
{
	*(const char **)((char *)record + column->offset) = text;
}

static inline int64_t column_number(const struct column *column, const void *record)
{
	return *(const int64_t *)((const char *)record + column->offset);
}

/* The member as one number, which is equal for equal values. That of a name is its address. */
static inline int64_t column_cell(const struct column *column, const void *record)
{
	const void *member = (const char *)record + column->offset;

	if (column->kind == COLUMN_NUMBER)
		return column_number(column, record);
	if (column->kind == COLUMN_NAME)
		return (intptr_t)column_string(column, record);
	return column->kind == COLUMN_FLAG ? *(const bool *)member : *(const unsigned *)member;
}

static inline void column_set_cell(const struct column *column, void *record, int64_t cell)
{
	void *member = (char *)record + column->offset;

	if (column->kind == COLUMN_NUMBER)
		*(int64_t *)member = cell;
	else if (column->kind == COLUMN_NAME)
		memcpy(member, &(intptr_t){ cell }, sizeof(intptr_t));
	else if (column->kind == COLUMN_FLAG)
		*(bool *)member = cell > 0;
	else
		*(unsigned *)member = (unsigned)known_or(cell, 0);
}

#endif
