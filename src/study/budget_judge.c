#include "base/memory.h"
#include "base/short_text.h"
#include "base/stats.h"
#include "study/budget.h"
#include "study/comparison.h"
#include "study/phrases.h"
#include "study/verdict.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool holds(unsigned relation, double value, double limit)
{
	return relation & (value < limit   ? RELATION_BELOW
			   : value > limit ? RELATION_ABOVE
					   : RELATION_EQUAL);
}

static enum check_status judge_description(const struct budget *budget, const struct run *run,
					   char **detail)
{
	double value;

	if (budget->subject == SUBJECT_JDK) {
		value = to_double(run->jdk);
		*detail = value > 0 ? xasprintf("%.0f", value) : NULL;
	} else if (budget->subject == SUBJECT_COLLECTOR) {
		value = run->collector;
		*detail = xstrdup(collector_names[run->collector]);
	} else {
		value = run->format;
		*detail = xstrdup(log_format_names[run->format]);
	}
	if (*detail)
		return holds(budget->relation, value, budget->limit) ? CHECK_PASSED : CHECK_BROKEN;
	*detail = xstrdup("unknown: the log does not say");
	return CHECK_UNPROVEN;
}

static enum check_status judge_unknown(const char *whose, const struct study *study,
				       enum figure figure, char **detail)
{
	char *reason = unknown_reason(study, figure);

	*detail = xasprintf("unknown%s: %s", whose, reason);
	free(reason);
	return CHECK_UNPROVEN;
}

static double limit_of(const struct budget *budget, double base)
{
	if (budget->kind == LIMIT_PERCENT)
		return base + fabs(base) * budget->limit / 100;
	return budget->kind == LIMIT_OFFSET ? base + budget->limit : budget->limit;
}

/* "200 ms" breaking a limit of "200 ms" needs more digits. */
static struct short_text distinct_words(enum figure figure, double value, double other)
{
	struct short_text words = figure_words(figure, value);

	if (value != other && strcmp(words.text, figure_words(figure, other).text) == 0)
		return short_text_of("%.15g", value);
	return words;
}

/* The true figure may be far below a bound, and a limit above the bound then allows any growth. */
static bool is_mere_bound(const struct budget *budget, const struct study *baseline)
{
	return is_upper_bound(baseline->diagnosis, (enum figure)budget->subject) &&
	       (budget->relation & RELATION_BELOW);
}

/* Over the baselines that give the figure. */
struct baseline_spread {
	size_t count, of;
	double median, low, high;
	const struct study *of_other_length; /* one of them, or NULL */
};

static struct baseline_spread spread_of(const struct budget *budget, const struct study *study,
					const struct study_list *baselines)
{
	enum figure figure = (enum figure)budget->subject;
	struct baseline_spread spread = { 0, baselines->count, NAN, NAN, NAN };
	double *values = xcalloc(baselines->count + 1, sizeof *values);

	for (size_t i = 0; i < baselines->count; i++) {
		const struct study *baseline = baselines->items[i];
		double value = figure_rounded(figure, baseline->diagnosis->figures[figure]);

		if (isnan(value) || is_mere_bound(budget, baseline))
			continue;
		values[spread.count++] = value;
		spread.low = fmin(spread.low, value);
		spread.high = fmax(spread.high, value);
		if (lengths_differ(baseline->diagnosis, study->diagnosis))
			spread.of_other_length = baseline;
	}
	if (spread.count > 0)
		spread.median = median(values, spread.count);
	free(values);
	return spread;
}

static void cite_baselines(struct strbuf *detail, enum figure figure, const struct study *study,
			   const struct baseline_spread *spread, struct short_text limit)
{
	strbuf_join(detail, "; ", "baseline %s", figure_words(figure, spread->median).text);
	if (spread->count > 1)
		strbuf_addf(detail, " (median of %zu runs, from %s to %s)", spread->count,
			    figure_words(figure, spread->low).text,
			    figure_words(figure, spread->high).text);
	strbuf_addf(detail, ", limit %s", limit.text);
	if ((figure_table[figure].traits & TRAIT_TOTAL) && spread->of_other_length)
		strbuf_addf(detail, " (a total over %s, against one over %s)",
			    figure_words(FIGURE_OBSERVED_S, study->diagnosis->totals_span_s).text,
			    figure_words(FIGURE_OBSERVED_S,
					 spread->of_other_length->diagnosis->totals_span_s)
				    .text);
	if (spread->count < spread->of)
		strbuf_addf(detail, "; unknown in %zu of the %zu baselines",
			    spread->of - spread->count, spread->of);
}

/* The spread is NULL for an absolute limit. */
static enum check_status judge_value(const struct budget *budget, const struct study *study,
				     const struct baseline_spread *spread, char **detail)
{
	enum figure figure = (enum figure)budget->subject;
	double value = figure_rounded(figure, study->diagnosis->figures[figure]);
	double limit = figure_trimmed(figure, limit_of(budget, spread ? spread->median : 0));
	bool is_bound = is_upper_bound(study->diagnosis, figure);
	bool passes = holds(budget->relation, value, limit);
	struct strbuf phrase = { 0 };

	strbuf_addf(&phrase, "%s%s", is_bound ? "at most " : "",
		    distinct_words(figure, value, limit).text);
	if (spread)
		cite_baselines(&phrase, figure, study, spread,
			       distinct_words(figure, limit, value));
	*detail = strbuf_finish(&phrase);
	if (is_bound && (!passes || !(budget->relation & RELATION_BELOW)))
		return CHECK_UNPROVEN;
	return passes ? CHECK_PASSED : CHECK_BROKEN;
}

enum check_status budget_judge(const struct budget *budget, const struct study *study,
			       const struct study_list *baselines, char **detail)
{
	enum figure figure = (enum figure)budget->subject;
	struct baseline_spread spread;

	if (budget->subject >= FIGURE_COUNT)
		return judge_description(budget, &study->run, detail);
	if (lacks_pauses_for(study->diagnosis, figure) && (budget->relation & RELATION_BELOW)) {
		*detail = xstrdup("there was no pause");
		return CHECK_PASSED;
	}
	if (isnan(study->diagnosis->figures[figure]))
		return judge_unknown("", study, figure, detail);
	if (budget->kind == LIMIT_ABSOLUTE)
		return judge_value(budget, study, NULL, detail);
	spread = spread_of(budget, study, baselines);
	if (spread.count > 0)
		return judge_value(budget, study, &spread, detail);
	if (!is_mere_bound(budget, baselines->items[0]))
		return judge_unknown(" in the baseline", baselines->items[0], figure, detail);
	*detail = xasprintf("unknown in the baseline: it gives only a bound (%s); give an "
			    "absolute limit, or a baseline with old collections",
			    figure_reading(baselines->items[0]->diagnosis, figure).text);
	return CHECK_UNPROVEN;
}
