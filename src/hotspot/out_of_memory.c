#include "hotspot/out_of_memory.h"

#include "base/memory.h"

#include <string.h>

/* The first row whose words occur wins. */
static const struct {
	const char *words;
	enum oom_kind kind;
} messages[] = {
	{ "Java heap space", OOM_HEAP },
	{ "Out Of Memory (", OOM_HEAP }, /* ZGC */
	{ "overhead limit", OOM_OVERHEAD_LIMIT },
	{ "GCTimeLimit", OOM_OVERHEAD_LIMIT },
	{ "array size", OOM_ARRAY_LIMIT },
	{ "array length", OOM_ARRAY_LIMIT },
	{ "exceeds implementation limit", OOM_ARRAY_LIMIT },
	{ "String size", OOM_ARRAY_LIMIT },
	{ "String length out of range", OOM_ARRAY_LIMIT },
	{ "Compressed class space", OOM_CLASS_SPACE },
	{ "Metaspace", OOM_METASPACE },
	{ "PermGen", OOM_METASPACE },
	{ "direct buffer", OOM_DIRECT_BUFFER },
	{ "direct memory", OOM_DIRECT_BUFFER }, /* Netty, which counts its own */
	{ "native thread", OOM_THREAD },
	{ "thread. Out of system resources",
	  OOM_THREAD }, /* one of the JVM's own, which is fatal */
	{ "Map failed", OOM_MAPPING },
	{ "Failed to commit memory", OOM_HEAP_COMMIT },
	{ "Forced to lower max", OOM_HEAP_COMMIT },
	{ "Native memory allocation", OOM_NATIVE },
	{ "C heap space", OOM_NATIVE },
	{ "Out of swap space", OOM_NATIVE },
	{ "Unable to allocate", OOM_NATIVE }, /* Unsafe.allocateMemory */
	{ "Error:", OOM_UNSTATED },
	{ "Error thrown from", OOM_UNSTATED }, /* no memory was left to print it */
};

enum oom_kind oom_kind_of(const char *text)
{
	if (!text || strcmp(text, "java.lang.OutOfMemoryError") == 0)
		return OOM_UNSTATED;
	for (size_t i = 0; i < COUNT_OF(messages); i++)
		if (strcasestr(text, messages[i].words))
			return messages[i].kind;
	return OOM_NONE;
}
