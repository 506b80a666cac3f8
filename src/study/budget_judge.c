#include "base/memory.h"
#include "study/budget.h"
#include "study/comparison.h"
#include "study/phrases.h"
#include "study/verdict.h"

#include <math.h>
#include <stdio.h>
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
		value = known(run->jdk) ? (double)run->jdk : 0;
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
		snprintf(words.text, sizeof words.text, "%.15g", value);
	return words;
}

static void cite_baseline(struct strbuf *detail, enum figure figure, const struct study *study,
			  const struct study *baseline, struct short_text limit)
{
	strbuf_join(detail, "; ", "baseline %s, limit %s",
		    figure_reading(baseline->diagnosis, figure).text, limit.text);
	if ((figure_table[figure].traits & TRAIT_TOTAL) &&
	    lengths_differ(baseline->diagnosis, study->diagnosis))
		strbuf_join(
			detail, " ", "(a total over %s, against one over %s)",
			figure_words(FIGURE_OBSERVED_S, study->diagnosis->totals_span_s).text,
			figure_words(FIGURE_OBSERVED_S, baseline->diagnosis->totals_span_s).text);
}

static enum check_status judge_value(const struct budget *budget, const struct study *study,
				     const struct study *baseline, char **detail)
{
	enum figure figure = (enum figure)budget->subject;
	double value = figure_rounded(figure, study->diagnosis->figures[figure]);
	double base = baseline ? figure_rounded(figure, baseline->diagnosis->figures[figure]) : 0;
	double limit = round(limit_of(budget, base) * 1e6) / 1e6;
	bool is_bound = is_upper_bound(study->diagnosis, figure);
	bool passes = holds(budget->relation, value, limit);
	struct strbuf phrase = { 0 };

	strbuf_addf(&phrase, "%s%s", is_bound ? "at most " : "",
		    distinct_words(figure, value, limit).text);
	if (baseline)
		cite_baseline(&phrase, figure, study, baseline,
			      distinct_words(figure, limit, value));
	*detail = strbuf_finish(&phrase);
	if (is_bound && (!passes || !(budget->relation & RELATION_BELOW)))
		return CHECK_UNPROVEN;
	return passes ? CHECK_PASSED : CHECK_BROKEN;
}

enum check_status budget_judge(const struct budget *budget, const struct study *study,
			       const struct study *baseline, char **detail)
{
	enum figure figure = (enum figure)budget->subject;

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
	if (isnan(baseline->diagnosis->figures[figure]))
		return judge_unknown(" in the baseline", baseline, figure, detail);
	/* The true figure may be far lower, and a limit above the bound then allows any growth. */
	if (is_upper_bound(baseline->diagnosis, figure) && (budget->relation & RELATION_BELOW)) {
		*detail = xasprintf("unknown in the baseline: it gives only a bound (%s); give an "
				    "absolute limit, or a baseline with old collections",
				    figure_reading(baseline->diagnosis, figure).text);
		return CHECK_UNPROVEN;
	}
	return judge_value(budget, study, baseline, detail);
}
