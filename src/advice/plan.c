#include "advice/plan.h"

#include "base/short_text.h"
#include "base/strbuf.h"
#include "predict/forecaster.h"

#include <stdlib.h>
#include <string.h>

enum finding_id plan_first(const struct plan *plan, enum severity least,
			   const enum finding_id *findings)
{
	for (; *findings; findings++) {
		const struct finding *found = diagnosis_finding(plan->diagnosis, *findings);

		if (found && found->severity >= least)
			break;
	}
	return *findings;
}

bool plan_has_flag(const struct plan *plan, const char *name)
{
	return jvm_flag_find(&plan->line, name);
}

double plan_flag(const struct plan *plan, const char *name)
{
	return or_else(jvm_flag_real(&plan->line, name), flag_default(plan->run, name));
}

static struct recommendation *latest(const struct plan *plan)
{
	return &plan->advice->items[plan->advice->count - 1];
}

void plan_recommend(struct plan *plan, enum finding_id answers, const char *format, ...)
{
	char *reason = FORMAT_ARGUMENTS(format);

	*APPEND(plan->advice) =
		(struct recommendation){ .flags = xstrdup(""),
					 .reason = reason,
					 .finding = finding_name(plan_has(plan, answers)) };
}

void plan_predict(struct plan *plan, const char *format, ...)
{
	latest(plan)->prediction = FORMAT_ARGUMENTS(format);
}

static void add_range(struct strbuf *text, const struct plan *plan, const struct forecast *forecast,
		      enum figure figure, const char *before, const char *after)
{
	char *range = range_text(forecast, figure);

	if (!isnan(forecast->ranges[figure].estimate))
		strbuf_join(text, ", ", "%s%s %s (now %s)", before, range, after,
			    figure_words(figure, forecast_logged(plan->figures, figure)).text);
	free(range);
}

void plan_predict_ranges(struct plan *plan, const struct forecast *forecast)
{
	double longest_ms = forecast->ranges[FIGURE_PAUSE_MAX_MS].estimate;
	struct strbuf text = { 0 };

	if (has_trait(plan->run, TRAIT_CONCURRENT_EVACUATION))
		add_range(&text, plan, forecast, FIGURE_CYCLE_COUNT, "", "cycles");
	else
		add_range(&text, plan, forecast, FIGURE_YOUNG_COUNT, "",
			  plan->figures[FIGURE_MIXED_COUNT] > 0 ? "young and mixed collections"
								: "young collections");
	add_range(&text, plan, forecast, FIGURE_FULL_COUNT, "", "full");
	add_range(&text, plan, forecast, FIGURE_PROMOTED_BYTES, "", "promoted");
	add_range(&text, plan, forecast, FIGURE_PAUSE_TOTAL_MS, "and pauses of ", "in all");
	if (plan->request->goal == GOAL_LATENCY && !isnan(longest_ms))
		strbuf_addf(
			&text, ". The longest pause takes about %s (now %s)",
			figure_words(FIGURE_PAUSE_MAX_MS, longest_ms).text,
			figure_words(FIGURE_PAUSE_MAX_MS, plan->figures[FIGURE_PAUSE_MAX_MS]).text);
	if (forecast->withheld)
		plan_predict(plan, "%s", forecast->withheld);
	else if (text.text)
		plan_predict(plan, "For the same work: %s.", text.text);
	free(text.text);
}

struct forecast plan_forecast(const struct plan *plan, const char *flags)
{
	struct forecaster forecaster = forecaster_open(plan->observed, COLLECTOR_UNKNOWN);
	struct forecast forecast = forecaster_try(&forecaster, "%s", flags);

	forecaster_close(&forecaster);
	return forecast;
}

static void append_word(char **text, const char *word)
{
	char *longer = xasprintf("%s%s%s", *text ? *text : "", *text && **text ? " " : "", word);

	free(*text);
	*text = longer;
}

static void note_present(struct plan *plan, const char *word)
{
	if (!latest(plan)->present || !strstr(latest(plan)->present, word))
		append_word(&latest(plan)->present, word);
}

void plan_remove(struct plan *plan, const char *name)
{
	const struct jvm_flag *flag = jvm_flag_find(&plan->line, name);

	if (flag)
		note_present(plan, flag->word);
	flag_line_remove(&plan->line, name);
}

void plan_set(struct plan *plan, const char *in_effect, const char *format, ...)
{
	struct jvm_flags parsed = { 0 };
	char *word = FORMAT_ARGUMENTS(format);

	jvm_flags_add(&parsed, word);
	if (in_effect && strcmp(in_effect, word) == 0) {
		/* No change, but the JVM would derive another value from the new flags. */
		if (!flag_line_has(&plan->line, parsed.items))
			jvm_flags_add(&plan->line, word);
	} else if (flag_is_usable(plan->run, parsed.items[0].name) &&
		   !flag_line_has(&plan->line, parsed.items)) {
		if (in_effect && !plan_has_flag(plan, parsed.items[parsed.count - 1].name))
			note_present(plan, in_effect);
		for (size_t i = 0; i < parsed.count; i++)
			plan_remove(plan, parsed.items[i].name);
		jvm_flags_add(&plan->line, word);
		plan->changes += !*latest(plan)->flags;
		append_word(&latest(plan)->flags, word);
	}
	jvm_flags_release(&parsed);
	free(word);
}

bool plan_in_container(const struct plan *plan)
{
	return plan_has_flag(plan, "MaxRAMPercentage") && !plan_has_flag(plan, "MaxHeapSize");
}

static double heap_percentage(const struct plan *plan)
{
	return clamp(strtod(jvm_flag_find(&plan->line, "MaxRAMPercentage")->value, NULL), 0.1, 100);
}

double plan_memory(const struct plan *plan)
{
	double memory = fmin(to_double(plan->run->facts[FACT_MEMORY_BYTES]),
			     plan->request->memory_limit_bytes);

	if (plan_in_container(plan))
		memory = fmin(memory, plan->advised.heap * 100 / heap_percentage(plan));
	return memory;
}

void plan_set_heap(struct plan *plan, double heap)
{
	bool fixed = plan->advised.initial_heap >= min(heap, plan->advised.heap);

	if (plan_in_container(plan))
		plan_set(plan, NULL, "-XX:MaxRAMPercentage=%.1f",
			 max(0.1,
			     round_down(heap_percentage(plan) * heap / plan->advised.heap + 1e-6,
					0.1)));
	else
		plan_set(plan, NULL, "-Xmx%s", flag_size(heap).text);
	plan->advised.heap = heap;
	if (plan_flag(plan, "SoftMaxHeapSize") > heap)
		plan_remove(plan, "SoftMaxHeapSize");
	if (plan_flag(plan, "MinHeapSize") > heap)
		plan_remove(plan, "MinHeapSize");
	if (fmax(plan_flag(plan, "NewSize"), plan_flag(plan, "MaxNewSize")) > heap / 2) {
		plan_remove(plan, "NewSize");
		plan_remove(plan, "MaxNewSize");
	}
	if (fixed)
		plan_fix_heap(plan);
}

void plan_fix_heap(struct plan *plan)
{
	struct short_text start =
		short_text_of("-Xms%s", flag_size(plan->present.initial_heap).text);
	const char *now = isnan(plan->present.initial_heap) ? NULL : start.text;

	if (isnan(plan->advised.heap) ||
	    (plan->advised.initial_heap == plan->advised.heap &&
	     (plan_in_container(plan) || plan_has_flag(plan, "InitialHeapSize"))))
		return;
	if (plan_in_container(plan)) {
		plan_set(plan, plan_has_flag(plan, "InitialHeapSize") ? NULL : now,
			 "-XX:InitialRAMPercentage=%.1f", heap_percentage(plan));
		plan_remove(plan, "InitialHeapSize");
	} else {
		plan_set(plan, now, "-Xms%s", flag_size(plan->advised.heap).text);
	}
	plan->advised.initial_heap = plan->advised.heap;
}
