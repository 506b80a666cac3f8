# Turns the lines of results.jsonl into the tables of docs/advice.md, and a FAIL line for each miss.

def median: sort | if length == 0 then null
	else (.[(length - 1) / 2 | floor] + .[length / 2 | floor]) / 2 end;
def percent: if . == null then "-" else "\(. * 100 | round)%" end;
def row: "| " + (map(tostring) | join(" | ")) + " |";
def table($titles; rows): ($titles | row), "|" + "---|" * ($titles | length), (rows | row), "";

def runs($kind; $figure): map(select(.kind == $kind).data[0][$figure]);
def change($figure): [runs("before", "after"; $figure) | map(. // 0) | median | round];
def span: if .low == null then "-" else [.low, .high | round] | unique | map(tostring) | join("-") end;
def new_flags: (.advised / " ") - (.flags / " ") | map(ltrimstr("-XX:")) | join(" ");
def gone_flags: (.flags / " ") - (.advised / " ") | map("no " + ltrimstr("-XX:")) | join(" ");

def case_of: .[0] as $first | {
	name: $first.name, set: $first.set, sizing: $first.sizing,
	flags: ($first | [new_flags, gone_flags, "no change"] | map(select(. != ""))[0]),
	left_alone: ($first.data[0].headline | startswith("Leave it")),
	predicted: $first.data[1],
	modelled: (runs("before"; "collector")[0] != "g1"),
	same_heap: ([runs("before", "after"; "heap_max_bytes")[]] | unique | length == 1),
	young: change("young_count"), full: change("full_count"), cycles: change("cycle_count"), pause: change("pause_total_ms"),
	slowest_before: (runs("before"; "pause_total_ms") | max),
	fastest_after: (runs("after"; "pause_total_ms") | min),
} | .gain = if .flags == "no change" then 0 else 1 - .pause[1] / ([.pause[0], 1] | max) end;

def cell($pair; $range): "\($pair[0]) / \($range | span) / \($pair[1])";

def holds($figure): .data[0][$figure] as $range | .data[1][$figure] as $real
	| $range.low != null and $range.low <= $real and $real <= $range.high;
# A run can end just before or just after a collection, so a miss by one counts as none.
def young_error: .data[1].young_count as $real | ((.data[0].young_count.estimate // 0) - $real | fabs)
	| if . <= 1 then 0 else . / ([$real, 1] | max) end;
def width($figure): .data[0][$figure] | select(.low != null) | .high - .low;
def share(test): (map(select(test)) | length) / length;

def score: {
	set: (map(.set) | unique | if length == 1 then .[0] else "all" end), count: length,
	young: share(young_error <= 0.1), worst_young: (map(young_error) | max),
	promoted: share(holds("promoted_bytes")), full: share(holds("full_count")),
	pause: share(holds("pause_total_ms")),
	promoted_width: (map(width("promoted_bytes") / .data[1].promoted_bytes) | median),
	full_width: (map(width("full_count")) | median),
	pause_width: (map(width("pause_total_ms") / .data[1].pause_total_ms) | median),
};

(map(select(.kind != "rerun")) | group_by(.name) | map(case_of) | sort_by(.sizing, .set != "tuned")) as $cases
| ($cases | map(select(.sizing == "bad"))) as $bad
| ($cases | map(select(.sizing == "trigger"))) as $triggers
| ($bad | map(select(.modelled and .same_heap))) as $modelled
| ($modelled | map(.gain) | median) as $gain
| (map(select(.kind == "rerun")) | if length == 0 then [] else group_by(.set != "tuned") + [.] end | map(score)) as $scores

| table(["Case", "Set", "Advised", "Young", "Full", "Pauses, ms", "Gain"]; $bad[]
	| [.name, .set, .flags, cell(.young; .predicted.young_count), cell(.full; .predicted.full_count),
		cell(.pause; .predicted.pause_total_ms), (.gain | percent)]),
"Median gain under Serial, Parallel and CMS: \($gain | percent) over \($modelled | length) cases, "
	+ "\($modelled | map(select(.set == "fresh").gain) | median | percent) over the fresh ones.",
"", table(["Trigger case", "Advised", "Cycles", "Full", "Pauses, ms"]; $triggers[]
	| [.name, .flags, (.cycles, .full, .pause | map(tostring) | join(" / "))]),
"Healthy cases left alone: \($cases | map(select(.sizing == "healthy"))
	| "\(map(select(.left_alone)) | length) of \(length)").", "",
table(["Set", "Reruns", "Young count within 10% or 1 (worst)", "Promoted in range (median width)",
	"Full count in range (median width)", "Pauses in range (median width)"]; $scores[]
	| [.set, .count, "\(.young | percent) (\(.worst_young | percent))",
		"\(.promoted | percent) (\(.promoted_width | percent))",
		"\(.full | percent) (\(.full_width))", "\(.pause | percent) (\(.pause_width | percent))"]),

(select($gain != null and $gain < 0.4) | "FAIL: the median gain is below 40%"),
($bad[] | select(.fastest_after > 1.1 * .slowest_before) | "FAIL: \(.name) got slower"),
($triggers[] | select((.flags | test("Initiating") | not) or (.full[1] >= .full[0] and .cycles[1] >= .cycles[0]))
	| "FAIL: the trigger of \(.name) was not fixed"),
($cases[] | select(.full[1] > .full[0]) | "FAIL: \(.name) gained a full collection"),
($cases[] | select(.sizing == "healthy" and (.left_alone | not)) | "FAIL: \(.name) was not left alone"),
($scores[-1] // empty
	| (select(.young < 1) | "FAIL: a young count is more than 10% off"),
	(select(.promoted < 0.9 or .full < 0.9) | "FAIL: the ranges hold in under 90% of the reruns"))
