/* Collections that class loading or System.gc() set off, and work that needs none of them. */
#include "advice/plan.h"

#define META_STEP (32.0 * MB)

static void size_class_space(struct plan *plan)
{
	bool permgen = plan->run->facts[FACT_PERMGEN] == 1 || flag_is_usable(plan->run, "PermSize");
	const char *trigger = permgen ? "PermSize" : "MetaspaceSize";
	const char *limit = permgen ? "MaxPermSize" : "MaxMetaspaceSize";
	double peak = plan->figures[FIGURE_META_PEAK_BYTES];
	/* Small class loaders commit several times what they use, and the trigger counts that. */
	double need = fmax(peak, to_double(plan->workload->peak_meta_capacity_bytes));
	double size = round_up(1.5 * need, META_STEP);
	enum finding_id finding =
		plan_has(plan, FINDING_METASPACE_LIMIT, FINDING_METASPACE_THRESHOLD);

	if (!finding || plan_has(plan, FINDING_METASPACE_LEAK))
		return;
	if (isnan(peak) || !flag_is_usable(plan->run, trigger)) {
		plan_recommend(
			plan, finding,
			"Class loading sets off collections, and the log does not show how much space the classes take. Set -XX:%s above what 'jstat -gc PID' shows.",
			finding == FINDING_METASPACE_LIMIT ? limit : trigger);
		return;
	}
	if (size <= jvm_flag_real(&plan->line, trigger))
		return;
	plan_recommend(
		plan, finding,
		"Classes take up to %s, and each time %s grows towards that it takes a collection.",
		human_bytes(need).text, permgen ? "PermGen" : "Metaspace");
	plan_set(plan, permgen ? "-XX:PermSize=21m" : "-XX:MetaspaceSize=21m", "-XX:%s=%s", trigger,
		 flag_size(size).text);
	if (plan_flag(plan, limit) < size ||
	    (finding == FINDING_METASPACE_LIMIT && isinf(plan_flag(plan, limit))))
		plan_set(plan, permgen ? "-XX:MaxPermSize=82m" : NULL, "-XX:%s=%s", limit,
			 flag_size(size).text);
	plan_predict(plan, "No collection for classes until they pass %s.", human_bytes(size).text);
}

static void soften_explicit_gc(struct plan *plan)
{
	const struct sum *forced = &plan->workload->forced_fulls_ns;

	if (!plan_has_warning(plan, FINDING_EXPLICIT_GC) || forced->count == 0 ||
	    jvm_flag_number(&plan->line, "ExplicitGCInvokesConcurrent") == 1)
		return;
	if (!flag_is_usable(plan->run, "ExplicitGCInvokesConcurrent")) {
		plan_recommend(
			plan, FINDING_EXPLICIT_GC,
			"Remove the calls of System.gc(). -XX:+DisableExplicitGC ignores them, but is safe only if the application uses no direct buffers.");
		return;
	}
	plan_recommend(plan, FINDING_EXPLICIT_GC,
		       "Each System.gc() stops the application for a Full GC.");
	plan_set(plan, "-XX:-ExplicitGCInvokesConcurrent", "-XX:+ExplicitGCInvokesConcurrent");
	plan_predict(plan, "A concurrent cycle takes the place of each pause of about %s.",
		     human_duration(sum_mean(forced)).text);
}

static void share_reference_work(struct plan *plan)
{
	const struct run *run = plan->run;

	if (!plan_has(plan, FINDING_REFERENCE_PROCESSING) ||
	    !flag_is_usable(run, "ParallelRefProcEnabled") ||
	    plan_flag(plan, "ParallelRefProcEnabled") == 1 || run->facts[FACT_CPUS] == 1)
		return;
	plan_recommend(plan, FINDING_REFERENCE_PROCESSING,
		       "One thread processes all weak, soft and final references.");
	plan_set(plan, "-XX:-ParallelRefProcEnabled", "-XX:+ParallelRefProcEnabled");
	plan_predict(plan, "All collector threads share that part of each pause.");
}

/* Large objects that die young cost nothing in eden, and a full collection in the old space. */
static void review_pretenuring(struct plan *plan)
{
	double threshold = plan_flag(plan, "PretenureSizeThreshold");
	double direct = plan->figures[FIGURE_DIRECT_OLD_BYTES];
	double eden = layout_eden(&plan->advised);
	double size = round_down(eden / 4, size_step(eden / 4));

	if (!(threshold > 0 && size > threshold && direct > plan->figures[FIGURE_OLD_SIZE_BYTES] &&
	      direct > 2 * plan->live))
		return;
	plan_remark(
		plan,
		"%s went straight into the old generation and died there. Objects of up to a quarter of eden are better off in it.",
		human_bytes(direct).text);
	plan_set(plan, NULL, "-XX:PretenureSizeThreshold=%s", flag_size(size).text);
	plan_predict(plan, "Up to that much less for old collections to free.");
}

void advise_on_triggers(struct plan *plan)
{
	size_class_space(plan);
	soften_explicit_gc(plan);
	share_reference_work(plan);
	review_pretenuring(plan);
}
