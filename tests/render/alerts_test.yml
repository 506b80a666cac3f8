# JVM "sick" sets off each alert. JVM "well" does not, and JVM "ended" leaked long ago.
rule_files: [alerts.yml]
tests:
  - interval: 1m
    input_series:
      - { series: 'gcsift_pause_seconds_sum{app="sick",kind="young"}', values: 0+10x120 }
      - { series: 'gcsift_pause_seconds_sum{app="well",kind="young"}', values: 0+1x120 }
      - { series: 'gcsift_pause_seconds_bucket{app="sick",le="+Inf"}', values: 0+5x120 }
      - { series: 'gcsift_pause_seconds_bucket{app="sick",le="1"}', values: 0+4x120 }
      - { series: 'gcsift_pause_seconds_bucket{app="well",le="+Inf"}', values: 1+5x120 }
      - { series: 'gcsift_pause_seconds_bucket{app="well",le="1"}', values: 0+5x120 }
      - { series: 'gcsift_pause_seconds_count{app="sick",kind="full"}', values: 0+1x120 }
      - { series: 'gcsift_pause_seconds_count{app="well",kind="full"}', values: 3+0x120 }
      - { series: 'gcsift_stalls_total{app="sick"}', values: 0+1x120 }
      - { series: 'gcsift_stalls_total{app="well"}', values: 0+0x120 }
      - { series: 'gcsift_finding{app="sick",finding="memory-leak",level="warning"}', values: 1+0x120 }
      - { series: 'gcsift_finding{app="ended",finding="memory-leak",level="warning"}', values: 1+0x120 }
      - { series: 'gcsift_last_event_timestamp_seconds{app="sick"}', values: 0+60x120 }
      - { series: 'gcsift_last_event_timestamp_seconds{app="ended"}', values: 0+0x120 }
      - { series: 'node_textfile_mtime_seconds{app="sick",file="/a/gc-sick.prom"}', values: 0+0x120 }
    promql_expr_test:
      - expr: count by (app) (ALERTS{alertstate="firing"})
        eval_time: 2h
        exp_samples: [{ labels: '{app="sick"}', value: 6 }]
