#include "parse/common_lines.h"

#include "base/pattern.h"

void send_version(struct jvm *jvm, struct span version)
{
	struct span rest = version;
	int64_t major;

	span_take(&rest, "1.");
	major = scan_integer(&rest);
	if (major > 0 && major < 1000 && !known(jvm->facts[FACT_VERSION]))
		jvm_send_fact(jvm, FACT_VERSION, major, jvm_name(jvm, version));
}

void send_safepoint(struct jvm *jvm, const char *operation, int64_t duration_ns, int64_t reach_ns)
{
	struct event event;

	jvm_event(jvm, &event, EVENT_SAFEPOINT, moment_before(jvm->now, duration_ns));
	event.duration_ns = duration_ns;
	jvm->saw_safepoint = true;
	event.safepoint = (struct safepoint){ operation, reach_ns };
	emit_event(jvm, &event);
}

bool read_pacing_total(struct jvm *jvm, struct span text)
{
	int64_t delay_ms = span_ends(text, "): <total>") ? scan_integer(&text) : UNKNOWN;
	struct event event;

	if (!known(delay_ms) || delay_ms > MAX_DURATION_NS / NS_PER_MS ||
	    !span_starts(text, " of "))
		return false;
	jvm_event(jvm, &event, EVENT_STALL, jvm->clock.latest);
	event.duration_ns = delay_ms * NS_PER_MS;
	event_start_at(&event, moment_before(jvm->clock.latest, event.duration_ns));
	event.stall.kind = STALL_PACING;
	if (delay_ms > 0)
		emit_event(jvm, &event);
	return true;
}

bool on_collector_sign(struct jvm *jvm, struct span *rest UNUSED, const struct rule *rule)
{
	jvm_suggest_collector(jvm, rule->collector);
	return true;
}

/* "1671168 bytes, new threshold 1 (max 6)", or "(max threshold 6)" since JDK 9. */
static bool on_desired_survivor(struct jvm *jvm, struct span *rest, const struct rule *rule UNUSED)
{
	struct pause *pause = jvm->format->detail_target(jvm);
	int64_t bytes = scan_size(rest);

	/* PrintTenuringDistribution works without PrintGC. */
	jvm->saw_collection |= !pause && known(bytes);
	if (!pause || !span_take(rest, ", new threshold "))
		return known(bytes);
	pause->desired_survivor_bytes = bytes;
	pause->tenuring_threshold = scan_integer(rest);
	if (span_take(rest, " (max ")) {
		span_take(rest, "threshold ");
		pause->max_tenuring_threshold = scan_integer(rest);
	}
	if (max_known(pause->tenuring_threshold, pause->max_tenuring_threshold) > UINT8_MAX)
		pause->tenuring_threshold = pause->max_tenuring_threshold = UNKNOWN;
	return true;
}

static bool on_age(struct jvm *jvm, struct span *rest, const struct rule *rule UNUSED)
{
	struct pause *pause = jvm->format->detail_target(jvm);
	int64_t age, bytes;

	span_skip_spaces(rest);
	age = scan_integer(rest);
	span_take(rest, ":");
	span_skip_spaces(rest);
	bytes = scan_size(rest);
	if (!pause || age < 1 || age > MAX_AGE || !known(bytes))
		return known(bytes);
	while (pause->age_count < (size_t)age)
		jvm->builder.age_bytes[pause->age_count++] = 0;
	jvm->builder.age_bytes[age - 1] = bytes;
	if (span_ends(*rest, " total"))
		rest->at = rest->end;
	return true;
}

static bool on_tlab_totals(struct jvm *jvm, struct span *rest, const struct rule *rule UNUSED)
{
	int64_t percent;

	if (!span_take_through(rest, "waste:"))
		return false;
	span_skip_spaces(rest);
	percent = scan_billionths(rest);
	pause_send(jvm);
	if (known(percent) && percent <= 100 * NS_PER_S)
		jvm->builder.tlab_waste_plus_one = percent / (NS_PER_S / 10) + 1;
	return true;
}

/* The first figure of a pause is the old generation's, from before the collection. */
static bool on_free_list(struct jvm *jvm, struct span *rest, const struct rule *rule)
{
	struct pause *pause = &jvm->builder.event.pause;
	int64_t *bytes = rule->argument ? &pause->largest_chunk_bytes : &pause->old_free_bytes;
	int64_t words = scan_integer(rest);

	if (jvm->builder.state == BUILDER_OPEN && !known(*bytes) && known(words) &&
	    words < MAX_SIZE_BYTES / HEAP_WORD_BYTES)
		*bytes = words * HEAP_WORD_BYTES;
	return true;
}

static bool on_stopped_time(struct jvm *jvm, struct span *rest, const struct rule *rule UNUSED)
{
	int64_t duration_ns = scan_duration(rest);
	int64_t reach_ns =
		span_take(rest, ", Stopping threads took: ") ? scan_duration(rest) : UNKNOWN;

	if (known(duration_ns))
		send_safepoint(jvm, jvm->safepoint_operation, duration_ns, reach_ns);
	jvm->safepoint_operation = NULL;
	return true;
}

static bool on_overhead_limit(struct jvm *jvm, struct span *rest UNUSED, const struct rule *rule)
{
	if (jvm->builder.state != BUILDER_EMPTY)
		jvm->builder.event.pause.marks |= MARK_OVERHEAD_LIMIT;
	else if (jvm->run)
		emit_notice(jvm, NOTICE_OUT_OF_MEMORY, span_of(rule->prefix));
	return true;
}

/* "Trigger: Learning 1 of 5. Free (91648K) is ...": the words before the figures name the cause. */
static bool on_trigger(struct jvm *jvm, struct span *rest, const struct rule *rule UNUSED)
{
	static struct pattern cause = {
		"^(?: \\(\\w+\\))?: (?|[^(]*[Rr]equest \\((.*)\\)|"
		"(Learning|Average GC time|Free|Time since last GC|Allocated since last cycle|"
		"Handle Allocation Failure|Metadata GC Threshold|Old has overgrown|Resume \\w+))"
	};
	struct span groups[MAX_GROUPS];

	if (!pattern_find(&cause, *rest, groups))
		return false;
	end_cycle_if_done(jvm);
	jvm->cycle.trigger = jvm_name(jvm, groups[1]);
	return true;
}

const struct rule common_rules[] = {
	{ "Desired survivor size ", on_desired_survivor },
	{ "- age ", on_age },
	{ "TLAB totals: ", on_tlab_totals },
	{ "Total Free Space: ", on_free_list, false },
	{ "Max   Chunk Size: ", on_free_list, true },
	{ "Total time for which application threads were stopped: ", on_stopped_time },
	{ "GC time would exceed GCTimeLimit", on_overhead_limit },
	{ "GC time is exceeding GCTimeLimit", on_overhead_limit },
	{ "GC overhead limit exceeded", on_overhead_limit },
	{ "GC would exceed overhead limit", on_overhead_limit },
	{ "GC is exceeding overhead limit", on_overhead_limit },
	{ "GC Overhead Limit exceeded too often", on_overhead_limit },
	{ "Trigger", on_trigger },
	{ "Cancelling GC: ", on_collector_sign, 0, COLLECTOR_SHENANDOAH },
	{ "Cancelling concurrent GC: ", on_collector_sign, 0, COLLECTOR_SHENANDOAH },
	{ "Shenandoah heuristics: ", on_collector_sign, 0, COLLECTOR_SHENANDOAH },
	{ "Pacer for ", on_collector_sign, 0, COLLECTOR_SHENANDOAH },
	{ 0 },
};
