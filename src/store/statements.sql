-- The store's statements, each under the name by which db.c finds it. Those that depend on an
-- event's columns are made from the tables in columns.c.

-- name: begin_read
BEGIN;
-- name: begin_write
BEGIN IMMEDIATE;
-- name: commit
COMMIT;

-- name: identity
SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)
FROM pragma_application_id, pragma_user_version;
-- name: columns_of
SELECT name FROM pragma_table_info(?);

-- name: add_run
INSERT INTO stored_runs (id) VALUES (?);
-- name: set_origin
UPDATE stored_runs SET label = coalesce(label, ?2), host = coalesce(host, ?3) WHERE id = ?1;
-- name: describe_run
UPDATE stored_runs SET logged_host = ?2, pid = ?3, collector = ?4, format = ?5, jdk = ?6,
	version = ?7, flags = ?8, given_flags = ?9, first_file = ?10, last_file = ?11, from_start = ?12,
	start_wall_ns = ?13, first_time_ns = ?14, last_time_ns = ?15, first_wall_ns = ?16,
	last_wall_ns = ?17, event_count = ?18, action_count = ?19, written_by = ?20,
	break_count = ?21,
	revision = revision + 1, updated_at = strftime('%Y-%m-%d %H:%M:%f')
WHERE id = ?1;
-- name: origin
SELECT label, host FROM stored_runs WHERE id = ?;
-- name: revision
SELECT revision FROM stored_runs WHERE id = ?;
-- name: is_as_written
SELECT event_count = ?2 AND written_by IS ?3 FROM stored_runs WHERE id = ?1;

-- name: add_tag
INSERT OR IGNORE INTO tags VALUES (?, ?, ?);
-- name: tags
SELECT key, value FROM tags WHERE run_id = ?;
-- name: tag_differs
SELECT value <> ?3 FROM tags WHERE run_id = ?1 AND key = ?2;
-- name: inherit_tags
INSERT OR IGNORE INTO tags SELECT ?1, key, value FROM tags WHERE run_id = ?2;
-- name: inherit_origin
UPDATE stored_runs SET label = coalesce(label, (SELECT label FROM stored_runs WHERE id = ?2)),
	host = coalesce(host, (SELECT host FROM stored_runs WHERE id = ?2))
WHERE id = ?1;

-- name: add_figure
INSERT INTO figures VALUES (?, ?, ?);
-- name: add_whole_figure
INSERT INTO figures VALUES (?, ?, CAST(? AS INTEGER));
-- name: add_finding
INSERT INTO findings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ? / 1e9, ?, ?, ?);
-- name: add_landmark
INSERT OR IGNORE INTO landmarks VALUES (?, ?);

-- name: put_digest
INSERT OR REPLACE INTO digests VALUES (?, ?, ?, ?);
-- Two, because actions are not quite in the order of their ends. Without a time, all.
-- name: digests_hold
SELECT max(instr(marks, ?3)) FROM (
	SELECT marks FROM digests WHERE run_id = ?1 AND coalesce(latest_end_ns >= ?2, 1)
	ORDER BY number LIMIT CASE WHEN ?2 IS NULL THEN -1 ELSE 2 END);

-- name: caption_number
SELECT number FROM captions INDEXED BY captions_by_words
WHERE run_id = ?1 >> 32 AND file IS ?2 AND kind IS ?3 AND name IS ?4 AND cause IS ?5
	AND generation IS ?6 AND promotion_reason IS ?7 AND guarantee IS ?8 AND marks = ?9;
-- name: add_caption
INSERT INTO captions
SELECT ?1 >> 32, coalesce(max(number), 0) + 1, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9
FROM captions WHERE run_id = ?1 >> 32;
-- name: caption
SELECT file, kind, name, cause, generation, promotion_reason, guarantee, marks
FROM captions WHERE run_id = ? AND number = ?;

-- name: drop_details_from
DELETE FROM pause_details WHERE id BETWEEN ?1 AND ?1 | 0xffffffff;
-- name: drop_captions_from
DELETE FROM captions WHERE run_id = ?1 >> 32 AND first_event_id >= ?1;
-- name: drop_landmarks
DELETE FROM landmarks WHERE event_id BETWEEN ?1 << 32 AND (?1 << 32) + 0xffffffff;
-- name: drop_digests
DELETE FROM digests WHERE run_id = ?;
-- name: drop_figures
DELETE FROM figures WHERE run_id = ?;
-- name: drop_findings
DELETE FROM findings WHERE run_id = ?;
-- name: drop_tags
DELETE FROM tags WHERE run_id = ?;
-- name: drop_run
DELETE FROM stored_runs WHERE id = ?;
-- name: release_space
PRAGMA incremental_vacuum;

-- A run without dates is as old as its last change.
-- name: select_runs
SELECT id FROM stored_runs
WHERE (?1 IS NULL OR id = ?1) AND (?2 IS NULL OR label = ?2) AND (?3 IS NULL OR
	coalesce(last_wall_ns, strftime('%s', updated_at) * 1000000000) < ?3)
ORDER BY id;
-- Dates can only decide where all the runs have them.
-- name: latest_run
SELECT id FROM stored_runs WHERE label = ?1
ORDER BY CASE WHEN NOT EXISTS (SELECT 1 FROM stored_runs WHERE label = ?1 AND first_wall_ns IS NULL)
	THEN coalesce(start_wall_ns, first_wall_ns) END DESC, id DESC;
-- name: any_run
SELECT id FROM stored_runs;
-- name: labels
SELECT group_concat(label, ', ') FROM (
	SELECT label FROM stored_runs WHERE label NOT NULL GROUP BY 1 ORDER BY max(id) DESC LIMIT 10);
-- name: pause_count
SELECT value FROM figures WHERE run_id = ? AND name = 'pause_count';

-- name: landmark_keys
SELECT key FROM landmarks;
-- name: landmarks_at
SELECT event_id FROM landmarks JOIN stored_runs r ON r.id = event_id >> 32
WHERE key = ? AND coalesce(host = ?, 1);
-- name: hosts_differ
SELECT a.host <> b.host FROM stored_runs a, stored_runs b WHERE a.id = ? AND b.id = ?;
-- name: last_run
SELECT max(id) FROM stored_runs;
-- The runs in a range of ids that nothing known of the JVM rules out. With ?7, the other run begins
-- at the JVM's start, so a run that does too could only be it by having the same first events.
-- name: relatives
SELECT id, label, host, pid, collector, version, flags, first_file, last_file, from_start,
	start_wall_ns, first_time_ns, last_time_ns, first_wall_ns, action_count, break_count
FROM stored_runs
WHERE id BETWEEN ?1 AND ?2 AND NOT (?7 AND from_start IS 1 AND action_count > 1)
	AND coalesce(host = ?3, 1) AND coalesce(logged_host = ?4, 1)
	AND coalesce(pid = ?5, 1) AND coalesce(format = ?6, 1)
ORDER BY id;

-- name: public_tables
SELECT name FROM sqlite_master
WHERE type = 'view' AND name <> 'run_descriptions' OR name IN ('figures', 'findings', 'tags')
ORDER BY name <> 'runs', name <> 'pauses', name;
-- name: add_chosen_run
INSERT INTO temp.chosen_runs VALUES (?);
-- name: create_chosen_runs
CREATE TEMP TABLE chosen_runs (id INTEGER PRIMARY KEY);
