// Unpacks what timeline_view.c packed, into points in order of time.

/** NaN ends a line.
 * @typedef Points
 * @property {Float64Array} x
 * @property {Float64Array} y
 * @property {Float64Array} moment */

/** The first index whose value is not below the given one.
 * @type {(sorted: ArrayLike<number>, value: number) => number} */
function indexFrom(sorted, value) {
	let low = 0, high = sorted.length;
	while (low < high) {
		const middle = (low + high) >> 1;
		if (sorted[middle] < value)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/** @type {(base64: string) => Promise<(count: number) => Float64Array>} */
async function columnReader(base64) {
	const text = atob(base64), deflated = new Uint8Array(text.length);
	for (let i = 0; i < text.length; i++)
		deflated[i] = text.charCodeAt(i);
	const stream = new DecompressionStream("deflate"), writer = stream.writable.getWriter();
	writer.write(deflated);
	writer.close();
	const bytes = new Uint8Array(await new Response(stream.readable).arrayBuffer());
	let at = 0;
	return count => {
		const column = new Float64Array(count);
		for (let i = 0, number = 0; i < count; i++) {
			const sign = bytes[at] & 1 ? -1 : 1;
			let step = (bytes[at] & 0x7f) >> 1;
			for (let weight = 64; bytes[at++] & 0x80; weight *= 128)
				step += (bytes[at] & 0x7f) * weight;
			column[i] = number += sign * step;
		}
		return column;
	};
}

class Timeline {
	/** @param {any} view @param {(count: number) => Float64Array} read */
	constructor(view, read) {
		/** @type {number | null} */
		this.originNs = view.origin_ns;
		/** @type {(string | null)[]} */
		this.causes = view.causes;
		const folder = view.files[1]?.replace(/[^/]*$/, "");
		/** As in the tables, a file beside the first goes by its own name. @type {(string | null)[]} */
		this.files = view.files.map((/** @type {string | null} */ file) =>
			file === "-" ? "stdin" : file?.startsWith(folder) ? file.slice(folder.length) : file);
		this.time = read(view.moments);
		this.clockSet = read(view.moments);
		this.line = read(view.moments);
		this.file = read(view.moments);
		this.cause = read(view.moments);
		/** @type {Map<number, { moment: Float64Array, y: Float64Array, column: number }>} */
		this.series = new Map(Object.entries(view.series).map(([id, { count, unit, column_ms: column }]) =>
			[Number(id), { moment: read(count), y: read(count).map(units => units < 0 ? NaN : units * unit), column }]));
		/** Times that have lost nothing. Cycles come when they end, so the latest time so far counts. */
		let latest = 0;
		const reached = this.time.map(time => latest = Math.max(latest, time));
		/** @type {[number, number][]} */
		this.whole = view.whole.map((/** @type {number[]} */ [first, last]) => [first ? reached[first] : 0, reached[last]]);
	}

	/** @param {number[]} ids @returns {Points} */
	points(ids) {
		const parts = ids.flatMap(id => this.series.get(id) ?? []);
		/** @type {(key: "moment" | "y") => Float64Array} */
		const joined = key => parts.length === 1 ? parts[0][key] : Float64Array.from(parts.flatMap(part => Array.from(part[key])));
		const moment = joined("moment"), y = joined("y"), x = moment.map(index => this.time[index]);
		if (x.every((time, i) => i === 0 || x[i - 1] <= time))
			return { x, y, moment };
		const order = Array.from(x.keys()).sort((a, b) => x[a] - x[b]);
		/** @type {(column: Float64Array) => Float64Array} */
		const sorted = column => column.map((_, i) => column[order[i]]);
		return { x: sorted(x), y: sorted(y), moment: sorted(moment) };
	}

	/** The readings of those series at a moment. @param {number[]} ids @param {number} moment */
	valuesAt(ids, moment) {
		return ids.flatMap(id => this.series.get(id) ?? []).flatMap(part =>
			Array.from(part.y.subarray(indexFrom(part.moment, moment), indexFrom(part.moment, moment + 1))))
			.filter(value => !Number.isNaN(value));
	}

	/** The widest column to which one of them was thinned, or 0. @param {number[]} ids */
	column(ids) {
		return Math.max(0, ...ids.map(id => this.series.get(id)?.column ?? 0));
	}

	/** The moment nearest in time, of those on that line if there are any. -1 without moments.
	 * @param {number} time @param {number} [line] */
	momentNear(time, line) {
		let best = -1, least = Infinity;
		for (let i = 0; i < this.time.length; i++) {
			const distance = (Math.abs(this.time[i] - time) || 0) + (this.line[i] === line ? 0 : 1e13);
			if (distance < least)
				[best, least] = [i, distance];
		}
		return best;
	}

	/** "gc.log:412" @param {number} moment */
	place(moment) {
		const file = this.files[this.file[moment]];
		return file && this.line[moment] ? `${file}:${this.line[moment]}` : file;
	}
}
