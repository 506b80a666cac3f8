/*
 * Numbers that follow from others are not stored: the time where it is the uptime, and a pause's
 * old generation where it is the heap less the young one. They become UNKNOWN, and one that is
 * unknown although it could follow becomes -1.
 */
#ifndef GCSIFT_STORE_ABRIDGE_H
#define GCSIFT_STORE_ABRIDGE_H

#include "model/event.h"

/* Turns a whole event into a stored one, and a stored one back. */
void abridge(struct event *event);
void unabridge(struct event *event);

#endif
