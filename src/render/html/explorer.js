// Zooms and pans the charts of a run together, by mouse, touch and keys, and keeps the address in step.

/** In ms. */
const NARROWEST = 10;
const LEAST_DRAG_PIXELS = 6;
/** A link shows about this many readings on either side of its moment. */
const NEIGHBOURS = 20;

/** @type {Map<Element, Plot>} */
const plots = new Map();
/** @type {Set<Plot>} */
const plotsInSight = new Set();
/** @type {Map<Element, Promise<Explorer>>} */
const explorers = new Map();
let addressTimer = 0;

/** Draws what is in sight now, and the rest when it comes into sight. @type {(changed: Iterable<Plot>) => void} */
function redraw(changed) {
	for (const plot of changed) {
		plot.isStale = true;
		if (plotsInSight.has(plot))
			plot.draw();
	}
}

class Explorer {
	/** @param {HTMLElement} section @param {string | null | undefined} input @param {Timeline[]} timelines */
	constructor(section, input, timelines) {
		this.bar = all(".range", section)[0];
		this.section = section;
		this.input = input;
		this.timelines = timelines;
		this.plots = all("figure[id]", section).map(figure => new Plot(figure, timelines));
		this.whole = this.plots[0].wholeX;
		this.from = this.whole.min;
		this.to = this.whole.max;
		/** The mark whose tip stays when the pointer leaves. @type { { plot: Plot, moment: number, side: number } | undefined} */
		this.pinned = undefined;
		this.plots.forEach(plot => watchPlot(plot, this));
		for (const button of all("[data-key]", this.bar))
			button.addEventListener("click", () => this.press(button.dataset.key ?? ""));
		this.watchMap();
		this.describe();
	}

	get isZoomed() {
		return this.from > this.whole.min || this.to < this.whole.max;
	}

	/** @param {number} from @param {number} to */
	show(from, to) {
		const { min, max } = this.whole, width = Math.min(Math.max(Math.round(to - from), NARROWEST), max - min);
		this.from = clamp(Math.round((from + to - width) / 2), min, max - width);
		this.to = this.from + width;
		for (const plot of this.plots)
			plot.x = { ...this.whole, min: this.from, max: this.to };
		redraw(this.plots);
		this.describe();
		this.showPinned();
	}

	/** @param {number} factor @param {number} [centre] stays where it is */
	zoom(factor, centre) {
		const pinned = this.pinned && this.timelines[this.pinned.side].time[this.pinned.moment];
		centre ??= pinned !== undefined && pinned >= this.from && pinned <= this.to ? pinned : (this.from + this.to) / 2;
		this.show(centre - (centre - this.from) * factor, centre + (this.to - centre) * factor);
	}

	/** @param {number} ms */
	pan(ms) {
		this.show(this.from + ms, this.to + ms);
	}

	/** Returns whether the key means anything. @param {string} key @param {Plot} [plot] */
	press(key, plot) {
		const quarter = (this.to - this.from) / 4, reset = () => {
			this.pinned = undefined;
			this.show(this.whole.min, this.whole.max);
		};
		/** @type {Record<string, () => void>} */
		const actions = {
			ArrowLeft: () => this.pan(-quarter), ArrowRight: () => this.pan(quarter),
			"+": () => this.zoom(0.5), "=": () => this.zoom(0.5), "-": () => this.zoom(2),
			0: reset, Escape: reset, n: () => plot && this.step(plot, 1), p: () => plot && this.step(plot, -1),
		};
		const action = actions[key] ?? actions[key.toLowerCase()];
		if (action) {
			action();
			this.remember(action === reset);
		}
		return Boolean(action);
	}

	/** Pins the next marker, and first of all the highest. @param {Plot} plot @param {number} sign */
	step(plot, sign) {
		const usable = plot.series.filter(series => series.timeline && isOn(series) && series.drawing !== "shade");
		const now = this.pinned && this.timelines[this.pinned.side].time[this.pinned.moment];
		if (now === undefined || now < this.from || now > this.to) {
			const marks = plot.marks.filter(({ series, x }) => usable.includes(series) && series.drawing !== "dashed" && x >= plot.box.left && x <= plot.box.right);
			this.pin(plot, marks.reduce((a, b) => b.y < a.y ? b : a, marks[0]));
			return;
		}
		const [next] = usable.map(series => ({ series, index: sign > 0 ? indexFrom(series.x, now + 0.5) : indexFrom(series.x, now) - 1, x: 0, y: 0 }))
			.filter(({ series, index }) => index in series.x).sort((a, b) => sign * (a.series.x[a.index] - b.series.x[b.index]));
		if (!next)
			return;
		const time = next.series.x[next.index];
		this.pin(plot, next);
		if (time < this.from || time > this.to)
			this.pan(time - (this.from + this.to) / 2);
	}

	/** @param {Plot} plot @param {Mark | undefined} mark */
	pin(plot, mark) {
		this.pinned = mark?.series.timeline && { plot, moment: mark.series.moment[mark.index], side: mark.series.side };
		this.showPinned();
	}

	showPinned() {
		const { plot, moment = 0, side = 0 } = this.pinned ?? {}, timeline = this.timelines[side], time = timeline.time[moment];
		if (!plot || time < this.from || time > this.to) {
			hideTip();
			return;
		}
		if (plot.isStale)
			plot.draw();
		// Markers are drawn on top, and a limit says least.
		const rank = (/** @type {Series} */ series) => Number(isMarker(series)) - Number(series.drawing === "dashed");
		const [mark] = plot.series.filter(series => series.timeline === timeline && isOn(series) && series.drawing !== "shade")
			.sort((a, b) => rank(b) - rank(a)).flatMap(series => {
				const index = series.moment.indexOf(moment, indexFrom(series.x, time));
				if (index >= 0 && isRate(series))
					return plot.marks.find(each => each.series === series && each.index >= index) ?? [];
				return Number.isFinite(series.y[index]) ? { series, index, x: plot.toX(time), y: plot.toY(series.y[index]) } : [];
			});
		showTip(plot, this.plots, mark ?? plot.markNear(plot.toX(time), 0));
	}

	/** Zooms to the surroundings of what a link cites. @param {Plot} plot @param {HTMLElement} link */
	follow(plot, { dataset }) {
		const [timeline] = this.timelines, line = Number(dataset.line);
		const cited = dataset.time && timeline.originNs !== null ? (Number(dataset.time) - timeline.originNs) / NS_PER_MS : NaN;
		const moment = timeline.momentNear(cited, line), time = timeline.line[moment] === line || Number.isNaN(cited) ? timeline.time[moment] : cited;
		const { x } = plot.series.reduce((a, b) => b.x.length > a.x.length ? b : a), at = indexFrom(x, time);
		const [wholeFrom, wholeTo] = timeline.whole.find(([from, to]) => from <= time && time <= to) ?? [-Infinity, Infinity];
		const isThinned = plot.series.some(({ ids = [] }) => timeline.column(ids));
		const from = Math.max(x[at - NEIGHBOURS] ?? 0, isThinned ? wholeFrom : 0);
		const to = Math.min(x[at + NEIGHBOURS] ?? this.whole.max, isThinned ? wholeTo : Infinity);
		this.pinned = timeline.line[moment] === line ? { plot, moment, side: 0 } : undefined;
		this.bringIntoSight(plot);
		this.show(Math.min(from, time), Math.max(to, time));
		this.remember(true);
	}

	/** @param {Plot} plot */
	bringIntoSight(plot) {
		plot.figure.closest("details")?.setAttribute("open", "");
		plot.figure.scrollIntoView();
		plot.area.focus({ preventScroll: true });
	}

	/** As --from and --to take it. `clockSet` follows a wall clock that was set during the run.
	 * @param {number} ms */
	bound(ms, clockSet = 0) {
		const value = Math.round(this.whole.origin + ms);
		return this.whole.measure === "date" ? new Date(value + clockSet).toISOString() : `${value / SECOND}s`;
	}

	describe() {
		const [timeline] = this.timelines, { measure, min, max } = this.whole;
		const hasCommand = this.input !== undefined && (measure === "date" || measure === "uptime");
		const [from, to] = [this.from, this.to].map(ms => this.bound(ms, timeline.clockSet[timeline.momentNear(ms)]));
		this.section.classList.toggle("zoomed", this.isZoomed);
		all(".shown b", this.bar)[0].textContent = measure === "ordinal"
			? `${timeWords(this.whole, this.from)} to ${plain(Math.round(this.to / SECOND))}` : durationWords(this.to - this.from);
		all(".command", this.bar)[0].hidden = !hasCommand;
		all(".command code", this.bar)[0].textContent = `gcsift summary --from ${from} --to ${to} ${this.input ?? ""}`.trim();
		all(".copy", this.bar)[0].textContent = "Copy";
		this.bar.style.setProperty("--from", `${100 * (this.from - min) / (max - min)}%`);
		this.bar.style.setProperty("--width", `${100 * (this.to - this.from) / (max - min)}%`);
		for (const title of measure === "date" ? all("figure[id] .axis-title", this.section) : [])
			title.textContent = `Time in UTC, from ${timeWords(this.whole, this.from).slice(0, 16)}`;
	}

	/** A new step makes the Back button undo it. Browsers limit how often an address may change.
	 * @param {boolean} isNewStep */
	remember(isNewStep) {
		const { plot, moment = 0, side = 0 } = this.pinned ?? {}, timeline = this.timelines[side];
		const parts = [this.bar.dataset.run && `run=${this.bar.dataset.run}`, `from=${this.bound(this.from)}`, `to=${this.bound(this.to)}`,
			plot && `chart=${plot.figure.dataset.chart}&at=${this.bound(timeline.time[moment])}&line=${timeline.line[moment]}`,
			side && `side=${side}`];
		const address = this.isZoomed || plot ? `#${parts.filter(Boolean).join("&")}` : "#whole";
		clearTimeout(addressTimer);
		if (isNewStep && address !== location.hash)
			history.pushState(null, "", address);
		else
			addressTimer = setTimeout(() => history.replaceState(null, "", address), 150);
	}

	/** @param {URLSearchParams} address @param {boolean} scrolls */
	recall(address, scrolls) {
		const [from, to, at] = ["from", "to", "at"].map(key => address.get(key) ?? "")
			.map(text => (this.whole.measure === "date" ? Date.parse(text) : parseFloat(text) * SECOND) - this.whole.origin);
		const plot = this.plots.find(({ figure }) => figure.dataset.chart === address.get("chart"));
		const side = address.get("side") ? this.timelines.length - 1 : 0;
		this.pinned = plot && { plot, moment: this.timelines[side].momentNear(at, Number(address.get("line"))), side };
		if (scrolls && from < to)
			this.bringIntoSight(plot ?? this.plots[0]);
		this.show(from < to ? from : this.whole.min, from < to ? to : this.whole.max);
	}

	/** The longest pause of each moment, or else the first chart, as a map of the whole log. */
	drawMap() {
		const canvas = /** @type {HTMLCanvasElement} */ (all(".map canvas", this.bar)[0]), pen = penFor(canvas);
		const plot = this.plots.find(({ figure }) => figure.dataset.chart?.endsWith("pauses")) ?? this.plots[0];
		const toX = scaleOf(this.whole, 0, canvas.clientWidth - 2), height = canvas.clientHeight;
		for (const { x, y, colour } of plot.series.filter(({ drawing }) => drawing === "markers" || drawing === "line")) {
			const tops = new Float64Array(canvas.clientWidth);
			x.forEach((time, i) => {
				const at = Math.floor(toX(time) / 2);
				tops[at] = Math.max(tops[at], Math.sqrt(y[i] / plot.wholeY.max) || 0);
			});
			pen.fillStyle = getComputedStyle(canvas).getPropertyValue(`--${colour}`);
			pen.globalCompositeOperation = "destination-over";
			tops.forEach((top, at) => pen.fillRect(2 * at, height, 2, -height * top));
		}
	}

	watchMap() {
		const [map] = all(".map", this.bar);
		const move = (/** @type {PointerEvent} */ event) => {
			const { left, width } = map.getBoundingClientRect(), { min, max } = this.whole;
			const centre = min + (event.clientX - left) / width * (max - min);
			const half = this.isZoomed ? (this.to - this.from) / 2 : (max - min) / 20;
			this.show(centre - half, centre + half);
			this.remember(false);
		};
		map.addEventListener("pointerdown", event => {
			map.setPointerCapture(event.pointerId);
			move(event);
		});
		map.addEventListener("pointermove", event => map.hasPointerCapture(event.pointerId) && move(event));
		new ResizeObserver(() => this.drawMap()).observe(map);
	}
}

/** One pointer selects a range, or pans with Shift or as a finger on a zoomed chart. Two pinch.
 * @type {(plot: Plot, explorer: Explorer) => void} */
function watchGestures(plot, explorer) {
	const { area } = plot;
	/** @type {Map<number, { start: number, now: number, time: number }>} */
	const held = new Map();
	let gesture = "click";
	const pixelOf = (/** @type {MouseEvent} */ event) => event.clientX - area.getBoundingClientRect().left;
	const inBox = (/** @type {number} */ pixel) => clamp(pixel, plot.box.left, plot.box.right);
	const select = (/** @type {number[]} */ ...ends) => explorer.plots.forEach(other => {
		other.area.classList.toggle("selecting", ends.length > 0);
		other.area.style.setProperty("--left", `${inBox(Math.min(...ends))}px`);
		other.area.style.setProperty("--right", `${inBox(Math.max(...ends))}px`);
	});

	area.addEventListener("pointerdown", event => {
		if (event.button !== 0)
			return;
		area.setPointerCapture(event.pointerId);
		held.set(event.pointerId, { start: pixelOf(event), now: pixelOf(event), time: plot.timeAt(pixelOf(event)) });
		gesture = held.size > 1 ? "move" : "click";
		select();
	});
	area.addEventListener("pointermove", event => {
		const pointer = held.get(event.pointerId);
		if (!pointer)
			return;
		pointer.now = pixelOf(event);
		if (gesture === "click" && Math.abs(pointer.now - pointer.start) > LEAST_DRAG_PIXELS)
			gesture = event.shiftKey || (event.pointerType === "touch" && explorer.isZoomed) ? "move" : "select";
		if (gesture === "select") {
			hideTip();
			select(pointer.start, pointer.now);
		} else if (gesture === "move") {
			// Each finger keeps the time that it first touched.
			const [a, b] = held.values(), start = plot.toX(plot.x.min), pixels = plot.toX(plot.x.max) - start;
			const width = b ? Math.abs(b.time - a.time) * pixels / Math.max(Math.abs(b.now - a.now), 1) : explorer.to - explorer.from;
			const from = a.time - (a.now - start) * width / pixels;
			explorer.show(from, from + width);
		}
	});
	const release = (/** @type {PointerEvent} */ event) => {
		const pointer = held.get(event.pointerId), isDone = event.type === "pointerup";
		if (!pointer)
			return;
		held.delete(event.pointerId);
		select();
		if (isDone && gesture === "select")
			explorer.show(plot.timeAt(inBox(Math.min(pointer.start, pointer.now))), plot.timeAt(inBox(Math.max(pointer.start, pointer.now))));
		if (isDone && gesture === "click")
			explorer.pin(plot, plot.markNear(pointer.now, event.clientY - area.getBoundingClientRect().top));
		if (isDone && held.size === 0)
			explorer.remember(gesture !== "click");
	};
	area.addEventListener("pointerup", release);
	area.addEventListener("pointercancel", release);
	area.addEventListener("dblclick", () => explorer.press("0"));
	// The wheel alone scrolls the page. A touchpad's pinch arrives as the wheel with Ctrl.
	area.addEventListener("wheel", event => {
		if (event.ctrlKey || event.metaKey)
			explorer.zoom(2 ** clamp(event.deltaY / 100, -1, 1), plot.timeAt(pixelOf(event)));
		else if (explorer.isZoomed && Math.abs(event.deltaX) > Math.abs(event.deltaY))
			explorer.pan(plot.timeAt(event.deltaX) - plot.timeAt(0));
		else
			return;
		event.preventDefault();
		explorer.remember(false);
	}, { passive: false });
	area.addEventListener("keydown", event => {
		if (!event.ctrlKey && !event.metaKey && !event.altKey && explorer.press(event.key, plot))
			event.preventDefault();
	});
}

/** @type {(plot: Plot, explorer?: Explorer) => void} */
function watchPlot(plot, explorer) {
	const { area } = plot;
	const point = (/** @type {PointerEvent} */ event) => {
		const { left, top } = area.getBoundingClientRect();
		if (!explorer || !event.buttons)
			showTip(plot, explorer?.plots ?? [], plot.markNear(event.clientX - left, event.clientY - top));
	};
	plots.set(area, plot);
	area.addEventListener("pointermove", point);
	area.addEventListener("pointerdown", point);
	// A finger leaves as it lifts, which is when the values are read.
	area.addEventListener("pointerleave", event => event.pointerType === "touch" || (explorer ? explorer.showPinned() : hideTip()));
	for (const series of plot.series)
		series.key.addEventListener("click", () => {
			series.key.setAttribute("aria-pressed", String(!isOn(series)));
			redraw([plot]);
		});
	if (explorer)
		watchGestures(plot, explorer);
}

/** Unpacks a run's timelines when they are first needed. @type {(within: Element) => Promise<Explorer>} */
function explorerOf(within) {
	const section = /** @type {HTMLElement} */ (within.closest(".explorer"));
	const unpack = async () => {
		const [index, ...packed] = all(".range script", section).map(script => script.textContent ?? "");
		const { input, timelines } = JSON.parse(index);
		return new Explorer(section, input, await Promise.all(timelines.map(
			async (/** @type {any} */ view, /** @type {number} */ side) => new Timeline(view, await columnReader(packed[side])))));
	};
	const explorer = explorers.get(section) ?? unpack();
	explorers.set(section, explorer);
	return explorer;
}

/** @type {(area: Element) => Promise<Plot>} */
async function plotOf(area) {
	const figure = /** @type {HTMLElement} */ (area.parentElement);
	if (figure.id)
		await explorerOf(figure);
	else if (!plots.has(area))
		watchPlot(new Plot(figure, []));
	return /** @type {Plot} */ (plots.get(area));
}

/** An address of a section leaves the charts as they are. @type {(scrolls: boolean) => Promise<void>} */
async function followAddress(scrolls) {
	const address = new URLSearchParams(location.hash.slice(1));
	for (const bar of document.getElementById(location.hash.slice(1)) ? [] : all(".range")) {
		const isNamed = address.has("from") && bar.dataset.run === (address.get("run") ?? "");
		if (isNamed || bar.closest(".zoomed"))
			(await explorerOf(bar)).recall(isNamed ? address : new URLSearchParams(), scrolls);
	}
}

function startCharts() {
	const sight = new IntersectionObserver(entries => entries.forEach(async ({ target, isIntersecting }) => {
		const plot = isIntersecting ? await plotOf(target) : plots.get(target);
		if (plot && !isIntersecting)
			plotsInSight.delete(plot);
		else if (plot && plotsInSight.add(plot) && plot.isStale)
			plot.draw();
	}), { rootMargin: "200px 0px" });
	const redrawAll = () => {
		redraw(plots.values());
		explorers.forEach(async explorer => (await explorer).drawMap());
		explorers.forEach(async explorer => (await explorer).showPinned());
	};
	let width = innerWidth;
	all(".plot").forEach(area => sight.observe(area));
	all("a[data-line]").forEach(link => link.addEventListener("click", async event => {
		const area = document.querySelector(`${link.getAttribute("href")} .plot`);
		if (!area)
			return;
		event.preventDefault();
		(await explorerOf(area)).follow(await plotOf(area), link);
	}));
	// A phone's height changes with each scroll.
	addEventListener("resize", () => width !== (width = innerWidth) && redrawAll());
	matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redrawAll);
	addEventListener("hashchange", () => followAddress(false));
	followAddress(true);
}

if (document.documentElement.classList.contains("live"))
	startCharts();
