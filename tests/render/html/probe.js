// Uses a report as a reader would, and complains on the console. browser.sh appends it to a page,
// after a constant `expected` of the type Expected.

/** @typedef {{ texts?: string[], tip?: string, ranking?: boolean }} Expected */

/** @type {(holds: unknown, claim: string) => void} */
function expect(holds, claim) {
	if (!holds)
		console.error(`not true: ${claim}`);
}

/** What the tip says as the pointer crosses the chart.
 * @type {(figure: HTMLElement) => string[]} */
function sweep(figure) {
	const plot = all(".plot", figure)[0], said = [];
	plot.scrollIntoView({ block: "center" });
	const box = plot.getBoundingClientRect(), clientY = box.top + box.height / 2;
	for (let step = 0.5; step < 10; step++) {
		const clientX = box.left + box.width * step / 10;
		document.elementFromPoint(clientX, clientY)
			?.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY, bubbles: true }));
		said.push(tip.hidden ? "" : tip.innerText);
		expect(tip.getBoundingClientRect().right <= innerWidth, "the tip is in the window");
	}
	plot.dispatchEvent(new PointerEvent("pointerleave"));
	expect(tip.hidden, "the tip goes with the pointer");
	return said;
}

/** @type {(figure: HTMLElement) => void} */
function probeDrawing(figure) {
	const layers = all("[data-series]", figure), key = all(".legend button", figure)[0];
	expect(layers.length > 0, `${figure.dataset.chart} has layers`);
	for (const layer of layers) {
		const box = /** @type {Element} */ (layer.firstElementChild).getBoundingClientRect();
		expect(box.top > 0 || box.width > 0, `${figure.dataset.chart} draws each layer`);
	}
	key.click();
	expect(getComputedStyle(layers[0]).display === "none", "the legend hides a series");
	key.click();
}

/** @type {(tipText: string | undefined) => void} */
function probeCharts(tipText) {
	const figures = all("figure").filter(figure => !figure.closest("details:not([open])"));
	const said = figures.filter(figure => !figure.matches(".bars")).flatMap(sweep);
	expect(figures.length >= 4, "there are charts");
	expect(said.every(text => /\n.*\d/s.test(text)), "hovering shows values");
	expect(!tipText || said.some(text => text.includes(tipText)), `a tip says ${tipText}`);
	figures.forEach(probeDrawing);
}

function probeRanking() {
	const rows = () => all("#ranking tbody tr:not([hidden])"), count = rows().length;
	const filter = /** @type {HTMLInputElement} */ (all("#ranking input")[0]);
	all("#ranking th")[4].click();
	const values = rows().map(row => Number(all("td", row)[4].dataset.n));
	expect(count > 10 && values.every((value, i) => i === 0 || values[i - 1] <= value), "a column sorts");
	filter.value = "healthy";
	filter.dispatchEvent(new Event("input"));
	expect(rows().length > 0 && rows().length < count, "the filter narrows the ranking");
	expect(all("#ranking a").every(link => document.querySelector(link.getAttribute("href") ?? "")),
		"each run has a section");
}

addEventListener("load", () => {
	const { texts = [], tip: tipText, ranking } = /** @type {Expected} */ (expected);
	const ids = all("[id]").map(node => node.id), page = document.documentElement;
	const policy = all("meta[http-equiv=Content-Security-Policy]")[0].getAttribute("content");

	probeCharts(tipText);
	if (ranking)
		probeRanking();
	for (const text of texts)
		expect(all("main")[0].innerText.includes(text), `the page shows ${text}`);
	expect(all("img, [onload], [onerror]").length === 0, "no text became markup");
	expect(policy?.startsWith("default-src 'none'"), "the page forbids requests");
	expect(performance.getEntriesByType("resource").length === 0, "nothing was requested");
	expect(new Set(ids).size === ids.length, "no id is used twice");
	expect(page.scrollWidth <= page.clientWidth, "the page does not scroll sideways");
	console.log("probe finished");
});
