#include "cli/attach.h"

#include "base/memory.h"
#include "base/process.h"
#include "base/short_text.h"
#include "cli/console.h"
#include "input/jvm_process.h"
#include "model/redact.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* A JVM answers jcmd only between its pauses. */
#define TOOL_SECONDS 60
#define LOG_OUTPUT "VM.log output=file=/tmp/%s/gc.log"
#define LOG_SETTINGS                                                             \
	"what=\"gc*,gc+age=trace,safepoint\" decorators=time,uptime,level,tags " \
	"output_options=\"filecount=2,filesize=4m\""
#define DESCRIBE "VM.version\nVM.flags"
/* The tools are JVMs too, and need not size themselves for the whole machine. */
#define SMALL_JVM "-J-Xmx32m", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1"

struct attachment {
	struct sink sink;
	struct sink *next;
	struct jvm_process process;
	struct short_text pid, path;
	char *jcmd, *version, *flags;
	/* The log's folder, in the JVM's own /tmp. */
	struct short_text folder;
	int tmp_fd, folder_fd;
	/* jstat and its output, or the remover and the pipe whose end it waits for. */
	pid_t child;
	int child_fd;
};

static int refuse_tool(const struct attachment *it, const char *tool, const char *said,
		       struct error *err)
{
	return error_set(
		err,
		"%s %s failed: %.*s. Is the JVM run with -XX:+DisableAttachMechanism or "
		"-XX:-UsePerfData, or in a container? Then run gcsift inside that, or watch a GC log",
		tool, it->pid.text, (int)strcspn(said, "\n"), said);
}

/* Returns its output, which the caller frees, or NULL. */
static char *run_tool(const struct attachment *it, const char *const *arguments, struct error *err)
{
	struct process_result result;
	char *output = NULL;

	if (process_run(arguments, NO_ENVIRONMENT, span_of(""), TOOL_SECONDS, &result) < 0 &&
	    errno == ENOENT)
		error_set(
			err,
			"process %s: %s is neither in its JDK as seen from here, nor on PATH; install a "
			"full JDK, or put the bin folder of one on PATH",
			it->pid.text, arguments[0]);
	else if (!result.output.at)
		error_errno(err, arguments[0]);
	else if (result.status != 0)
		refuse_tool(it, arguments[0],
			    WIFSIGNALED(result.status)	  ? "the JVM did not answer"
			    : span_empty(result.messages) ? result.output.at
							  : result.messages.at,
			    err);
	else
		output = xstrdup(result.output.at);
	process_result_release(&result);
	return output;
}

/* jcmd takes one command on each line. */
static char *run_jcmd(const struct attachment *it, const char *commands, struct error *err)
{
	return jvm_process_check_attach(&it->process, err) < 0
		       ? NULL
		       : run_tool(it,
				  (const char *[]){ it->jcmd, SMALL_JVM, it->pid.text, commands,
						    NULL },
				  err);
}

static void read_description(struct attachment *it, const char *output)
{
	const char *version = strstr(output, "\nJDK "), *flags = strstr(output, "\n-XX:");

	if (version)
		it->version = xstrndup(version + strlen("\nJDK "),
				       strcspn(version + strlen("\nJDK "), "\n"));
	if (flags) {
		char *line = xstrndup(flags + 1, strcspn(flags + 1, "\n"));

		it->flags = redact_flags(line);
		free(line);
	}
}

static void remove_folder(const struct attachment *it)
{
	DIR *listing = fdopendir(openat(it->folder_fd, ".", O_RDONLY | O_CLOEXEC));

	for (const struct dirent *entry; listing && (entry = readdir(listing));)
		unlinkat(it->folder_fd, entry->d_name, 0);
	if (listing)
		closedir(listing);
	unlinkat(it->tmp_fd, it->folder.text, AT_REMOVEDIR);
}

/* The JVM drops an output that has nothing left to log. Where that fails, it needs the folder. */
static bool remove_log(const struct attachment *it)
{
	char *command = xasprintf(LOG_OUTPUT " what=all=off", it->folder.text);
	char *commands = xasprintf("%s\nVM.log list", command), *listing;
	struct error err = { "the JVM still lists it" };
	bool is_gone;

	listing = run_jcmd(it, commands, &err);
	is_gone = (listing && !strstr(listing, it->folder.text)) ||
		  !jvm_process_is_alive(&it->process);
	if (is_gone)
		remove_folder(it);
	else
		console_say(
			"the JVM still writes a log of at most 12 MB (%s). To end it: jcmd %s %s",
			err.message, it->pid.text, command);
	free(listing);
	free(commands);
	free(command);
	return is_gone;
}

/*
 * A child in a session of its own removes the log once its pipe closes. That happens however this
 * process ends, even by SIGKILL.
 */
static int start_remover(struct attachment *it, struct error *err)
{
	sigset_t all, before;
	int ends[2];
	char byte;

	if (pipe2(ends, O_CLOEXEC) < 0)
		return error_errno(err, "pipe");
	sigfillset(&all);
	sigprocmask(SIG_SETMASK, &all, &before);
	it->child = fork();
	if (it->child == 0) {
		setsid();
		close(ends[1]);
		dup2(STDERR_FILENO, STDOUT_FILENO);
		_exit(read(ends[0], &byte, 1) == 0 && remove_log(it) ? 0 : 1);
	}
	sigprocmask(SIG_SETMASK, &before, NULL);
	close(ends[0]);
	it->child_fd = ends[1];
	return it->child < 0 ? error_errno(err, "fork") : 0;
}

/* Only the JVM's user can enter it, and the sticky bit keeps others from putting another there. */
static int make_folder(struct attachment *it, struct error *err)
{
	struct short_text path;
	struct stat tmp;

	it->tmp_fd = openat(it->process.root_fd, "tmp", O_PATH | O_DIRECTORY | O_CLOEXEC);
	path = short_text_of("/proc/self/fd/%d/gcsift-XXXXXX", it->tmp_fd);
	if (fstat(it->tmp_fd, &tmp) == 0 &&
	    ((tmp.st_mode & (S_IWGRP | S_IWOTH) && !(tmp.st_mode & S_ISVTX)) ||
	     (tmp.st_uid != 0 && tmp.st_uid != geteuid())))
		return error_set(
			err,
			"process %s: other users could replace files in its /tmp; run chmod +t "
			"on that, or watch a GC log",
			it->pid.text);
	if (it->tmp_fd < 0 || !mkdtemp(path.text))
		return error_set(
			err,
			"process %s: cannot write in its /tmp (%s), which jcmd needs too; watch a "
			"GC log",
			it->pid.text, strerror(errno));
	it->folder = short_text_of("%s", strrchr(path.text, '/') + 1);
	it->folder_fd = open(path.text, O_PATH | O_CLOEXEC);
	it->path = short_text_of("/proc/self/fd/%d/gc.log", it->folder_fd);
	return 0;
}

static int start_log(struct attachment *it, struct error *err)
{
	char *output = run_jcmd(it, DESCRIBE, err), *command;
	int status = 0;

	if (!output)
		return -1;
	read_description(it, output);
	free(output);
	if (make_folder(it, err) < 0)
		return -1;
	if (start_remover(it, err) < 0) {
		remove_folder(it);
		return -1;
	}
	command = xasprintf(LOG_OUTPUT " " LOG_SETTINGS, it->folder.text);
	output = run_jcmd(it, command, err);
	if (!output)
		status = -1;
	else if (access(it->path.text, R_OK) < 0)
		status = refuse_tool(it, it->jcmd, output + strspn(output, "0123456789:\n"), err);
	free(output);
	free(command);
	return status;
}

static int start_jstat(struct attachment *it, struct error *err)
{
	char *jstat = jvm_process_tool(&it->process, "jstat");
	const char *arguments[] = { jstat, SMALL_JVM, "-gc", "-t", it->pid.text, NULL, NULL };
	char *output = run_tool(it, arguments, err);
	struct error ignored;
	int ends[2], status = -1;

	if (output && pipe2(ends, O_CLOEXEC) < 0) {
		error_errno(err, "pipe");
	} else if (output) {
		/* jstat does without the flags, but cannot tell a CMS cycle from a Full GC. */
		char *description = run_jcmd(it, DESCRIBE, &ignored);

		read_description(it, description ? description : "");
		free(description);
		arguments[COUNT_OF(arguments) - 2] = "1s";
		it->child = process_start(arguments, NO_ENVIRONMENT,
					  (int[]){ STDIN_FILENO, ends[1], ends[1] }, 0);
		status = it->child < 0 ? error_errno(err, jstat) : 0;
		close(ends[1]);
		it->child_fd = ends[0];
		it->path = short_text_of("/proc/self/fd/%d", ends[0]);
	}
	free(output);
	free(jstat);
	return status;
}

/* The JVM must write our folder, and root must not run a program that another user chose. */
static int become_owner(const struct jvm_process *process, struct error *err)
{
	if (geteuid() != process->uid &&
	    (setgroups(0, NULL) < 0 || setgid(process->gid) < 0 || setuid(process->uid) < 0))
		return error_set(err,
				 "process %d: cannot act as its user (%s); run gcsift as that user",
				 process->pid, strerror(errno));
	return 0;
}

static void *begin_run(struct sink *sink, const struct run_origin *origin, struct error *err)
{
	struct attachment *it = (struct attachment *)sink;
	struct short_text label = short_text_of("process %s", it->pid.text);
	const struct fact facts[] = {
		{ FACT_FROM_START, 0 },
		{ FACT_VERSION, it->version ? strtol(it->version, NULL, 10) : UNKNOWN,
		  it->version },
		{ FACT_FLAGS, UNKNOWN, it->flags },
	};
	void *run = it->next->begin_run(it->next,
					&(struct run_origin){ origin->id, label.text, NULL }, err);

	for (size_t i = 0; run && i < COUNT_OF(facts); i++) {
		struct event event = event_of_fact(facts[i]);

		if ((i == 0 || event.fact.text) &&
		    it->next->take_event(it->next, run, &event, err) < 0)
			return NULL;
	}
	return run;
}

/* The file is about to go, so nothing should cite it; and it does show the pauses, if any come. */
static int take_event(struct sink *sink, void *run, const struct event *event, struct error *err)
{
	struct attachment *it = (struct attachment *)sink;
	struct event unplaced = *event;

	if (event->type == EVENT_NOTICE && event->notice.kind == NOTICE_PAUSES_HIDDEN)
		return 0;
	unplaced.place = (struct place){ NULL, UNKNOWN };
	return it->next->take_event(it->next, run, &unplaced, err);
}

static int end_run(struct sink *sink, void *run, struct error *err)
{
	struct sink *next = ((struct attachment *)sink)->next;

	return next->end_run(next, run, err);
}

struct attachment *attach(const char *pid, struct sink *next, struct error *err)
{
	struct attachment *it = xcalloc(1, sizeof *it);
	struct error ignored;

	it->sink = (struct sink){ begin_run, take_event, end_run };
	it->next = next;
	it->tmp_fd = it->folder_fd = it->child_fd = -1;
	if (jvm_process_open(&it->process, pid, err) == 0 && become_owner(&it->process, err) == 0) {
		it->pid = short_text_of("%d", it->process.pid);
		it->jcmd = jvm_process_tool(&it->process, "jcmd");
		if ((it->process.has_unified_logging ? start_log : start_jstat)(it, err) == 0)
			return it;
	}
	detach(it, &ignored);
	return NULL;
}

const char *attachment_path(const struct attachment *attachment)
{
	return attachment->path.text;
}

struct sink *attachment_sink(struct attachment *attachment)
{
	return &attachment->sink;
}

bool attachment_is_alive(const struct attachment *attachment)
{
	return jvm_process_is_alive(&attachment->process);
}

int detach(struct attachment *it, struct error *err)
{
	const int fds[] = { it->child_fd, it->folder_fd, it->tmp_fd };
	bool has_log = it->process.has_unified_logging;
	int status = 0;

	for (size_t i = 0; i < COUNT_OF(fds); i++)
		if (fds[i] >= 0)
			close(fds[i]);
	if (it->child > 0 && !has_log)
		kill(it->child, SIGTERM);
	if (it->child > 0)
		RETRY_ON_EINTR(waitpid(it->child, &status, 0));
	status = has_log && status != 0
			 ? error_set(err, "process %s: its log was not removed", it->pid.text)
			 : 0;
	jvm_process_close(&it->process);
	free(it->jcmd);
	free(it->version);
	free(it->flags);
	free(it);
	return status;
}
