#ifndef GCSIFT_BASE_INLINING_H
#define GCSIFT_BASE_INLINING_H

/* Only inlined does a scanner keep its span in registers. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))
/* Spares the lines and events that do not need a function the saving of its registers. */
#define NOINLINE __attribute__((noinline))

#endif
