#include "findings/rule.h"

#include <string.h>

#define MOST_CAUSES 15

static const struct {
	const char *name;
	rule *judge;
	enum finding_id causes[MOST_CAUSES + 1];
} rules[FINDING_COUNT] = {
#define ROW(constant, name, judge, figure, ...) [constant] = { name, judge, { __VA_ARGS__ } },
#include "findings/table.h"
};

const char *finding_name(enum finding_id id)
{
	return rules[id].name;
}

enum finding_id finding_named(const char *name)
{
	for (enum finding_id id = FINDING_NONE + 1; id < FINDING_COUNT; id++)
		if (strcmp(rules[id].name, name) == 0)
			return id;
	return FINDING_NONE;
}

const struct finding *diagnosis_finding(const struct diagnosis *diagnosis, enum finding_id id)
{
	for (size_t i = 0; i < diagnosis->findings.count; i++)
		if (diagnosis->findings.items[i].id == rules[id].name)
			return &diagnosis->findings.items[i];
	return NULL;
}

/* A leak explains other findings only once it crowds the heap. */
static bool can_explain(const struct analysis *analysis, const struct rule_result *results,
			enum finding_id id)
{
	if (id == FINDING_MEMORY_LEAK && !analysis->steady.fills_heap &&
	    analysis->figures[FIGURE_LIVE_SET_PEAK_BYTES] < analysis->room_bytes / 2)
		return false;
	return results[id].root && results[id].severity >= SEVERITY_WARNING;
}

/* Only the findings before this one have a root yet. */
static enum finding_id root_of(const struct analysis *analysis, const struct rule_result *results,
			       enum finding_id id)
{
	if (results[results[id].blame].root)
		return results[results[id].blame].root;
	for (const enum finding_id *cause = rules[id].causes; *cause; cause++)
		if (can_explain(analysis, results, *cause))
			return results[*cause].root;
	return id;
}

static void list_family(const struct rule_result *results, enum finding_id root,
			struct diagnosis *diagnosis)
{
	for (int severity = SEVERITY_CRITICAL; severity >= SEVERITY_INFO; severity--) {
		for (enum finding_id id = root; id < FINDING_COUNT; id++) {
			const struct rule_result *result = &results[id];

			if (result->root != root || (int)result->severity != severity)
				continue;
			*APPEND(&diagnosis->findings) = (struct finding){
				.id = rules[id].name,
				.severity = result->severity,
				.message = result->message.text,
				.evidence = result->evidence.text,
				.citation = diagnosis_citation(diagnosis, result->citation),
				.remedy = result->remedy.text,
				.caused_by = root == id ? NULL : rules[root].name,
			};
		}
	}
}

/* What limits a heap that was never half used is its committed size, or how it is divided. */
static const char *heap_size_flag(const struct analysis *analysis)
{
	double half = analysis->figures[FIGURE_HEAP_MAX_BYTES] / 2;

	if (!(analysis->figures[FIGURE_HEAP_PEAK_BYTES] < half))
		return "-Xmx";
	return to_double(analysis->sizes.least_heap_bytes) < half ? "-Xms" : NULL;
}

static void judge_all(const struct analysis *analysis, struct rule_result *results)
{
	for (enum finding_id id = FINDING_NONE + 1; id < FINDING_COUNT; id++) {
		struct rule_result *result = &results[id];

		result->citation = NOWHERE;
		result->for_xmx = heap_size_flag(analysis);
		if (!rules[id].judge(analysis, result))
			continue;
		result->root = root_of(analysis, results, id);
		/* A cause is as severe as its worst symptom. */
		if (results[result->root].severity < result->severity)
			results[result->root].severity = result->severity;
	}
}

struct diagnosis *findings_diagnose(struct analysis *analysis)
{
	struct diagnosis *diagnosis = analysis_report(analysis);
	struct rule_result results[FINDING_COUNT] = { 0 };

	judge_all(analysis, results);
	for (int severity = SEVERITY_CRITICAL; severity >= SEVERITY_INFO; severity--)
		for (enum finding_id id = FINDING_NONE + 1; id < FINDING_COUNT; id++)
			if (results[id].root == id && (int)results[id].severity == severity)
				list_family(results, id, diagnosis);
	return diagnosis;
}
