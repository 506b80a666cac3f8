#include "parse/dispatch.h"

#include "base/pattern.h"
#include "parse/jstat/reader.h"
#include "parse/record_start.h"
#include "parse/same_jvm.h"
#include "parse/second_output.h"
#include "parse/unified/reader.h"

static bool has_clock(const struct unified_line *line)
{
	return known(line->stamp.uptime_ns) || known(line->stamp.wall_ns) ||
	       known(line->stamp.counter_ns);
}

static struct jvm *writer_of(struct dispatcher *dispatcher, const struct unified_line *line,
			     const struct prefix *prefix)
{
	bool is_proof = unified_is_proof(line);

	/* Without tags, an application's line may have the same brackets as the JVM's. */
	if (!is_proof && line->tags == TAGS_ABSENT && !unified_is_listed(line))
		return NULL;
	return jvm_table_find_unified(&dispatcher->table, prefix, line,
				      is_proof || (has_clock(line) && span_empty(line->host)));
}

/* Consumes what it has read. `damaged` is the JVM whose record in it could not be. */
ALWAYS_INLINE bool read_one_unified(struct dispatcher *dispatcher, struct span *text,
				    struct prefix prefix, bool is_first, struct jvm **damaged)
{
	const struct unified_line *line = unified_split(&dispatcher->splitter, *text);
	struct jvm *jvm = dispatcher->table.jvms[0];
	bool is_news = !line || !line->repeats_start || !dispatcher->last_was_unified ||
		       !same_prefix(jvm->identity.prefix, prefix) ||
		       jvm->identity.format != FORMAT_UNIFIED;
	enum line_result result;

	if (is_news)
		jvm = line ? writer_of(dispatcher, line, &prefix) : NULL;
	dispatcher->last_was_unified = jvm;
	if (!jvm)
		return false;
	/* A second record in the line was weighed with the first. */
	if (is_first && jvm_has_seen(jvm, unified_key(line))) {
		dispatcher->last_was_unified = false;
		text->at = text->end;
		return true;
	}
	if (is_news) {
		dispatcher->has_plain_decorators |=
			line->is_decorated && line->tags == TAGS_ABSENT && !has_clock(line);
		unified_read_clocks(jvm, line);
	}
	*text = span_copy(&line->message);
	result = unified_format.read_line(jvm, text);
	if (unified_of(jvm)->line_is_damaged)
		*damaged = jvm;
	return result != LINE_FOREIGN;
}

/* When a JVM is killed in mid-line, the next one's first line follows at once. */
static NOINLINE void read_rest(struct dispatcher *dispatcher, struct span text,
			       struct prefix prefix, struct jvm *damaged)
{
	size_t run_count = dispatcher->reading.run_count;

	while (memchr(text.at, '[', span_length(text))) {
		const char *start = hints_in(text) & HINT_UNIFIED ? find_unified(text) : NULL;

		if (!start)
			break;
		text.at = start;
		if (!read_one_unified(dispatcher, &text, prefix, false, &damaged) ||
		    text.at == start)
			break;
	}
	if (damaged && run_count == dispatcher->reading.run_count)
		emit_unread_line(damaged);
}

ALWAYS_INLINE bool read_unified(struct dispatcher *dispatcher, struct span text,
				struct prefix prefix)
{
	struct jvm *damaged = NULL;
	bool is_ours = read_one_unified(dispatcher, &text, prefix, true, &damaged);

	if (damaged || (is_ours && span_find_byte(text, '[') < text.end))
		read_rest(dispatcher, text, prefix, damaged);
	return is_ours || damaged;
}

ALWAYS_INLINE bool read_as(struct dispatcher *dispatcher, enum log_format format, struct span text,
			   struct prefix prefix, bool may_add)
{
	struct jvm *jvm = dispatcher->table.count > 0 ? dispatcher->table.jvms[0] : NULL;

	if (!jvm || jvm->identity.format != format || !same_prefix(jvm->identity.prefix, prefix))
		jvm = jvm_table_find(&dispatcher->table, format, prefix, may_add);
	return jvm && jvm->format->read_line(jvm, &text) != LINE_FOREIGN;
}

/* The format of the last line is tried first. */
ALWAYS_INLINE bool read_known_start(struct dispatcher *dispatcher, struct span text,
				    struct prefix prefix)
{
	bool is_legacy_first =
		dispatcher->table.count > 0 &&
		dispatcher->table.jvms[0]->identity.format == FORMAT_LEGACY &&
		!(peek(text) == '[' && span_length(text) > 1 && is_digit(text.at[1]));

	return (is_legacy_first && read_as(dispatcher, FORMAT_LEGACY, text, prefix, false)) ||
	       read_unified(dispatcher, text, prefix) ||
	       (!is_legacy_first && read_as(dispatcher, FORMAT_LEGACY, text, prefix, false)) ||
	       read_as(dispatcher, FORMAT_JSTAT, text, prefix, jstat_is_header(text));
}

/* Text before a record is a wrapper's, unless this writer has been seen without it. */
static bool search(struct dispatcher *dispatcher, struct span text, struct prefix prefix,
		   unsigned hints)
{
	const char *start = hints & HINT_UNIFIED ? find_unified(text) : NULL;
	enum log_format format = start ? FORMAT_UNIFIED : FORMAT_LEGACY;

	if (!start && hints & HINT_LEGACY)
		start = find_legacy(text, !jvm_table_has_run(&dispatcher->table, FORMAT_UNIFIED));
	if (!start) {
		/* Decorators without a clock or tags are known only from earlier lines. */
		start = dispatcher->has_plain_decorators ? memchr(text.at, '[', span_length(text))
							 : NULL;
		return start && start > text.at &&
		       read_unified(dispatcher, (struct span){ start, text.end }, prefix);
	}
	if (format == FORMAT_LEGACY && jvm_table_find(&dispatcher->table, format, prefix, false) &&
	    (prefix.word_count > 0 || dispatcher->table.jvms[0]->run ||
	     dispatcher->table.jvms[0]->builder.state != BUILDER_EMPTY))
		/* Its scanner has seen every bracket of the line, but not a message in mid-line. */
		return start == text.at || memchr(start, '[', (size_t)(text.end - start)) ||
		       read_as(dispatcher, format, (struct span){ start, text.end }, prefix, false);
	if (prefix.word_count == 0 && !jvm_table_has_bare(&dispatcher->table, format, prefix))
		prefix = prefix_learn((struct span){ text.at, start }, prefix.source);
	dispatcher->has_prefixes |= prefix.word_count > 0;
	text.at = start;
	return format == FORMAT_UNIFIED ? read_unified(dispatcher, text, prefix)
					: read_as(dispatcher, format, text, prefix, true);
}

static void read_other(struct dispatcher *dispatcher, struct span text, struct prefix prefix,
		       unsigned hints)
{
	static struct pattern notable = {
		/* Class histograms and traces name the error too, with no message after it. */
		"((?<!=)java\\.lang\\.OutOfMemoryError(?=: | thrown from)"
		"|(?<=^|\" |: )java\\.lang\\.OutOfMemoryError\\s*$|OutOfDirectMemoryError: "
		"|Failed to start the native thread|Native memory allocation \\(\\w+\\) failed"
		"|(?<=# )Cannot create [\\w ]+ thread\\. Out of system resources)"
		"|Pause (?:Young|Full|Remark|Cleanup).*->.*\\dms"
	};
	struct jvm *jvm = dispatcher->table.count ? dispatcher->table.jvms[0] : NULL;
	struct span groups[MAX_GROUPS];

	if (span_is(text, "Heap") || span_ends(text, " Heap"))
		dispatcher->reading.heap_title_line = dispatcher->reading.place.line;
	if (jvm && jvm->run) {
		if (!(hints & HINT_NOTABLE) || !pattern_find(&notable, text, groups))
			return;
		jvm = jvm_table_find_writer(&dispatcher->table, prefix);
		if (span_empty(groups[1]))
			emit_unread_line(jvm);
		else
			emit_notice(jvm, NOTICE_OUT_OF_MEMORY,
				    (struct span){ groups[1].at, text.end });
	} else if (!dispatcher->unsupported &&
		   (dispatcher->unsupported = unsupported_format_of(dispatcher->reading.line))) {
		dispatcher->unsupported_file = dispatcher->reading.place.file;
		if (dispatcher->unsupported->is_binary) {
			dispatcher->reading.failed = true;
			error_set(dispatcher->reading.err, "%s: %s",
				  file_title(dispatcher->unsupported_file),
				  dispatcher->unsupported->what);
		}
	}
}

static NOINLINE void read_unknown_start(struct dispatcher *dispatcher, struct span text,
					struct prefix prefix)
{
	unsigned hints = hints_in(text);

	if (!search(dispatcher, text, prefix, hints))
		read_other(dispatcher, text, prefix, hints);
}

/* The rest of a cut stamp looks like a wrapper's date, and would take the stamps of every line. */
static NOINLINE bool prefix_holds(struct identity *identity, struct span line,
				  const char *after_prefix)
{
	const char *start =
		identity->format == FORMAT_UNIFIED ? find_unified(line) : find_legacy(line, true);

	if (!start)
		return true;
	identity->prefix_has_recurred = start == after_prefix;
	return start >= after_prefix;
}

static struct prefix take_known_prefix(struct dispatcher *dispatcher, struct span *text)
{
	const struct jvm_table *table = &dispatcher->table;
	uint64_t source = dispatcher->container.writer;
	struct prefix seen = { 0 };
	struct span rest = span_copy(text);

	for (size_t i = 0; i < table->count; i++) {
		struct identity *identity = &table->jvms[i]->identity;

		if (identity->prefix.word_count == 0)
			continue;
		/* Many writers share one form of prefix. */
		if (identity->prefix.word_count != seen.word_count) {
			rest = span_copy(text);
			seen = prefix_take(&rest, identity->prefix.word_count, source,
					   &dispatcher->last_prefix);
		}
		if (same_prefix(identity->prefix, seen) &&
		    (identity->prefix_has_recurred || prefix_holds(identity, *text, rest.at))) {
			text->at = rest.at;
			return identity->prefix;
		}
	}
	return (struct prefix){ .source = source };
}

/* An application's line of any length is skipped, but a log that lost its newlines is not. */
static NOINLINE void read_overlong(struct dispatcher *dispatcher, struct span text)
{
	static struct pattern pause = { "\\d secs\\]|GC\\(\\d+\\) Pause " };

	if (pattern_find(&pause, text, NULL))
		reading_fail(
			&dispatcher->reading,
			"GC records in a line of more than %zu MB, which is the limit; restore "
			"the line breaks",
			MAX_LINE_BYTES >> 20);
}

static int dispatch(void *context, const struct line *line);

/* Reads the lines that were held as a batch that might have been sent before, and any `next`. */
static NOINLINE void reread(struct dispatcher *dispatcher, struct jvm *jvm, const struct line *next)
{
	struct held_lines held = resent_take_held(&jvm->resent);
	uint64_t writer = dispatcher->container.writer;

	dispatcher->reading.mistaken = NULL;
	dispatcher->reading.is_rereading = true;
	dispatcher->container.writer = jvm->identity.prefix.source;
	for (size_t i = 0; i < held.count; i++)
		dispatch(dispatcher, &held.items[i]);
	if (next)
		dispatch(dispatcher, next);
	dispatcher->container.writer = writer;
	dispatcher->reading.is_rereading = false;
	held_lines_release(&held);
}

static int dispatch(void *context, const struct line *line)
{
	struct dispatcher *dispatcher = context;
	struct span text = span_copy(&line->text);

	dispatcher->reading.line = line;
	dispatcher->reading.place.line = line->number;
	if (line->ending == LINE_OVERLONG) {
		read_overlong(dispatcher, text);
		read_other(dispatcher, text, (struct prefix){ 0 }, HINT_NOTABLE);
	} else if (line->ending == LINE_DAMAGED) {
		if (dispatcher->table.count > 0 && jvm_is_certain(dispatcher->table.jvms[0]))
			emit_unread_line(dispatcher->table.jvms[0]);
	} else if (!span_empty(text)) {
		struct prefix prefix =
			dispatcher->has_prefixes
				? take_known_prefix(dispatcher, &text)
				: (struct prefix){ .source = dispatcher->container.writer };

		if (!read_known_start(dispatcher, text, prefix))
			read_unknown_start(dispatcher, text, prefix);
	}
	dispatcher->saw_text |= !span_empty(line->text);
	dispatcher->reading.line = NULL;
	if (dispatcher->reading.mistaken)
		reread(dispatcher, dispatcher->reading.mistaken, line);
	return dispatcher->reading.failed ? -1 : 0;
}

int dispatcher_take_line(void *context, const struct line *line)
{
	struct dispatcher *dispatcher = context;

	return may_be_wrapped(&dispatcher->container, line->text)
		       ? container_log_open(&dispatcher->container, line)
		       : dispatch(dispatcher, line);
}

void dispatcher_init(struct dispatcher *dispatcher, struct sink *sink)
{
	*dispatcher = (struct dispatcher){
		.reading = { .sink = sink,
			     .place = { "-", 0 },
			     .is_copy = is_second_output,
			     .table = &dispatcher->table },
		.table = { &dispatcher->reading },
		.container = { .entry.holds_record = holds_record,
			       .writers = { record_fit_of, &dispatcher->table, continues_record } }
	};
	container_log_init(&dispatcher->container, dispatch, dispatcher);
}

void dispatcher_release(struct dispatcher *dispatcher)
{
	jvm_table_release(&dispatcher->table);
	container_log_release(&dispatcher->container);
	names_release(&dispatcher->reading.names);
	names_release(&dispatcher->reading.sources);
}

void dispatcher_begin_file(struct dispatcher *dispatcher, const char *name)
{
	dispatcher->last_was_unified = false;
	dispatcher->reading.place =
		(struct place){ names_intern(&dispatcher->reading.sources, span_of(name)), 0 };
}

int dispatcher_end_file(struct dispatcher *dispatcher)
{
	const struct jvm_table *table = &dispatcher->table;

	if (container_log_finish(&dispatcher->container) < 0)
		return -1;
	/* Rereading moves a JVM to the front, past those that have had their turn. */
	for (size_t i = 0; i < table->count; i++)
		if (table->jvms[i]->resent.held.count > 0)
			reread(dispatcher, table->jvms[i], NULL);
	return dispatcher->reading.failed ? -1 : 0;
}
