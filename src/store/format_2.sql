-- From format 1 to format 2. Readers do not migrate, so they must not need what this adds.
--
-- Facts and kinds of notice are stored by name, and figures as rows, so a new one of those needs
-- no migration. Whatever else is to be known of a run, make it a fact.

-- The working folder of the last ingest that changed the run, in which its relative file names lie.
ALTER TABLE stored_runs ADD COLUMN folder TEXT;

-- The columns that any of the run's events has a value in, as ' pause_events.gc_id ... ', so that a
-- replay need not read the others. NULL stands for all.
ALTER TABLE stored_runs ADD COLUMN used_columns TEXT;

-- Inputs that need not be read again. The fingerprint is a hash of the files' names, sizes and
-- times, of the options and of the release. It holds while all its runs are as they were.
-- A row with a run_count of 0 has a hash of its run's first events instead: see growth.h.
CREATE TABLE fingerprints (
	fingerprint INTEGER NOT NULL,
	position INTEGER NOT NULL, -- of the run in the input
	run_count INTEGER NOT NULL, -- of the input
	run_id INTEGER NOT NULL REFERENCES stored_runs,
	PRIMARY KEY (fingerprint, position)
) WITHOUT ROWID;
CREATE INDEX fingerprints_by_run ON fingerprints (run_id);
