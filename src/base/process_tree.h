/* Runs a command so that every process which it starts can be ended, even a daemon. */
#ifndef GCSIFT_BASE_PROCESS_TREE_H
#define GCSIFT_BASE_PROCESS_TREE_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* Adopts orphans from now on, and holds back the signals that ask this process to stop. */
void process_tree_take_charge(void);
/*
 * Waits up to that long for the end of a child of process_start(), and returns whether it
 * came. A request to stop cuts the wait short, and leaves its signal in *stop_signal.
 */
bool process_tree_wait(pid_t child, int64_t ns, int *status, int *stop_signal);
/* Ends all that such children have started: by SIGTERM, and two seconds later by SIGKILL. */
void process_tree_end(void);
/* The request to stop that is waiting, or 0. */
int process_tree_stop_signal(void);
/* Lets the signals act again, and raises this one unless it is 0. */
void process_tree_give_back(int stop_signal);

#endif
