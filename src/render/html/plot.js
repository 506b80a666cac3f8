// Draws the description of a chart on a canvas, for any range of time.

/** @typedef SeriesView
 * @property {string} name
 * @property {string} drawing
 * @property {string} colour
 * @property {number} side
 * @property {number[]} [ids] the timeline's series that it draws
 * @property {[x: number, y: number, xEnd: number, heading: string | null, text: string | null][]} [points] or its own */
/** @typedef {SeriesView & Points & { key: HTMLElement, timeline?: Timeline }} Series */
/** What was drawn of a series, where the pointer can rest. A step or a box spans from `left` to `right`.
 * @typedef Mark
 * @property {Series} series
 * @property {number} index
 * @property {number} x
 * @property {number} y
 * @property {number} [left]
 * @property {number} [right]
 * @property {[from: number, to: number, mean: number]} [mean] */

/** As in src/chart/over_time.c. */
const RATE_WINDOWS = 120, PAUSES_PER_WINDOW = 2;
const FEW_POINTS = 60, MANY_POINTS = 250;
/** In pixels: the columns of a band, and the cells of which each shows one marker. */
const BAND_COLUMN = 3, MARKER_CELL = 3;

/** Corners around 0, or none for a dot. @type {Record<string, number[]>} */
const MARKER_SHAPES = {
	sky: [0, -1.3, 1.2, 0.8, -1.2, 0.8],
	green: [-0.9, -0.9, 0.9, -0.9, 0.9, 0.9, -0.9, 0.9],
	grey: [-0.9, -0.9, 0.9, -0.9, 0.9, 0.9, -0.9, 0.9],
	orange: [0, 1.3, 1.2, -0.8, -1.2, -0.8],
	red: [0, -1.4, 1.4, 0, 0, 1.4, -1.4, 0],
	purple: [0, -1.15, 1.1, -0.35, 0.68, 0.93, -0.68, 0.93, -1.1, -0.35],
};

/** @type {(series: Series) => boolean} */
const isMarker = series => ["markers", "crosses", "rings"].includes(series.drawing);
/** @type {(series: Series) => boolean} */
const isRate = series => series.drawing === "steps" || series.drawing === "filled";
/** @type {(series: Series) => boolean} */
const isOn = series => series.key.getAttribute("aria-pressed") === "true";

/** A cleared context that counts in CSS pixels. @type {(canvas: HTMLCanvasElement) => CanvasRenderingContext2D} */
function penFor(canvas) {
	canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
	canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
	const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
	pen.scale(devicePixelRatio, devicePixelRatio);
	return pen;
}

/** The means of a rate over windows of at least that width, each of which ends at a reading.
 * @type {(series: Series, range: Axis, measure: string) => [from: number, to: number, mean: number, index: number][]} */
function meansOf({ x, y }, { min, max }, measure) {
	const first = indexFrom(x, min), end = Math.min(indexFrom(x, max) + 1, x.length), means = [];
	const width = (max - min) / Math.min(RATE_WINDOWS, measure === "throughput" ? (end - first) / PAUSES_PER_WINDOW : Infinity);
	for (let i = first, start = x[i - 1] ?? 0, sum = 0, covered = 0; i < end; i++) {
		const length = x[i] - (x[i - 1] ?? 0);
		if (!Number.isNaN(y[i])) {
			sum += y[i] * length;
			covered += length;
		}
		if (i + 1 < end && (x[i] - start < width || x[x.length - 1] - x[i] < width / 2) && !(Number.isNaN(y[i + 1]) && x[i + 1] - x[i] >= width))
			continue;
		if (covered > 0)
			means.push(/** @type {[number, number, number, number]} */ ([start, x[i], sum / covered, i]));
		[start, sum, covered] = [x[i], 0, 0];
	}
	return means;
}

class Plot {
	/** @param {HTMLElement} figure @param {Timeline[]} timelines */
	constructor(figure, timelines) {
		const view = JSON.parse(all("script", figure)[0].textContent ?? ""), keys = all(".legend button", figure);
		this.figure = figure;
		this.area = all(".plot", figure)[0];
		/** @type {Axis} */
		this.wholeX = view.x;
		/** @type {Axis} */
		this.wholeY = view.y;
		this.x = this.wholeX;
		/** @type {Series[]} */
		this.series = view.series.map((/** @type {SeriesView} */ series, /** @type {number} */ nth) => {
			const timeline = series.ids && timelines[series.side];
			const column = (/** @type {0 | 1} */ at) => Float64Array.from(series.points ?? [], point => point[at]);
			return { ...series, key: keys[nth], timeline, ...timeline?.points(series.ids ?? []) ?? { x: column(0), y: column(1) } };
		});
		/** @type {Mark[]} */
		this.marks = [];
		this.isStale = true;
		this.radius = 0;
		this.box = { left: 0, right: 1, top: 0, bottom: 1 };
		this.toX = this.toY = (/** @type {number} */ value) => value;
	}

	/** @param {number} pixel */
	timeAt(pixel) {
		return this.x.min + (pixel - this.toX(this.x.min)) / (this.toX(this.x.max) - this.toX(this.x.min)) * (this.x.max - this.x.min);
	}

	/** The points in range, and for a line the next on either side. @param {Series} series */
	span(series) {
		const beyond = isMarker(series) ? 0 : 1, margin = (this.x.max - this.x.min) / 200;
		return [Math.max(indexFrom(series.x, this.x.min - margin) - beyond, 0),
			Math.min(indexFrom(series.x, this.x.max + margin) + beyond, series.x.length)];
	}

	/** @param {Series[]} shown @returns {Axis} */
	fitY(shown) {
		let least = Infinity, most = -Infinity;
		const keepsZero = this.wholeY.measure === "throughput";
		for (const series of shown.filter(({ drawing }) => drawing !== "shade")) {
			for (const value of isRate(series) ? meansOf(series, this.x, this.wholeY.measure).map(mean => mean[2])
				: series.y.subarray(...this.span(series))) {
				if (value < least && (value > 0 || keepsZero))
					least = value;
				if (value > most)
					most = value;
			}
		}
		return fitAxis(this.wholeY, least, most);
	}

	draw() {
		const canvas = /** @type {HTMLCanvasElement} */ (this.area.firstElementChild), pen = penFor(canvas);
		const style = getComputedStyle(this.area), shown = this.series.filter(isOn), y = this.fitY(shown);
		const isNarrow = canvas.clientWidth < 440;
		const box = this.box = { left: isNarrow ? 56 : 70, right: canvas.clientWidth - 2, top: 8, bottom: canvas.clientHeight - 24 };
		this.toX = scaleOf(this.x, box.left + 8, box.right - 8);
		this.toY = scaleOf(y, box.bottom, box.top);
		this.radius = isNarrow ? 2.7 : 3.4;
		this.marks = [];
		this.isStale = false;
		pen.font = `${isNarrow ? 10 : 11.5}px ${style.fontFamily}`;
		this.drawAxes(pen, y, style);
		this.drawThinned(pen, shown, style.getPropertyValue("--axis"));
		pen.beginPath();
		pen.rect(box.left, 0, box.right - box.left, box.bottom + 5);
		pen.clip();
		pen.lineJoin = "round";
		for (const series of shown) {
			pen.save();
			pen.fillStyle = pen.strokeStyle = style.getPropertyValue(`--${series.colour}`);
			pen.lineWidth = 1.6;
			if (isMarker(series))
				this.drawMarkers(pen, series);
			else if (isRate(series))
				this.drawRate(pen, series);
			else if (series.drawing === "boxes" || series.drawing === "shade")
				this.drawBoxes(pen, series);
			else
				this.drawLine(pen, series);
			pen.restore();
		}
	}

	/** @param {CanvasRenderingContext2D} pen @param {Axis} y @param {CSSStyleDeclaration} style */
	drawAxes(pen, y, style) {
		const { left, right, top, bottom } = this.box, [rule, quiet] = ["--rule", "--quiet"].map(name => style.getPropertyValue(name));
		/** @type {(colour: string, paint: () => void) => void} */
		const inColour = (colour, paint) => { pen.fillStyle = colour; paint(); };
		pen.textBaseline = "middle";
		pen.textAlign = "right";
		for (const [value, label] of ticksOf(y, (bottom - top) / 26)) {
			inColour(rule, () => pen.fillRect(left, Math.round(this.toY(value)), right - left, 1));
			inColour(quiet, () => pen.fillText(label, left - 7, this.toY(value) + 1, left - 7));
		}
		pen.textAlign = "center";
		const pixelsPerTick = this.x.measure === "count" ? 24 : this.x.logarithmic ? 52 : right < 440 ? 68 : 92;
		let ticks = ticksOf(this.x, (right - left) / pixelsPerTick);
		const widest = Math.max(...ticks.map(([, label]) => pen.measureText(label).width));
		if (widest + 14 > pixelsPerTick)
			ticks = ticksOf(this.x, (right - left) / (widest + 14));
		for (const [value, label] of ticks) {
			const at = this.toX(value);
			inColour(rule, () => pen.fillRect(Math.round(at), top, 1, bottom - top));
			inColour(quiet, () => pen.fillText(label, Math.min(at, right - pen.measureText(label).width / 2), bottom + 16));
		}
		inColour(style.getPropertyValue("--axis"), () => pen.fillRect(left, bottom, right - left, 1));
	}

	/** Hatches the axis, and says so, where the page lacks readings that the log has.
	 * @param {CanvasRenderingContext2D} pen @param {Series[]} shown @param {string} colour */
	drawThinned(pen, shown, colour) {
		const [note] = all(".thinned", this.figure), { min, max } = this.x;
		const thinned = shown.filter(({ timeline, ids = [] }) => timeline?.column(ids));
		const column = Math.max(0, ...thinned.map(({ timeline, ids = [] }) => timeline?.column(ids) ?? 0));
		const timelines = [...new Set(thinned.map(series => series.timeline))];
		let isAnyThinned = false;
		pen.strokeStyle = colour;
		pen.beginPath();
		for (let x = this.toX(min) + 2; x < this.toX(max) - 2 && column; x += 5) {
			const time = this.timeAt(x);
			if (timelines.every(timeline => timeline?.whole.some(([from, to]) => from <= time && time <= to)))
				continue;
			isAnyThinned = true;
			pen.moveTo(x - 2, this.box.bottom + 6);
			pen.lineTo(x + 2, this.box.bottom + 1);
		}
		pen.stroke();
		note.hidden = !column;
		note.classList.toggle("in-view", isAnyThinned);
		const subject = thinned.some(isMarker) ? `“${thinned.map(({ name }) => name).join("” and “")}”` : "the lines";
		note.textContent = !isAnyThinned ? "This range has its full detail."
			: `Along the hatching, the page holds only the ${thinned.some(isRate) ? "mean" : "lowest and highest"} of ${subject} ` +
			`in each ${durationWords(column)}. A report with --from and --to has all.`;
	}

	/** Of the markers in a cell the highest is drawn, so the longest pause is always there to point at.
	 * @param {CanvasRenderingContext2D} pen @param {Series} series */
	drawMarkers(pen, series) {
		const [from, to] = this.span(series), rows = Math.ceil(this.box.bottom / MARKER_CELL) + 2;
		const cells = new Int32Array(rows * Math.ceil(this.box.right / MARKER_CELL + 4)), marks = [];
		for (let i = from; i < to; i++) {
			const cell = rows * Math.floor(this.toX(series.x[i]) / MARKER_CELL) + Math.floor(this.toY(series.y[i]) / MARKER_CELL);
			if (!cells[cell] || series.y[i] > series.y[cells[cell] - 1])
				cells[cell] = i + 1;
		}
		for (const next of cells.filter(Boolean))
			marks.push({ series, index: next - 1, x: this.toX(series.x[next - 1]), y: this.toY(series.y[next - 1]) });
		const size = this.radius * (marks.length > 10 * MANY_POINTS ? 0.45 : marks.length > MANY_POINTS ? 0.65 : 1);
		const corners = MARKER_SHAPES[series.colour];
		pen.lineWidth = size < this.radius ? 1 : 1.6;
		for (const mark of marks) {
			const { x, y } = mark;
			this.marks.push(mark);
			pen.beginPath();
			if (series.drawing === "crosses") {
				for (const side of [-1.5 * size, 1.5 * size]) {
					pen.moveTo(x - side, y - 1.5 * size);
					pen.lineTo(x + side, y + 1.5 * size);
				}
			} else if (series.drawing === "rings" || !corners) {
				pen.arc(x, y, series.drawing === "rings" ? 2.2 * size : size, 0, 2 * Math.PI);
			} else {
				for (let at = 0; at < corners.length; at += 2)
					pen.lineTo(x + size * corners[at], y + size * corners[at + 1]);
			}
			if (series.drawing === "markers")
				pen.fill();
			else
				pen.stroke();
		}
	}

	/** The stretches between gaps, each as the lowest and highest point of its columns.
	 * @param {Series} series @param {number} width */
	columnsOf(series, width) {
		const [from, to] = this.span(series);
		/** @type { { low: number, high: number, at: number }[][]} */
		const stretches = [[]];
		for (let i = from, columns = stretches[0]; i < to; i++) {
			const column = columns.at(-1);
			const at = width ? Math.floor(this.toX(series.x[i]) / width) : i, value = series.y[i];
			if (Number.isNaN(value)) {
				stretches.push(columns = []);
			} else if (column?.at !== at) {
				columns.push({ low: i, high: i, at });
			} else if (value < series.y[column.low]) {
				column.low = i;
			} else if (value > series.y[column.high]) {
				column.high = i;
			}
		}
		return stretches.filter(columns => columns.length);
	}

	/** Where it has more points than pixels, a line widens into a band from its lowest to its highest.
	 * @param {CanvasRenderingContext2D} pen @param {Series} series */
	drawLine(pen, series) {
		const [from, to] = this.span(series), isLimit = series.drawing === "dashed";
		const isBand = to - from > (this.box.right - this.box.left) / (isLimit ? 6 : 1.2);
		/** @type {(index: number) => Mark} */
		const markOf = index => ({ series, index, x: this.toX(series.x[index]), y: this.toY(series.y[index]) });
		for (const columns of this.columnsOf(series, isBand ? BAND_COLUMN : 0)) {
			const tops = columns.map(({ high }) => markOf(high));
			const bottoms = isBand && !isLimit ? columns.map(({ low }) => markOf(low)).reverse() : [];
			pen.beginPath();
			for (const { x, y } of tops.concat(bottoms))
				pen.lineTo(x, y);
			pen.setLineDash(isLimit ? [6, 4] : []);
			if (bottoms.length) {
				pen.closePath();
				pen.lineWidth = 1.2;
				pen.globalAlpha = 0.3;
				pen.fill();
				pen.globalAlpha = 1;
			}
			pen.stroke();
			for (const { x, y } of tops.length === 1 || (!isLimit && to - from <= FEW_POINTS) ? tops : []) {
				pen.beginPath();
				pen.arc(x, y, 0.7 * this.radius, 0, 2 * Math.PI);
				pen.fill();
			}
			if (series.timeline || !isLimit)
				this.marks.push(...tops, ...bottoms);
		}
	}

	/** @param {CanvasRenderingContext2D} pen @param {Series} series */
	drawRate(pen, series) {
		let end = NaN;
		pen.beginPath();
		pen.globalAlpha = 0.15;
		for (const [from, to, mean, index] of meansOf(series, this.x, this.wholeY.measure)) {
			const left = Math.round(Math.max(this.toX(from), 0)), right = Math.round(Math.min(this.toX(to), this.box.right)), y = this.toY(mean);
			if (from !== end)
				pen.moveTo(left, y);
			pen.lineTo(left, y);
			pen.lineTo(right, y);
			if (series.drawing === "filled")
				pen.fillRect(left, y, right - left, this.box.bottom - y);
			this.marks.push({ series, index, x: (Math.max(left, this.box.left) + right) / 2, y, left, right, mean: [from, to, mean] });
			end = to;
		}
		pen.globalAlpha = 1;
		pen.stroke();
	}

	/** None is too small to be seen. A gap's value is its length.
	 * @param {CanvasRenderingContext2D} pen @param {Series} series */
	drawBoxes(pen, series) {
		const { top, bottom } = this.box;
		const isShade = series.drawing === "shade";
		pen.globalAlpha = isShade ? 0.18 : 1;
		series.x.forEach((x, index) => {
			const left = this.toX(x), right = this.toX(series.points?.[index][2] ?? x + series.y[index] / NS_PER_MS);
			const y = isShade ? top : Math.min(this.toY(series.y[index]), bottom - 1);
			pen.fillRect(left, y, Math.max(right - left, 3), bottom - y);
			if (!isShade)
				this.marks.push({ series, index, x: (left + right) / 2, y, left, right });
		});
	}

	/** The nearest marker, or the nearest reading along a line. Within a few pixels the higher wins.
	 * @param {number} x @param {number} y */
	markNear(x, y) {
		let best, least = Infinity;
		for (const mark of this.marks) {
			const across = Math.max((mark.left ?? mark.x) - x, x - (mark.right ?? mark.x), 0);
			const distance = isMarker(mark.series) ? Math.hypot(across, mark.y - y) + mark.y / 3 - y / 3
				: across + Math.abs(mark.y - y) / 8;
			if (distance <= least && mark.x >= this.box.left && mark.x <= this.box.right)
				[best, least] = [mark, distance];
		}
		return best;
	}
}
