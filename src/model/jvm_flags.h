/* A JVM command line, looked up by HotSpot's own flag names. */
#ifndef GCSIFT_MODEL_JVM_FLAGS_H
#define GCSIFT_MODEL_JVM_FLAGS_H

#include "base/error.h"
#include "base/quantity.h"
#include "base/units.h"

#include <stddef.h>

struct jvm_flag {
	char *word;  /* as written: "-Xmx3g" */
	char *name;  /* "MaxHeapSize" */
	char *value; /* "3g"; "+" or "-" for a switch */
};

/* Starts zeroed. */
struct jvm_flags {
	struct jvm_flag *items;
	size_t count, capacity;
};

/*
 * Appends the -XX: flags of the text, and their short forms: -Xmx as MaxHeapSize, -Xmn as both
 * NewSize and MaxNewSize. Other words are skipped. As in the JVM, the last of a name wins.
 */
void jvm_flags_add(struct jvm_flags *flags, const char *text);
void jvm_flags_addf(struct jvm_flags *flags, const char *format, ...) PRINTF_LIKE(2, 3);
/* Appends the start of a word, such as "-Xmn", with that size; or nothing for NAN. */
void jvm_flags_add_size(struct jvm_flags *flags, const char *start, double bytes);
/* Appends -Xms and -Xmx of that size. */
void jvm_flags_fix_heap(struct jvm_flags *flags, double bytes);
void jvm_flags_release(struct jvm_flags *flags);

/* NULL when absent. */
const struct jvm_flag *jvm_flag_find(const struct jvm_flags *flags, const char *name);
/* A number or size, 1 or 0 for a switch, UNKNOWN when absent or unreadable. */
int64_t jvm_flag_number(const struct jvm_flags *flags, const char *name);
/* The same, with NAN for UNKNOWN. */
double jvm_flag_real(const struct jvm_flags *flags, const char *name);

/* "96m", "3g", "4352k": exact to a kilobyte. */
struct short_text flag_size(double bytes);

#endif
