#include "cli/window_options.h"

#include "base/date.h"

/* September 2001. No JVM has been up for that long, and `export` stamps its samples this way. */
#define FIRST_UNIX_TIME_NS (1000000000 * NS_PER_S)

static int read_bound(const struct arguments *arguments, const char *name, struct time_bound *bound,
		      struct error *err)
{
	const char *text = argument(arguments, name);

	*bound = (struct time_bound){ UNKNOWN, UNKNOWN };
	if (!text || parse_date(text, &bound->wall_ns))
		return 0;
	if (parse_duration(text, NS_PER_S, &bound->uptime_ns)) {
		/* A double holds such a time to the microsecond only. */
		if (bound->uptime_ns >= FIRST_UNIX_TIME_NS)
			*bound = (struct time_bound){ UNKNOWN, (bound->uptime_ns + NS_PER_US / 2) /
								       NS_PER_US * NS_PER_US };
		return 0;
	}
	return error_set(err,
			 "--%s %s: give an uptime such as 90s or 2h, or a date such as "
			 "2026-03-01T14:05:00+01:00",
			 name, text);
}

int window_options_read(const struct arguments *arguments, struct window_options *options,
			struct error *err)
{
	const char *started_at = argument(arguments, "started-at");

	options->mode = WINDOW_PLAIN;
	options->jvm_flags = argument(arguments, "jvm-flags");
	options->started_at_ns = UNKNOWN;
	if (started_at && !parse_date(started_at, &options->started_at_ns))
		return error_set(err, "--started-at %s: give a date such as 2026-03-01T14:05:00Z",
				 started_at);
	if (read_bound(arguments, "from", &options->from, err) < 0 ||
	    read_bound(arguments, "to", &options->to, err) < 0)
		return -1;
	if (minus(options->from.uptime_ns, options->to.uptime_ns) > 0 ||
	    minus(options->from.wall_ns, options->to.wall_ns) > 0)
		return error_set(err, "--from lies after --to");
	return 0;
}

struct window_filter *window_filter_of(const struct arguments *arguments, struct sink *next,
				       struct error *err)
{
	struct window_options options;

	return window_options_read(arguments, &options, err) < 0
		       ? NULL
		       : window_filter_new(&options, next);
}
