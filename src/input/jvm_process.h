/* A running HotSpot JVM, as /proc shows it. Nothing here sends it a signal. */
#ifndef GCSIFT_INPUT_JVM_PROCESS_H
#define GCSIFT_INPUT_JVM_PROCESS_H

#include "base/error.h"

#include <stdbool.h>
#include <sys/types.h>

struct jvm_process {
	int pid;
	int proc_fd; /* /proc/PID, which never comes to mean a later process of that number */
	int root_fd; /* the root folder as the JVM sees it */
	uid_t uid;
	gid_t gid;
	char *home;		  /* of its JDK, or NULL where we see other files under that name */
	bool has_unified_logging; /* JDK 9 or later */
};

/*
 * Refuses, with the remedy, whatever is no HotSpot JVM or is closed to us. May move this process
 * into the JVM's mount namespace. Close it in any case.
 */
int jvm_process_open(struct jvm_process *process, const char *pid, struct error *err);
void jvm_process_close(struct jvm_process *process);

bool jvm_process_is_alive(const struct jvm_process *process);
/* Whether jcmd is safe now: it may send SIGQUIT, which kills a process that does not catch it. */
int jvm_process_check_attach(const struct jvm_process *process, struct error *err);
/* The path of the JDK's own tool, or else its bare name, for PATH. The caller frees it. */
char *jvm_process_tool(const struct jvm_process *process, const char *name);

#endif
