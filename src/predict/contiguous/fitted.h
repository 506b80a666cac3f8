/*
 * The model's constants that were chosen to match real JVMs: the "tuned" cases of
 * tests/jvm/cases.txt, and cache, javac and jetty of tests/jvm/programs. After a change,
 * `make check-jvm` and tests/jvm/trial show the effect on the others.
 */
#ifndef GCSIFT_PREDICT_CONTIGUOUS_FITTED_H
#define GCSIFT_PREDICT_CONTIGUOUS_FITTED_H

/* Reading the log. */
#define HUMONGOUS_FILL 0.7    /* of the whole regions that G1 counts for such objects; from jgit */
#define START_UP_SURVIVAL 0.8 /* of eden, while the application starts */
#define START_UP_EXCESS 1.5   /* or times what usually survives */

/* One standard error of a survival curve's replay, as a share of what it is compared with. */
#define PROMOTION_TOLERANCE 0.2
#define PROMOTION_BIAS_TOLERANCE 0.04
#define AGE_TOLERANCE 0.04
#define LIVE_SET_TOLERANCE 0.1
#define LIVE_GROWTH_TOLERANCE 0.2
/* Collections are not independent: this many count as one sample of the finer evidence. */
#define STEPS_PER_SAMPLE 2
#define MOST_SAMPLES 16
/* The curve that is expected where the log leaves it open, and how far others may be from it. */
#define USUAL_SECOND 0.03
#define UNTESTED_SECOND 0.5 /* where no old collection shows that promoted objects die */
#define SECOND_PER_SURVIVAL 0.55
#define SECOND_DEVIATION 0.4
#define USUAL_LASTING 0.1
#define LASTING_DEVIATION 0.2
#define DECAY_DEVIATION 0.6

/* What a promoted byte costs beside a kept one. CMS's free lists are slow. */
#define PROMOTION_COST 1.3
#define FREE_LIST_PROMOTION_COST 2
/* A survivor space is dense, so copying from it costs less than from eden. */
#define RECOPY_COST 0.5
/* Where the log has none, a Full GC is taken to cost this many copies of the live set. */
#define FULL_COPIES 2

/* How far the replay of the logged settings may be from the log. */
#define GC_COUNT_MISS 0.12
#define YOUNG_COUNT_MISS 0.2
#define FULL_COUNT_MISS 0.35
#define CMS_FULL_COUNT_MISS 0.6
#define PROMOTED_MISS 0.3

/*
 * The ends of the ranges: survivors, their spread within eden, usable old space, a CMS cycle, and
 * the part of a logged eden in which start-up allocated what it keeps.
 */
#define LIKELY_SPREAD 0.1
#define LIKELY_SCENARIO                                                                   \
	.load = 1, .spread = LIKELY_SPREAD, .live = 0.5, .old_share = 1, .cycle_time = 1, \
	.build_share = 0.7
#define BEST_SCENARIO \
	.load = 0.92, .spread = 0.3, .live = 0, .old_share = 1, .cycle_time = 0.5, .build_share = 1
#define WORST_SCENARIO                                                            \
	.load = 1.08, .spread = 0, .live = 1, .old_share = 0.97, .cycle_time = 2, \
	.build_share = 0.35
#define WIDEST_SPREAD 0.6
/* What Parallel logs as promoted includes the unused ends of its copy buffers. */
#define PARALLEL_BEST_LOAD 0.9

/* How much of its miss on the logged young count carries over, where the JVM sizes eden. */
#define MOST_ADAPTIVE_CORRECTION 1.15
#define MOST_GROWING_CORRECTION 3

/* Factors that widen the ranges, for what the model leaves out: copy buffers, timing, noise. */
#define YOUNG_MARGIN 1.02
#define COARSE_YOUNG_MARGIN 1.05
#define ADAPTIVE_YOUNG_MARGIN 1.1
#define GROWING_YOUNG_MARGIN 1.25
#define SWITCHED_YOUNG_MARGIN 1.05
#define FULL_MARGIN 1.1
#define PROMOTED_MARGIN 1.1
#define AGES_PROMOTED_MARGIN 1.05
#define COARSE_PROMOTED_MARGIN 1.2
#define DOUBTFUL_MARGIN 2 /* where the lifetimes are unknown, or do not reproduce the log */
#define PAUSE_MARGIN 1.3
#define LONGEST_PAUSE_MARGIN 1.6

/* A layout is also tried with this much of its old space, and this many survivors. */
#define STRAIN_OLD_SHARE 0.9
/* Large arrays bypass a smaller eden, and the log does not show them. From jgit. */
#define SMALLER_EDEN 0.8
#define SMALLER_EDEN_OLD_SHARE 0.7
#define STRAIN_LOAD 1.1
#define COARSE_STRAIN_LOAD 1.2
#define MISMATCH_STRAIN_LOAD 1.4
/* Room in the old generation beside the live set, as a share of it. */
#define OLD_ROOM 0.5
#define UNSEEN_START_OLD_ROOM 1.3
#define CMS_OLD_ROOM 0.6
#define UNMEASURED_OLD_ROOM 0.2
/* The weight of the unlikely cases together, beside the likely one. */
#define RISK_WEIGHT 0.3
/* What any of them may cost, as a multiple of the logged pauses. */
#define MOST_TOTAL 1.15
#define MOST_LONGEST 1.1
/* A threshold of 0 must promote little more than now, even under the shortest lifetimes. */
#define MOST_PROMOTION_AT_ONCE 1.35

/* What is left of the pause time after a gain that is worth a flag, or a new layout. */
#define WORTH_A_FLAG 0.97
#define CLEAR_GAIN 0.85
#define CLEAR_LATENCY_GAIN 0.75

#define NO_MORE_FULL_GAIN 0.95

#endif
