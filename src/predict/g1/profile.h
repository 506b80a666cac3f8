/* A run's load as G1 would meet it, from a log of G1, Parallel, Serial or CMS. Sizes are bytes. */
#ifndef GCSIFT_PREDICT_G1_PROFILE_H
#define GCSIFT_PREDICT_G1_PROFILE_H

#include "predict/predictor.h"

/* The flags that the model reads. Shares are of the committed heap. */
struct g1_settings {
	double heap, initial_heap;
	double least_young, most_young; /* as set by -Xmn or the like, or NAN */
	double least_young_share, most_young_share;
	double reserve_share, marking_share;
	double goal_ms;
};

/* The stretch of allocation that one logged collection ended. */
struct g1_step {
	double eden;
	double humongous_per_eden;
	double copied, promoted;
	double knee; /* the eden at which copying is half of its most */
	double pause_ms;
	double live, live_high;
	double capacity;
	double bias;   /* G1's own forecast of the pause, over that of g1_eden_for_goal() */
	double weight; /* the collections of the run that it stands for */
	bool forced;   /* the collection would have come in any heap */
};

struct g1_profile {
	const struct observed_run *observed;
	const struct demand *demand;
	struct g1_settings logged;
	/* The last is what followed the last collection. */
	struct g1_step steps[MAX_KEPT_GCS + 1];
	size_t count;
	double tail_eden;

	double first_old;
	double earlier_pauses; /* before the log begins */
	double seed_ms_per_byte;
	double fixed_pause_share;		  /* of a young pause, whatever it copies */
	double waited_ms;			  /* for the host, in young and mixed pauses */
	double marking_bytes, slow_marking_bytes; /* allocated during one cycle */
	double mixed_per_cycle;			  /* or NAN */
	double humongous_kept_share; /* outlasts young pauses, as arrays of references do */
	bool is_switch;		     /* the log is of another collector */
	bool is_coarse;		     /* it does not show the survivors */
	bool goal_is_guessed;	     /* and the goal limits eden */
	bool has_humongous;	     /* enough of the allocation to matter */
	bool humongous_piles_up;     /* most of it dies, and waits for marking */
	bool keeps_reserve, keeps_seeds, adapts_marking, humongous_hides_copying;
	bool undoes_marking, may_undo_marking;
};

/* What G1's forecasts rest on: the pauses since its start, and those that measured copying. */
struct g1_history {
	double pauses, copy_samples;
};

void g1_profile_fit(struct g1_profile *profile, const struct observed_run *observed);
struct g1_settings g1_settings_with(struct g1_settings settings, const struct jvm_flags *flags);
double g1_least_young(const struct g1_settings *settings, double capacity);
double g1_most_young(const struct g1_settings *settings, double capacity);

/* What a collection copies where eden has that size instead. */
double g1_copied(const struct g1_step *step, double eden);
/* The largest eden for which G1 expects to meet the goal. */
double g1_eden_for_goal(const struct g1_profile *profile, const struct g1_step *step,
			struct g1_history history, double goal_ms);
/* The largest that leaves room for the survivors that G1 expects. */
double g1_eden_for_room(const struct g1_step *step, double pauses, double room);

#endif
