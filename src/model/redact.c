#include "model/redact.h"

#include "base/short_text.h"
#include "base/strbuf.h"
#include "base/units.h"

#include <ctype.h>
#include <stdlib.h>

#define BLANKS " \t\r\n"
#define DIGITS "0123456789"
#define NAME_BYTES "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_" DIGITS

/* Each list has a space before and after every word. */
static const struct {
	const char *start, *words;
} fixed_words[] = {
	{ "-XX:ShenandoahGCMode=", " satb iu passive generational normal traversal " },
	{ "-XX:ShenandoahGCHeuristics=", " adaptive static compact aggressive passive traversal " },
	{ "-XX:NativeMemoryTracking=", " off summary detail " },
	{ "-XX:G1LogLevel=", " none fine finer finest " },
	{ "-XX:MetaspaceReclaimPolicy=", " none balanced aggressive " },
	{ "-XX:CompilationMode=",
	  " default normal quick-only high-only high-only-quick-internal " },
	{ "-XX:AOTMode=", " off record create auto on " },
	{ "-Xshare:", " off on auto " },
	{ "-Xverify:", " none remote all " },
	{ "-X", " int comp mixed batch rs noclassgc incgc noincgc concgc noconcgc " },
	{ "-", " server client d64 ea da esa dsa " },
};

static const char *const numeric_starts[] = { "-Xms", "-Xmx", "-Xmn", "-Xss", "-Xminf", "-Xmaxf" };
static const char *const text_starts[] = { "-D",	  "-XX:",  "-javaagent:",    "-agentlib:",
					   "-agentpath:", "-Xrun", "-Xbootclasspath" };
/* Flags with such names take text, even where it reads as a number. */
static const char *const text_endings[] = { "Error",   "File",	    "Path",	 "Command",
					    "Options", "Arguments", "Recording", "Message" };

/* The quote that closes the one at `at`. One inside a word, as in "it's", opens nothing. */
static const char *closing_quote(const char *word, const char *at)
{
	const char *end = at + 1;

	if ((*at != '"' && *at != '\'') ||
	    (*at == '\'' && at > word && isalnum((unsigned char)at[-1]) &&
	     isalnum((unsigned char)at[1])))
		return NULL;
	for (; *end && *end != *at; end++)
		end += *at == '"' && *end == '\\' && end[1];
	return *end ? end : NULL;
}

char *option_next(const char **text)
{
	const char *start = *text + strspn(*text, BLANKS), *at, *end;
	char *word, *out;

	/* A backslash before a line break continues the command. */
	while (start[0] == '\\' && (start[1] == '\n' || start[1] == '\r'))
		start += 1 + strspn(start + 1, BLANKS);
	if (!*start)
		return NULL;
	word = out = xstrdup(start);
	for (at = start; *at && !strchr(BLANKS, *at); at++) {
		if ((end = closing_quote(start, at))) {
			out = mempcpy(out, at + 1, (size_t)(end - at - 1));
			at = end;
		} else {
			at += *at == '\\' && at[1] && strchr(" \"'", at[1]);
			*out++ = *at;
		}
	}
	*out = '\0';
	*text = at;
	return word;
}

static bool is_among(const char *word, const char *words)
{
	return !strchr(word, ' ') && strstr(words, short_text_of(" %s ", word).text);
}

/* The JVM prints fractions with the comma of its locale. */
static bool is_number(const char *value)
{
	struct span rest = span_of(value + (*value == '-'));
	const char *digits = span_take(&rest, "0x") ? DIGITS "abcdefABCDEF" : DIGITS ".,";
	int64_t bytes;

	return parse_size(value, &bytes) ||
	       (!span_empty(rest) && rest.at[strspn(rest.at, digits)] == '\0');
}

/* The name in -XX:+Name, -XX:-Name or -XX:Name=value; empty for any other word. */
static struct span name_in(struct span word)
{
	bool is_switch = span_take(&word, "-XX:+") || span_take(&word, "-XX:-");
	const char *end;

	if (!is_switch && !span_take(&word, "-XX:"))
		return span_of("");
	for (end = word.at; end < word.end && strchr(NAME_BYTES, *end);)
		end++;
	if (is_switch ? end != word.end : end == word.end || *end != '=')
		return span_of("");
	return (struct span){ word.at, end };
}

static bool is_setting(const char *word)
{
	struct span name = name_in(span_of(word));

	for (size_t i = 0; i < COUNT_OF(fixed_words); i++)
		if (span_starts(span_of(word), fixed_words[i].start) &&
		    is_among(word + strlen(fixed_words[i].start), fixed_words[i].words))
			return true;
	if (strchr(word, ' '))
		return false;
	for (size_t i = 0; i < COUNT_OF(numeric_starts); i++)
		if (span_starts(span_of(word), numeric_starts[i]))
			return is_number(word + strlen(numeric_starts[i]));
	if (span_empty(name) || !*name.end)
		return !span_empty(name);
	for (size_t i = 0; i < COUNT_OF(text_endings); i++)
		if (span_ends(name, text_endings[i]))
			return false;
	return is_number(name.end + 1);
}

/* A file name may hold spaces, but what follows one must not be a further option. */
static bool is_logging(const char *word)
{
	struct span rest = span_of(word);

	if (strpbrk(word, "\t\r\n'\"") || strstr(word, " -"))
		return false;
	if (span_starts(rest, "-Xloggc:") || span_is(rest, "-verbose:gc") ||
	    span_is(rest, "-verbosegc"))
		return true;
	if (!span_take(&rest, "-Xlog:"))
		return false;
	rest.end = rest.at + strcspn(rest.at, ":");
	return span_find(rest, "gc") || span_find(rest, "safepoint") || span_starts(rest, "all") ||
	       span_starts(rest, "async") || span_is(rest, "disable");
}

static bool starts_as_text(struct span word)
{
	for (size_t i = 0; i < COUNT_OF(text_starts); i++)
		if (span_starts(word, text_starts[i]))
			return true;
	return false;
}

enum option_kind option_kind_of(const char *word)
{
	if (is_setting(word))
		return OPTION_SETTING;
	if (is_logging(word))
		return OPTION_LOGGING;
	return starts_as_text(span_of(word)) ? OPTION_TEXT : OPTION_UNKNOWN;
}

static bool word_is_setting(struct span word)
{
	char *copy = xstrndup(word.at, span_length(word));
	bool answer = is_setting(copy);

	free(copy);
	return answer;
}

static int compare_names(struct span a, struct span b)
{
	int order = memcmp(a.at, b.at, span_length(span_length(a) < span_length(b) ? a : b));

	return order ? order
		     : (span_length(a) > span_length(b)) - (span_length(a) < span_length(b));
}

/* A listing always has both heap sizes, in bytes and in this order. */
bool is_flag_listing(const char *text)
{
	static const char *const sizes[] = { "-XX:InitialHeapSize=", "-XX:MaxHeapSize=" };
	struct span rest = span_of(text);

	for (size_t i = 0; i < COUNT_OF(sizes); i++)
		if (!span_take_through(&rest, sizes[i]) ||
		    !strchr(BLANKS, rest.at[strspn(rest.at, DIGITS)]))
			return false;
	return true;
}

/*
 * The JVM lists its flags sorted by name, and their values without quotes. So a text value lasts
 * until names ascend from the flag's own, up to the end or to the next flag with text.
 */
static const char *skip_listed_value(const char *text, struct span flag)
{
	struct span rest = span_of(text), last = flag, word;

	while (!span_empty(word = span_take_word(&rest))) {
		struct span name = name_in(word);

		if (span_empty(name) || compare_names(name, flag) < 0) {
			text = word.end;
			last = flag;
			continue;
		}
		if (compare_names(name, last) < 0)
			text = word.at;
		if (!word_is_setting(word))
			break;
		last = name;
	}
	return text;
}

/* For the rest of a listing after MaxHeapSize, where the flags that hold commands are. */
static const char *skip_listed_text(const char *text)
{
	struct span rest = span_of(text), word = span_take_word(&rest), name = name_in(word);

	if (compare_names(name, span_of("MaxHeapSize")) < 0 || word_is_setting(word))
		return text;
	return skip_listed_value(word.end, name);
}

char *redact_flags(const char *text)
{
	struct strbuf kept = { 0 };
	bool is_listing = false;
	char *word;

	for (const char *next;; free(word)) {
		while (is_listing && (next = skip_listed_text(text)) != text)
			text = next;
		if (!(word = option_next(&text)))
			break;
		if (option_kind_of(word) > OPTION_LOGGING)
			continue;
		if (option_kind_of(word) == OPTION_SETTING && strchr(word, ','))
			*strchr(word, ',') = '.';
		strbuf_join(&kept, " ", strchr(word, ' ') ? "'%s'" : "%s", word);
		if (span_starts(span_of(word), "-XX:MaxHeapSize="))
			is_listing = is_flag_listing(kept.text);
	}
	return strbuf_finish(&kept);
}

struct span redact_line(struct span line)
{
	for (const char *at = line.at; at < line.end; at++) {
		struct span rest = { at, line.end };

		/* The JVM echoes OnError commands as it runs them. */
		if (span_starts(rest, "Executing ") || span_starts(rest, "Picked up "))
			return (struct span){ line.at, at };
		if (*at == '-' && (at == line.at || !isalnum((unsigned char)at[-1])) &&
		    starts_as_text(rest) && !word_is_setting(span_take_word(&rest)))
			return (struct span){ line.at, at };
	}
	return line;
}

static void cut_text(const char **text, struct names *pool)
{
	struct span kept = redact_line(span_of(*text ? *text : ""));

	if (*kept.end)
		*text = names_intern(pool, kept);
}

void redact_event(struct event *event, struct names *pool)
{
	if (event->type == EVENT_UNREAD) {
		cut_text(&event->unread_text, pool);
	} else if (event->type == EVENT_NOTICE) {
		cut_text(&event->notice.text, pool);
	} else if (event->type == EVENT_FACT && event->fact.text &&
		   (event->fact.key == FACT_FLAGS || event->fact.key == FACT_GIVEN_FLAGS)) {
		char *kept = redact_flags(event->fact.text);

		event->fact.text = names_intern(pool, span_of(kept));
		free(kept);
	}
}
