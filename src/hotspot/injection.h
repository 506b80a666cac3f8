/* Options for a JVM that somebody else's command starts. _JAVA_OPTIONS beats its command line. */
#ifndef GCSIFT_HOTSPOT_INJECTION_H
#define GCSIFT_HOTSPOT_INJECTION_H

#include "base/span.h"
#include "model/run.h"

/* JDK 8 heeds this for _JAVA_OPTIONS only where it stands earlier, as in JAVA_TOOL_OPTIONS. */
#define IGNORE_UNKNOWN_OPTIONS "-XX:+IgnoreUnrecognizedVMOptions"
/* What it says where a script has reset that variable. */
#define REFUSAL_OF_XLOG "Unrecognized option: -Xlog"

/*
 * Makes each JVM write FOLDER/PID.log (JDK 8: pidPID.log), and its counters at exit to PID.perf.
 * FORMAT_UNKNOWN serves every JDK. The folder's path is a plain word. The caller frees the text.
 */
char *injected_logging(const char *folder, enum log_format format);
/* A text among such counters, such as java.rt.vmArgs; or NULL. The caller frees it. */
char *saved_counter(struct span counters, const char *name);
/* Appends what replaces the run's collector. Two collectors would stop the JVM. */
void inject_collector(struct jvm_flags *flags, const struct run *run, enum collector collector);

#endif
