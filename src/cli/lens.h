/* A sink in front of another, which applies --jvm-flags, --started-at, --from and --to. */
#ifndef GCSIFT_CLI_LENS_H
#define GCSIFT_CLI_LENS_H

#include "cli/command.h"
#include "model/sink.h"

struct lens;

/* NULL with *err filled when an option's value is wrong. */
struct lens *lens_new(const struct arguments *arguments, struct sink *next, struct error *err);
struct sink *lens_sink(struct lens *lens);
/*
 * After the last run: fails when nothing lay between --from and --to. A run that cannot be cut to
 * the window gets a warning, or fails if every run is needed.
 */
int lens_finish(struct lens *lens, bool needs_every_run, struct error *err);
void lens_free(struct lens *lens);

#endif
