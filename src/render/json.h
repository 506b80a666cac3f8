/* The pieces that every JSON answer is made of. Each returns a new reference, never NULL. */
#ifndef GCSIFT_RENDER_JSON_H
#define GCSIFT_RENDER_JSON_H

#include "analysis/diagnosis.h"

#include <jansson.h>
#include <stdio.h>

/* NULL, UNKNOWN and NAN become null. Text that is not UTF-8 has its bad bytes spelt \xNN. */
json_t *json_of_text(const char *text);
json_t *json_of_integer(int64_t quantity);
/* Rounded to six decimals, which keeps the nanoseconds of a figure in milliseconds. */
json_t *json_of_real(double value);
json_t *json_of_ms(int64_t ns);
json_t *json_of_s(int64_t ns);
json_t *json_of_date(int64_t wall_ns);
/* Counts and bytes are integers. */
json_t *json_of_figure(enum figure figure, double value);

/* Of a struct with `items` and `count`, by a function that takes the address of an item. */
#define JSON_OF_LIST(list, json_of_item)                                                \
	__extension__({                                                                 \
		json_t *array_ = json_array();                                          \
                                                                                        \
		for (size_t i_ = 0; i_ < (list).count; i_++)                            \
			json_array_append_new(array_, json_of_item(&(list).items[i_])); \
		array_;                                                                 \
	})

/* Adds the members file, line, uptime_s and at. Returns the object. */
json_t *json_add_place(json_t *object, const struct citation *citation);
/* json_object_set_new() under a name that fits a line. */
void json_put(json_t *object, const char *key, json_t *value);
/* Adds the figure under its name. */
void json_put_figure(json_t *object, const struct diagnosis *diagnosis, enum figure figure);
/* Appends an empty object to the list, which owns it. */
json_t *json_add_object(json_t *list);

/* Prints the document as indented ASCII with a final newline, and releases it. */
void json_print(json_t *document, FILE *out);

#endif
