-- The store's statements, whose names the build turns into `enum statement`. Those that depend on
-- an event's columns are made from the tables in columns.c.

-- name: SQL_IDENTITY
SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)
FROM pragma_application_id, pragma_user_version;
-- name: SQL_TABLE_COUNT
SELECT count(*) FROM sqlite_master;
-- name: SQL_COLUMNS_OF
SELECT name FROM pragma_table_info(?);

-- name: SQL_ADD_RUN
INSERT INTO stored_runs (id) VALUES (?);
-- name: SQL_SET_ORIGIN
UPDATE stored_runs SET label = coalesce(label, ?2), host = coalesce(host, ?3) WHERE id = ?1;
-- name: SQL_DESCRIBE_RUN
UPDATE stored_runs SET logged_host = ?2, pid = ?3, collector = ?4, format = ?5, jdk = ?6,
	version = ?7, flags = ?8, given_flags = ?9, first_file = ?10, last_file = ?11, from_start = ?12,
	start_wall_ns = ?13, first_time_ns = ?14, last_time_ns = ?15, first_wall_ns = ?16,
	last_wall_ns = ?17, event_count = ?18, action_count = ?19, written_by = ?20,
	break_count = ?21, folder = coalesce(?22, folder), used_columns = ?23,
	revision = revision + 1, updated_at = strftime('%Y-%m-%d %H:%M:%f')
WHERE id = ?1;
-- name: SQL_ORIGIN
SELECT label, host FROM stored_runs WHERE id = ?;
-- name: SQL_REVISION
SELECT revision FROM stored_runs WHERE id = ?;
-- name: SQL_EVENT_COUNT
SELECT event_count FROM stored_runs WHERE id = ?;
-- name: SQL_USED_COLUMNS
SELECT used_columns FROM stored_runs WHERE id = ? AND event_count >= ?;
-- name: SQL_IS_WRITTEN_BY
SELECT written_by IS ?2 FROM stored_runs WHERE id = ?1;

-- name: SQL_ADD_TAG
INSERT OR IGNORE INTO tags VALUES (?, ?, ?);
-- name: SQL_TAGS
SELECT key, value FROM tags WHERE run_id = ?;
-- name: SQL_TAG_DIFFERS
SELECT value <> ?3 FROM tags WHERE run_id = ?1 AND key = ?2;
-- name: SQL_INHERIT_TAGS
INSERT OR IGNORE INTO tags SELECT ?1, key, value FROM tags WHERE run_id = ?2;
-- name: SQL_INHERIT_ORIGIN
UPDATE stored_runs SET label = coalesce(label, (SELECT label FROM stored_runs WHERE id = ?2)),
	host = coalesce(host, (SELECT host FROM stored_runs WHERE id = ?2))
WHERE id = ?1;

-- name: SQL_ADD_FIGURE
INSERT INTO figures VALUES (?, ?, ?);
-- name: SQL_ADD_FINDING
INSERT INTO findings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ? / 1e9, ?, ?, ?);
-- name: SQL_ADD_LANDMARK
INSERT OR IGNORE INTO landmarks VALUES (?, ?);

-- name: SQL_PUT_DIGEST
INSERT OR REPLACE INTO digests VALUES (?, ?, ?, ?);
-- Two, because events are not quite in the order of their ends. Without a time, all.
-- name: SQL_DIGESTS_HOLD
SELECT max(instr(marks, ?3)) FROM (
	SELECT marks FROM digests WHERE run_id = ?1 AND coalesce(latest_end_ns >= ?2, 1)
	ORDER BY number LIMIT CASE WHEN ?2 IS NULL THEN -1 ELSE 2 END);

-- name: SQL_CAPTION_NUMBER
SELECT number FROM captions INDEXED BY captions_by_words
WHERE run_id = ?1 >> 32 AND file IS ?2 AND kind IS ?3 AND name IS ?4 AND cause IS ?5
	AND generation IS ?6 AND promotion_reason IS ?7 AND guarantee IS ?8 AND marks = ?9;
-- name: SQL_ADD_CAPTION
INSERT INTO captions
SELECT ?1 >> 32, coalesce(max(number), 0) + 1, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9
FROM captions WHERE run_id = ?1 >> 32 RETURNING number;
-- name: SQL_CAPTION
SELECT file, kind, name, cause, generation, promotion_reason, guarantee, marks
FROM captions WHERE run_id = ? AND number = ?;

-- name: SQL_DROP_DETAILS_FROM
DELETE FROM pause_details WHERE id BETWEEN ?1 AND ?1 | 0xffffffff;
-- name: SQL_DROP_CAPTIONS_FROM
DELETE FROM captions WHERE run_id = ?1 >> 32 AND first_event_id >= ?1;
-- name: SQL_DROP_LANDMARKS
DELETE FROM landmarks WHERE event_id BETWEEN ?1 << 32 AND (?1 << 32) + 0xffffffff;
-- name: SQL_DROP_DIGESTS
DELETE FROM digests WHERE run_id = ?;
-- name: SQL_DROP_FIGURES
DELETE FROM figures WHERE run_id = ?;
-- name: SQL_DROP_FINDINGS
DELETE FROM findings WHERE run_id = ?;
-- name: SQL_DROP_TAGS
DELETE FROM tags WHERE run_id = ?;
-- name: SQL_DROP_RUN
DELETE FROM stored_runs WHERE id = ?;
-- name: SQL_DROP_FINGERPRINTS
DELETE FROM fingerprints WHERE run_id = ?;
-- name: SQL_RELEASE_SPACE
PRAGMA incremental_vacuum;

-- A run without dates is as old as its last change. For the latest first (?5), dates can only
-- decide where all the runs have them.
-- name: SQL_SELECT_RUNS
SELECT id FROM stored_runs
WHERE (?1 IS NULL OR id = ?1) AND (?2 IS NULL OR label = ?2) AND (?3 IS NULL OR
	coalesce(last_wall_ns, strftime('%s', updated_at) * 1000000000) < ?3)
	AND (?4 IS NULL OR coalesce(host, logged_host) = ?4)
ORDER BY CASE WHEN ?5 AND min(first_wall_ns NOT NULL) OVER ()
	THEN coalesce(start_wall_ns, first_wall_ns) END DESC, iif(?5, -id, id);
-- name: SQL_HAS_TAG
SELECT 1 FROM tags WHERE run_id = ? AND key || '=' || value = ?;
-- name: SQL_ANY_RUN
SELECT id FROM stored_runs;
-- name: SQL_LABELS
SELECT group_concat(label, ', ') FROM (
	SELECT label FROM stored_runs WHERE label NOT NULL GROUP BY 1 ORDER BY max(id) DESC LIMIT 10);
-- NULL for a run without dates, and 0 for one with nothing so old. The last pause stays, since by it
-- the run's log is known again.
-- name: SQL_TRIM_DATE
SELECT (first_wall_ns < ?2) * min(?2, coalesce((SELECT wall_ns FROM pause_events
	WHERE id BETWEEN ?1 << 32 AND (?1 << 32) + 0xffffffff ORDER BY id DESC LIMIT 1), ?2))
FROM stored_runs WHERE id = ?1;
-- name: SQL_PAUSE_COUNT
SELECT value FROM figures WHERE run_id = ? AND name = 'pause_count';

-- name: SQL_LANDMARK_KEYS
SELECT key FROM landmarks;
-- name: SQL_LANDMARKS_AT
SELECT event_id FROM landmarks JOIN stored_runs r ON r.id = event_id >> 32
WHERE key = ? AND coalesce(host = ?, 1) AND coalesce(format = ?, 1);
-- name: SQL_HOSTS_DIFFER
SELECT a.host <> b.host FROM stored_runs a, stored_runs b WHERE a.id = ? AND b.id = ?;
-- name: SQL_LAST_RUN
SELECT max(id) FROM stored_runs;
-- name: SQL_LAST_RUN_EVER
SELECT seq FROM sqlite_sequence WHERE name = 'stored_runs';
-- name: SQL_STORED_RUNS
SELECT id, host, logged_host, format, folder, first_file, pid, from_start, start_wall_ns,
	first_time_ns, last_time_ns, first_wall_ns, event_count, action_count, break_count,
	(SELECT value FROM figures WHERE run_id = r.id AND name = 'pause_count')
FROM stored_runs r ORDER BY id;
-- The gap or seam of a run in which another part would lie: after the events that end before ?2,
-- and before those that end after ?3 or, without a clock, have a GC id above ?4. ?5 says that the
-- run goes on after the part. Of several: the last gap to have begun, or else the first break.
-- The + drops a column's affinity, with which SQLite would read every table whole.
-- name: SQL_BREAK_AT
WITH events (id, end_ns, gc_id) AS NOT MATERIALIZED (
	SELECT id, coalesce(time_ns, uptime_ns) + duration_ns, +gc_id FROM pause_events UNION ALL
	SELECT id, coalesce(time_ns, uptime_ns) + coalesce(duration_ns, 0), NULL FROM cycle_events UNION ALL
	SELECT id, coalesce(time_ns, uptime_ns) + duration_ns, NULL FROM safepoint_events UNION ALL
	SELECT id, coalesce(time_ns, uptime_ns), NULL FROM occupancy_events UNION ALL
	SELECT id, coalesce(time_ns, uptime_ns), NULL FROM sample_events),
after (high) AS MATERIALIZED (SELECT coalesce((SELECT id FROM events
	WHERE id BETWEEN ?1 AND ?1 | 0xffffffff AND iif(?3 IS NULL, gc_id > ?4, end_ns > ?3) ORDER BY id),
	iif(?5, ?1 | 0xffffffff, NULL))),
around AS MATERIALIZED (SELECT high, coalesce((SELECT id FROM events WHERE id >= ?1 AND id < high
	AND coalesce(end_ns < ?2, gc_id NOT NULL) ORDER BY id DESC), ?1) AS low FROM after)
SELECT coalesce(
	(SELECT max(id) FROM gap_events WHERE id BETWEEN low AND high AND coalesce(time_ns, uptime_ns) <= ?3),
	(SELECT id FROM gap_events WHERE id BETWEEN low AND high UNION ALL
	SELECT id FROM tick_events WHERE id BETWEEN low AND high AND line IS NULL ORDER BY id))
FROM around;
-- name: SQL_PAUSES_BACK
SELECT min(id) FROM (
	SELECT id FROM pause_events WHERE id >= ?1 >> 32 << 32 AND id < ?1 ORDER BY id DESC LIMIT ?2);
-- name: SQL_PAUSES_ON
SELECT max(id) FROM (
	SELECT id FROM pause_events WHERE id BETWEEN ?1 AND ?1 | 0xffffffff ORDER BY id LIMIT ?2);

-- name: SQL_PUT_FINGERPRINT
INSERT OR REPLACE INTO fingerprints VALUES (?, ?, ?, ?);
-- name: SQL_RUNS_OF_FINGERPRINT
SELECT run_id, run_count FROM fingerprints WHERE fingerprint = ? ORDER BY position;

-- name: SQL_PUBLIC_TABLES
SELECT name FROM sqlite_master
WHERE type = 'view' AND name <> 'run_descriptions' OR name IN ('figures', 'findings', 'tags')
ORDER BY name <> 'runs', name <> 'pauses', name;
