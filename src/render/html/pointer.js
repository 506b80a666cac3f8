// The values under the pointer.

const tip = /** @type {HTMLElement} */ (document.getElementById("tip"));

/** @type {(series: Series, text: string) => HTMLElement} */
const tipRow = (series, text) => element("p", ...series.key.cloneNode(true).childNodes, element("b", text));

/** @type {(className: string, text: string | null | undefined) => HTMLElement[]} */
const tipLine = (className, text) => text ? [Object.assign(element("p", text), { className })] : [];

/** @type {(plot: Plot, timeline: Timeline, moment: number) => HTMLElement[]} */
function rowsAt(plot, timeline, moment) {
	return plot.series.filter(series => series.timeline === timeline && series.drawing !== "shade").flatMap(series => {
		const values = timeline.valuesAt(series.ids ?? [], moment).map(value => valueWords(plot.wholeY.measure, value));
		return values.length ? tipRow(series, [...new Set(values)].join(" → ")) : [];
	});
}

/** All that the charts know of the event: a point on the heap says which pause it was, and the reverse.
 * @type {(plot: Plot, related: Plot[], timeline: Timeline, moment: number) => HTMLElement[]} */
function momentTip(plot, related, timeline, moment) {
	const time = timeline.time[moment] + (plot.x.measure === "date" ? timeline.clockSet[moment] : 0);
	const [pauses, heap] = ["pauses", "heap"].map(name => related.find(other => other.figure.dataset.chart === name));
	const other = plot === pauses ? heap : pauses;
	const more = other && new Set(related.flatMap(each => each.series.map(({ side }) => side))).size === 1
		? rowsAt(other, timeline, moment) : [];
	more[0]?.classList.add("apart");
	return [element("b", timeWords(plot.x, time)), ...tipLine("cause", timeline.causes[timeline.cause[moment]]),
		...rowsAt(plot, timeline, moment), ...more, ...tipLine("where", timeline.place(moment))];
}

/** @type {(plot: Plot, related: Plot[], mark: Mark) => HTMLElement[]} */
function tipOf(plot, related, { series, index, mean }) {
	const words = (/** @type {number} */ value) => valueWords(plot.wholeY.measure, value);
	if (mean)
		return [element("b", timeWords(plot.x, mean[0])), ...tipLine("cause", `Mean of the next ${durationWords(mean[1] - mean[0])}`),
			tipRow(series, words(mean[2]))];
	if (series.timeline)
		return momentTip(plot, related, series.timeline, series.moment[index]);
	const heading = series.points?.[index][3] ?? "";
	return [element("b", heading), ...plot.series.flatMap(other => {
		const point = other.points?.find(each => each[3] === heading);
		return point ? tipRow(other, point[4] ?? words(point[1])) : [];
	})];
}

function hideTip() {
	tip.hidden = true;
	all(".pointed, .ringed").forEach(area => area.classList.remove("pointed", "ringed"));
}

/** Rings the mark, draws its time through the related charts, and says what it is.
 * @type {(plot: Plot, related: Plot[], mark: Mark | undefined) => void} */
function showTip(plot, related, mark) {
	hideTip();
	if (!mark)
		return;
	for (const { area } of related.length ? related : [plot]) {
		area.classList.add("pointed");
		area.style.setProperty("--x", `${mark.x}px`);
	}
	plot.area.classList.add("ringed");
	plot.area.style.setProperty("--y", `${mark.y}px`);
	tip.replaceChildren(...tipOf(plot, related, mark));
	tip.hidden = false;
	const area = plot.area.getBoundingClientRect(), { width, height } = tip.getBoundingClientRect();
	const x = area.left + mark.x, y = area.top + mark.y, room = document.documentElement.clientWidth;
	const left = x + 24 + width < room ? x + 16 : x - 16 - width;
	// Where it fits on neither side, it goes below the plot and hides nothing of it.
	const top = left < 8 ? area.bottom : clamp(y - height / 2, area.top - 8, innerHeight - height - 8);
	tip.style.left = `${left < 8 ? clamp(x - width / 2, 8, room - width - 8) : left}px`;
	tip.style.top = `${top + scrollY}px`;
}
