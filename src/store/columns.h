/*
 * The members of each type of event, as columns. Writing, reading, spooling and comparing events
 * all go by these tables, so a new member is one row here and a migration that adds its column.
 */
#ifndef GCSIFT_STORE_COLUMNS_H
#define GCSIFT_STORE_COLUMNS_H

#include "model/event.h"

#include <string.h>

#define MAX_COLUMNS 64

enum column_kind {
	COLUMN_NUMBER, /* int64_t */
	COLUMN_MARKS,  /* unsigned */
	COLUMN_FLAG,   /* bool */
	COLUMN_CHOICE, /* an enum, stored by name */
	COLUMN_NAME,   /* an interned string */
	/* The rest do not fit in a cell. */
	COLUMN_TEXT,
	COLUMN_AGES,
	COLUMN_PHASES,
};

struct column {
	const char *name;
	size_t offset;
	enum column_kind kind;
	const char *const *choices;
	size_t choice_count;
};

struct columns {
	const char *table;
	const struct column *items;
	size_t count;
};

extern const struct columns event_columns[EVENT_TYPE_COUNT];
/* Those of struct effect, which follow a pause's own. */
extern const struct columns effect_columns;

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

/* The member as one number, which is equal for equal values. That of a name is its address. */
static inline int64_t column_cell(const struct column *column, const void *record)
{
	const void *member = (const char *)record + column->offset;

	if (column->kind == COLUMN_NUMBER)
		return *(const int64_t *)member;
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
