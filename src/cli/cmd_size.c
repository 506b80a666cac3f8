#include "base/text.h"
#include "cli/console.h"
#include "cli/source.h"
#include "cli/warnings.h"
#include "render/size_output.h"

static const struct command_option size_options[] = {
	{ "memory-limit", "SIZE", "the container's present limit, such as 4g" },
	{ "rss", "SIZE", "the JVM's resident size under full load" },
	{ "json", NULL, "print the sizes as JSON" },
	{ 0 },
};

/* A leak is worst of all, and a run that says nothing least. */
static double need_of(const struct study *study)
{
	struct observed_run observed = observed_of(study);

	if (study->diagnosis->live_set_course == COURSE_LEAK)
		return INFINITY;
	return or_else(smallest_safe_heap(&observed),
		       study->demand.ran_short ? study->demand.heap : 0);
}

/* Among the runs with the label of the last. */
static const struct study *worst_run(const struct studies *studies, size_t *count)
{
	const struct study *last = studies->items[studies->count - 1], *worst = last;
	double most = 0;

	*count = 0;
	for (size_t i = 0; i < studies->count; i++) {
		const struct study *study = studies->items[i];
		double need;

		if (!same_text(study->run.label, last->run.label))
			continue;
		++*count;
		need = studies->count > 1 ? need_of(study) : 0;
		if (need >= most) {
			most = need;
			worst = study;
		}
	}
	if (*count < studies->count)
		console_say(
			"the runs have several labels, and only that of the last is used; choose with --label");
	return worst;
}

static void print_sizes(const struct arguments *arguments, const struct studies *studies,
			double limit, double rss)
{
	struct terminal terminal = console_terminal(NULL);
	struct size_answer answer = { 0 };
	struct observed_run observed;
	struct container_plan plan;

	answer.study = worst_run(studies, &answer.run_count);
	warn_of_blind_spots_in(answer.study);
	observed = observed_of(answer.study);
	sizing_of(&answer.sizing, &observed);
	if (!(isnan(limit) && isnan(rss)) && !isnan(answer.sizing.smallest_safe)) {
		plan = container_plan_of(&observed, &answer.sizing, limit, rss);
		answer.container = &plan;
		if (!isnan(rss) && !plan.native.is_measured)
			console_say(
				"warning: --rss is left out, since the log shows no heap in use below it");
	}
	if (argument(arguments, "json"))
		json_print(size_json(&answer), stdout);
	else
		size_print(&answer, &terminal);
	sizing_release(&answer.sizing);
}

static int run_size(const struct arguments *arguments, struct error *err)
{
	struct studies studies;
	double limit, rss;
	int status;

	if (memory_argument(arguments, "memory-limit", &limit, err) < 0 ||
	    memory_argument(arguments, "rss", &rss, err) < 0)
		return -1;
	studies_init(&studies, STUDY_WORKLOAD);
	status = source_read(arguments, &studies.sink, err);
	if (status == 0 && studies.count == 0)
		status = error_set(err, "the input holds no JVM run");
	if (status == 0)
		print_sizes(arguments, &studies, limit, rss);
	studies_release(&studies);
	return status;
}

const struct command size_command = {
	.name = "size",
	.usage = "[--memory-limit SIZE] [--rss SIZE] [--json] [INPUT...]",
	.purpose = "Show what GC costs at each heap size, and the smallest safe heap",
	.details =
		"Of several runs, it sizes for the one that needs the most. With --memory-limit\n"
		"or --rss it also gives the container limit and MaxRAMPercentage to set.",
	.options = { size_options, source_options, context_options },
	.run = run_size,
};
