#ifndef GCSIFT_BASE_SHORT_TEXT_H
#define GCSIFT_BASE_SHORT_TEXT_H

#include "base/error.h"
#include "base/units.h"

/* A few words by value, such as a number with its unit. What does not fit is cut. */
struct short_text short_text_of(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
