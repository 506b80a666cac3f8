/* Edits a list of flags, and writes it as words that need no quotes in a shell. */
#ifndef GCSIFT_ADVICE_FLAG_LINE_H
#define GCSIFT_ADVICE_FLAG_LINE_H

#include "model/run.h"

/* Removes the flags of that name. -Xmn goes whole, under either of its names. */
void flag_line_remove(struct jvm_flags *line, const char *name);
/* Appends the words, in place of the flags of their names or that set the same size otherwise. */
void flag_line_put(struct jvm_flags *line, const char *format, ...) PRINTF_LIKE(2, 3);
/* Whether the line holds that very word. */
bool flag_line_has(const struct jvm_flags *line, const struct jvm_flag *flag);

/* The words in their order, with the heap's sizes first. The caller frees the text. */
char *flag_line_text(const struct jvm_flags *line);
/* The same after the run's collector, and what unlocks the flags. */
char *flag_line_complete_text(const struct jvm_flags *line, const struct run *run);

#endif
