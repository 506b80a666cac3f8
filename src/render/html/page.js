// Copying, sorting the ranking, and unfolding. The page reads without its scripts, and text
// reaches them only through textContent.
"use strict";

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));

/** @type {(tag: string, ...children: (Node|string)[]) => HTMLElement} */
function element(tag, ...children) {
	const made = document.createElement(tag);
	made.append(...children);
	return made;
}

/** A browser would break a line after the first dash of a flag.
 * @type {(parent: HTMLElement) => void} */
function keepFlagsWhole(parent) {
	for (const node of Array.from(parent.childNodes).filter(child => child instanceof Text))
		node.replaceWith(...node.data.split(/(\S*-[XD]\S+)/).map((text, nth) =>
			nth % 2 ? Object.assign(element("span", text), { className: "flag" }) : text));
}

/** @type {(button: HTMLElement) => Promise<void>} */
async function copyCode(button) {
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

all("#ranking").forEach(watchRanking);
all(".advice code, .advice > p, article p, .symptom p, .tiles dd, .reasons dt, .facts dd").forEach(keepFlagsWhole);
all(".copy").forEach(button => button.addEventListener("click", () => copyCode(button)));
addEventListener("hashchange", unfoldTarget);
addEventListener("beforeprint", unfoldForPrint);
unfoldTarget();
