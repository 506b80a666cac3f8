# shellcheck shell=bash
# Bash completion for gcsift. Commands and options come from the program's own help.

_gcsift() {
	local program=$1 word=$2 previous=$3 command=${COMP_WORDS[1]} commands choices=
	commands=$("$program" --help | sed -n 's/^  \([a-z]*\) .*/\1/p' | xargs)
	[[ " $commands " == *" $command "* ]] || command=summary

	case $previous/$command in
	--goal/*) choices="throughput latency footprint" ;;
	--fail-on/*) choices="warning critical" ;;
	--format/export) choices="openmetrics prometheus" ;;
	--format/*) choices="table csv json" ;;
	*)
		if [[ $word == -* ]]; then
			choices=$("$program" "$command" --help | sed -n 's/^  .\{4\}\(--[a-z-]*\) .*/\1/p')
		elif ((COMP_CWORD == 1)); then
			choices=$commands
		fi
		;;
	esac
	mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _gcsift gcsift
