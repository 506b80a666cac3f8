#include "base/process_tree.h"

#include "base/quantity.h"
#include "base/short_text.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define ROUND_US 10000
#define GENTLE_ROUNDS 200
/* A process of another user, or one stuck in the kernel, must not hold us for ever. */
#define MOST_ROUNDS 1000

static sigset_t stop_signals(void)
{
	struct sigaction on_hangup;
	sigset_t set;

	sigemptyset(&set);
	sigaddset(&set, SIGINT);
	sigaddset(&set, SIGQUIT);
	sigaddset(&set, SIGTERM);
	sigaddset(&set, SIGPIPE);
	/* nohup has it ignored. */
	if (sigaction(SIGHUP, NULL, &on_hangup) == 0 && on_hangup.sa_handler != SIG_IGN)
		sigaddset(&set, SIGHUP);
	return set;
}

void process_tree_take_charge(void)
{
	sigset_t set = stop_signals();

	prctl(PR_SET_CHILD_SUBREAPER, 1);
	signal(SIGCHLD, SIG_DFL);
	sigaddset(&set, SIGCHLD);
	sigprocmask(SIG_BLOCK, &set, NULL);
}

bool process_tree_wait(pid_t child, int64_t ns, int *status, int *stop_signal)
{
	sigset_t set = stop_signals();
	int arrived, any_status;

	sigaddset(&set, SIGCHLD);
	arrived = sigtimedwait(&set, NULL, &(struct timespec){ ns / NS_PER_S, ns % NS_PER_S });
	if (arrived > 0 && arrived != SIGCHLD)
		*stop_signal = arrived;
	/* A script that waits for an adopted process to go must not find a zombie. */
	for (pid_t ended; (ended = waitpid(-1, &any_status, WNOHANG)) > 0;) {
		if (ended == child) {
			*status = any_status;
			return true;
		}
	}
	return false;
}

/* A shell may have left us children, as for 2> >(tee log). Those share our session. */
static bool is_started_child(pid_t pid)
{
	FILE *file = fopen(short_text_of("/proc/%d/stat", pid).text, "re");
	char line[256];
	const char *name_end = file && fgets(line, sizeof line, file) ? strrchr(line, ')') : NULL;

	if (file)
		fclose(file);
	return name_end && strtol(name_end + strlen(") S"), NULL, 10) == getpid() &&
	       getsid(pid) != getsid(0);
}

/* Returns how many there were. The children of those that end become ours. */
static int signal_children(int signal_number)
{
	DIR *processes = opendir("/proc");
	int count = 0;

	for (const struct dirent *entry; processes && (entry = readdir(processes));) {
		pid_t pid = (pid_t)count_in(entry->d_name), group;

		if (pid == 0 || !is_started_child(pid))
			continue;
		count++;
		if ((group = getpgid(pid)) > 1)
			killpg(group, signal_number);
		waitpid(pid, NULL, WNOHANG);
	}
	if (processes)
		closedir(processes);
	return count;
}

void process_tree_end(void)
{
	/* SIGTERM is repeated for processes that were adopted since, but seldom. */
	for (int round = 0; round < MOST_ROUNDS && waitpid(-1, NULL, WNOHANG) >= 0; round++) {
		if (signal_children(round >= GENTLE_ROUNDS ? SIGKILL
				    : round % 50 == 0	   ? SIGTERM
							   : 0) == 0)
			break;
		usleep(ROUND_US);
	}
}

int process_tree_stop_signal(void)
{
	sigset_t set = stop_signals();
	int arrived = sigtimedwait(&set, NULL, &(struct timespec){ 0 });

	return arrived > 0 ? arrived : 0;
}

void process_tree_give_back(int stop_signal)
{
	sigset_t set = stop_signals();

	if (stop_signal) {
		signal(stop_signal, SIG_DFL);
		raise(stop_signal);
	}
	sigprocmask(SIG_UNBLOCK, &set, NULL);
}
