-- Format 1 of the database. It is released: change it only through a migration.
--
-- The tables hold each run's events as the parser gave them, in integer nanoseconds and bytes, with
-- NULL for what the log does not say. The views are the public interface: see docs/database.md.
--
-- An event's id is (run id << 32) + its position in the run. So a run is one range of each table,
-- in order, and needs no index.
--
-- Two things are left NULL where they follow from others: time_ns, the log's clock, where it is the
-- uptime; and a pause's old generation where it is the heap less the young one. If they could
-- follow but are unknown, they are -1.

CREATE TABLE stored_runs (
	id INTEGER PRIMARY KEY AUTOINCREMENT,
	label TEXT,
	host TEXT, -- as given by --host
	logged_host TEXT,
	pid INTEGER,
	collector TEXT,
	format TEXT,
	jdk INTEGER,
	version TEXT,
	flags TEXT, -- as logged
	given_flags TEXT,
	first_file TEXT,
	last_file TEXT,
	from_start INTEGER, -- 1 when no collection came before the first stored one
	start_wall_ns INTEGER, -- the wall clock at uptime 0
	first_time_ns INTEGER,
	last_time_ns INTEGER,
	first_wall_ns INTEGER,
	last_wall_ns INTEGER,
	event_count INTEGER NOT NULL DEFAULT 0,
	action_count INTEGER NOT NULL DEFAULT 0, -- events other than facts, ticks, gaps and messages
	break_count INTEGER NOT NULL DEFAULT 0, -- gaps and seams
	revision INTEGER NOT NULL DEFAULT 0, -- rises with each change
	updated_at TEXT,
	written_by TEXT -- the release of gcsift that derived the figures
);

CREATE TABLE tags (
	run_id INTEGER NOT NULL REFERENCES stored_runs,
	key TEXT NOT NULL,
	value TEXT NOT NULL,
	PRIMARY KEY (run_id, key)
) WITHOUT ROWID;

-- The known figures. gcsift writes the view `runs` over these, with a column for each name.
CREATE TABLE figures (
	run_id INTEGER NOT NULL REFERENCES stored_runs,
	name TEXT NOT NULL,
	value NOT NULL,
	PRIMARY KEY (run_id, name)
) WITHOUT ROWID;

CREATE TABLE findings (
	run_id INTEGER NOT NULL REFERENCES stored_runs,
	position INTEGER NOT NULL,
	id TEXT NOT NULL,
	severity TEXT NOT NULL,
	message TEXT,
	evidence TEXT,
	remedy TEXT,
	caused_by TEXT,
	uptime_s REAL,
	started_at TEXT,
	file TEXT,
	line INTEGER,
	PRIMARY KEY (run_id, position)
) WITHOUT ROWID;

-- The words of the events. A run has few distinct sets of them, so each event holds only a number.
CREATE TABLE captions (
	run_id INTEGER NOT NULL REFERENCES stored_runs,
	number INTEGER NOT NULL,
	first_event_id INTEGER NOT NULL,
	file TEXT,
	kind TEXT, -- of a pause, stall or notice; the step of a cycle; the key of a fact
	name TEXT, -- of a cycle, a phase or a safepoint's operation
	cause TEXT,
	generation TEXT,
	promotion_reason TEXT,
	guarantee TEXT,
	marks INTEGER NOT NULL, -- bits, as the views read them; of an occupancy, 1 at exit
	PRIMARY KEY (run_id, number)
) WITHOUT ROWID;
CREATE INDEX captions_by_words ON captions (run_id, file, kind, name, cause);

-- A few events of each run, by which ingest knows it again. The key is a hash of the event.
CREATE TABLE landmarks (
	event_id INTEGER PRIMARY KEY,
	key INTEGER NOT NULL
);
CREATE INDEX landmarks_by_key ON landmarks (key);

-- The lowest two bytes of that hash for all a run's events, 256 to a row.
CREATE TABLE digests (
	run_id INTEGER NOT NULL REFERENCES stored_runs,
	number INTEGER NOT NULL,
	latest_end_ns INTEGER NOT NULL,
	marks BLOB NOT NULL,
	PRIMARY KEY (run_id, number)
) WITHOUT ROWID;

-- The columns of events declare no type, since checking it slows an insert by a tenth. All hold
-- integers, but for ages, phases, thread and text.
CREATE TABLE pause_events (
	id INTEGER PRIMARY KEY, caption, time_ns, uptime_ns, wall_ns, duration_ns NOT NULL, line,
	gc_id, user_ns, sys_ns, real_ns,
	heap_before_bytes, heap_after_bytes, heap_capacity_bytes,
	young_before_bytes, young_after_bytes, young_capacity_bytes,
	old_before_bytes, old_after_bytes, old_capacity_bytes,
	-- Derived from this event and those before it.
	allocated_bytes, promoted_bytes, live_bytes, guarantee_margin_bytes
);

-- What only some logs say of a pause. A pause with none of it has no row here.
CREATE TABLE pause_details (
	id INTEGER PRIMARY KEY REFERENCES pause_events,
	eden_before_bytes, eden_after_bytes, eden_capacity_bytes,
	survivor_before_bytes, survivor_after_bytes, survivor_capacity_bytes,
	humongous_before_bytes, humongous_after_bytes, humongous_capacity_bytes,
	meta_before_bytes, meta_after_bytes, meta_capacity_bytes,
	young_part_ns, young_part_young_after_bytes, young_part_old_after_bytes,
	desired_survivor_bytes, tenuring_threshold, max_tenuring_threshold,
	workers, tlab_waste_permille, old_free_bytes, largest_chunk_bytes, failed_promotion_bytes,
	-- JSON, since a row for each would cost more than the pause itself:
	-- [bytes of age 1, ...] and [[caption, nanoseconds, 1 if nested], ...].
	ages, phases
);

CREATE TABLE cycle_events (
	id INTEGER PRIMARY KEY, caption, time_ns, uptime_ns, wall_ns, duration_ns, line,
	gc_id,
	heap_before_bytes, heap_after_bytes, heap_capacity_bytes,
	old_before_bytes, old_after_bytes, old_capacity_bytes,
	meta_bytes, live_bytes, allocated_bytes, reclaimed_bytes, promoted_bytes
);

CREATE TABLE safepoint_events (
	id INTEGER PRIMARY KEY, caption, time_ns, uptime_ns, wall_ns, duration_ns NOT NULL, line,
	reach_ns
);

CREATE TABLE stall_events (
	id INTEGER PRIMARY KEY, caption, time_ns, uptime_ns, wall_ns, duration_ns NOT NULL, line,
	thread
);

CREATE TABLE occupancy_events (
	id INTEGER PRIMARY KEY, caption, time_ns, uptime_ns, wall_ns, duration_ns, line,
	used_bytes, capacity_bytes
);

CREATE TABLE sample_events (
	id INTEGER PRIMARY KEY, caption, time_ns, uptime_ns, wall_ns, duration_ns, line,
	young_count, young_ns, full_count, full_ns, concurrent_count, concurrent_ns, old_permille,
	heap_before_bytes, heap_after_bytes, heap_capacity_bytes,
	young_before_bytes, young_after_bytes, young_capacity_bytes,
	eden_before_bytes, eden_after_bytes, eden_capacity_bytes,
	survivor_before_bytes, survivor_after_bytes, survivor_capacity_bytes,
	old_before_bytes, old_after_bytes, old_capacity_bytes,
	humongous_before_bytes, humongous_after_bytes, humongous_capacity_bytes,
	meta_before_bytes, meta_after_bytes, meta_capacity_bytes
);

-- What the log says of the JVM, in its place among the events.
CREATE TABLE fact_events (
	id INTEGER PRIMARY KEY, caption, time_ns, uptime_ns, wall_ns, duration_ns, line,
	number, text
);

CREATE TABLE notice_events (
	id INTEGER PRIMARY KEY, caption, time_ns, uptime_ns, wall_ns, duration_ns, line,
	text
);

CREATE TABLE unread_events (
	id INTEGER PRIMARY KEY, caption, time_ns, uptime_ns, wall_ns, duration_ns, line,
	text
);

CREATE TABLE gap_events (
	id INTEGER PRIMARY KEY, caption, time_ns, uptime_ns, wall_ns, duration_ns, line
);

-- The first and the last time stamp of each run. A row without a clock marks a seam, where two parts
-- that were ingested apart meet.
CREATE TABLE tick_events (
	id INTEGER PRIMARY KEY, caption, time_ns, uptime_ns, wall_ns, duration_ns, line
);

CREATE VIEW run_descriptions AS
SELECT id, label, coalesce(host, logged_host) AS host,
	strftime('%Y-%m-%d %H:%M:%f', coalesce(start_wall_ns, first_wall_ns) / 1000000 / 1e3,
		'unixepoch') AS started_at,
	strftime('%Y-%m-%d %H:%M:%f', first_wall_ns / 1000000 / 1e3, 'unixepoch') AS first_event_at,
	strftime('%Y-%m-%d %H:%M:%f', last_wall_ns / 1000000 / 1e3, 'unixepoch') AS last_event_at,
	updated_at, collector, format, jdk, version, pid, coalesce(flags, given_flags) AS flags,
	first_file AS file
FROM stored_runs;

-- Each view below states its join both ways, so that SQLite can start from a run or from an event.

CREATE VIEW pauses AS
SELECT r.id AS run_id, e.id AS id, uptime_ns / 1e9 AS uptime_s,
	strftime('%Y-%m-%d %H:%M:%f', wall_ns / 1000000 / 1e3, 'unixepoch') AS started_at,
	kind, cause, duration_ns / 1e6 AS pause_ms, gc_id, generation,
	user_ns / 1e6 AS user_ms, sys_ns / 1e6 AS sys_ms, real_ns / 1e6 AS real_ms, workers,
	heap_before_bytes, heap_after_bytes, heap_capacity_bytes,
	young_before_bytes, young_after_bytes, young_capacity_bytes,
	eden_before_bytes, eden_after_bytes, eden_capacity_bytes,
	survivor_before_bytes, survivor_after_bytes, survivor_capacity_bytes,
	nullif(coalesce(old_before_bytes, heap_before_bytes - young_before_bytes), -1)
		AS old_before_bytes,
	nullif(coalesce(old_after_bytes, heap_after_bytes - young_after_bytes), -1)
		AS old_after_bytes,
	nullif(coalesce(old_capacity_bytes, heap_capacity_bytes - young_capacity_bytes), -1)
		AS old_capacity_bytes,
	humongous_before_bytes, humongous_after_bytes,
	meta_before_bytes, meta_after_bytes, meta_capacity_bytes,
	allocated_bytes, promoted_bytes, promotion_reason, live_bytes,
	guarantee, guarantee_margin_bytes,
	desired_survivor_bytes, tenuring_threshold, max_tenuring_threshold,
	largest_chunk_bytes, failed_promotion_bytes, young_part_ns / 1e6 AS young_part_ms,
	marks & 1 > 0 AS promotion_failed,
	marks & 2 > 0 AS concurrent_mode_failure,
	marks & 4 > 0 AS concurrent_mode_interrupted,
	marks & 8 > 0 AS evacuation_failed,
	marks & 32 > 0 AS starts_cycle,
	file, line
FROM stored_runs r JOIN pause_events e
	ON r.id = e.id >> 32 AND e.id BETWEEN r.id << 32 AND (r.id << 32) + 0xffffffff
LEFT JOIN pause_details d ON d.id = e.id
LEFT JOIN captions c ON c.run_id = r.id AND c.number = e.caption;

CREATE VIEW phases AS
SELECT r.id AS run_id, e.id AS pause_id, uptime_ns / 1e9 AS uptime_s,
	strftime('%Y-%m-%d %H:%M:%f', wall_ns / 1000000 / 1e3, 'unixepoch') AS started_at,
	name, json_extract(j.value, '$[1]') / 1e6 AS phase_ms, json_extract(j.value, '$[2]') AS nested
FROM stored_runs r JOIN pause_events e
	ON r.id = e.id >> 32 AND e.id BETWEEN r.id << 32 AND (r.id << 32) + 0xffffffff
JOIN pause_details d ON d.id = e.id JOIN json_each(d.phases) j
LEFT JOIN captions c ON c.run_id = r.id AND c.number = json_extract(j.value, '$[0]');

CREATE VIEW ages AS
SELECT r.id AS run_id, e.id AS pause_id, uptime_ns / 1e9 AS uptime_s,
	strftime('%Y-%m-%d %H:%M:%f', wall_ns / 1000000 / 1e3, 'unixepoch') AS started_at,
	j.key + 1 AS age, j.value AS bytes
FROM stored_runs r JOIN pause_events e
	ON r.id = e.id >> 32 AND e.id BETWEEN r.id << 32 AND (r.id << 32) + 0xffffffff
JOIN pause_details d ON d.id = e.id JOIN json_each(d.ages) j;

CREATE VIEW cycles AS
SELECT r.id AS run_id, e.id AS id, uptime_ns / 1e9 AS uptime_s,
	strftime('%Y-%m-%d %H:%M:%f', wall_ns / 1000000 / 1e3, 'unixepoch') AS started_at,
	kind AS step, name, cause, duration_ns / 1e6 AS duration_ms, gc_id, generation,
	marks & 256 > 0 AS aborted,
	heap_before_bytes, heap_after_bytes, heap_capacity_bytes,
	old_before_bytes, old_after_bytes, old_capacity_bytes,
	meta_bytes, live_bytes, allocated_bytes, reclaimed_bytes, promoted_bytes,
	file, line
FROM stored_runs r JOIN cycle_events e
	ON r.id = e.id >> 32 AND e.id BETWEEN r.id << 32 AND (r.id << 32) + 0xffffffff
LEFT JOIN captions c ON c.run_id = r.id AND c.number = e.caption;

CREATE VIEW safepoints AS
SELECT r.id AS run_id, e.id AS id, uptime_ns / 1e9 AS uptime_s,
	strftime('%Y-%m-%d %H:%M:%f', wall_ns / 1000000 / 1e3, 'unixepoch') AS started_at,
	name AS operation, duration_ns / 1e6 AS stopped_ms, reach_ns / 1e6 AS reach_ms,
	file, line
FROM stored_runs r JOIN safepoint_events e
	ON r.id = e.id >> 32 AND e.id BETWEEN r.id << 32 AND (r.id << 32) + 0xffffffff
LEFT JOIN captions c ON c.run_id = r.id AND c.number = e.caption;

CREATE VIEW stalls AS
SELECT r.id AS run_id, e.id AS id, uptime_ns / 1e9 AS uptime_s,
	strftime('%Y-%m-%d %H:%M:%f', wall_ns / 1000000 / 1e3, 'unixepoch') AS started_at,
	kind, thread, duration_ns / 1e6 AS stall_ms,
	file, line
FROM stored_runs r JOIN stall_events e
	ON r.id = e.id >> 32 AND e.id BETWEEN r.id << 32 AND (r.id << 32) + 0xffffffff
LEFT JOIN captions c ON c.run_id = r.id AND c.number = e.caption;

CREATE VIEW occupancies AS
SELECT r.id AS run_id, e.id AS id, uptime_ns / 1e9 AS uptime_s,
	strftime('%Y-%m-%d %H:%M:%f', wall_ns / 1000000 / 1e3, 'unixepoch') AS started_at,
	used_bytes, capacity_bytes, marks AS at_exit,
	file, line
FROM stored_runs r JOIN occupancy_events e
	ON r.id = e.id >> 32 AND e.id BETWEEN r.id << 32 AND (r.id << 32) + 0xffffffff
LEFT JOIN captions c ON c.run_id = r.id AND c.number = e.caption;

CREATE VIEW samples AS
SELECT r.id AS run_id, e.id AS id, uptime_ns / 1e9 AS uptime_s,
	strftime('%Y-%m-%d %H:%M:%f', wall_ns / 1000000 / 1e3, 'unixepoch') AS started_at,
	young_count, young_ns / 1e6 AS young_ms, full_count, full_ns / 1e6 AS full_ms,
	concurrent_count, concurrent_ns / 1e6 AS concurrent_ms, cause,
	heap_after_bytes AS heap_used_bytes, heap_capacity_bytes,
	eden_after_bytes AS eden_used_bytes, eden_capacity_bytes,
	survivor_after_bytes AS survivor_used_bytes, survivor_capacity_bytes,
	old_after_bytes AS old_used_bytes, old_capacity_bytes,
	meta_after_bytes AS meta_used_bytes, meta_capacity_bytes,
	old_permille / 10.0 AS old_pct,
	file, line
FROM stored_runs r JOIN sample_events e
	ON r.id = e.id >> 32 AND e.id BETWEEN r.id << 32 AND (r.id << 32) + 0xffffffff
LEFT JOIN captions c ON c.run_id = r.id AND c.number = e.caption;

CREATE VIEW notices AS
SELECT r.id AS run_id, e.id AS id, uptime_ns / 1e9 AS uptime_s,
	strftime('%Y-%m-%d %H:%M:%f', wall_ns / 1000000 / 1e3, 'unixepoch') AS started_at,
	kind, text,
	file, line
FROM stored_runs r JOIN notice_events e
	ON r.id = e.id >> 32 AND e.id BETWEEN r.id << 32 AND (r.id << 32) + 0xffffffff
LEFT JOIN captions c ON c.run_id = r.id AND c.number = e.caption;

CREATE VIEW gaps AS
SELECT r.id AS run_id, e.id AS id, uptime_ns / 1e9 AS uptime_s,
	strftime('%Y-%m-%d %H:%M:%f', wall_ns / 1000000 / 1e3, 'unixepoch') AS started_at,
	duration_ns / 1e9 AS gap_s,
	file, line
FROM stored_runs r JOIN gap_events e
	ON r.id = e.id >> 32 AND e.id BETWEEN r.id << 32 AND (r.id << 32) + 0xffffffff
LEFT JOIN captions c ON c.run_id = r.id AND c.number = e.caption;

CREATE VIEW unread AS
SELECT r.id AS run_id, e.id AS id, uptime_ns / 1e9 AS uptime_s,
	strftime('%Y-%m-%d %H:%M:%f', wall_ns / 1000000 / 1e3, 'unixepoch') AS started_at,
	text,
	file, line
FROM stored_runs r JOIN unread_events e
	ON r.id = e.id >> 32 AND e.id BETWEEN r.id << 32 AND (r.id << 32) + 0xffffffff
LEFT JOIN captions c ON c.run_id = r.id AND c.number = e.caption;
