#include "advice/changes.h"

double changes_value(const struct jvm_flags *changes, const struct observed_run *present,
		     const char *name)
{
	if (jvm_flag_find(changes, name))
		return jvm_flag_real(changes, name);
	if (strcmp(name, "MaxHeapSize") == 0)
		return present->demand.heap;
	return strcmp(name, "InitialHeapSize") == 0 ? present->demand.initial_heap
						    : flag_in_effect(present->run, name);
}

static bool may_exceed(const struct jvm_flags *changes, const struct run *run, const char *name,
		       double limit, bool in_case)
{
	return or_else(jvm_flag_real(changes, name), jvm_flag_real(&run->flags, name)) > limit ||
	       (in_case && flag_is_usable(run, name));
}

void changes_limit_size(struct jvm_flags *changes, const struct run *run, const char *name,
			double limit, bool in_case)
{
	if (may_exceed(changes, run, name, limit, in_case))
		flag_line_put(changes, "-XX:%s=%s", name, flag_size(limit).text);
}

void changes_fit_threshold(struct jvm_flags *changes, const struct run *run, bool in_case)
{
	double threshold = jvm_flag_real(changes, "MaxTenuringThreshold");

	if (may_exceed(&(struct jvm_flags){ 0 }, run, "InitialTenuringThreshold", threshold,
		       in_case))
		flag_line_put(changes, "-XX:InitialTenuringThreshold=%.0f", threshold);
}

static void remove_unusable(struct jvm_flags *changes, const struct run *present)
{
	struct run run = *present;

	if (collector_of_flags(changes) != COLLECTOR_UNKNOWN)
		run.collector = collector_of_flags(changes);
	for (size_t i = 0; i < changes->count; i++) {
		const struct flag_info *info = flag_info_of(changes->items[i].name);

		/* What turns the present collector off has to stay. */
		if (info && !flag_is_usable(&run, info->name) &&
		    !(run.collector != present->collector && *changes->items[i].value == '-')) {
			flag_line_remove(changes, info->name);
			i = (size_t)-1;
		}
	}
}

/* Where one size is set, all are: the changes may reach other JVMs too, with other sizes. */
void changes_reconcile(struct jvm_flags *changes, const struct observed_run *present,
		       double ceiling)
{
	double asked = changes_value(changes, present, "MaxHeapSize"), heap = fmin(asked, ceiling);
	double initial = fmin(changes_value(changes, present, "InitialHeapSize"), heap);
	double young = changes_value(changes, present, "MaxNewSize");
	double young_was_for = jvm_flag_find(changes, "MaxNewSize") ? asked : present->demand.heap;

	if (heap < asked || jvm_flag_find(changes, "MaxHeapSize") ||
	    (!jvm_flag_find(changes, "MaxRAMPercentage") &&
	     (jvm_flag_find(changes, "InitialHeapSize") || jvm_flag_find(changes, "NewSize"))))
		flag_line_put(changes, "-Xmx%s -Xms%s", flag_size(heap).text,
			      flag_size(young >= initial ? heap : initial).text);
	if (heap < young_was_for && young > 0) {
		young = young * heap / young_was_for;
		flag_line_put(changes, "-Xmn%s",
			      flag_size(round_down(young, size_step(young))).text);
	}
	changes_limit_size(changes, present->run, "SoftMaxHeapSize", heap, false);
	changes_limit_size(changes, present->run, "MinHeapSize", heap, false);
	changes_fit_threshold(changes, present->run, false);
	remove_unusable(changes, present->run);
}
