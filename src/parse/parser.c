/* Not built yet: these only let the program link. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
#include "parse/parser.h"

struct parser *parser_new(struct sink *sink)
{
	return NULL;
}
void parser_free(struct parser *parser)
{
}
int parser_read_paths(struct parser *parser, const char *const *paths, size_t count,
		      struct error *err)
{
	return error_set(err, "the parser is not built yet");
}
void parser_begin_file(struct parser *parser, const char *name)
{
}
int parser_feed(struct parser *parser, struct span bytes, struct error *err)
{
	return 0;
}
int parser_idle(struct parser *parser, struct error *err)
{
	return 0;
}
int parser_end_file(struct parser *parser, struct error *err)
{
	return 0;
}
int parser_finish(struct parser *parser, struct error *err)
{
	return error_set(err, "the parser is not built yet");
}
