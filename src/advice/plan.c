#include "advice/plan.h"

#include "base/strbuf.h"

#include <stdlib.h>
#include <string.h>

/* Metaspace, threads, compiled code and the collector's own tables need the rest. */
#define HEAP_SHARE_OF_MEMORY 0.75

bool plan_has(const struct plan *plan, enum finding_id finding)
{
	return diagnosis_finding(plan->diagnosis, finding);
}

bool plan_has_warning(const struct plan *plan, enum finding_id finding)
{
	return plan_first(plan, FINDINGS(finding), SEVERITY_WARNING) != FINDING_NONE;
}

enum finding_id plan_first(const struct plan *plan, const enum finding_id *findings,
			   enum severity least)
{
	for (; *findings != FINDING_NONE; findings++) {
		const struct finding *found = diagnosis_finding(plan->diagnosis, *findings);

		if (found && found->severity >= least)
			break;
	}
	return *findings;
}

double plan_flag(const struct plan *plan, const char *name)
{
	return or_else(to_double(jvm_flag_number(&plan->line, name)),
		       flag_default(plan->run, name));
}

static struct recommendation *latest(const struct plan *plan)
{
	return &plan->advice->items[plan->advice->count - 1];
}

void plan_recommend(struct plan *plan, const char *format, ...)
{
	char *reason;

	reason = FORMAT_ARGUMENTS(format);
	*APPEND(plan->advice) = (struct recommendation){ .reason = reason };
}

void plan_answer(struct plan *plan, const enum finding_id *findings)
{
	latest(plan)->finding = finding_name(plan_first(plan, findings, SEVERITY_INFO));
}

void plan_predict(struct plan *plan, const char *format, ...)
{
	char *prediction;

	prediction = FORMAT_ARGUMENTS(format);
	free(latest(plan)->prediction);
	latest(plan)->prediction = prediction;
}

void plan_predict_ranges(struct plan *plan, const struct forecast *forecast)
{
	static const char *const forms[COUNT_OF(forecast_figures)][2] = {
		{ "", " young collections" },
		{ "", " full" },
		{ "", " promoted" },
		{ "and pauses of ", " in all" },
	};
	double longest_ms = forecast->ranges[FIGURE_PAUSE_MAX_MS].estimate;
	struct strbuf text = { 0 };

	for (size_t i = 0; i < COUNT_OF(forecast_figures); i++) {
		enum figure figure = forecast_figures[i];
		char *range = range_text(forecast, figure);

		if (!isnan(forecast->ranges[figure].estimate))
			strbuf_join(&text, ", ", "%s%s%s (now %s)", forms[i][0], range, forms[i][1],
				    figure_words(figure, plan->figures[figure]).text);
		free(range);
	}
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

static void append_word(char **text, const char *word)
{
	struct strbuf words = { *text };

	strbuf_join(&words, " ", "%s", word);
	*text = words.text;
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
	char *word;

	word = FORMAT_ARGUMENTS(format);
	jvm_flags_add(&parsed, word);
	if (in_effect && strcmp(in_effect, word) == 0) {
		/* No change: it keeps a value that the JVM would derive anew from the other flags.
		 */
		if (!flag_line_has(&plan->line, parsed.items))
			jvm_flags_add(&plan->line, word);
	} else if (flag_is_usable(plan->run, parsed.items[0].name) &&
		   !flag_line_has(&plan->line, parsed.items)) {
		if (in_effect && !jvm_flag_find(&plan->line, parsed.items[parsed.count - 1].name))
			note_present(plan, in_effect);
		for (size_t i = 0; i < parsed.count; i++)
			plan_remove(plan, parsed.items[i].name);
		jvm_flags_add(&plan->line, word);
		plan->changes += !latest(plan)->flags;
		append_word(&latest(plan)->flags, word);
	}
	jvm_flags_release(&parsed);
	free(word);
}

bool plan_in_container(const struct plan *plan)
{
	return jvm_flag_find(&plan->line, "MaxRAMPercentage") &&
	       !jvm_flag_find(&plan->line, "MaxHeapSize");
}

static double heap_percentage(const struct plan *plan)
{
	return clamp(strtod(jvm_flag_find(&plan->line, "MaxRAMPercentage")->value, NULL), 0.1, 100);
}

double plan_memory(const struct plan *plan)
{
	double memory = fmin(to_double(plan->run->facts[FACT_MEMORY_BYTES]),
			     to_double(plan->request->memory_limit_bytes));

	if (plan_in_container(plan))
		memory = fmin(memory, plan->advised.heap * 100 / heap_percentage(plan));
	return memory;
}

double plan_heap_ceiling(const struct plan *plan)
{
	double memory = HEAP_SHARE_OF_MEMORY * plan_memory(plan);

	return isnan(memory) ? INFINITY : round_down(memory, 2 * size_step(memory / 2));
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
	char *now;

	if (isnan(plan->advised.heap) ||
	    (plan->advised.initial_heap == plan->advised.heap &&
	     (plan_in_container(plan) || jvm_flag_find(&plan->line, "InitialHeapSize"))))
		return;
	now = isnan(plan->present.initial_heap)
		      ? NULL
		      : xasprintf("-Xms%s", flag_size(plan->present.initial_heap).text);
	if (plan_in_container(plan)) {
		plan_set(plan, jvm_flag_find(&plan->line, "InitialHeapSize") ? NULL : now,
			 "-XX:InitialRAMPercentage=%.1f", heap_percentage(plan));
		plan_remove(plan, "InitialHeapSize");
	} else {
		plan_set(plan, now, "-Xms%s", flag_size(plan->advised.heap).text);
	}
	plan->advised.initial_heap = plan->advised.heap;
	free(now);
}
