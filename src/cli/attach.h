/* Gets a running JVM to tell of its collections: by a log that jcmd starts, or by jstat. */
#ifndef GCSIFT_CLI_ATTACH_H
#define GCSIFT_CLI_ATTACH_H

#include "model/sink.h"

#include <stdbool.h>

struct attachment;

/* Root becomes the JVM's user for good. Returns NULL with *err filled, and leaves nothing behind.
 */
struct attachment *attach(const char *pid, struct sink *next, struct error *err);
/* The file or pipe to follow. */
const char *attachment_path(const struct attachment *attachment);
/* Leads to `next`, and adds what a log lacks that begins in the middle of a run. */
struct sink *attachment_sink(struct attachment *attachment);
bool attachment_is_alive(const struct attachment *attachment);
/* Takes the log out of the JVM, and waits for that. Says how to, where it fails. */
int detach(struct attachment *it, struct error *err);

#endif
