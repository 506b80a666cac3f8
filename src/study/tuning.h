/* Decides which flags the command runs with next, and whether any of them beat the present ones. */
#ifndef GCSIFT_STUDY_TUNING_H
#define GCSIFT_STUDY_TUNING_H

#include "study/proposals.h"

#define DEFAULT_RUNS 17
/* A warm-up, one candidate and two pairs. */
#define FEWEST_RUNS_TO_CONFIRM 6

enum tuning_result {
	RESULT_UNCONFIRMED, /* until the runs have decided */
	RESULT_CHANGE,
	RESULT_NOTHING_TO_TRY,
	RESULT_NO_GAIN,
	RESULT_WITHIN_NOISE,
	RESULT_TOO_SMALL,
	RESULT_SLOWER,
	RESULT_MORE_PAUSES,
	RESULT_DROPPED,
	RESULT_COUNT
};

/* The runs of one setting against those of the present flags. */
struct contest {
	size_t setting; /* 0 for none */
	size_t pairs;	/* alternating runs; without any, it rests on the search */
	struct difference by[MEASURE_COUNT], goal;
};

struct tuning {
	struct tuning_request request;
	enum trial_quantity measure; /* the goal's own */
	struct settings settings;
	LIST_OF(struct trial) trials; /* has room for all from the start, so they never move */
	size_t planned_pairs;
	bool search_is_over;
	size_t finalist; /* the setting that is being confirmed, or was last; or 0 */
	enum tuning_result result;
};

void tuning_init(struct tuning *tuning, const struct tuning_request *request);
void tuning_release(struct tuning *tuning);

/* Says what to run next, by its role and setting. False once there is a result, or no run left. */
bool tuning_next(struct tuning *tuning, struct trial *next);
/* How long that may take, or INFINITY. */
double tuning_time_limit_ms(const struct tuning *tuning, const struct trial *next);
/* Judges and keeps it. A fault under the present flags leaves nothing to compare with. */
struct trial *tuning_record(struct tuning *tuning, const struct trial *next,
			    struct execution *execution);

/* The run under the present flags that the others are held against; NULL before the first. */
const struct trial *tuning_reference(const struct tuning *tuning);
/* Of the sound runs of a setting, the warm-up only where there is no other. */
struct trial_stats tuning_stats(const struct tuning *tuning, size_t setting,
				enum trial_quantity measure);
/* Of the finalist once there is a result, and else of the best so far. */
struct contest tuning_contest(const struct tuning *tuning);

#endif
