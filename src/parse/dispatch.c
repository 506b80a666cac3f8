#include "parse/dispatch.h"

#include "parse/legacy/scanner.h"
#include "parse/pattern.h"
#include "parse/record_start.h"
#include "parse/unified/reader.h"

/* Keeps the way of an ordinary line short. */
#define SELDOM __attribute__((noinline))

static const struct prefix no_prefix;

static bool has_clock(const struct unified_line *line)
{
	return known(line->stamp.uptime_ns) || known(line->stamp.wall_ns) ||
	       known(line->stamp.counter_ns);
}

static struct jvm *writer_of(struct router *router, const struct unified_line *line,
			     struct prefix prefix)
{
	bool is_proof = unified_is_proof(line);

	/* Without tags, an application's line may have the same brackets as the JVM's. */
	if (!is_proof && line->tags == TAGS_ABSENT && !unified_is_listed(line))
		return NULL;
	return roster_find_unified(&router->roster, prefix, line,
				   is_proof || (has_clock(line) && span_empty(line->host)));
}

/* Consumes what it has read. `damaged` is the JVM whose record in it could not be. */
static bool read_one_unified(struct router *router, struct span *text, struct prefix prefix,
			     struct jvm **damaged)
{
	const struct unified_line *line = unified_split(&router->splitter, *text);
	struct jvm *jvm = router->roster.jvms[0];
	bool is_news = !line || !line->repeats_start || !router->last_was_unified ||
		       !same_prefix(jvm->identity.prefix, prefix) ||
		       jvm->identity.format != FORMAT_UNIFIED;

	if (is_news)
		jvm = line ? writer_of(router, line, prefix) : NULL;
	router->last_was_unified = jvm;
	if (!jvm)
		return false;
	if (is_news)
		unified_read_clocks(jvm, line);
	*text = unified_read_line(jvm, line);
	if (jvm->unified.line_is_damaged)
		*damaged = jvm;
	/* Without decorators any line fits, the application's too. */
	return line->is_decorated || known(line->gc_id) || jvm->unified.line_is_listed;
}

/* When a JVM is killed in mid-line, the next one's first line follows at once. */
static bool read_unified(struct router *router, struct span text, struct prefix prefix)
{
	struct jvm *damaged = NULL;
	bool is_ours = read_one_unified(router, &text, prefix, &damaged);
	size_t run_count = router->reading.run_count;

	while (is_ours && !span_empty(text) && memchr(text.at, '[', span_length(text))) {
		const char *start = find_unified(text);

		if (!start)
			break;
		text.at = start;
		if (!read_one_unified(router, &text, prefix, &damaged) || text.at == start)
			break;
	}
	if (damaged && run_count == router->reading.run_count)
		jvm_unread_line(damaged);
	return is_ours || damaged;
}

static bool read_as(struct router *router, enum log_format format, struct span text,
		    struct prefix prefix, bool may_add)
{
	struct jvm *jvm;

	if (format == FORMAT_UNIFIED)
		return read_unified(router, text, prefix);
	jvm = roster_find(&router->roster, format, prefix,
			  may_add || (format == FORMAT_JSTAT && jstat_is_header(text)));
	return jvm &&
	       (format == FORMAT_LEGACY ? legacy_read_line(jvm, text) : jstat_read_line(jvm, text));
}

/* The format of the last line is tried first. */
static bool read_known_start(struct router *router, struct span text, struct prefix prefix)
{
	enum log_format last =
		router->roster.count ? router->roster.jvms[0]->identity.format : FORMAT_UNIFIED;

	if (last == FORMAT_LEGACY &&
	    !(peek(text) == '[' && span_length(text) > 1 && is_digit(text.at[1])))
		return read_as(router, FORMAT_LEGACY, text, prefix, false) ||
		       read_as(router, FORMAT_UNIFIED, text, prefix, false) ||
		       read_as(router, FORMAT_JSTAT, text, prefix, false);
	return read_as(router, FORMAT_UNIFIED, text, prefix, false) ||
	       read_as(router, FORMAT_LEGACY, text, prefix, false) ||
	       read_as(router, FORMAT_JSTAT, text, prefix, false);
}

/* Text before a record is a wrapper's, unless this writer has been seen without it. */
SELDOM static bool search(struct router *router, struct span text, struct prefix prefix)
{
	const char *unified = find_unified(text);
	const char *start =
		unified ? unified
			: find_legacy(text, !roster_has_run(&router->roster, FORMAT_UNIFIED));
	enum log_format format = unified ? FORMAT_UNIFIED : FORMAT_LEGACY;

	if (!start) {
		/* Decorators without a clock or tags are known only from earlier lines. */
		start = memchr(text.at, '[', span_length(text));
		return start && start > text.at &&
		       read_unified(router, (struct span){ start, text.end }, prefix);
	}
	if (format == FORMAT_LEGACY && roster_find(&router->roster, format, prefix, false) &&
	    (prefix.word_count > 0 || router->roster.jvms[0]->run ||
	     router->roster.jvms[0]->draft.state != DRAFT_NONE))
		/* Its scanner has seen every bracket of the line, but not a message in mid-line. */
		return start == text.at || memchr(start, '[', (size_t)(text.end - start)) ||
		       read_as(router, format, (struct span){ start, text.end }, prefix, false);
	if (prefix.word_count == 0 && !roster_has_bare(&router->roster, format))
		prefix = prefix_learn((struct span){ text.at, start });
	return read_as(router, format, (struct span){ start, text.end }, prefix, true);
}

SELDOM static void read_other(struct router *router, struct span text)
{
	static struct pattern notable = {
		"(java\\.lang\\.OutOfMemoryError)|Pause (?:Young|Full|Remark|Cleanup).*->.*\\dms"
	};
	struct jvm *jvm = router->roster.count ? router->roster.jvms[0] : NULL;
	struct span groups[MAX_GROUPS];

	if (jvm && jvm->run) {
		if (!pattern_find(&notable, text, groups))
			return;
		if (span_empty(groups[1]))
			jvm_unread_line(jvm);
		else
			jvm_notice(jvm, NOTICE_OUT_OF_MEMORY,
				   (struct span){ groups[1].at, text.end });
	} else if (!router->foreign &&
		   (router->foreign = foreign_format_of(router->reading.line))) {
		router->foreign_file = router->reading.place.file;
		if (router->foreign->is_binary) {
			router->reading.failed = true;
			error_set(router->reading.err, "%s: %s", file_title(router->foreign_file),
				  router->foreign->what);
		}
	}
}

/* The rest of a cut stamp looks like a wrapper's date, and would take the stamps of every line. */
SELDOM static bool prefix_holds(struct identity *identity, struct span line,
				const char *after_prefix)
{
	const char *start;

	if (identity->prefix_has_recurred)
		return true;
	start = identity->format == FORMAT_UNIFIED ? find_unified(line) : find_legacy(line, true);
	if (!start)
		return true;
	identity->prefix_has_recurred = start == after_prefix;
	return start >= after_prefix;
}

static struct prefix take_known_prefix(const struct roster *roster, struct span *text)
{
	for (size_t i = 0; i < roster->count; i++) {
		struct identity *identity = &roster->jvms[i]->identity;
		struct span rest = span_copy(text);

		if (identity->prefix.word_count > 0 && prefix_take(identity->prefix, &rest) &&
		    prefix_holds(identity, *text, rest.at)) {
			text->at = rest.at;
			return identity->prefix;
		}
	}
	return no_prefix;
}

/* An application's line of any length is skipped, but a log that lost its newlines is not. */
SELDOM static void read_overlong(struct router *router, struct span text)
{
	static struct pattern pause = { "\\d secs\\]|GC\\(\\d+\\) Pause " };

	if (pattern_find(&pause, text, NULL))
		reading_fail(
			&router->reading,
			"GC records in a line of more than %zu MB, which is the limit; restore "
			"the line breaks",
			MAX_LINE_BYTES >> 20);
}

static int route(void *context, const struct line *line)
{
	struct router *router = context;
	struct span text = span_copy(&line->text);

	router->reading.line = line;
	router->reading.place.line = line->number;
	if (line->ending == LINE_OVERLONG) {
		read_overlong(router, text);
		read_other(router, text);
	} else if (!span_empty(text)) {
		struct prefix prefix = take_known_prefix(&router->roster, &text);

		if (!read_known_start(router, text, prefix) && !search(router, text, prefix))
			read_other(router, text);
	}
	router->saw_text |= !span_empty(line->text);
	router->reading.line = NULL;
	return router->reading.failed ? -1 : 0;
}

int router_take_line(void *context, const struct line *line)
{
	struct router *router = context;

	return may_be_envelope(line->text) ? envelopes_open(&router->envelopes, line)
					   : route(router, line);
}

void router_init(struct router *router, struct sink *sink)
{
	*router = (struct router){ .reading = { .sink = sink, .place = { "-", 0 } },
				   .roster = { &router->reading },
				   .envelopes = { route, router } };
}

void router_release(struct router *router)
{
	roster_release(&router->roster);
	envelopes_release(&router->envelopes);
	names_release(&router->reading.names);
	names_release(&router->reading.sources);
}

void router_begin_file(struct router *router, const char *name)
{
	router->last_was_unified = false;
	router->reading.place =
		(struct place){ names_intern(&router->reading.sources, span_of(name)), 0 };
}

int router_end_file(struct router *router)
{
	return envelopes_finish(&router->envelopes);
}
