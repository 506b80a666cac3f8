// Values under the pointer, the legend's switches, copying, and sorting the ranking.
// The page is complete without this script. Text reaches it only through textContent.
"use strict";

/** @typedef {[x: number, heading: string, ...seriesAndTexts: (number|string)[]]} HoverPoint */

const X_UNITS = 10000;
const tip = /** @type {HTMLElement} */ (document.getElementById("tip"));

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));

/** @type {(tag: string, ...children: (Node|string)[]) => HTMLElement} */
function element(tag, ...children) {
	const made = document.createElement(tag);
	made.append(...children);
	return made;
}

/**
 * The nearest point. Where several share a few pixels, the one with the most series wins, so that
 * a lone failure in a crowd can be pointed at.
 * @type {(points: HoverPoint[], x: number, reach: number) => HoverPoint}
 */
function pointNear(points, x, reach) {
	const distance = (/** @type {HoverPoint} */ point) => Math.abs(point[0] - x);
	const nearest = points.reduce((a, b) => distance(b) < distance(a) ? b : a);
	return points.reduce((a, b) => distance(b) <= reach && b.length > a.length ? b : a, nearest);
}

/** @type {(figure: HTMLElement, point: HoverPoint) => void} */
function fillTip(figure, point) {
	const keys = all(".legend button", figure);
	tip.replaceChildren(element("b", point[1]));
	for (let at = 2; at < point.length; at += 2) {
		const key = keys[Number(point[at])].cloneNode(true);
		tip.append(element("p", ...key.childNodes, element("b", String(point[at + 1]))));
	}
}

/** @type {(x: number, y: number) => void} */
function showTip(x, y) {
	tip.hidden = false;
	const { width, height } = tip.getBoundingClientRect();
	const fitsRight = x + 16 + width < document.documentElement.clientWidth;
	tip.style.left = `${Math.max(8, fitsRight ? x + 16 : x - 16 - width)}px`;
	tip.style.top = `${y - height - 16 < 48 ? y + 24 : y - height - 16}px`;
}

function hideTip() {
	tip.hidden = true;
	all(".pointed").forEach(figure => figure.classList.remove("pointed"));
}

/** Charts over time share an axis, and so the line under the pointer.
 * @type {(figure: HTMLElement) => HTMLElement[]} */
function chartsInStep(figure) {
	const overTime = "figure.tall, figure.low";
	return figure.matches(overTime) ? all(overTime, figure.closest(".run") ?? document) : [figure];
}

/** @type {(figure: HTMLElement) => void} */
function watchPointer(figure) {
	const [plot] = all(".plot", figure), [data] = all("script", figure);
	/** @type {HoverPoint[] | undefined} */
	let points;
	const onPointer = (/** @type {PointerEvent} */ event) => {
		const box = plot.getBoundingClientRect(), perPixel = X_UNITS / box.width;
		points ??= /** @type {HoverPoint[]} */ (JSON.parse(data.textContent ?? ""));
		const point = pointNear(points, (event.clientX - box.left) * perPixel, 2 * perPixel);
		for (const other of chartsInStep(figure)) {
			other.classList.add("pointed");
			other.style.setProperty("--pointer", `${100 * point[0] / X_UNITS}%`);
		}
		fillTip(figure, point);
		showTip(event.clientX, event.clientY);
	};
	plot.addEventListener("pointermove", onPointer);
	plot.addEventListener("pointerdown", onPointer);
	// A finger leaves as it lifts, which is when the values are read.
	plot.addEventListener("pointerleave", event => event.pointerType === "touch" || hideTip());
}

/** @type {(figure: HTMLElement) => void} */
function watchLegend(figure) {
	all(".legend button", figure).forEach((key, series) => key.addEventListener("click", () => {
		const wasShown = key.getAttribute("aria-pressed") === "true";
		key.setAttribute("aria-pressed", String(!wasShown));
		all(`[data-series="${series}"]`, figure).forEach(layer => layer.classList.toggle("off", wasShown));
	}));
}

/** A browser would break a line after the first dash of a flag.
 * @type {(parent: HTMLElement) => void} */
function keepFlagsWhole(parent) {
	for (const node of Array.from(parent.childNodes).filter(child => child instanceof Text))
		node.replaceWith(...node.data.split(/(\S*-X\S+)/).map((text, nth) =>
			nth % 2 ? Object.assign(element("span", text), { className: "flag" }) : text));
}

/** @type {(button: HTMLElement) => Promise<void>} */
async function copyFlags(button) {
	const code = /** @type {Element} */ (button.previousElementSibling);
	try {
		await navigator.clipboard.writeText(code.textContent ?? "");
		button.textContent = "Copied";
	} catch {
		// Pages served over plain HTTP have no clipboard.
		getSelection()?.selectAllChildren(code);
		button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
	}
}

/** Unknown figures stay at the bottom.
 * @type {(table: HTMLTableElement, header: HTMLTableCellElement) => void} */
function sortBy(table, header) {
	const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
	const byName = new Intl.Collator("en", { numeric: true }).compare;
	const rows = Array.from(table.tBodies[0].rows, row => ({ row, cell: row.cells[header.cellIndex] }));
	rows.sort(({ cell: a }, { cell: b }) => {
		if (a.dataset.n === undefined)
			return sign * byName(a.textContent ?? "", b.textContent ?? "");
		return Number(!a.dataset.n) - Number(!b.dataset.n) || sign * (Number(a.dataset.n) - Number(b.dataset.n));
	});
	all("th", table).forEach(other => other.removeAttribute("aria-sort"));
	header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
	table.tBodies[0].replaceChildren(...rows.map(({ row }) => row));
}

/** @type {(ranking: HTMLElement) => void} */
function watchRanking(ranking) {
	const table = /** @type {HTMLTableElement} */ (ranking.querySelector("table"));
	const filter = /** @type {HTMLInputElement} */ (ranking.querySelector("input"));
	for (const header of table.querySelectorAll("th"))
		header.addEventListener("click", () => sortBy(table, header));
	filter.addEventListener("input", () => {
		const words = filter.value.toLowerCase().split(" ");
		for (const row of table.tBodies[0].rows) {
			const text = `${row.cells[1].textContent} ${row.cells[2].textContent}`.toLowerCase();
			row.hidden = !words.every(word => text.includes(word));
		}
	});
}

function unfoldTarget() {
	document.getElementById(location.hash.slice(1))?.closest("details")?.setAttribute("open", "");
}

function unfoldForPrint() {
	const folded = all("details:not([open]):not(.run)");
	const unfold = (/** @type {boolean} */ open) => folded.forEach(details => details.toggleAttribute("open", open));
	unfold(true);
	addEventListener("afterprint", () => unfold(false), { once: true });
}

all("figure:not(.bars)").forEach(watchPointer);
all("figure").forEach(watchLegend);
all("#ranking").forEach(watchRanking);
all(".advice code, article p, .symptom p, .tiles dd, .reasons dt, .facts dd").forEach(keepFlagsWhole);
all(".copy").forEach(button => button.addEventListener("click", () => copyFlags(button)));
addEventListener("scroll", hideTip, { passive: true });
addEventListener("pointerdown", hideTip, { capture: true });
addEventListener("hashchange", unfoldTarget);
addEventListener("beforeprint", unfoldForPrint);
unfoldTarget();
