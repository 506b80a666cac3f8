// Numbers in words, as the rest of gcsift prints them, and the ticks of axes.

/** @typedef Axis
 * @property {string} measure
 * @property {number} min
 * @property {number} max
 * @property {boolean} logarithmic
 * @property {number} origin what the clock read at 0; times are in ms */
/** @typedef {[value: number, label: string]} Tick */

const SECOND = 1000, MINUTE = 60 * SECOND, HOUR = 60 * MINUTE, DAY = 24 * HOUR;
const NS_PER_MS = 1e6;
const BYTE_UNITS = ["B", "KB", "MB", "GB", "TB", "PB"];
const CLOCK_STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200, 86400];

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
/** @type {(value: number) => string} */
const plain = value => value.toLocaleString("en", { maximumSignificantDigits: 12 });
/** @type {(bytes: number) => number} */
const bytePower = bytes => clamp(Math.floor(Math.log2(bytes) / 10), 0, BYTE_UNITS.length - 1);
/** "2026-03-01 14:05:09.123" @type {(ms: number) => string} */
const dateText = ms => new Date(ms).toISOString().replace("T", " ").slice(0, -1);

/** @type {(value: number, unit: string) => string} */
function threeDigits(value, unit) {
	return `${value.toFixed(value >= 99.95 || value === 0 ? 0 : value >= 9.995 ? 1 : value >= 0.9995 ? 2 : 3)} ${unit}`;
}

/** @type {(ms: number) => string} */
function durationWords(ms) {
	/** @type {(count: number, large: string, ratio: number, small: string) => string} */
	const two = (count, large, ratio, small) =>
		`${Math.floor(Math.round(count) / ratio)} ${large} ${Math.round(count) % ratio} ${small}`;
	if (ms < 2 * MINUTE)
		return ms < 999.5 ? threeDigits(ms, "ms") : threeDigits(ms / SECOND, "s");
	if (ms < HOUR)
		return two(ms / SECOND, "min", 60, "s");
	return ms < 2 * DAY ? two(ms / MINUTE, "h", 60, "min") : two(ms / HOUR, "d", 24, "h");
}

/** @type {(measure: string, value: number) => string} */
function valueWords(measure, value) {
	const power = bytePower(value);
	switch (measure) {
	case "bytes": return power ? threeDigits(value / 1024 ** power, BYTE_UNITS[power]) : `${value.toFixed(0)} B`;
	case "rate": return `${valueWords("bytes", value)}/s`;
	case "duration": return durationWords(value / NS_PER_MS);
	case "percent": return `${value.toFixed(1)}%`;
	case "throughput": return `${value.toFixed(value > 99.9 && value < 100 ? 4 : 2)}%`;
	default: return plain(value);
	}
}

/** @type {(axis: Axis, ms: number) => string} */
function timeWords(axis, ms) {
	if (axis.measure === "date")
		return dateText(Math.round(axis.origin + ms));
	if (axis.measure === "ordinal")
		return `No. ${plain(Math.round(ms / SECOND))}`;
	return `${axis.measure === "uptime" ? "Uptime" : "At"} ${((axis.origin + ms) / SECOND).toFixed(3)} s`;
}

/** The first of 1, 2, 5, 10 and so on, in both directions, that reaches the value.
 * @type {(least: number) => number} */
function roundStep(least) {
	const power = 10 ** Math.floor(Math.log10(least));
	return power * ([1, 2, 5].find(factor => factor * power >= least) ?? 10);
}

/** @type {(axis: Axis, step: number, label: (value: number) => string) => Tick[]} */
function ticksEvery(axis, step, label) {
	const first = Math.ceil((axis.origin + axis.min) / step), last = Math.floor((axis.origin + axis.max) / step + 1e-9);
	return Array.from({ length: Math.min(last - first + 1, 100) }, (_, nth) =>
		[(first + nth) * step - axis.origin, label((first + nth) * step + 0)]);
}

/** The size of the unit that suits the value, and what follows a number of them.
 * @type {(measure: string, value: number) => [number, string]} */
function unitFor(measure, value) {
	const power = bytePower(value);
	switch (measure) {
	case "bytes": return [1024 ** power, ` ${BYTE_UNITS[power]}`];
	case "rate": return [1024 ** power, ` ${BYTE_UNITS[power]}/s`];
	case "duration": return value < 1e9 ? [NS_PER_MS, " ms"] : [1e9, " s"];
	case "ordinal": return [SECOND, ""];
	default: return [1, measure === "count" ? "" : "%"];
	}
}

/** The day at midnight, or else as much of the time of day as tells the ticks apart.
 * @type {(axis: Axis, most: number) => Tick[]} */
function clockTicks(axis, most) {
	const least = Math.max((axis.max - axis.min) / most, 1);
	const step = least < SECOND ? roundStep(least)
		: SECOND * (CLOCK_STEPS.find(seconds => seconds * SECOND >= least) ?? 86400 * roundStep(least / DAY));
	const end = step >= MINUTE ? 16 : step >= SECOND ? 19 : step >= 100 ? 21 : 23;
	const [unit, name] = step >= DAY ? [DAY, "d"] : step >= HOUR ? [HOUR, "h"] : step >= MINUTE ? [MINUTE, "min"] : [SECOND, "s"];
	return ticksEvery(axis, step, ms => {
		const time = dateText(ms).slice(11, end);
		if (axis.measure === "date")
			return ms % DAY ? time : dateText(ms).slice(0, 10);
		if (unit === DAY || axis.origin + axis.max < (unit === SECOND ? 1000 : 100) * unit)
			return `${plain(ms / unit)} ${name}`;
		return ms < DAY ? time : `${Math.floor(ms / DAY)} d ${time}`;
	});
}

/** @type {(axis: Axis, most: number) => Tick[]} */
function logarithmicTicks(axis, most) {
	const decades = Math.log10(axis.max / axis.min), stride = Math.ceil(decades / most), ticks = [];
	for (let power = Math.floor(Math.log10(axis.min)); 10 ** power <= axis.max; power++)
		if (power % stride === 0)
			ticks.push(...(3 * decades <= most ? [1, 2, 5] : [1]).map(factor => factor * 10 ** power));
	return ticks.filter(value => value >= axis.min && value <= axis.max && (value >= 1 || axis.measure !== "count"))
		.map(value => {
			const [size, name] = unitFor(axis.measure, value);
			return [value, plain(value / size) + name];
		});
}

/** @type {(axis: Axis, most: number) => Tick[]} */
function ticksOf(axis, most) {
	if (["date", "uptime", "elapsed"].includes(axis.measure))
		return clockTicks(axis, most);
	if (axis.logarithmic)
		return logarithmicTicks(axis, most);
	if (axis.measure === "nines")
		return ticksEvery(axis, Math.ceil(axis.max / (most + 1)), nines => `${plain(100 - 10 ** (2 - nines))}%`)
			.concat(axis.max < most / 2 ? [[Math.log10(2), "50%"]] : []);
	const [size, name] = unitFor(axis.measure, axis.max / 2);
	const step = roundStep((axis.max - axis.min) / size / most);
	return ticksEvery(axis, size * (name ? step : Math.max(step, 1)), value => plain(value / size) + name);
}

/** From a value to its pixel, between those of the axis's ends.
 * @type {(axis: Axis, start: number, end: number) => (value: number) => number} */
function scaleOf({ min, max, logarithmic }, start, end) {
	const factor = (end - start) / (logarithmic ? Math.log(max / min) : max - min);
	return logarithmic ? value => start + factor * Math.log(Math.max(value, min) / min) : value => start + factor * (value - min);
}

/** With room for the markers, as src/chart/chart.c fits the whole run. Takes the least value above 0.
 * @type {(axis: Axis, least: number, most: number) => Axis} */
function fitAxis(axis, least, most) {
	if (least > most)
		return axis;
	if (axis.measure === "throughput")
		return { ...axis, min: Math.max(100 - 1.1 * Math.max(100 - least, 0.004), 0) };
	if (axis.logarithmic && most > 10 * least)
		return { ...axis, min: least / 1.6, max: most * 1.6 };
	return { ...axis, min: 0, max: most * 1.08, logarithmic: false };
}
