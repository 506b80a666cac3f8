/* The warning that a named log has rotated files beside it that were not named. */
#ifndef GCSIFT_CLI_UNREAD_SIBLINGS_H
#define GCSIFT_CLI_UNREAD_SIBLINGS_H

#include "cli/command.h"

/* For a command whose usage ends in a list of inputs. Gives the same command with whole sets. */
void warn_of_unread_siblings(const struct command *described, const struct arguments *arguments);
/* For BASE, NEW and --baseline, which take one input. */
void warn_of_siblings_of_reference(const char *reference);

#endif
