#include "parse/legacy/header.h"

#include "base/date.h"
#include "base/memory.h"
#include "base/pattern.h"
#include "model/redact.h"
#include "parse/common_lines.h"
#include "parse/continuity.h"

#include <stdlib.h>

#define ROTATION_TAKES_NS (5 * NS_PER_S)

static void send_flags(struct jvm *jvm, const char *text)
{
	struct jvm_flags flags = { 0 };
	enum collector collector;

	jvm_send_fact(jvm, FACT_FLAGS, 1, text);
	jvm_flags_add(&flags, text);
	collector = collector_of_flags(&flags);
	if (collector != COLLECTOR_UNKNOWN)
		jvm_fact(jvm, FACT_COLLECTOR, collector);
	jvm_flags_release(&flags);
}

void header_apply(struct jvm *jvm, struct legacy_header header)
{
	legacy_of(jvm)->header.is_waiting = false;
	if (header.version)
		send_version(jvm, span_of(header.version));
	if (header.memory_bytes > 0)
		jvm_fact(jvm, FACT_MEMORY_BYTES, header.memory_bytes);
	if (header.flags && !known(jvm->facts[FACT_FLAGS]))
		send_flags(jvm, header.flags);
}

static void apply_unless_waiting(struct jvm *jvm)
{
	if (!legacy_of(jvm)->header.is_waiting)
		header_apply(jvm, legacy_of(jvm)->header);
}

static bool on_memory(struct jvm *jvm, struct span *rest, const struct rule *rule UNUSED)
{
	if (!span_take_through(rest, "k page, physical "))
		return false;
	legacy_of(jvm)->header.memory_bytes = scan_size(rest);
	rest->at = rest->end;
	apply_unless_waiting(jvm);
	return true;
}

static bool on_flags(struct jvm *jvm, struct span *rest, const struct rule *rule UNUSED)
{
	char *logged = xasprintf("%.*s", (int)span_length(*rest), rest->at);
	char *flags = redact_flags(logged);

	/* Part of the flags would pass for all of them. */
	if (jvm->reading->line->ending == LINE_WHOLE)
		legacy_of(jvm)->header.flags = names_intern(&jvm->reading->sources, span_of(flags));
	free(flags);
	free(logged);
	rest->at = rest->end;
	apply_unless_waiting(jvm);
	return true;
}

/* Every rotated file repeats the header, just after the line that says it was created. */
static void read_banner(struct jvm *jvm, struct span version)
{
	int64_t created_line = legacy_of(jvm)->created_line;
	bool is_rotated = created_line > 0 && jvm->reading->place.line - created_line <= 2;

	if (!is_rotated)
		run_end(jvm);
	jvm->is_certain = true;
	if (!is_rotated)
		jvm_fact(jvm, FACT_FROM_START, 1);
	legacy_of(jvm)->created_line = 0;
	legacy_of(jvm)->header =
		(struct legacy_header){ is_rotated && jvm->run, jvm_name(jvm, version) };
	apply_unless_waiting(jvm);
}

/* The two ends of a rotation name consecutive files at the same time, or files are missing. */
static void read_rotation(struct jvm *jvm, const struct span *groups)
{
	struct legacy_state *state = legacy_of(jvm);
	struct span digits = groups[3];
	int64_t number = scan_integer(&digits), at_ns = UNKNOWN;
	char date[MAX_NAME_BYTES + 1];

	parse_date(excerpt(groups[1], date), &at_ns, NULL);
	if (span_empty(groups[2])) {
		state->was_saved = true;
		state->saved_at_ns = at_ns;
		state->saved_number = number;
		return;
	}
	state->created_line = jvm->reading->place.line;
	if (state->was_saved)
		jvm->gap_due = (number > 0 && known(state->saved_number) &&
				number - 1 != state->saved_number) ||
			       minus(at_ns, state->saved_at_ns) > ROTATION_TAKES_NS;
	state->was_saved = false;
}

bool header_read_line(struct jvm *jvm, struct span line)
{
	static struct pattern banner = {
		" VM \\([^)]*\\) for \\S+ JRE (?:\\([^)]*\\) )?\\((\\d[^)]*)\\)"
	};
	static struct pattern rotation = {
		"(\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d) GC log (?:(file created)|[a-z ]+\\. Saved as) "
		".*?(?:\\.(\\d+))?(?:\\.current)? *$"
	};
	struct span groups[MAX_GROUPS];

	/* Each line of a split record comes by here, so first a part that the pattern needs. */
	if (span_find_byte(line, 'J') < line.end && pattern_find(&banner, line, groups))
		read_banner(jvm, groups[1]);
	else if (!legacy_of(jvm)->line_has_bracket && span_find(line, "GC log") &&
		 pattern_find(&rotation, line, groups))
		read_rotation(jvm, groups);
	else
		return false;
	return true;
}

const struct rule legacy_header_rules[] = {
	{ "Memory: ", on_memory },
	{ "CommandLine flags: ", on_flags },
	{ 0 },
};
