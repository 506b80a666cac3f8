/* Not built yet: these only let the program link. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
#include "analysis/analysis.h"

struct analysis *analysis_new(const struct run *run)
{
	return NULL;
}
void analysis_take(struct analysis *analysis, const struct event *event, struct effect *effect)
{
}
struct diagnosis *analysis_diagnose(struct analysis *analysis)
{
	return NULL;
}
void analysis_free(struct analysis *analysis)
{
}
void diagnosis_free(struct diagnosis *diagnosis)
{
}
