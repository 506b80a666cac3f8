#include "input/log_entry.h"

#include "base/hash.h"
#include "base/memory.h"
#include "input/rotated_name.h"

#include <stdlib.h>

struct field_name {
	char name[16];
	enum field_role role;
};

/*
 * As Docker, Fluent Bit, Vector, Loki, Datadog, CloudWatch, Google Cloud, Azure, Splunk, Elastic,
 * Nomad, Heroku and journald have them, in lower case and without punctuation. Sorted.
 */
static const struct field_name fields[] = {
	{ "allocid", FIELD_WRITER },
	{ "app", FIELD_WRITER },
	{ "application", FIELD_WRITER },
	{ "appname", FIELD_WRITER },
	{ "body", FIELD_MESSAGE },
	{ "computer", FIELD_WRITER },
	{ "container", FIELD_WRITER },
	{ "containerid", FIELD_WRITER },
	{ "containername", FIELD_WRITER },
	{ "content", FIELD_MESSAGE },
	{ "dockerid", FIELD_WRITER },
	{ "dyno", FIELD_WRITER },
	{ "file", FIELD_PATH },
	{ "filename", FIELD_PATH },
	{ "filepath", FIELD_PATH },
	{ "host", FIELD_WRITER },
	{ "hostid", FIELD_WRITER },
	{ "hostname", FIELD_WRITER },
	{ "instance", FIELD_WRITER },
	{ "instanceid", FIELD_WRITER },
	{ "jvm", FIELD_WRITER },
	{ "line", FIELD_MESSAGE },
	{ "log", FIELD_MESSAGE },
	{ "logmessage", FIELD_MESSAGE },
	{ "logstream", FIELD_WRITER },
	{ "logstreamname", FIELD_WRITER },
	{ "machine", FIELD_WRITER },
	{ "machineid", FIELD_WRITER },
	{ "message", FIELD_MESSAGE },
	{ "msg", FIELD_MESSAGE },
	{ "namespace", FIELD_WRITER },
	{ "namespacename", FIELD_WRITER },
	{ "node", FIELD_WRITER },
	{ "nodename", FIELD_WRITER },
	{ "pid", FIELD_WRITER },
	{ "pod", FIELD_WRITER },
	{ "podid", FIELD_WRITER },
	{ "podip", FIELD_WRITER },
	{ "podname", FIELD_WRITER },
	{ "poduid", FIELD_WRITER },
	{ "process", FIELD_WRITER },
	{ "processid", FIELD_WRITER },
	{ "procid", FIELD_WRITER },
	{ "raw", FIELD_MESSAGE },
	{ "replica", FIELD_WRITER },
	{ "replicaname", FIELD_WRITER },
	{ "roleinstance", FIELD_WRITER },
	{ "server", FIELD_WRITER },
	{ "service", FIELD_WRITER },
	{ "servicename", FIELD_WRITER },
	{ "source", FIELD_PATH },
	{ "systemdunit", FIELD_WRITER },
	{ "task", FIELD_WRITER },
	{ "taskarn", FIELD_WRITER },
	{ "taskid", FIELD_WRITER },
	{ "textpayload", FIELD_MESSAGE },
	{ "unit", FIELD_WRITER },
	{ "writer", FIELD_WRITER },
};

static int by_name(const void *name, const void *field)
{
	return memcmp(name, ((const struct field_name *)field)->name, sizeof fields->name);
}

static enum field_role role_of_parts(struct span first, struct span second)
{
	char name[sizeof fields->name] = "";
	const struct field_name *field;
	size_t length = 0;

	while (!span_empty(first) || !span_empty(second)) {
		char lower = (char)(*(span_empty(first) ? second.at++ : first.at++) | 0x20);

		if (lower < 'a' || lower > 'z')
			continue;
		if (length == sizeof name)
			return FIELD_OTHER;
		name[length++] = lower;
	}
	field = bsearch(name, fields, COUNT_OF(fields), sizeof *fields, by_name);
	return field ? field->role : FIELD_OTHER;
}

/* "kubernetes.pod.name" may be one name, or objects within objects. */
static struct span take_last_part(struct span *name)
{
	const char *dot = memrchr(name->at, '.', span_length(*name));
	struct span last = { dot ? dot + 1 : name->at, name->end };

	name->end = dot ? dot : name->at;
	return last;
}

enum field_role field_role_of(struct span parent, struct span name)
{
	struct span last = take_last_part(&name);
	enum field_role role = role_of_parts(span_of(""), last);

	if (!span_empty(name))
		parent = name;
	return role != FIELD_OTHER || span_empty(parent)
		       ? role
		       : role_of_parts(take_last_part(&parent), last);
}

uint64_t field_writer(enum field_role role, struct span value)
{
	char *path;
	uint64_t writer;

	/* One JVM writes to both of its streams, and to all files of a rotated set. */
	if (role < FIELD_WRITER || span_empty(value) || span_is(value, "stdout") ||
	    span_is(value, "stderr"))
		return 0;
	if (role == FIELD_WRITER)
		return hash_span(0, value);
	path = xstrndup(value.at, span_length(value));
	writer = hash_span(0, rotation_stem(path));
	free(path);
	return writer;
}
