#!/bin/bash
# Usage: hostile.sh GCSIFT. Times inputs that are no log, in 512 MB of address space.
set -u
gcsift=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
TIMEFORMAT='  %2R s'

refuse() {
	echo "$1"
	cat >"$scratch/input"
	time (ulimit -v $((512 * 1024)) && "$gcsift" <"$scratch/input" 2>&1 | cut -c1-76 | sed 's/^/  /')
}

head -c 200M /dev/urandom | refuse "200 MB of random bytes"
head -c 200M /dev/zero | tr '\0' x | refuse "One line of 200 MB"
head -c 1000000 /dev/zero | tr '\0' '[' | refuse "A million ["
head -c 2G /dev/zero | gzip | refuse "A gzip of 2 GB of zeros"
