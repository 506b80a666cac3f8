/* What ran out, by the words of an OutOfMemoryError or of the JVM's own report. */
#ifndef GCSIFT_HOTSPOT_OUT_OF_MEMORY_H
#define GCSIFT_HOTSPOT_OUT_OF_MEMORY_H

enum oom_kind {
	OOM_NONE, /* the text only names the class */
	OOM_HEAP,
	OOM_OVERHEAD_LIMIT,
	OOM_ARRAY_LIMIT, /* longer than any array can be, whatever the heap */
	OOM_METASPACE,	 /* or PermGen */
	OOM_CLASS_SPACE,
	OOM_DIRECT_BUFFER,
	OOM_THREAD,
	OOM_MAPPING,
	OOM_HEAP_COMMIT, /* ZGC goes on with a smaller heap */
	OOM_NATIVE,
	OOM_UNSTATED, /* no message, or one of the application's own */
	OOM_KIND_COUNT
};

/* Takes the text of a NOTICE_OUT_OF_MEMORY, which may be NULL. */
enum oom_kind oom_kind_of(const char *text);

#endif
