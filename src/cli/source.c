#include "cli/source.h"

#include "cli/lens.h"
#include "parse/parser.h"

const struct command_option source_options[] = {
	{ "db", "FILE", "read stored runs in place of logs" },
	{ "run", "ID", "with --db: only this run" },
	{ "label", "NAME", "with --db: only runs with this label" },
	{ "from", "WHEN", "skip what began before this uptime or date" },
	{ "to", "WHEN", "skip what began after this uptime or date" },
	{ 0 },
};

const struct command_option context_options[] = {
	{ "jvm-flags", "FLAGS", "the JVM's flags, where the log does not show them" },
	{ "started-at", "DATE", "when the JVM started, where the log has no dates" },
	{ 0 },
};

static int read_logs(const char *const *inputs, size_t count, struct sink *sink, struct error *err)
{
	static const char *const standard_input[] = { "-" };
	struct parser *parser = parser_new(sink);
	int status =
		parser_read_paths(parser, count ? inputs : standard_input, count ? count : 1, err);

	if (status == 0)
		status = parser_finish(parser, err);
	parser_free(parser);
	return status;
}

int source_read(const struct arguments *arguments, const char *const *inputs, size_t count,
		struct sink *sink, struct error *err)
{
	struct lens *lens = lens_new(arguments, sink, err);
	int status = lens ? read_logs(inputs, count, lens_sink(lens), err) : -1;

	if (status == 0)
		status = lens_finish(lens, err);
	lens_free(lens);
	return status;
}

int source_read_reference(const struct arguments *arguments, const char *reference,
			  struct sink *sink, struct error *err)
{
	return source_read(arguments, &reference, 1, sink, err);
}
