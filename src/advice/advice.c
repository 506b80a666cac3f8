/* Not built yet: these only let the program link. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
#include "advice/advice.h"

struct profile *profile_new(void)
{
	return NULL;
}
void profile_take(struct profile *profile, const struct event *event, const struct effect *effect)
{
}
void profile_free(struct profile *profile)
{
}
struct advice *advise(const struct run *run, const struct diagnosis *diagnosis,
		      const struct profile *profile, const struct advice_request *request)
{
	return NULL;
}
void advice_free(struct advice *advice)
{
}
