-- A database of schema version 1, as the sqlite3 shell dumps it, with one run of three pauses.
PRAGMA application_id = 1734570854;
PRAGMA user_version = 1;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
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
INSERT INTO stored_runs VALUES(1,'shop',NULL,NULL,NULL,'g1','unified',NULL,NULL,NULL,NULL,'-','-',1,NULL,4000000,1500000000,NULL,NULL,9,3,0,1,'2027-01-01 04:38:12.571','0.1.0');
CREATE TABLE tags (
	run_id INTEGER NOT NULL REFERENCES stored_runs,
	key TEXT NOT NULL,
	value TEXT NOT NULL,
	PRIMARY KEY (run_id, key)
) WITHOUT ROWID;
INSERT INTO tags VALUES(1,'build','1');
CREATE TABLE figures (
	run_id INTEGER NOT NULL REFERENCES stored_runs,
	name TEXT NOT NULL,
	value NOT NULL,
	PRIMARY KEY (run_id, name)
) WITHOUT ROWID;
INSERT INTO figures VALUES(1,'allocated_bytes',404750336);
INSERT INTO figures VALUES(1,'allocation_bytes_per_s',241172480.0);
INSERT INTO figures VALUES(1,'allocation_peak_bytes_per_s',241172480.0);
INSERT INTO figures VALUES(1,'concurrent_mode_failures',0);
INSERT INTO figures VALUES(1,'cycle_count',0);
INSERT INTO figures VALUES(1,'degenerated_count',0);
INSERT INTO figures VALUES(1,'elapsed_s',1.4959999999999999964);
INSERT INTO figures VALUES(1,'evacuation_failures',0);
INSERT INTO figures VALUES(1,'fragmentation_failures',0);
INSERT INTO figures VALUES(1,'full_count',0);
INSERT INTO figures VALUES(1,'full_pause_total_ms',0.0);
INSERT INTO figures VALUES(1,'guarantee_fulls_after_young',0);
INSERT INTO figures VALUES(1,'guarantee_skips',0);
INSERT INTO figures VALUES(1,'heap_capacity_bytes',268435456);
INSERT INTO figures VALUES(1,'heap_peak_bytes',165675008);
INSERT INTO figures VALUES(1,'live_set_bytes',42991616);
INSERT INTO figures VALUES(1,'live_set_is_upper_bound',1);
INSERT INTO figures VALUES(1,'live_set_samples',0);
INSERT INTO figures VALUES(1,'mixed_count',0);
INSERT INTO figures VALUES(1,'observed_s',1.4959999999999999964);
INSERT INTO figures VALUES(1,'pacing_total_ms',0.0);
INSERT INTO figures VALUES(1,'pause_count',3);
INSERT INTO figures VALUES(1,'pause_max_ms',9.67900000000000027);
INSERT INTO figures VALUES(1,'pause_mean_ms',9.6216666666666661456);
INSERT INTO figures VALUES(1,'pause_p50_ms',9.6210000000000004405);
INSERT INTO figures VALUES(1,'pause_p90_ms',9.67900000000000027);
INSERT INTO figures VALUES(1,'pause_p999_ms',9.67900000000000027);
INSERT INTO figures VALUES(1,'pause_p99_ms',9.67900000000000027);
INSERT INTO figures VALUES(1,'pause_total_ms',28.864999999999998436);
INSERT INTO figures VALUES(1,'promotion_failures',0);
INSERT INTO figures VALUES(1,'stall_count',0);
INSERT INTO figures VALUES(1,'stall_max_ms',0.0);
INSERT INTO figures VALUES(1,'stall_total_ms',0.0);
INSERT INTO figures VALUES(1,'throughput_pct',98.070521390374338467);
INSERT INTO figures VALUES(1,'unread_lines',0);
INSERT INTO figures VALUES(1,'worst_five_minutes_ms',28.864999999999998436);
INSERT INTO figures VALUES(1,'worst_minute_ms',28.864999999999998436);
INSERT INTO figures VALUES(1,'worst_second_ms',19.30000000000000071);
INSERT INTO figures VALUES(1,'young_count',3);
INSERT INTO figures VALUES(1,'young_interval_s',0.49994300000000002626);
INSERT INTO figures VALUES(1,'young_pause_mean_ms',9.6216666666666661456);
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
INSERT INTO findings VALUES(1,1,'thin-log','info','The log is too thin for a full diagnosis.','It has no sizes of the generations, which promotion and the allocation guarantee need.','Log with -Xlog:gc*,gc+age=trace,safepoint:file=gc.log:time,uptime,level,tags',NULL,1.4903210000000000068,NULL,'-',4);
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
INSERT INTO captions VALUES(1,1,4294967296,'-','format',NULL,NULL,NULL,NULL,NULL,0);
INSERT INTO captions VALUES(1,2,4294967297,'-','jdk_at_least',NULL,NULL,NULL,NULL,NULL,0);
INSERT INTO captions VALUES(1,3,4294967298,'-',NULL,NULL,NULL,NULL,NULL,NULL,0);
INSERT INTO captions VALUES(1,4,4294967299,'-','collector',NULL,NULL,NULL,NULL,NULL,0);
INSERT INTO captions VALUES(1,5,4294967300,'-','from_start',NULL,NULL,NULL,NULL,NULL,0);
INSERT INTO captions VALUES(1,6,4294967301,'-','young',NULL,'G1 Evacuation Pause',NULL,NULL,NULL,0);
CREATE TABLE landmarks (
	event_id INTEGER PRIMARY KEY,
	key INTEGER NOT NULL
);
INSERT INTO landmarks VALUES(4294967301,9132122193146301625);
INSERT INTO landmarks VALUES(4294967302,2432544624314907746);
INSERT INTO landmarks VALUES(4294967303,4349820404959664763);
CREATE TABLE digests (
	run_id INTEGER NOT NULL REFERENCES stored_runs,
	number INTEGER NOT NULL,
	latest_end_ns INTEGER NOT NULL,
	marks BLOB NOT NULL,
	PRIMARY KEY (run_id, number)
) WITHOUT ROWID;
INSERT INTO digests VALUES(1,0,1500000000,X'b94c627c7bda');
CREATE TABLE pause_events (
	id INTEGER PRIMARY KEY, caption, time_ns, uptime_ns, wall_ns, duration_ns NOT NULL, line,
	gc_id, user_ns, sys_ns, real_ns,
	heap_before_bytes, heap_after_bytes, heap_capacity_bytes,
	young_before_bytes, young_after_bytes, young_capacity_bytes,
	old_before_bytes, old_after_bytes, old_capacity_bytes,
	-- Derived from this event and those before it.
	allocated_bytes, promoted_bytes, live_bytes, guarantee_margin_bytes
);
INSERT INTO pause_events VALUES(4294967301,6,NULL,490435000,NULL,9565000,2,0,NULL,NULL,NULL,163577856,41943040,268435456,NULL,NULL,NULL,NULL,NULL,NULL,163577856,NULL,NULL,NULL);
INSERT INTO pause_events VALUES(4294967302,6,NULL,990379000,NULL,9621000,3,1,NULL,NULL,NULL,165675008,42991616,268435456,NULL,NULL,NULL,NULL,NULL,NULL,123731968,NULL,NULL,NULL);
INSERT INTO pause_events VALUES(4294967303,6,NULL,1490321000,NULL,9679000,4,2,NULL,NULL,NULL,160432128,46137344,268435456,NULL,NULL,NULL,NULL,NULL,NULL,117440512,NULL,NULL,NULL);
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
CREATE TABLE fact_events (
	id INTEGER PRIMARY KEY, caption, time_ns, uptime_ns, wall_ns, duration_ns, line,
	number, text
);
INSERT INTO fact_events VALUES(4294967296,1,NULL,NULL,NULL,NULL,1,2,NULL);
INSERT INTO fact_events VALUES(4294967297,2,NULL,NULL,NULL,NULL,1,9,NULL);
INSERT INTO fact_events VALUES(4294967299,4,NULL,NULL,NULL,NULL,1,4,NULL);
INSERT INTO fact_events VALUES(4294967300,5,NULL,NULL,NULL,NULL,1,1,NULL);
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
CREATE TABLE tick_events (
	id INTEGER PRIMARY KEY, caption, time_ns, uptime_ns, wall_ns, duration_ns, line
);
INSERT INTO tick_events VALUES(4294967298,3,NULL,4000000,NULL,NULL,1);
INSERT INTO tick_events VALUES(4294967304,3,NULL,1500000000,NULL,NULL,4);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('stored_runs',1);
CREATE INDEX captions_by_words ON captions (run_id, file, kind, name, cause);
CREATE INDEX landmarks_by_key ON landmarks (key);
CREATE VIEW run_descriptions AS
SELECT id, label, coalesce(host, logged_host) AS host,
	strftime('%Y-%m-%d %H:%M:%f', coalesce(start_wall_ns, first_wall_ns) / 1000000 / 1e3,
		'unixepoch') AS started_at,
	strftime('%Y-%m-%d %H:%M:%f', first_wall_ns / 1000000 / 1e3, 'unixepoch') AS first_event_at,
	strftime('%Y-%m-%d %H:%M:%f', last_wall_ns / 1000000 / 1e3, 'unixepoch') AS last_event_at,
	updated_at, collector, format, jdk, version, pid, coalesce(flags, given_flags) AS flags,
	first_file AS file
FROM stored_runs;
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
CREATE VIEW runs AS
SELECT r.*,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'elapsed_s') AS elapsed_s,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'observed_s') AS observed_s,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'pause_count') AS pause_count,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'young_count') AS young_count,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'full_count') AS full_count,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'pause_total_ms') AS pause_total_ms,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'pause_max_ms') AS pause_max_ms,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'pause_p50_ms') AS pause_p50_ms,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'pause_p90_ms') AS pause_p90_ms,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'pause_p99_ms') AS pause_p99_ms,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'pause_p999_ms') AS pause_p999_ms,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'throughput_pct') AS throughput_pct,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'allocated_bytes') AS allocated_bytes,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'allocation_bytes_per_s') AS allocation_bytes_per_s,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'promoted_bytes') AS promoted_bytes,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'promotion_bytes_per_s') AS promotion_bytes_per_s,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'live_set_bytes') AS live_set_bytes,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'live_set_is_upper_bound') AS live_set_is_upper_bound,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'leak_bytes_per_s') AS leak_bytes_per_s,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'promotion_failures') AS promotion_failures,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'guarantee_skips') AS guarantee_skips,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'concurrent_mode_failures') AS concurrent_mode_failures,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'evacuation_failures') AS evacuation_failures,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'stall_count') AS stall_count,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'unread_lines') AS unread_lines,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'heap_max_bytes') AS heap_max_bytes,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'heap_capacity_bytes') AS heap_capacity_bytes,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'young_size_bytes') AS young_size_bytes,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'eden_size_bytes') AS eden_size_bytes,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'survivor_size_bytes') AS survivor_size_bytes,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'old_size_bytes') AS old_size_bytes,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'new_ratio') AS new_ratio,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'survivor_ratio') AS survivor_ratio,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'meta_peak_bytes') AS meta_peak_bytes,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'cycle_count') AS cycle_count,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'cycle_mean_ms') AS cycle_mean_ms,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'cycle_max_ms') AS cycle_max_ms,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'cycle_interval_s') AS cycle_interval_s,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'mixed_count') AS mixed_count,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'degenerated_count') AS degenerated_count,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'pause_mean_ms') AS pause_mean_ms,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'young_pause_mean_ms') AS young_pause_mean_ms,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'full_pause_total_ms') AS full_pause_total_ms,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'young_interval_s') AS young_interval_s,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'full_interval_s') AS full_interval_s,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'worst_second_ms') AS worst_second_ms,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'worst_minute_ms') AS worst_minute_ms,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'worst_five_minutes_ms') AS worst_five_minutes_ms,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'pause_user_ms') AS pause_user_ms,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'pause_sys_ms') AS pause_sys_ms,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'pause_real_ms') AS pause_real_ms,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'safepoint_count') AS safepoint_count,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'safepoint_total_ms') AS safepoint_total_ms,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'safepoint_other_ms') AS safepoint_other_ms,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'safepoint_max_ms') AS safepoint_max_ms,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'safepoint_reach_max_ms') AS safepoint_reach_max_ms,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'stall_total_ms') AS stall_total_ms,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'stall_max_ms') AS stall_max_ms,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'pacing_total_ms') AS pacing_total_ms,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'allocation_peak_bytes_per_s') AS allocation_peak_bytes_per_s,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'promotion_peak_bytes_per_s') AS promotion_peak_bytes_per_s,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'promoted_by_age_bytes') AS promoted_by_age_bytes,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'promoted_by_threshold_bytes') AS promoted_by_threshold_bytes,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'promoted_by_overflow_bytes') AS promoted_by_overflow_bytes,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'direct_old_bytes') AS direct_old_bytes,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'tenuring_threshold_mean') AS tenuring_threshold_mean,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'heap_peak_bytes') AS heap_peak_bytes,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'live_set_samples') AS live_set_samples,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'heap_full_in_s') AS heap_full_in_s,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'padded_average_bytes') AS padded_average_bytes,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'guarantee_margin_min_bytes') AS guarantee_margin_min_bytes,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'guarantee_fulls_after_young') AS guarantee_fulls_after_young,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'fragmentation_failures') AS fragmentation_failures,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'region_size_bytes') AS region_size_bytes,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'humongous_peak_bytes') AS humongous_peak_bytes,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'tlab_waste_pct') AS tlab_waste_pct
FROM run_descriptions r;
COMMIT;
