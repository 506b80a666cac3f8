#include "store/percentile.h"

#include "base/memory.h"
#include "base/quantity.h"

#include <math.h>
#include <stdlib.h>

struct group {
	double *items;
	size_t count, capacity;
	double percent;
	bool has_fractions;
};

static bool is_number(int type)
{
	return type == SQLITE_INTEGER || type == SQLITE_FLOAT;
}

static void take_row(sqlite3_context *context, int count, sqlite3_value **arguments)
{
	struct group *group = must_exist(sqlite3_aggregate_context(context, sizeof *group));
	int type = sqlite3_value_numeric_type(arguments[0]);
	double percent = sqlite3_value_double(arguments[1]);

	(void)count;
	if (!is_number(sqlite3_value_numeric_type(arguments[1])) || percent < 0 || percent > 100 ||
	    (group->count && percent != group->percent)) {
		sqlite3_result_error(context,
				     "percentile(x, p): p must be one number from 0 to 100", -1);
	} else if (is_number(type)) {
		*APPEND(group) = sqlite3_value_double(arguments[0]);
		group->percent = percent;
		group->has_fractions |= type == SQLITE_FLOAT;
	} else if (type != SQLITE_NULL) {
		sqlite3_result_error(context, "percentile(x, p): x must be a number", -1);
	}
}

static void give_result(sqlite3_context *context)
{
	struct group *group = sqlite3_aggregate_context(context, 0);
	double rank, value;

	if (!group || group->count == 0)
		return;
	qsort(group->items, group->count, sizeof *group->items, compare_doubles);
	/* 99.9 is a little more than that in binary, which must not raise the rank. */
	rank = ceil(group->percent / 100 * (double)group->count * (1 - 1e-14));
	value = group->items[rank < 1 ? 0 : (size_t)rank - 1];
	if (group->has_fractions || fabs(value) >= 0x1p63)
		sqlite3_result_double(context, value);
	else
		sqlite3_result_int64(context, (sqlite3_int64)value);
	free(group->items);
}

int percentile_register(sqlite3 *db)
{
	return sqlite3_create_function(db, "percentile", 2, SQLITE_UTF8 | SQLITE_DETERMINISTIC,
				       NULL, NULL, take_row, give_result);
}
