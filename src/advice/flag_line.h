/* The heap and collector flags of a run, as a line to edit and to start a JVM with. */
#ifndef GCSIFT_ADVICE_FLAG_LINE_H
#define GCSIFT_ADVICE_FLAG_LINE_H

#include "predict/layout.h"

/*
 * The present settings: the flags where they are known, and what the log shows of them where not.
 * Leaves out what the JVM derives by itself, and any word that a shell would not pass unchanged.
 */
void flag_line_init(struct jvm_flags *line, const struct run *run,
		    const struct diagnosis *diagnosis, const struct workload *workload,
		    const struct layout *layout);

/* Removes the flags of that name. -Xmn goes whole, under either of its names. */
void flag_line_remove(struct jvm_flags *line, const char *name);
/* The words in their order, with the collector and the heap first. The caller frees the text. */
char *flag_line_text(const struct jvm_flags *line, const struct run *run);

/* "96m", "3g", "4352k": exact to a kilobyte. */
struct short_text flag_size(double bytes);
/* Adds the word and a space before it to a malloc'd text, which may be NULL. */
void append_word(char **text, const char *word);

#endif
