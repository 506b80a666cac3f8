#include "render/openmetrics/labels.h"

#include "base/date.h"
#include "base/memory.h"
#include "base/short_text.h"
#include "base/span.h"
#include "base/text.h"
#include "study/phrases.h"

#include <ctype.h>
#include <stdlib.h>

static struct span name_of(const char *pair)
{
	return (struct span){ pair, strchrnul(pair, '=') };
}

static bool is_added(const struct added_labels *labels, struct span name)
{
	for (size_t i = 0; i < labels->count; i++)
		if (strncmp(labels->items[i], name.at, span_length(name)) == 0 &&
		    labels->items[i][span_length(name)] == '=')
			return true;
	return false;
}

static bool is_label_name(struct span name)
{
	for (const char *at = name.at; at < name.end; at++)
		if (!isalnum((unsigned char)*at) && *at != '_')
			return false;
	return isalpha((unsigned char)*name.at);
}

int added_labels_take(struct added_labels *labels, const char *pair, struct error *err)
{
	struct span name = name_of(pair);

	if (!is_label_name(name) || !*name.end || !name.end[1])
		return error_set(err,
				 "--add-label %s: give NAME=VALUE, with a name of letters, "
				 "digits and _ that starts with a letter",
				 pair);
	if (is_added(labels, name) || span_is(name, "run") || span_is(name, "kind") ||
	    span_is(name, "le") || span_is(name, "finding") || span_is(name, "level"))
		return error_set(err, "--add-label %s: that name is taken; choose another", pair);
	*APPEND(labels) = pair;
	return 0;
}

static void add_label(struct strbuf *set, struct span name, const char *value)
{
	char *inert = text_printable(value);

	strbuf_join(set, ",", "%.*s=\"", (int)span_length(name), name.at);
	for (const char *at = inert; *at; at++)
		strbuf_addf(set, "%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
	strbuf_addf(set, "\"");
	free(inert);
}

/* When rotation drops a file, the totals fall: under the same labels that would read as a burst. */
static struct short_text start_of(const struct study *study)
{
	int64_t from_ms = study_metrics(study)->from_ms,
		uptime_ns = study->diagnosis->first.time_ns;
	struct short_text date;

	if (!known(from_ms))
		return known(uptime_ns) ? short_text_of("%.3fs", (double)uptime_ns / NS_PER_S)
					: short_text_of("undated");
	date = date_text(from_ms * NS_PER_MS);
	*strchrnul(date.text, ' ') = 'T';
	return short_text_of("%sZ", date.text);
}

/* A number may still have to go inside the quotes of `run`. */
static char *open_label_set(const struct study *study, const struct added_labels *added)
{
	const struct run *run = &study->run;
	const char *const own[][2] = {
		{ "collector", collector_names[run->collector] },
		{ "host", run->host },
		{ "label", run->label },
	};
	struct strbuf set = { 0 };

	for (size_t i = 0; i < added->count; i++)
		add_label(&set, name_of(added->items[i]), name_of(added->items[i]).end + 1);
	for (size_t i = 0; i < COUNT_OF(own); i++)
		if (own[i][1] && !is_added(added, span_of(own[i][0])))
			add_label(&set, span_of(own[i][0]), own[i][1]);
	strbuf_join(&set, ",", "run=\"%s", start_of(study).text);
	return set.text;
}

char **series_labels(const struct studies *studies, const struct added_labels *added)
{
	char **sets = xcalloc(studies->count + 1, sizeof *sets);

	for (size_t i = 0; i < studies->count; i++)
		sets[i] = open_label_set(studies->items[i], added);
	number_duplicates(sets, studies->count);
	return sets;
}
