#include "base/memory.h"
#include "base/span.h"
#include "base/text.h"
#include "study/budget.h"
#include "study/phrases.h"

#include <stdlib.h>
#include <strings.h>

/* Longer spellings come before their prefixes. */
static const struct {
	const char *spelling;
	unsigned relation;
} operators[] = {
	{ "<=", RELATION_BELOW | RELATION_EQUAL },
	{ ">=", RELATION_ABOVE | RELATION_EQUAL },
	{ "!=", RELATION_BELOW | RELATION_ABOVE },
	{ "==", RELATION_EQUAL },
	{ "<", RELATION_BELOW },
	{ ">", RELATION_ABOVE },
	{ "=", RELATION_EQUAL },
};

static const char *const examples[] = {
	[UNIT_COUNT] = "a number such as 0",
	[UNIT_MS] = "a time such as 200, 200ms or 1.5s",
	[UNIT_S] = "a time such as 90, 90s or 2h",
	[UNIT_PCT] = "a share from 0 to 100, such as 99.5",
	[UNIT_BYTES] = "a size such as 512M",
	[UNIT_BYTES_PER_S] = "a rate such as 500M, 500MB/s or 1G/h",
	[UNIT_RATIO] = "a number such as 8",
	[UNIT_BOOL] = "true or false",
};

static int read_subject(struct budget *budget, const char *name, struct error *err)
{
	const char *names[SUBJECT_COUNT + 1] = {
		[SUBJECT_JDK] = "jdk",
		[SUBJECT_COLLECTOR] = "collector",
		[SUBJECT_FORMAT] = "format",
	};

	for (int i = 0; i < FIGURE_COUNT; i++)
		names[i] = figure_table[i].name;
	for (budget->subject = 0; names[budget->subject]; budget->subject++)
		if (strcmp(names[budget->subject], name) == 0)
			return 0;
	return error_set(err, "there is no figure '%s'; did you mean %s?", name,
			 text_nearest(name, names));
}

/* Digits and a point only, then the suffix: strtod() alone would take "nan" and "0x10". */
static bool read_number(const char *text, const char *suffix, double *number)
{
	size_t length = strspn(text, "0123456789.");
	char *rest;

	*number = strtod(text, &rest);
	return length > 0 && length < 30 && rest == text + length &&
	       strcmp(rest + (*rest == ' '), suffix) == 0;
}

static bool read_duration(const char *text, int64_t unit_ns, double *number)
{
	int64_t ns = 0;
	bool is_valid = parse_duration(text, unit_ns, &ns);

	*number = (double)ns / (double)unit_ns;
	return is_valid;
}

static bool read_size(const char *text, bool is_rate, double *number)
{
	const char *slash = is_rate ? strchrnul(text, '/') : text + strlen(text);
	char *size = xstrndup(text, (size_t)(slash - text));
	char *period = xasprintf("1%s", *slash ? slash + 1 : "s");
	int64_t bytes = 0, period_ns = 1;
	bool is_valid = strpbrk(period + 1, "0123456789.") == NULL && parse_size(size, &bytes) &&
			parse_duration(period, 0, &period_ns);

	*number = (double)bytes / ((double)period_ns / NS_PER_S);
	free(size);
	free(period);
	return is_valid;
}

static bool read_quantity(const char *text, enum figure_unit unit, double *number)
{
	switch (unit) {
	case UNIT_MS:
		return read_duration(text, NS_PER_MS, number);
	case UNIT_S:
		return read_duration(text, NS_PER_S, number);
	case UNIT_BYTES:
	case UNIT_BYTES_PER_S:
		return read_size(text, unit == UNIT_BYTES_PER_S, number);
	case UNIT_PCT:
		return (read_number(text, "", number) || read_number(text, "%", number)) &&
		       *number <= 100;
	case UNIT_BOOL:
		*number = strcmp(text, "true") == 0 || strcmp(text, "1") == 0;
		return *number == 1 || strcmp(text, "false") == 0 || strcmp(text, "0") == 0;
	default:
		return read_number(text, "", number);
	}
}

static int read_figure_limit(struct budget *budget, const char *text, struct error *err)
{
	enum figure_unit unit = figure_table[budget->subject].unit;
	bool is_signed = unit != UNIT_BOOL && (*text == '+' || *text == '-');

	if (is_signed && read_number(text + 1, "%", &budget->limit))
		budget->kind = LIMIT_PERCENT;
	else if (read_quantity(text + is_signed, unit, &budget->limit))
		budget->kind = is_signed ? LIMIT_OFFSET : LIMIT_ABSOLUTE;
	else
		return error_set(err,
				 "cannot read '%s'; give %s, or with --baseline a change "
				 "such as +10%%",
				 text, examples[unit]);
	if (*text == '-')
		budget->limit = -budget->limit;
	return 0;
}

/* names[0] stands for the unknown. */
static int read_name(struct budget *budget, const char *text, const char *const *names,
		     size_t count, struct error *err)
{
	struct strbuf choices = { 0 };

	if (budget->relation != RELATION_EQUAL &&
	    budget->relation != (RELATION_BELOW | RELATION_ABOVE))
		return error_set(err, "a name is compared with == or !=");
	for (size_t i = 1; i < count; i++) {
		budget->limit = (double)i;
		if (strcasecmp(names[i], text) == 0)
			return 0;
	}
	for (size_t i = 1; i < count; i++)
		strbuf_join(&choices, ", ", "%s", names[i]);
	error_set(err, "'%s' is none of %s", text, choices.text);
	free(choices.text);
	return -1;
}

static int read_limit(struct budget *budget, const char *text, struct error *err)
{
	switch (budget->subject) {
	case SUBJECT_COLLECTOR:
		return read_name(budget, text, collector_names, COLLECTOR_COUNT, err);
	case SUBJECT_FORMAT:
		return read_name(budget, text, log_format_names, FORMAT_COUNT, err);
	case SUBJECT_JDK:
		return read_number(text, "", &budget->limit)
			       ? 0
			       : error_set(err, "give a major version such as 17");
	default:
		return read_figure_limit(budget, text, err);
	}
}

static char *trimmed_copy(struct span text)
{
	text = span_trim(text);
	return xstrndup(text.at, span_length(text));
}

int budget_parse(struct budget *budget, const char *text, struct error *err)
{
	struct span rest = span_of(text + strcspn(text, "<>=!"));
	char *name = trimmed_copy((struct span){ text, rest.at }), *limit;
	int status = -1;

	*budget = (struct budget){ text };
	for (size_t i = 0; i < COUNT_OF(operators) && !budget->relation; i++)
		if (span_take(&rest, operators[i].spelling))
			budget->relation = operators[i].relation;
	limit = trimmed_copy(rest);
	if (!budget->relation || !*name || !*limit)
		error_set(err, "give a figure, a comparison and a limit, in quotes so that the "
			       "shell leaves them alone: 'pause_p99_ms<=200'");
	else if (read_subject(budget, name, err) == 0)
		status = read_limit(budget, limit, err);
	free(name);
	free(limit);
	return status < 0 ? error_set(err, "--budget '%s': %s", text, err->message) : 0;
}
