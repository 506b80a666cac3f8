#include "input/jvm_process.h"

#include "base/memory.h"
#include "base/short_text.h"
#include "base/span.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define LIST_JVMS "'jcmd -l' or 'pgrep -a java' lists the JVMs"

/* The first line of that file in /proc/PID that holds the text, or NULL. The caller frees it. */
static char *line_with(const struct jvm_process *process, const char *name, const char *text,
		       bool at_start)
{
	int fd = openat(process->proc_fd, name, O_RDONLY | O_CLOEXEC);
	FILE *file = fd >= 0 ? must_exist(fdopen(fd, "r")) : NULL;
	char *line = NULL, *found = NULL;
	size_t size = 0;

	while (file && !found && getline(&line, &size, file) > 0)
		if (at_start ? span_starts(span_of(line), text) : strstr(line, text) != NULL)
			found = xstrndup(line, strcspn(line, "\n"));
	free(line);
	if (file)
		fclose(file);
	return found;
}

/* The nth word after a key of the status file, or the last if there are fewer. */
static struct short_text status_word(const struct jvm_process *process, const char *key, int nth)
{
	char *line = line_with(process, "status", key, true), *rest;
	struct short_text found = { "" };

	for (char *word = line ? strtok_r(line + strlen(key), " \t", &rest) : NULL;
	     word && nth-- >= 0; word = strtok_r(NULL, " \t", &rest))
		found = short_text_of("%s", word);
	free(line);
	return found;
}

static long status_number(const struct jvm_process *process, const char *key, int nth)
{
	return strtol(status_word(process, key, nth).text, NULL, 10);
}

bool jvm_process_is_alive(const struct jvm_process *process)
{
	return !strchr("ZX", *status_word(process, "State:", 0).text);
}

static bool is_same_for_both(const struct jvm_process *process, const char *path)
{
	struct stat ours, theirs;

	return stat(path, &ours) == 0 && fstatat(process->root_fd, path + 1, &theirs, 0) == 0 &&
	       ours.st_ino == theirs.st_ino && ours.st_dev == theirs.st_dev;
}

/* HOME/lib/server/libjvm.so, and up to JDK 8 HOME/jre/lib/amd64/server/libjvm.so. */
static void read_layout(struct jvm_process *process, char *library)
{
	char *cut;

	for (int i = 0; i < 3 && (cut = strrchr(library, '/')); i++) {
		process->has_unified_logging = strcmp(cut, "/lib") == 0;
		*cut = '\0';
	}
	if (!process->has_unified_logging && (cut = strrchr(library, '/')))
		*cut = '\0';
	if (span_ends(span_of(library), "/jre") && !process->has_unified_logging)
		*strrchr(library, '/') = '\0';
	if (*library && is_same_for_both(process, library))
		process->home = xstrdup(library);
}

static int find_library(struct jvm_process *process, struct error *err)
{
	char *mapping = line_with(process, "maps", "/libjvm.so", false);
	char *openj9 = line_with(process, "maps", "/libj9vm", false);
	int status = 0;

	if (openj9)
		status = error_set(err, "process %d is OpenJ9, and gcsift reads only HotSpot",
				   process->pid);
	else if (!mapping)
		status = error_set(err, "process %d (%s) is no JVM; " LIST_JVMS, process->pid,
				   status_word(process, "Name:", 0).text);
	else
		read_layout(process, strchr(mapping, '/'));
	free(mapping);
	free(openj9);
	return status;
}

/*
 * As under systemd's PrivateTmp. Some jcmd look into the JVM's /tmp only where its pid differs too.
 * Else they miss its socket and send SIGQUIT again and again, each time for a thread dump.
 */
static int enter_private_tmp(const struct jvm_process *process, struct error *err)
{
	int fd;

	if (status_number(process, "NSpid:", INT16_MAX) != process->pid ||
	    is_same_for_both(process, "/tmp"))
		return 0;
	fd = openat(process->proc_fd, "ns/mnt", O_RDONLY | O_CLOEXEC);
	if (fd >= 0) {
		setns(fd, CLONE_NEWNS);
		close(fd);
	}
	if (is_same_for_both(process, "/tmp"))
		return 0;
	return error_set(
		err,
		"process %d has a /tmp of its own, where the JDK's tools do not look; run: sudo gcsift watch --pid %d, or run gcsift where the JVM runs",
		process->pid, process->pid);
}

int jvm_process_open(struct jvm_process *process, const char *pid, struct error *err)
{
	size_t digits = strspn(pid, "0123456789");
	long leader;

	*process = (struct jvm_process){ .proc_fd = -1, .root_fd = -1 };
	process->pid = digits < 10 && !pid[digits] ? (int)strtol(pid, NULL, 10) : 0;
	if (process->pid == 0)
		return error_set(err, "--pid %s: give the number of a process; " LIST_JVMS, pid);
	process->proc_fd = open(short_text_of("/proc/%d", process->pid).text, O_PATH | O_CLOEXEC);
	if (!jvm_process_is_alive(process))
		return error_set(err, "there is no process %d; " LIST_JVMS, process->pid);
	leader = status_number(process, "Tgid:", 0);
	if (leader != process->pid)
		return error_set(err, "%d is a thread; give its process, %ld", process->pid,
				 leader);
	process->uid = (uid_t)status_number(process, "Uid:", 1);
	process->gid = (gid_t)status_number(process, "Gid:", 1);
	if (geteuid() != 0 && geteuid() != process->uid)
		return error_set(
			err,
			"process %d belongs to another user; run: sudo -u '#%u' gcsift watch --pid %d",
			process->pid, (unsigned)process->uid, process->pid);
	process->root_fd = openat(process->proc_fd, "root", O_PATH | O_CLOEXEC);
	if (process->root_fd < 0)
		return error_set(
			err,
			"process %d: cannot look into it (%s); run gcsift with its user and group, "
			"or as root with CAP_SYS_PTRACE",
			process->pid, strerror(errno));
	return enter_private_tmp(process, err) < 0 ? -1 : find_library(process, err);
}

void jvm_process_close(struct jvm_process *process)
{
	if (process->proc_fd >= 0)
		close(process->proc_fd);
	if (process->root_fd >= 0)
		close(process->root_fd);
	free(process->home);
}

int jvm_process_check_attach(const struct jvm_process *process, struct error *err)
{
	/* Under -Xrs the JVM catches no SIGQUIT and listens from the start, so none is sent. */
	struct short_text socket =
		short_text_of("tmp/.java_pid%ld", status_number(process, "NSpid:", INT16_MAX));
	unsigned long long caught = strtoull(status_word(process, "SigCgt:", 0).text, NULL, 16);
	struct stat status;

	if (!jvm_process_is_alive(process))
		return error_set(err, "process %d has ended", process->pid);
	if (strchr("Tt", *status_word(process, "State:", 0).text))
		return error_set(err, "process %d is stopped; resume it with: kill -CONT %d",
				 process->pid, process->pid);
	if (caught >> (SIGQUIT - 1) & 1 ||
	    (fstatat(process->root_fd, socket.text, &status, 0) == 0 && S_ISSOCK(status.st_mode)))
		return 0;
	return error_set(
		err,
		"process %d does not catch SIGQUIT, so jcmd would kill it; wait until the JVM "
		"has started, or start it with '-Xlog:gc*:gc.log' and watch that file",
		process->pid);
}

char *jvm_process_tool(const struct jvm_process *process, const char *name)
{
	char *path = process->home ? xasprintf("%s/bin/%s", process->home, name) : NULL;

	if (path && access(path, X_OK) == 0)
		return path;
	free(path);
	return xstrdup(name);
}
