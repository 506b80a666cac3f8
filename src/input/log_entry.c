#include "input/log_entry.h"

#include "base/memory.h"

#include <stdio.h>

#define MAX_NAME_LETTERS 15
#define MAX_PROBES 8

/*
 * As Docker, Fluent Bit, Vector, Loki, Datadog, CloudWatch, Google Cloud, Azure, Splunk, Elastic,
 * Nomad, Heroku and journald have them, in lower case and without punctuation.
 */
static const char *const names_by_role[] = {
	[FIELD_VARIES] =
		" detectedlevel level logger loggername loglevel offset priority severity severitynumber "
		"severitytext status thread threadid threadname tid ",
	[FIELD_MESSAGE] = " body content line log logmessage message msg raw textpayload ",
	[FIELD_STREAM] = " stream ",
	[FIELD_PATH] = " file filename filepath source ",
	[FIELD_WRITER] =
		" allocid app application appname computer container containerid containername "
		"dockerid dyno host hostid hostname instance instanceid jvm logstream logstreamname "
		"machine machineid namespace namespacename node nodename pid pod podid podip podname "
		"poduid process processid procid replica replicaname roleinstance server service "
		"servicename systemdunit task taskarn taskid unit writer ",
};

static enum field_role role_of_parts(struct span first, struct span second)
{
	char name[MAX_NAME_LETTERS + sizeof "  "] = " ";
	size_t length = 1;

	while (!span_empty(first) || !span_empty(second)) {
		char lower = (char)(*(span_empty(first) ? second.at++ : first.at++) | 0x20);

		if (lower < 'a' || lower > 'z')
			continue;
		if (length > MAX_NAME_LETTERS)
			return FIELD_OTHER;
		name[length++] = lower;
	}
	name[length] = ' ';
	for (enum field_role role = 0; role < COUNT_OF(names_by_role); role++)
		if (names_by_role[role] && strstr(names_by_role[role], name))
			return role;
	return FIELD_OTHER;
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

struct known_field *entry_known_field(struct log_entry *entry, uint64_t path)
{
	struct known_field *field = NULL;

	for (size_t i = 0; i < MAX_PROBES && (!field || field->path); i++) {
		field = &entry->known[(path + i) % COUNT_OF(entry->known)];
		if (field->path == path)
			return field;
	}
	*field = (struct known_field){ path };
	return field;
}

void entry_add(struct log_entry *entry, uint64_t path, struct span parent, struct span name,
	       struct span value)
{
	struct known_field *field = entry_known_field(entry, path);

	if (field->role == FIELD_UNSEEN) {
		field->role = field_role_of(parent, name);
		snprintf(field->name, sizeof field->name, "%.*s", (int)span_length(name), name.at);
	}
	*APPEND(entry) = (struct entry_field){ path, field->role, value };
}
