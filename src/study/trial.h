/* Runs of the user's command under one setting of flags or another, and what they prove. */
#ifndef GCSIFT_STUDY_TRIAL_H
#define GCSIFT_STUDY_TRIAL_H

#include "study/study.h"

/* One JVM of a command. Owns all that it holds. */
struct started_jvm {
	int64_t pid;
	char *log;
	char *program; /* its main class or jar, or NULL: free text, for the terminal only */
	char *flags;   /* redacted, or NULL */
	struct studies studies; /* one, or none where the log cannot be read */
};

/* What one run of the command left. */
struct execution {
	int status; /* as in a shell: 128 and the signal, after one */
	double elapsed_ms;
	bool timed_out, reports_out_of_memory;
	LIST_OF(struct started_jvm) jvms; /* by rising pid */
};

enum trial_role {
	ROLE_WARM_UP,
	ROLE_BASELINE,
	ROLE_SEARCH,
	ROLE_CONFIRMATION,
	ROLE_COUNT
};

/* Why a run does not count. */
enum trial_fault {
	FAULT_NONE,
	FAULT_TIMED_OUT,
	FAULT_OUT_OF_MEMORY,
	FAULT_STATUS,
	FAULT_NO_LOG,
	FAULT_FEW_COLLECTIONS,
	FAULT_NOT_IN_EFFECT,
	FAULT_LESS_WORK,
	FAULT_FULL_GC,
	FAULT_STALLS,
	FAULT_COUNT
};

enum trial_quantity {
	MEASURE_STOPPED_MS, /* pauses, stalls and pacing together */
	MEASURE_LONGEST_MS, /* of the pauses and stalls */
	MEASURE_HEAP_BYTES,
	MEASURE_COMMAND_MS,
	MEASURE_JVM_MS,
	MEASURE_LAST_RESORTS, /* Full GCs, under a collector for which they are not routine */
	MEASURE_STALLS,	      /* and degenerated collections */
	MEASURE_COUNT
};

struct trial {
	enum trial_role role;
	size_t setting; /* 0 is the present flags */
	enum trial_fault fault;
	int status;
	double measures[MEASURE_COUNT]; /* without a JVM to judge, NAN but for the command's time */
	bool reports_out_of_memory;
	size_t jvm_count, jvm_number; /* the judged one, from 1; or 0 */
	struct started_jvm jvm;
	int64_t run_id; /* in the store, or UNKNOWN */
};

/* One measure over several trials. */
struct trial_stats {
	size_t count;
	double least, most; /* NAN without a trial */
	double mean_log,
		squares; /* of the logarithms: their mean, and the squared deviations from it */
};

/* Geometric means, and the share by which the second is lower, with its 95% interval. */
struct difference {
	double before, after, gain, low, high;
	double likely_high; /* the gain is below this with about 95% confidence */
};

void started_jvm_release(struct started_jvm *jvm);
void execution_release(struct execution *execution);

/*
 * Takes over the JVM to judge: the one most like that of the reference, or without a reference the
 * one with the most GC work.
 */
void trial_take(struct trial *trial, struct execution *execution, const struct trial *reference);
/* Of the judged JVM, or NULL. */
const struct study *trial_study(const struct trial *trial);
/* NAN where the trial has no such figure. */
double trial_figure(const struct trial *trial, enum figure figure);
/* Whether the JVM's log and its own list of options bear these flags out. */
bool trial_shows(const struct trial *trial, const struct jvm_flags *flags);
/* Whether it allocated far less, as a JVM does that dies unnoticed. */
bool trial_did_less(const struct trial *trial, const struct trial *reference);

/* Of the sound ones among these trials that ran under the setting. */
struct trial_stats trial_stats_of(const struct trial *trials, size_t count, size_t setting,
				  enum trial_quantity measure);
/* The interval is NAN with fewer than two trials on a side. */
struct difference difference_of(struct trial_stats before, struct trial_stats after);

#endif
