#ifndef GCSIFT_RENDER_HTML_FLAG_TABLE_H
#define GCSIFT_RENDER_HTML_FLAG_TABLE_H

#include <jansson.h>

/*
 * Gives each recommendation in the view of an advice `rows`: a flag, its value `now` and `next`.
 * The `first_line` of flags is the one to copy.
 */
void put_flag_tables(json_t *advice);

#endif
