#include "analysis/derived.h"

const char *const guarantee_outcome_names[GUARANTEE_OUTCOME_COUNT] = {
	[GUARANTEE_HELD] = "held",
	[GUARANTEE_SKIPPED] = "skipped",
	[GUARANTEE_FULL_AFTER_YOUNG] = "full-after-young",
	[GUARANTEE_FAILED] = "failed",
	[GUARANTEE_FRAGMENTED] = "fragmented",
};

const char *const promotion_reason_names[PROMOTION_REASON_COUNT] = {
	[PROMOTION_BY_AGE] = "age",
	[PROMOTION_BY_THRESHOLD] = "threshold",
	[PROMOTION_BY_OVERFLOW] = "overflow",
};
