#include "parse/pause_title.h"

#include "base/memory.h"
#include "parse/scan.h"

#define WORDS(text) text, sizeof(text) - 1

static const struct {
	const char *words;
	size_t length;
	enum pause_kind kind;
	enum collector collector;
} kinds[] = {
	{ WORDS("Young"), PAUSE_YOUNG },
	{ WORDS("Full"), PAUSE_FULL },
	{ WORDS("Remark"), PAUSE_REMARK },
	{ WORDS("Cleanup"), PAUSE_CLEANUP, COLLECTOR_G1 },
	{ WORDS("Mixed"), PAUSE_MIXED, COLLECTOR_G1 },
	{ WORDS("Initial Mark"), PAUSE_INITIAL_MARK, COLLECTOR_CMS },
	{ WORDS("Mark Start"), PAUSE_MARK_START, COLLECTOR_ZGC },
	{ WORDS("Mark End"), PAUSE_MARK_END, COLLECTOR_ZGC },
	{ WORDS("Relocate Start"), PAUSE_RELOCATE_START, COLLECTOR_ZGC },
	{ WORDS("Init Mark"), PAUSE_INITIAL_MARK, COLLECTOR_SHENANDOAH },
	{ WORDS("Final Mark"), PAUSE_FINAL_MARK, COLLECTOR_SHENANDOAH },
	{ WORDS("Init Update Refs"), PAUSE_INIT_UPDATE_REFS, COLLECTOR_SHENANDOAH },
	{ WORDS("Final Update Refs"), PAUSE_FINAL_UPDATE_REFS, COLLECTOR_SHENANDOAH },
	{ WORDS("Final Roots"), PAUSE_FINAL_ROOTS, COLLECTOR_SHENANDOAH },
	{ WORDS("Final Evac"), PAUSE_OTHER, COLLECTOR_SHENANDOAH },
	{ WORDS("Degenerated GC"), PAUSE_DEGENERATED, COLLECTOR_SHENANDOAH },
};

static struct span scan_words(struct span *text)
{
	struct span words = { text->at, text->at };

	for (int count = 16; count == 16 && text->end - words.end >= 16; words.end += count) {
		sixteen_bytes bytes = load_sixteen(words.end), lower = bytes | 0x20;

		count = __builtin_ctz(~bits_of(((lower >= 'a') & (lower <= 'z')) | (bytes == ' ')));
	}
	while (words.end < text->end &&
	       (is_letter(*words.end) || *words.end == ' ' || *words.end == '-'))
		words.end++;
	/* The minus of a negative time is no hyphen. */
	if (span_ends(words, " -"))
		words.end--;
	text->at = words.end;
	return span_trim(words);
}

static bool read_generation(struct span note, enum generation *generation)
{
	if (span_is(note, "Young") || span_is(note, "YOUNG"))
		*generation = GENERATION_YOUNG;
	else if (span_is(note, "Old") || span_is(note, "OLD"))
		*generation = GENERATION_OLD;
	else
		return span_is(note, "Global") || span_is(note, "GLOBAL");
	return true;
}

static bool read_g1_note(struct span note, struct pause_title *title)
{
	if (span_is(note, "Mixed")) {
		title->kind = PAUSE_MIXED;
	} else if (span_is(note, "Concurrent Start")) {
		title->marks |= MARK_STARTS_CYCLE;
	} else if (span_take(&note, "Evacuation Failure")) {
		if (span_find(note, "Pinned"))
			title->marks |= MARK_PINNED;
		if (span_empty(note) || span_find(note, "Allocation"))
			title->marks |= MARK_EVACUATION_FAILED;
	} else if (!span_is(note, "Normal") && !span_is(note, "Prepare Mixed") &&
		   !span_is(note, "Concurrent End")) {
		return false;
	}
	title->collector = COLLECTOR_G1;
	return true;
}

struct pause_title scan_pause_title(struct span *text)
{
	struct pause_title title = { .kind = PAUSE_OTHER, .cause = { text->at, text->at } };
	struct span words = scan_words(text), note;

	for (size_t i = 0; i < COUNT_OF(kinds); i++) {
		if (kinds[i].length == span_length(words) &&
		    memcmp(kinds[i].words, words.at, kinds[i].length) == 0) {
			title.kind = kinds[i].kind;
			title.collector = kinds[i].collector;
			break;
		}
	}
	for (; scan_parenthesis(text, &note); span_skip_spaces(text)) {
		if (title.collector == COLLECTOR_SHENANDOAH) {
			/* A degenerated collection names the phase at which it took over. */
			if (!read_generation(note, &title.generation) &&
			    title.kind == PAUSE_DEGENERATED)
				title.cause = note;
		} else if (title.collector != COLLECTOR_ZGC && !read_g1_note(note, &title)) {
			title.cause = note;
		}
	}
	/* JDK 9 and 10 give G1's first young pause of a cycle the name of CMS's, and a cause. */
	if (title.collector == COLLECTOR_CMS && !span_empty(title.cause)) {
		title.kind = PAUSE_YOUNG;
		title.marks |= MARK_STARTS_CYCLE;
		title.collector = COLLECTOR_G1;
	}
	return title;
}

struct span scan_step_title(struct span *text, enum generation *generation)
{
	struct span words = scan_words(text), note;

	for (; scan_parenthesis(text, &note); span_skip_spaces(text))
		read_generation(note, generation);
	return words;
}
