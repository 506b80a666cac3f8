#include "render/query_result.h"

#include "base/memory.h"
#include "base/text.h"
#include "render/aligned_table.h"
#include "render/json.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* As many as a double always keeps, so that a sum does not end in rounding noise. */
#define REAL_DIGITS 15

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
	struct short_text words = { "" };

	if (value.type == VALUE_INTEGER)
		snprintf(words.text, sizeof words.text, "%" PRId64, value.integer);
	else if (value.type == VALUE_REAL && value.real == trunc(value.real) &&
		 fabs(value.real) < 1e15)
		snprintf(words.text, sizeof words.text, "%.1f", value.real);
	else if (value.type == VALUE_REAL)
		snprintf(words.text, sizeof words.text, "%.*g", REAL_DIGITS, value.real);
	return words;
}

static int print_table(struct query *query, int status, FILE *out, struct error *err)
{
	size_t count = query_column_count(query);
	struct aligned_table *table = aligned_table_new(count, out);

	for (size_t i = 0; i < count; i++)
		aligned_table_put(table, query_column_name(query, i), false);
	for (; status > 0 && !ferror(out); status = query_next(query, err)) {
		for (size_t i = 0; i < count; i++) {
			struct value value = query_value(query, i);

			if (value.type == VALUE_INTEGER || value.type == VALUE_REAL)
				aligned_table_put(table, number_text(value).text, true);
			else
				aligned_table_put(
					table, value.type == VALUE_TEXT ? value.text : "-", false);
		}
	}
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
			else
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

int result_print(struct query *query, enum result_format format, FILE *out, struct error *err)
{
	static int (*const printers[RESULT_FORMAT_COUNT])(struct query *, int, FILE *,
							  struct error *) = {
		print_table,
		print_csv,
		print_json,
	};
	/* Most failures show at the first row, and should then leave no output. */
	int status = query_next(query, err);

	return status < 0 || printers[format](query, status, out, err) < 0 ? -1 : 0;
}
