#include "render/query_result.h"

#include "analysis/figure.h"
#include "base/memory.h"
#include "base/short_text.h"
#include "base/text.h"
#include "render/aligned_table.h"
#include "render/json.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* As many as a double always keeps, so that a sum does not end in rounding noise. */
#define REAL_DIGITS 15

static const char run_list_sql[] = {
#include "render/run_list.sql.inc"
};

/* Of a column. The figure, if it is not FIGURE_COUNT, gives its unit. */
struct heading {
	const char *title;
	enum figure figure;
};

int result_format_named(const char *name, enum result_format *format, struct error *err)
{
	static const char *const names[RESULT_FORMAT_COUNT] = { "table", "csv", "json" };

	for (*format = RESULT_TABLE; *format < RESULT_FORMAT_COUNT; ++*format)
		if (!name || strcmp(name, names[*format]) == 0)
			return 0;
	return error_set(err, "--format %s: give table, csv or json", name);
}

/* As the sqlite3 shell prints it: a real number always has a point or an exponent. */
static struct short_text number_text(struct value value)
{
	if (value.type == VALUE_INTEGER)
		return short_text_of("%" PRId64, value.integer);
	if (value.real == trunc(value.real) && fabs(value.real) < 1e15)
		return short_text_of("%.1f", value.real);
	return short_text_of("%.*g", REAL_DIGITS, value.real);
}

static void put_table_value(struct aligned_table *table, struct value value, enum figure figure)
{
	double number = value.type == VALUE_REAL ? value.real : (double)value.integer;

	if (value.type == VALUE_NULL || value.type == VALUE_TEXT)
		aligned_table_put(table, value.text ? value.text : "-", false);
	else if (figure == FIGURE_COUNT)
		aligned_table_put(table, number_text(value).text, true);
	else
		aligned_table_put(table, figure_words(figure, number).text, true);
}

/* Without headings it takes the names of the columns. */
static int print_table(struct query *query, const struct heading *headings, int status, FILE *out,
		       struct error *err)
{
	size_t count = query_column_count(query);
	struct aligned_table *table = aligned_table_new(count, out);

	for (size_t i = 0; i < count; i++)
		aligned_table_put(table, headings ? headings[i].title : query_column_name(query, i),
				  false);
	for (; status > 0 && !ferror(out); status = query_next(query, err))
		for (size_t i = 0; i < count; i++)
			put_table_value(table, query_value(query, i),
					headings ? headings[i].figure : FIGURE_COUNT);
	aligned_table_close(table);
	return status;
}

/* A spreadsheet runs a cell that begins with one of "=+-@", unless an apostrophe comes first. */
static void print_csv_text(const char *text, FILE *out)
{
	char *inert = text_printable(text);
	char first = inert[strspn(inert, " ")];
	bool is_formula = first && strchr("=+-@", first);
	bool needs_quotes = is_formula || !*inert || strpbrk(inert, ",;\"");

	fputs(needs_quotes ? "\"" : "", out);
	fputs(is_formula ? "'" : "", out);
	for (const char *at = inert; *at; at++) {
		if (*at == '"')
			fputc('"', out);
		fputc(*at, out);
	}
	fputs(needs_quotes ? "\"" : "", out);
	free(inert);
}

static int print_csv(struct query *query, int status, FILE *out, struct error *err)
{
	size_t count = query_column_count(query);

	for (size_t i = 0; i < count; i++) {
		print_csv_text(query_column_name(query, i), out);
		fputc(i + 1 < count ? ',' : '\n', out);
	}
	for (; status > 0 && !ferror(out); status = query_next(query, err)) {
		for (size_t i = 0; i < count; i++) {
			struct value value = query_value(query, i);

			if (value.type == VALUE_TEXT)
				print_csv_text(value.text, out);
			else if (value.type != VALUE_NULL)
				fputs(number_text(value).text, out);
			fputc(i + 1 < count ? ',' : '\n', out);
		}
	}
	return status;
}

static json_t *json_of_value(struct value value)
{
	if (value.type == VALUE_INTEGER)
		return json_integer(value.integer);
	if (value.type == VALUE_REAL && isfinite(value.real))
		return json_real(value.real);
	return json_of_text(value.text);
}

/* A join may give two columns one name. The later ones become "id:2" and so on. */
static json_t *distinct_names(const struct query *query)
{
	json_t *names = json_array(), *seen = json_object();

	for (size_t i = 0; i < query_column_count(query); i++) {
		char *wanted = text_printable(query_column_name(query, i)), *name = xstrdup(wanted);

		for (int number = 2; json_object_get(seen, name); number++) {
			free(name);
			name = xasprintf("%s:%d", wanted, number);
		}
		json_put(seen, name, json_true());
		json_array_append_new(names, json_string(name));
		free(name);
		free(wanted);
	}
	json_decref(seen);
	return names;
}

/* An array with one object on each line. After a failure it is left open, so that it cannot parse.
 */
static int print_json(struct query *query, int status, FILE *out, struct error *err)
{
	json_t *names = distinct_names(query);
	const char *separator = "\n";

	fputc('[', out);
	for (; status > 0 && !ferror(out); status = query_next(query, err)) {
		json_t *row = json_object();

		for (size_t i = 0; i < json_array_size(names); i++)
			json_put(row, json_string_value(json_array_get(names, i)),
				 json_of_value(query_value(query, i)));
		fputs(separator, out);
		json_dumpf(row, out, JSON_ENSURE_ASCII | JSON_REAL_PRECISION(REAL_DIGITS));
		json_decref(row);
		separator = ",\n";
	}
	fputs(status < 0 ? "\n" : "\n]\n", out);
	json_decref(names);
	return status;
}

static int print_result(struct store *store, const char *sql, const struct heading *headings,
			enum result_format format, FILE *out, struct error *err)
{
	struct query *query = query_open(store, sql, err);
	/* Most failures show at the first row, and should then leave no output. */
	int status = query ? query_next(query, err) : -1;

	if (status >= 0)
		status = format == RESULT_TABLE ? print_table(query, headings, status, out, err)
			 : format == RESULT_CSV ? print_csv(query, status, out, err)
						: print_json(query, status, out, err);
	query_close(query);
	return status < 0 ? -1 : 0;
}

int result_print(struct store *store, const char *sql, enum result_format format, FILE *out,
		 struct error *err)
{
	return print_result(store, sql, NULL, format, out, err);
}

int run_list_print(struct store *store, enum result_format format, FILE *out, struct error *err)
{
	static const struct heading headings[] = {
		{ "Run", FIGURE_COUNT },	  { "Label", FIGURE_COUNT },
		{ "Host", FIGURE_COUNT },	  { "Started (UTC)", FIGURE_COUNT },
		{ "GC", FIGURE_COUNT },		  { "Length", FIGURE_ELAPSED_S },
		{ "Pauses", FIGURE_PAUSE_COUNT }, { "p99", FIGURE_PAUSE_P99_MS },
		{ "Max", FIGURE_PAUSE_MAX_MS },	  { "Throughput", FIGURE_THROUGHPUT_PCT },
		{ "Top finding", FIGURE_COUNT },
	};

	return print_result(
		store, format == RESULT_TABLE ? run_list_sql : "SELECT * FROM runs ORDER BY id",
		headings, format, out, err);
}
