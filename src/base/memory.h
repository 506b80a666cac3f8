#ifndef GCSIFT_BASE_MEMORY_H
#define GCSIFT_BASE_MEMORY_H

#include "base/error.h"

#include <stdarg.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define NEVER_NULL __attribute__((returns_nonnull))

/* Out of memory, these end the program with status 2. */
void *xcalloc(size_t count, size_t size) NEVER_NULL;
void *xreallocarray(void *old, size_t count, size_t size) NEVER_NULL;
char *xstrndup(const char *text, size_t length) NEVER_NULL;
char *xasprintf(const char *format, ...) PRINTF_LIKE(1, 2) NEVER_NULL;
char *xvasprintf(const char *format, va_list arguments) PRINTF_LIKE(1, 0) NEVER_NULL;
/* NULL stays NULL. */
char *xstrdup(const char *text);
/* For what a library allocates. */
void *must_exist(void *allocated) NEVER_NULL;

/* In a function that ends with `format, ...`: the text that they make. The caller frees it. */
#define FORMAT_ARGUMENTS(format)                        \
	__extension__({                                 \
		va_list arguments_;                     \
		char *text_;                            \
                                                        \
		va_start(arguments_, format);           \
		text_ = xvasprintf(format, arguments_); \
		va_end(arguments_);                     \
		text_;                                  \
	})

/* Makes room for items[count], doubling *capacity when needed. Returns the array. */
void *grow_array(void *items, size_t count, size_t *capacity, size_t item_size) NEVER_NULL;

#define LIST_OF(type)                   \
	struct {                        \
		type *items;            \
		size_t count, capacity; \
	}

/* The next slot, uninitialised, of a struct with the members items, count and capacity. */
#define APPEND(list)                                                                 \
	((list)->items = grow_array((list)->items, (list)->count, &(list)->capacity, \
				    sizeof *(list)->items),                          \
	 &(list)->items[(list)->count++])

#endif
