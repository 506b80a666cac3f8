-- The columns that run_list_print() has headings for.
SELECT id, label, host, substr(started_at, 1, 16), collector,
	elapsed_s, pause_count, pause_p99_ms, pause_max_ms, throughput_pct,
	(SELECT id FROM findings WHERE run_id = runs.id AND severity <> 'info' ORDER BY position)
FROM runs
ORDER BY id;
