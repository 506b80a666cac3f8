# A G1 service whose figures never repeat, as `megabytes` of -Xlog:gc* with a daily rhythm. It has
# a pause about every `period` seconds, a few Full GCs, and one pause of 4321.000 ms.
function line(tags, text) {
	text = sprintf("[%.3fs][info][%s] GC(%d) %s", now, tags, id, text)
	print text
	bytes += length(text) + 1
}

BEGIN {
	srand(1)
	print "[0.010s][info][gc] Using G1"
	for (old = 900; bytes < megabytes * 1e6; id++) {
		now += period * (0.6 + 0.8 * rand()) / (1 + 0.5 * sin(now / 13751))
		eden = 1500 + int(900 * rand())
		survivors = 20 + int(60 * rand())
		before = old + eden + last_survivors
		ms = 8 + survivors / 4 + 3 / (rand() + 0.03)
		title = "Young (Normal) (G1 Evacuation Pause)"
		last_old = old
		old += int(3 * rand())
		if (old > 2600) {
			title = "Young (Mixed) (G1 Evacuation Pause)"
			old = 900 + int(100 * rand())
			ms *= 3
		}
		if (rand() < 0.0001 || (is_longest = !had_longest && bytes > megabytes * 0.63e6)) {
			title = "Full (System.gc())"
			ms = is_longest ? 4321 : 900 + 900 * rand()
			had_longest += is_longest
			old = 880
			survivors = is_longest = 0
		}
		line("gc,start", "Pause " title)
		now += ms / 1000
		line("gc,heap", "Eden regions: " eden "->0(" 1500 + int(900 * rand()) ")")
		line("gc,heap", "Survivor regions: " last_survivors + 0 "->" survivors "(100)")
		line("gc,heap", "Old regions: " last_old "->" old)
		line("gc,heap", "Humongous regions: 0->0")
		line("gc", sprintf("Pause %s %dM->%dM(6144M) %.3fms", title, before, old + survivors, ms))
		last_survivors = survivors
	}
}
