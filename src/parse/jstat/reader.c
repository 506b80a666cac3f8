#include "parse/jstat/reader.h"

#include "base/memory.h"
#include "hotspot/causes.h"
#include "parse/continuity.h"

enum jstat_column {
	OTHER,
	TIMESTAMP,
	S0C,
	S1C,
	S0U,
	S1U,
	EC,
	EU,
	OC,
	OU,
	MC,
	MU,
	PC,
	PU,
	E_PCT,
	O_PCT,
	P_PCT,
	YGC,
	YGCT,
	FGC,
	FGCT,
	CGC,
	CGCT,
	LGCC,
	COLUMN_COUNT
};

static const char *const column_names[COLUMN_COUNT] = {
	"",   "Timestamp", "S0C", "S1C", "S0U", "S1U", "EC",   "EU",  "OC",   "OU",  "MC",   "MU",
	"PC", "PU",	   "E",	  "O",	 "P",	"YGC", "YGCT", "FGC", "FGCT", "CGC", "CGCT", "LGCC",
};

#define FEWEST_VALUES_OF_A_ROW 3
#define MAX_JSTAT_COLUMNS 32

struct jstat_state {
	struct jvm jvm;
	unsigned char columns[MAX_JSTAT_COLUMNS];
	size_t column_count;
	int64_t last_count; /* of all collections of the run */
};

bool jstat_is_header(struct span line)
{
	while (is_blank(peek(line)))
		line.at++;
	return (span_take(&line, "Timestamp") || span_take(&line, "S0C") ||
		span_take(&line, "S0")) &&
	       is_blank(peek(line)) && span_find(line, "YGCT") && span_find(line, "FGCT");
}

static void read_header(struct jstat_state *state, struct span line)
{
	state->column_count = 0;
	for (struct span word; !span_empty(word = span_take_word(&line)) &&
			       state->column_count < MAX_JSTAT_COLUMNS;) {
		unsigned char column = COLUMN_COUNT - 1;

		while (column > OTHER && !span_is(word, column_names[column]))
			column--;
		state->columns[state->column_count++] = column;
	}
}

/* In thousandths. A counter that the collector lacks is "-", and 0/0 is a sign of the locale's. */
static bool read_value(struct span word, int64_t *value)
{
	struct span rest = word;
	int64_t whole = scan_integer(&rest);

	*value = UNKNOWN;
	if (!known(whole))
		return span_is(word, "NaN") ||
		       (!span_empty(word) && span_length(word) <= 3 && !is_letter(*word.at));
	if (whole < MAX_SIZE_BYTES / KB)
		*value = whole * 1000 + scan_fraction(&rest) / 1000000;
	return span_empty(rest) && known(*value);
}

static int64_t scaled(int64_t thousandths, int64_t unit)
{
	int64_t product = times(thousandths, unit);

	return known(product) ? product / 1000 : UNKNOWN;
}

static int64_t nanoseconds(int64_t thousandths)
{
	return thousandths < MAX_UPTIME_NS / NS_PER_MS ? times(thousandths, NS_PER_MS) : UNKNOWN;
}

static struct usage usage_of(int64_t used, int64_t capacity)
{
	return (struct usage){ scaled(used, KB), scaled(used, KB), scaled(capacity, KB) };
}

static void fill_sample(struct sample *sample, const int64_t *row)
{
	int64_t survivor_used = plus(row[S0U], row[S1U]);
	int64_t survivor_capacity = max_known(row[S0C], row[S1C]);
	int64_t young_used = plus(row[EU], survivor_used);
	int64_t young_capacity = plus(row[EC], survivor_capacity);

	sample->young_count = scaled(row[YGC], 1);
	sample->young_ns = nanoseconds(row[YGCT]);
	sample->full_count = scaled(row[FGC], 1);
	sample->full_ns = nanoseconds(row[FGCT]);
	sample->concurrent_count = scaled(row[CGC], 1);
	sample->concurrent_ns = nanoseconds(row[CGCT]);
	sample->spaces[SPACE_EDEN] = usage_of(row[EU], row[EC]);
	sample->spaces[SPACE_SURVIVOR] = usage_of(survivor_used, survivor_capacity);
	sample->spaces[SPACE_YOUNG] = usage_of(young_used, young_capacity);
	sample->spaces[SPACE_OLD] = usage_of(row[OU], row[OC]);
	sample->spaces[SPACE_HEAP] = usage_of(plus(known_or(young_used, 0), row[OU]),
					      plus(known_or(young_capacity, 0), row[OC]));
	sample->spaces[SPACE_META] =
		usage_of(known_or(row[MU], row[PU]), known_or(row[MC], row[PC]));
	sample->old_permille =
		row[OC] > 0 && known(row[OU]) ? row[OU] * 1000 / row[OC] : scaled(row[O_PCT], 10);
}

static void learn_facts(struct jvm *jvm, const int64_t *row, struct span cause)
{
	struct jstat_state *state = (struct jstat_state *)jvm;

	if (!memchr(state->columns, CGC, state->column_count))
		jvm_jdk_at_most(jvm, 10);
	if (known(row[PU]) || known(row[P_PCT])) {
		jvm_jdk_at_most(jvm, 7);
		jvm_fact(jvm, FACT_PERMGEN, 1);
	}
	/* G1 reports its survivor regions as the second space only. */
	jvm_suggest_collector(jvm, row[S0C] == 0 && row[S1C] > 0 ? COLLECTOR_G1
								 : collector_of_cause(cause));
}

static void send_row(struct jvm *jvm, int64_t *row, struct span cause)
{
	struct stamp stamp = { nanoseconds(row[TIMESTAMP]), UNKNOWN, UNKNOWN, UNKNOWN };
	int64_t count = known_or(row[YGC], 0) + known_or(row[FGC], 0) + known_or(row[CGC], 0);
	struct jstat_state *state = (struct jstat_state *)jvm;
	struct event event;

	run_check(jvm, &stamp, UNKNOWN, true);
	if (count < state->last_count)
		run_end(jvm);
	state->last_count = count;
	jvm_set_time(jvm, &stamp);
	jvm->is_certain = true;
	/* Shenandoah has no eden, and puts its concurrent cycles where Full GCs belong. */
	if (row[YGC] == 0 && known(row[FGC]) && !known(row[EU]) && !known(row[E_PCT])) {
		jvm_suggest_collector(jvm, COLLECTOR_SHENANDOAH);
		row[FGC] = row[FGCT] = UNKNOWN;
	}
	learn_facts(jvm, row, cause);
	jvm_event(jvm, &event, EVENT_SAMPLE, jvm->now);
	fill_sample(&event.sample, row);
	if (!span_empty(cause) && !span_is(cause, "No GC"))
		event.sample.cause = jvm_name(jvm, cause);
	jvm->reading->closed_count++;
	jvm_send(jvm, &event);
}

/* Causes hold spaces. The last one is padded, unless it fills its column; the present one follows.
 */
static struct span take_cause(struct span *line)
{
	struct span cause = span_trim(*line);
	const char *padding = span_find(cause, "  ");

	if (padding)
		cause.end = padding;
	if (span_ends(cause, " No GC"))
		cause.end -= strlen(" No GC");
	line->at = line->end;
	return cause;
}

static enum line_result read_line(struct jvm *jvm, struct span *text)
{
	struct jstat_state *state = (struct jstat_state *)jvm;
	struct span line = *text, cause = { line.at, line.at };
	int64_t row[COLUMN_COUNT];
	size_t at = 0;

	if (jstat_is_header(line)) {
		read_header(state, line);
		return LINE_READ;
	}
	for (size_t i = 0; i < COUNT_OF(row); i++)
		row[i] = UNKNOWN;
	for (; at < state->column_count && state->columns[at] != LGCC; at++)
		if (!read_value(span_take_word(&line), &row[state->columns[at]]))
			break;
	if (at < FEWEST_VALUES_OF_A_ROW)
		return LINE_FOREIGN;
	if (at < state->column_count && state->columns[at] == LGCC) {
		cause = take_cause(&line);
		at = state->column_count;
	}
	if (at == state->column_count && span_empty(span_take_word(&line)))
		send_row(jvm, row, cause);
	else
		emit_unread_line(jvm);
	return LINE_READ;
}

static void end_run(struct jvm *jvm)
{
	((struct jstat_state *)jvm)->last_count = 0;
}

const struct format jstat_format = { sizeof(struct jstat_state), read_line, end_run };
