#ifndef GCSIFT_BASE_BASE64_H
#define GCSIFT_BASE_BASE64_H

#include <stddef.h>

/* As in RFC 4648, on one line. The caller frees it. */
char *base64_of(const void *bytes, size_t size);

#endif
