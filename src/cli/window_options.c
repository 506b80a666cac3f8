#include "cli/window_options.h"

#include "base/date.h"

int window_times_read(const struct arguments *arguments, struct typed_time *from,
		      struct typed_time *to, struct error *err)
{
	return typed_time_read("from", argument(arguments, "from"), from, err) < 0
		       ? -1
		       : typed_time_read("to", argument(arguments, "to"), to, err);
}

static int read_work(const char *text, int64_t *work, struct error *err)
{
	*work = text ? count_in(text) : 0;
	if (text && *work == 0)
		return error_set(
			err, "--work %s: give the number of operations in digits, such as 250000",
			text);
	return 0;
}

int window_options_read(const struct arguments *arguments, struct window_options *options,
			struct error *err)
{
	const char *started_at = argument(arguments, "started-at");
	struct typed_time from, to;

	options->mode = WINDOW_PLAIN;
	options->jvm_flags = argument(arguments, "jvm-flags");
	options->started_at_ns = UNKNOWN;
	if (started_at && !parse_date(started_at, &options->started_at_ns))
		return error_set(err, "--started-at %s: give a date such as 2026-03-01T14:05:00Z",
				 started_at);
	if (read_work(argument(arguments, "work"), &options->work, err) < 0 ||
	    window_times_read(arguments, &from, &to, err) < 0)
		return -1;
	if (depends_on_log(&from) || depends_on_log(&to))
		from.form = to.form = TIME_ABSENT;
	return typed_window_resolve(&from, &to, NULL, options, err);
}

struct window_filter *window_filter_of(const struct arguments *arguments, struct sink *next,
				       struct error *err)
{
	struct window_options options;

	return window_options_read(arguments, &options, err) < 0
		       ? NULL
		       : window_filter_new(&options, next);
}
