#include "render/run_list.h"

#include "analysis/figure.h"
#include "base/memory.h"
#include "render/aligned_table.h"
#include "store/query.h"

#include <inttypes.h>

static const char run_list_sql[] = {
#include "render/run_list.sql.inc"
};

static const char *const headings[] = {
	"Run",	  "Label", "Host", "Started (UTC)", "GC",	   "Length",
	"Pauses", "p99",   "Max",  "Throughput",    "Top finding",
};

static void put_value(struct aligned_table *table, struct value value, enum figure figure)
{
	double number = value.type == VALUE_REAL ? value.real : (double)value.integer;
	struct short_text words;

	if (value.type == VALUE_NULL || value.type == VALUE_TEXT) {
		aligned_table_put(table, value.text ? value.text : "-", false);
		return;
	}
	if (figure == FIGURE_COUNT)
		snprintf(words.text, sizeof words.text, "%" PRId64, value.integer);
	else
		words = figure_words(figure, number);
	aligned_table_put(table, words.text, true);
}

int run_list_print(struct store *store, FILE *out, struct error *err)
{
	struct query *query = query_open(store, run_list_sql, err);
	enum figure figures[COUNT_OF(headings)];
	struct aligned_table *table;
	int status;

	if (!query)
		return -1;
	table = aligned_table_new(COUNT_OF(headings), out);
	for (size_t i = 0; i < COUNT_OF(headings); i++) {
		figures[i] = figure_named(query_column_name(query, i));
		aligned_table_put(table, headings[i], false);
	}
	while ((status = query_next(query, err)) > 0)
		for (size_t i = 0; i < COUNT_OF(headings); i++)
			put_value(table, query_value(query, i), figures[i]);
	aligned_table_close(table);
	query_close(query);
	return status;
}
