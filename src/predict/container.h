/* The memory that a JVM needs beside its heap. Sizes are bytes. */
#ifndef GCSIFT_PREDICT_CONTAINER_H
#define GCSIFT_PREDICT_CONTAINER_H

#include "predict/sizing.h"

struct native_memory {
	double fixed;		/* Metaspace, compiled code, threads, buffers */
	double heap_share;	/* the collector's tables */
	double metaspace;	/* the part of `fixed` that the log shows, or NAN */
	double most_heap_share; /* of a limit: only a measurement allows more than the usual */
	double measured_heap;	/* `fixed` includes the tables for this much */
	bool is_measured;	/* from the resident size, and not assumed */
};

/* The container's limit and the resident size of the logged JVM may be NAN. */
struct native_memory native_memory_of(const struct observed_run *observed, double limit,
				      double rss);
double native_memory_beside(const struct native_memory *native, double heap);
/* A limit, with a margin, for a container whose JVM has that heap. */
double container_limit(const struct native_memory *native, double heap);

/* Whether the heap leaves too little of that memory for the rest of the JVM. */
bool heap_crowds_memory(double heap, double memory);
/* The largest heap for so much memory: 0 where it has room for none, and INFINITY for NAN. */
double heap_ceiling_in(const struct observed_run *observed, double memory);

struct container_choice {
	double heap, limit;
	double young;	   /* where flags fix it, or NAN */
	double percentage; /* MaxRAMPercentage */
};

struct container_plan {
	struct native_memory native;
	double present_limit, largest_heap; /* within it; or NAN */
	struct container_choice smallest;
	struct container_choice advised; /* the ample heap, as far as the present limit allows */
};

/* For a sizing that has a smallest safe heap. The limit and the resident size may be NAN. */
struct container_plan container_plan_of(const struct observed_run *observed,
					const struct sizing *sizing, double limit, double rss);
/* The flags that give the heap in that container. The caller frees them. */
char *container_flags(const struct run *run, const struct container_choice *choice);

#endif
