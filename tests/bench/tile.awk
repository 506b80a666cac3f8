# Repeats a short log, with its clocks and GC ids advanced, until it is one run of `megabytes`.
# Run it with TZ=UTC.

function add_piece(text, kind, value) {
	pieces++
	before[pieces] = text
	kinds[pieces] = kind
	values[pieces] = value
}

function split_line(line,    token, date) {
	while (match(line, /[0-9]+-[0-9]+-[0-9]+T[0-9:]+\.[0-9]+|[0-9]+\.[0-9][0-9][0-9](s\]|: )|GC\([0-9]+/)) {
		token = substr(line, RSTART, RLENGTH)
		waiting = waiting substr(line, 1, RSTART - 1)
		line = substr(line, RSTART + RLENGTH)
		if (token ~ /^GC/) {
			add_piece(waiting "GC(", "id", last_id = substr(token, 4) + 0)
			ids = last_id >= ids ? last_id + 1 : ids
			waiting = ""
		} else if (token ~ /T/) {
			date = substr(token, 1, 19)
			gsub(/[-T:]/, " ", date)
			add_piece(waiting, "date", mktime(date))
			waiting = substr(token, 20)
		} else {
			add_piece(waiting, "uptime", int(token))
			period = int(token) >= period ? int(token) + 1 : period
			waiting = substr(token, index(token, "."))
		}
	}
	waiting = waiting line "\n"
}

/^Heap$|\[gc,(heap,)?exit/ { exit }
/GC\([0-9]+\)|[0-9]: \[(Full )?GC/ { in_body = 1 }
!in_body { print; next }
{ split_line($0) }

END {
	for (tile = 0; written < megabytes * 1e6; tile++) {
		for (i = 1; i <= pieces; i++) {
			value = values[i] + tile * (kinds[i] == "id" ? ids : period)
			if (kinds[i] == "date")
				value = value in dates ? dates[value] : dates[value] = strftime("%Y-%m-%dT%H:%M:%S", value)
			printf "%s%s", before[i], value
			written += length(before[i]) + length(value)
		}
		printf "%s", waiting
		delete dates
	}
}
