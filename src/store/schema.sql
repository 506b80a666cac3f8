-- Version 1 of the database. It is a released format: change it only through a migration.
--
-- The tables hold each run's events as the parser gave them, in integer nanoseconds and bytes, with
-- NULL for what the log does not say. The views are the public interface: see docs/database.md.
--
-- An event's id is (run id << 32) + its position in the run. So a run is one range of each table,
-- in order, and needs no index. time_ns is the uptime, or else whatever clock the log has.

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

-- Texts that repeat, numbered within their run. Columns called *_name hold these numbers.
CREATE TABLE names (
	run_id INTEGER NOT NULL REFERENCES stored_runs,
	number INTEGER NOT NULL,
	text TEXT NOT NULL,
	first_event_id INTEGER NOT NULL,
	PRIMARY KEY (run_id, number)
) WITHOUT ROWID;
CREATE UNIQUE INDEX names_by_text ON names (run_id, text);

-- A few events of each run, by which ingest knows it again. The key is a hash of the event.
CREATE TABLE landmarks (
	event_id INTEGER PRIMARY KEY,
	key INTEGER NOT NULL
);
CREATE INDEX landmarks_by_key ON landmarks (key);

CREATE TABLE pause_events (
	id INTEGER PRIMARY KEY,
	time_ns INTEGER, uptime_ns INTEGER, wall_ns INTEGER, duration_ns INTEGER NOT NULL,
	file_name INTEGER, line INTEGER,
	kind TEXT NOT NULL, generation TEXT, marks INTEGER, cause_name INTEGER, gc_id INTEGER,
	user_ns INTEGER, sys_ns INTEGER, real_ns INTEGER,
	heap_before_bytes INTEGER, heap_after_bytes INTEGER, heap_capacity_bytes INTEGER,
	young_before_bytes INTEGER, young_after_bytes INTEGER, young_capacity_bytes INTEGER,
	eden_before_bytes INTEGER, eden_after_bytes INTEGER, eden_capacity_bytes INTEGER,
	survivor_before_bytes INTEGER, survivor_after_bytes INTEGER, survivor_capacity_bytes INTEGER,
	old_before_bytes INTEGER, old_after_bytes INTEGER, old_capacity_bytes INTEGER,
	humongous_before_bytes INTEGER, humongous_after_bytes INTEGER, humongous_capacity_bytes INTEGER,
	meta_before_bytes INTEGER, meta_after_bytes INTEGER, meta_capacity_bytes INTEGER,
	young_part_ns INTEGER, young_part_young_after_bytes INTEGER, young_part_old_after_bytes INTEGER,
	desired_survivor_bytes INTEGER, tenuring_threshold INTEGER, max_tenuring_threshold INTEGER,
	workers INTEGER, tlab_waste_permille INTEGER,
	free_list_bytes INTEGER, largest_chunk_bytes INTEGER, failed_promotion_bytes INTEGER,
	-- JSON, since a row for each would treble the time of an ingest.
	ages TEXT, -- [bytes of age 1, bytes of age 2, ...]
	phases TEXT, -- [[name number, nanoseconds, 1 if nested], ...]
	-- The rest is derived from this event and those before it.
	allocated_bytes INTEGER, allocation_interval_ns INTEGER,
	promoted_bytes INTEGER, promotion_reason TEXT, direct_old_bytes INTEGER, live_bytes INTEGER,
	guarantee TEXT, padded_average_bytes INTEGER, expected_promotion_bytes INTEGER,
	old_free_bytes INTEGER
);

CREATE TABLE cycle_events (
	id INTEGER PRIMARY KEY,
	time_ns INTEGER, uptime_ns INTEGER, wall_ns INTEGER, duration_ns INTEGER,
	file_name INTEGER, line INTEGER,
	step TEXT NOT NULL, generation TEXT, marks INTEGER, step_name INTEGER, cause_name INTEGER,
	gc_id INTEGER,
	heap_before_bytes INTEGER, heap_after_bytes INTEGER, heap_capacity_bytes INTEGER,
	old_before_bytes INTEGER, old_after_bytes INTEGER, old_capacity_bytes INTEGER,
	meta_bytes INTEGER, live_bytes INTEGER, allocated_bytes INTEGER, reclaimed_bytes INTEGER,
	promoted_bytes INTEGER
);

CREATE TABLE safepoint_events (
	id INTEGER PRIMARY KEY,
	time_ns INTEGER, uptime_ns INTEGER, wall_ns INTEGER, duration_ns INTEGER NOT NULL,
	file_name INTEGER, line INTEGER,
	operation_name INTEGER, reach_ns INTEGER
);

CREATE TABLE stall_events (
	id INTEGER PRIMARY KEY,
	time_ns INTEGER, uptime_ns INTEGER, wall_ns INTEGER, duration_ns INTEGER NOT NULL,
	file_name INTEGER, line INTEGER,
	kind TEXT NOT NULL, thread TEXT
);

CREATE TABLE occupancy_events (
	id INTEGER PRIMARY KEY,
	time_ns INTEGER, uptime_ns INTEGER, wall_ns INTEGER, duration_ns INTEGER,
	file_name INTEGER, line INTEGER,
	used_bytes INTEGER, capacity_bytes INTEGER, at_exit INTEGER
);

CREATE TABLE sample_events (
	id INTEGER PRIMARY KEY,
	time_ns INTEGER, uptime_ns INTEGER, wall_ns INTEGER, duration_ns INTEGER,
	file_name INTEGER, line INTEGER,
	young_count INTEGER, young_ns INTEGER, full_count INTEGER, full_ns INTEGER,
	concurrent_count INTEGER, concurrent_ns INTEGER, old_permille INTEGER, cause_name INTEGER,
	heap_before_bytes INTEGER, heap_after_bytes INTEGER, heap_capacity_bytes INTEGER,
	young_before_bytes INTEGER, young_after_bytes INTEGER, young_capacity_bytes INTEGER,
	eden_before_bytes INTEGER, eden_after_bytes INTEGER, eden_capacity_bytes INTEGER,
	survivor_before_bytes INTEGER, survivor_after_bytes INTEGER, survivor_capacity_bytes INTEGER,
	old_before_bytes INTEGER, old_after_bytes INTEGER, old_capacity_bytes INTEGER,
	humongous_before_bytes INTEGER, humongous_after_bytes INTEGER, humongous_capacity_bytes INTEGER,
	meta_before_bytes INTEGER, meta_after_bytes INTEGER, meta_capacity_bytes INTEGER
);

CREATE TABLE fact_events (
	id INTEGER PRIMARY KEY,
	time_ns INTEGER, uptime_ns INTEGER, wall_ns INTEGER, duration_ns INTEGER,
	file_name INTEGER, line INTEGER,
	key TEXT NOT NULL, number INTEGER, text TEXT
);

CREATE TABLE notice_events (
	id INTEGER PRIMARY KEY,
	time_ns INTEGER, uptime_ns INTEGER, wall_ns INTEGER, duration_ns INTEGER,
	file_name INTEGER, line INTEGER,
	kind TEXT NOT NULL, text TEXT
);

CREATE TABLE unread_events (
	id INTEGER PRIMARY KEY,
	time_ns INTEGER, uptime_ns INTEGER, wall_ns INTEGER, duration_ns INTEGER,
	file_name INTEGER, line INTEGER,
	text TEXT
);

CREATE TABLE gap_events (
	id INTEGER PRIMARY KEY,
	time_ns INTEGER, uptime_ns INTEGER, wall_ns INTEGER, duration_ns INTEGER,
	file_name INTEGER, line INTEGER
);

-- The first and the last time stamp of each run. A row without a clock marks a seam, where two parts
-- that were ingested apart meet.
CREATE TABLE tick_events (
	id INTEGER PRIMARY KEY,
	time_ns INTEGER, uptime_ns INTEGER, wall_ns INTEGER, duration_ns INTEGER,
	file_name INTEGER, line INTEGER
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
	kind,
	(SELECT text FROM names WHERE run_id = r.id AND number = cause_name) AS cause,
	duration_ns / 1e6 AS pause_ms, gc_id, generation,
	user_ns / 1e6 AS user_ms, sys_ns / 1e6 AS sys_ms, real_ns / 1e6 AS real_ms, workers,
	heap_before_bytes, heap_after_bytes, heap_capacity_bytes,
	young_before_bytes, young_after_bytes, young_capacity_bytes,
	eden_before_bytes, eden_after_bytes, eden_capacity_bytes,
	survivor_before_bytes, survivor_after_bytes, survivor_capacity_bytes,
	old_before_bytes, old_after_bytes, old_capacity_bytes,
	humongous_before_bytes, humongous_after_bytes,
	meta_before_bytes, meta_after_bytes, meta_capacity_bytes,
	allocated_bytes, allocation_interval_ns / 1e6 AS allocation_interval_ms,
	promoted_bytes, promotion_reason, direct_old_bytes, live_bytes,
	guarantee, padded_average_bytes, expected_promotion_bytes, old_free_bytes,
	old_free_bytes - expected_promotion_bytes AS guarantee_margin_bytes,
	desired_survivor_bytes, tenuring_threshold, max_tenuring_threshold,
	largest_chunk_bytes, failed_promotion_bytes, young_part_ns / 1e6 AS young_part_ms,
	coalesce(marks, 0) & 1 > 0 AS promotion_failed,
	coalesce(marks, 0) & 2 > 0 AS concurrent_mode_failure,
	coalesce(marks, 0) & 4 > 0 AS concurrent_mode_interrupted,
	coalesce(marks, 0) & 8 > 0 AS evacuation_failed,
	coalesce(marks, 0) & 32 > 0 AS starts_cycle,
	(SELECT text FROM names WHERE run_id = r.id AND number = file_name) AS file, line
FROM stored_runs r JOIN pause_events e
	ON r.id = e.id >> 32 AND e.id BETWEEN r.id << 32 AND (r.id << 32) + 0xffffffff;

CREATE VIEW phases AS
SELECT r.id AS run_id, e.id AS pause_id, uptime_ns / 1e9 AS uptime_s,
	strftime('%Y-%m-%d %H:%M:%f', wall_ns / 1000000 / 1e3, 'unixepoch') AS started_at,
	(SELECT text FROM names WHERE run_id = r.id
		AND number = json_extract(j.value, '$[0]')) AS name,
	json_extract(j.value, '$[1]') / 1e6 AS phase_ms,
	json_extract(j.value, '$[2]') AS nested
FROM stored_runs r JOIN pause_events e
	ON r.id = e.id >> 32 AND e.id BETWEEN r.id << 32 AND (r.id << 32) + 0xffffffff
JOIN json_each(e.phases) j;

CREATE VIEW ages AS
SELECT r.id AS run_id, e.id AS pause_id, uptime_ns / 1e9 AS uptime_s,
	strftime('%Y-%m-%d %H:%M:%f', wall_ns / 1000000 / 1e3, 'unixepoch') AS started_at,
	j.key + 1 AS age, j.value AS bytes
FROM stored_runs r JOIN pause_events e
	ON r.id = e.id >> 32 AND e.id BETWEEN r.id << 32 AND (r.id << 32) + 0xffffffff
JOIN json_each(e.ages) j;

CREATE VIEW cycles AS
SELECT r.id AS run_id, e.id AS id, uptime_ns / 1e9 AS uptime_s,
	strftime('%Y-%m-%d %H:%M:%f', wall_ns / 1000000 / 1e3, 'unixepoch') AS started_at,
	step,
	(SELECT text FROM names WHERE run_id = r.id AND number = step_name) AS name,
	(SELECT text FROM names WHERE run_id = r.id AND number = cause_name) AS cause,
	duration_ns / 1e6 AS duration_ms, gc_id, generation,
	coalesce(marks, 0) & 256 > 0 AS aborted,
	heap_before_bytes, heap_after_bytes, heap_capacity_bytes,
	old_before_bytes, old_after_bytes, old_capacity_bytes,
	meta_bytes, live_bytes, allocated_bytes, reclaimed_bytes, promoted_bytes,
	(SELECT text FROM names WHERE run_id = r.id AND number = file_name) AS file, line
FROM stored_runs r JOIN cycle_events e
	ON r.id = e.id >> 32 AND e.id BETWEEN r.id << 32 AND (r.id << 32) + 0xffffffff;

CREATE VIEW safepoints AS
SELECT r.id AS run_id, e.id AS id, uptime_ns / 1e9 AS uptime_s,
	strftime('%Y-%m-%d %H:%M:%f', wall_ns / 1000000 / 1e3, 'unixepoch') AS started_at,
	(SELECT text FROM names WHERE run_id = r.id AND number = operation_name) AS operation,
	duration_ns / 1e6 AS stopped_ms, reach_ns / 1e6 AS reach_ms,
	(SELECT text FROM names WHERE run_id = r.id AND number = file_name) AS file, line
FROM stored_runs r JOIN safepoint_events e
	ON r.id = e.id >> 32 AND e.id BETWEEN r.id << 32 AND (r.id << 32) + 0xffffffff;

CREATE VIEW stalls AS
SELECT r.id AS run_id, e.id AS id, uptime_ns / 1e9 AS uptime_s,
	strftime('%Y-%m-%d %H:%M:%f', wall_ns / 1000000 / 1e3, 'unixepoch') AS started_at,
	kind, thread, duration_ns / 1e6 AS stall_ms,
	(SELECT text FROM names WHERE run_id = r.id AND number = file_name) AS file, line
FROM stored_runs r JOIN stall_events e
	ON r.id = e.id >> 32 AND e.id BETWEEN r.id << 32 AND (r.id << 32) + 0xffffffff;

CREATE VIEW occupancies AS
SELECT r.id AS run_id, e.id AS id, uptime_ns / 1e9 AS uptime_s,
	strftime('%Y-%m-%d %H:%M:%f', wall_ns / 1000000 / 1e3, 'unixepoch') AS started_at,
	used_bytes, capacity_bytes, at_exit,
	(SELECT text FROM names WHERE run_id = r.id AND number = file_name) AS file, line
FROM stored_runs r JOIN occupancy_events e
	ON r.id = e.id >> 32 AND e.id BETWEEN r.id << 32 AND (r.id << 32) + 0xffffffff;

CREATE VIEW samples AS
SELECT r.id AS run_id, e.id AS id, uptime_ns / 1e9 AS uptime_s,
	strftime('%Y-%m-%d %H:%M:%f', wall_ns / 1000000 / 1e3, 'unixepoch') AS started_at,
	young_count, young_ns / 1e6 AS young_ms, full_count, full_ns / 1e6 AS full_ms,
	concurrent_count, concurrent_ns / 1e6 AS concurrent_ms,
	(SELECT text FROM names WHERE run_id = r.id AND number = cause_name) AS cause,
	heap_after_bytes AS heap_used_bytes, heap_capacity_bytes,
	eden_after_bytes AS eden_used_bytes, eden_capacity_bytes,
	survivor_after_bytes AS survivor_used_bytes, survivor_capacity_bytes,
	old_after_bytes AS old_used_bytes, old_capacity_bytes,
	meta_after_bytes AS meta_used_bytes, meta_capacity_bytes,
	old_permille / 10.0 AS old_pct,
	(SELECT text FROM names WHERE run_id = r.id AND number = file_name) AS file, line
FROM stored_runs r JOIN sample_events e
	ON r.id = e.id >> 32 AND e.id BETWEEN r.id << 32 AND (r.id << 32) + 0xffffffff;

CREATE VIEW notices AS
SELECT r.id AS run_id, e.id AS id, uptime_ns / 1e9 AS uptime_s,
	strftime('%Y-%m-%d %H:%M:%f', wall_ns / 1000000 / 1e3, 'unixepoch') AS started_at,
	kind, text,
	(SELECT text FROM names WHERE run_id = r.id AND number = file_name) AS file, line
FROM stored_runs r JOIN notice_events e
	ON r.id = e.id >> 32 AND e.id BETWEEN r.id << 32 AND (r.id << 32) + 0xffffffff;

CREATE VIEW gaps AS
SELECT r.id AS run_id, e.id AS id, uptime_ns / 1e9 AS uptime_s,
	strftime('%Y-%m-%d %H:%M:%f', wall_ns / 1000000 / 1e3, 'unixepoch') AS started_at,
	duration_ns / 1e9 AS gap_s,
	(SELECT text FROM names WHERE run_id = r.id AND number = file_name) AS file, line
FROM stored_runs r JOIN gap_events e
	ON r.id = e.id >> 32 AND e.id BETWEEN r.id << 32 AND (r.id << 32) + 0xffffffff;

CREATE VIEW unread AS
SELECT r.id AS run_id, e.id AS id, uptime_ns / 1e9 AS uptime_s,
	strftime('%Y-%m-%d %H:%M:%f', wall_ns / 1000000 / 1e3, 'unixepoch') AS started_at,
	text,
	(SELECT text FROM names WHERE run_id = r.id AND number = file_name) AS file, line
FROM stored_runs r JOIN unread_events e
	ON r.id = e.id >> 32 AND e.id BETWEEN r.id << 32 AND (r.id << 32) + 0xffffffff;
