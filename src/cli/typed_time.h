/* A time as the user typed it, and what it comes to once the ends of the input are known. */
#ifndef GCSIFT_CLI_TYPED_TIME_H
#define GCSIFT_CLI_TYPED_TIME_H

#include "model/window.h"

struct typed_time {
	enum time_form {
		TIME_ABSENT,
		TIME_UPTIME,
		TIME_DATE,
		TIME_OF_DAY,
		TIME_BEFORE_END,
	} form;
	const char *option, *text; /* borrowed, for messages */
	int64_t ns;
	int64_t zone_s;	     /* of a time of day; UNKNOWN for the zone of the log */
	bool is_to_a_minute; /* it names no seconds */
};

/* NULL text gives TIME_ABSENT. */
int typed_time_read(const char *option, const char *text, struct typed_time *time,
		    struct error *err);

static inline bool depends_on_log(const struct typed_time *time)
{
	return time->form == TIME_OF_DAY || time->form == TIME_BEFORE_END;
}

/* A sink that notes where each run begins and ends, and in which zones it logs. */
struct time_survey;

struct time_survey *time_survey_new(void);
struct sink *time_survey_sink(struct time_survey *survey);
void time_survey_free(struct time_survey *survey);

/* The bound may borrow from the survey, which has to be filled if the time depends on the log. */
int typed_time_resolve(const struct typed_time *time, struct time_survey *survey,
		       struct time_bound *bound, struct error *err);
/* The same for both ends of a window, which it keeps in order. Says what they came to. */
int typed_window_resolve(const struct typed_time *from, const struct typed_time *to,
			 struct time_survey *survey, struct window_options *options,
			 struct error *err);

#endif
