#ifndef GCSIFT_BASE_WORDS_H
#define GCSIFT_BASE_WORDS_H

#include "base/error.h"
#include "base/units.h"

/* A few words by value, such as a number with its unit. What does not fit is cut. */
struct words words_of(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
