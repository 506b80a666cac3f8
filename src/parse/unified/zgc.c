#include "parse/unified/zgc.h"

#define TABLE_COLUMNS 4
enum {
	MARK_START,
	MARK_END,
	RELOCATE_START,
	RELOCATE_END
};
enum row {
	ROW_CAPACITY,
	ROW_USED,
	ROW_LIVE,
	ROW_ALLOCATED,
	ROW_RECLAIMED,
	ROW_PROMOTED
};

/* A minor cycle, whose lines begin "y:", runs while a major one is under way. */
static struct zgc_tables *tables_of(struct jvm *jvm, bool is_minor)
{
	struct zgc_tables *tables = is_minor ? &unified_of(jvm)->minor : &unified_of(jvm)->major;
	int64_t gc_id = unified_of(jvm)->line->gc_id;

	if (!tables->is_open || tables->gc_id != gc_id)
		*tables = (struct zgc_tables){
			.is_open = true,
			.gc_id = gc_id,
			.section = SPACE_HEAP,
			.start_ns = UNKNOWN,
			.young_live_bytes = UNKNOWN,
			.old_live_bytes = UNKNOWN,
			.capacity_bytes = UNKNOWN,
			.meta_bytes = UNKNOWN,
			.allocated_bytes = UNKNOWN,
			.eden_bytes = UNKNOWN,
			.reclaimed_bytes = UNKNOWN,
			.promoted_bytes = UNKNOWN,
			.old = { UNKNOWN, UNKNOWN, UNKNOWN },
		};
	return tables;
}

static struct zgc_tables *present_tables(struct jvm *jvm)
{
	return tables_of(jvm, unified_of(jvm)->zgc_letter == 'y');
}

bool zgc_read_metaspace(struct jvm *jvm, struct span text)
{
	int64_t bytes = scan_size(&text);

	if (!span_starts(text, " used"))
		return false;
	present_tables(jvm)->meta_bytes = bytes;
	return true;
}

static bool on_section(struct jvm *jvm, struct span *rest UNUSED, const struct rule *rule)
{
	present_tables(jvm)->section = (enum space)rule->argument;
	return true;
}

static void add_to(int64_t *sum, int64_t bytes)
{
	if (known(bytes))
		*sum = min_known(known_or(*sum, 0) + bytes, MAX_SIZE_BYTES - 1);
}

/* "-   37M (10%)   37M (10%)   37M (10%)". */
static bool on_row(struct jvm *jvm, struct span *rest, const struct rule *rule)
{
	struct zgc_tables *tables = present_tables(jvm);
	int64_t cells[TABLE_COLUMNS];

	for (size_t i = 0; i < TABLE_COLUMNS; i++) {
		span_skip_spaces(rest);
		cells[i] = scan_size(rest);
		if (!(known(cells[i]) ? span_take(rest, " (") && span_take_through(rest, ")")
				      : span_take(rest, "-")))
			return false;
	}
	if (rule->argument == ROW_CAPACITY)
		tables->capacity_bytes = cells[RELOCATE_END];
	else if (rule->argument == ROW_USED && tables->section == SPACE_OLD)
		tables->old = (struct usage){ cells[MARK_START], cells[RELOCATE_END], UNKNOWN };
	else if (rule->argument == ROW_LIVE)
		*(tables->section == SPACE_YOUNG ? &tables->young_live_bytes
						 : &tables->old_live_bytes) = cells[MARK_END];
	else if (rule->argument == ROW_ALLOCATED && tables->section != SPACE_OLD)
		add_to(&tables->allocated_bytes, cells[RELOCATE_END]);
	else if (rule->argument == ROW_RECLAIMED)
		add_to(&tables->reclaimed_bytes, cells[RELOCATE_END]);
	else if (rule->argument == ROW_PROMOTED)
		add_to(&tables->promoted_bytes, cells[RELOCATE_END]);
	return true;
}

/* Of the age table: "0M (0%)   87M (55%)   44 / 5 ...", live and garbage. */
static bool on_eden(struct jvm *jvm, struct span *rest, const struct rule *rule UNUSED)
{
	int64_t live_bytes;

	if (!unified_of(jvm)->zgc_letter)
		return false;
	span_skip_spaces(rest);
	live_bytes = scan_size(rest);
	span_take_through(rest, ")");
	span_skip_spaces(rest);
	add_to(&present_tables(jvm)->eden_bytes, plus(live_bytes, scan_size(rest)));
	return true;
}

static void fill_from_tables(struct cycle *cycle, const struct zgc_tables *tables)
{
	cycle->heap.capacity_bytes = tables->capacity_bytes;
	cycle->old = tables->old;
	cycle->meta_bytes = tables->meta_bytes;
	cycle->live_bytes = tables->young_live_bytes;
	add_to(&cycle->live_bytes, tables->old_live_bytes);
	cycle->allocated_bytes = known_or(tables->eden_bytes, tables->allocated_bytes);
	cycle->marks |= known(tables->eden_bytes) ? MARK_COUNTS_EDEN : 0;
	cycle->reclaimed_bytes = tables->reclaimed_bytes;
	cycle->promoted_bytes = tables->promoted_bytes;
}

/* "(Warmup)" begins a cycle. "(Warmup) 122M(32%)->146M(38%)" ends it, since JDK 21 with a time. */
static bool on_collection(struct jvm *jvm, struct span *rest, const struct rule *rule)
{
	struct zgc_tables *tables;
	struct span cause;
	struct event event;

	if (!known(unified_of(jvm)->line->gc_id) || !scan_parenthesis(rest, &cause))
		return false;
	jvm_suggest_collector(jvm, COLLECTOR_ZGC);
	if (rule->prefix[0] == 'M')
		jvm_fact(jvm, FACT_GENERATIONAL, 1);
	tables = tables_of(jvm, rule->argument == GENERATION_YOUNG);
	span_skip_spaces(rest);
	if (span_empty(*rest)) {
		tables->start_ns = jvm->now.time_ns;
		return true;
	}
	jvm_event(jvm, &event, EVENT_CYCLE, jvm->now);
	if (span_take(rest, "Aborted")) {
		event.cycle.marks = MARK_ABORTED;
	} else if (!scan_usage(rest, &event.cycle.heap)) {
		unified_of(jvm)->line_is_damaged = true;
		return true;
	}
	span_skip_spaces(rest);
	event.duration_ns =
		known_or(scan_duration(rest), minus(jvm->now.time_ns, tables->start_ns));
	if (event.duration_ns < 0 || event.duration_ns > MAX_DURATION_NS)
		event.duration_ns = UNKNOWN;
	event_start_at(&event, moment_before(jvm->now, known_or(event.duration_ns, 0)));
	event.cycle.generation = (enum generation)rule->argument;
	event.cycle.name = jvm_name(jvm, span_trim(span_of(rule->prefix)));
	event.cycle.cause = jvm_name(jvm, cause);
	event.cycle.gc_id = tables->gc_id;
	fill_from_tables(&event.cycle, tables);
	tables->is_open = false;
	jvm->saw_collection = true;
	emit_event(jvm, &event);
	return true;
}

/* "(main) 25.283ms". A thread's name may hold anything, parentheses too. */
static bool on_stall(struct jvm *jvm, struct span *rest, const struct rule *rule)
{
	const char *close = memrchr(rest->at, ')', span_length(*rest));
	struct span after = { close ? close + 1 : rest->end, rest->end };
	int64_t duration_ns = span_take(&after, " ") ? scan_duration(&after) : UNKNOWN;
	char thread[MAX_NAME_BYTES + 1];
	struct event event;

	if (!known(duration_ns))
		return span_empty(after); /* the start line, at debug level */
	jvm_suggest_collector(jvm, COLLECTOR_ZGC);
	jvm_event(jvm, &event, EVENT_STALL, moment_before(jvm->now, duration_ns));
	event.duration_ns = duration_ns;
	event.stall.kind = (enum stall_kind)rule->argument;
	event.stall.thread = excerpt((struct span){ rest->at, close }, thread);
	rest->at = after.at;
	emit_event(jvm, &event);
	return true;
}

const struct rule zgc_rules[] = {
	{ "Garbage Collection ", on_collection, GENERATION_ALL },
	{ "Major Collection ", on_collection, GENERATION_ALL },
	{ "Minor Collection ", on_collection, GENERATION_YOUNG },
	{ "Heap Statistics:", on_section, SPACE_HEAP },
	{ "Young Generation Statistics:", on_section, SPACE_YOUNG },
	{ "Old Generation Statistics:", on_section, SPACE_OLD },
	{ "Capacity: ", on_row, ROW_CAPACITY },
	{ "Used: ", on_row, ROW_USED },
	{ "Live: ", on_row, ROW_LIVE },
	{ "Allocated: ", on_row, ROW_ALLOCATED },
	{ "Reclaimed: ", on_row, ROW_RECLAIMED },
	{ "Promoted: ", on_row, ROW_PROMOTED },
	{ "Eden  ", on_eden },
	{ "Allocation Stall (", on_stall, STALL_ALLOCATION },
	{ "Relocation Stall (", on_stall, STALL_RELOCATION },
	{ 0 },
};
