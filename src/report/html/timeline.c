/* Not built yet: these only let the program link. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
#include "report/html/timeline.h"

struct timeline *timeline_new(void)
{
	return NULL;
}
void timeline_take(struct timeline *timeline, const struct event *event,
		   const struct effect *effect)
{
}
void timeline_free(struct timeline *timeline)
{
}
