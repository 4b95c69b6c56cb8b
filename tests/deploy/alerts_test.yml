rule_files: [../../deploy/alerts.yml]
tests:
  - name: a server in trouble
    interval: 30s
    input_series:
      - {series: 'becausal_requests_total{surface="graphql"}', values: 0+100x30}
      - {series: 'becausal_errors_total{code="UNAVAILABLE"}', values: 0+6x30}
      - {series: 'becausal_request_seconds_bucket{surface="graphql",le="10.0"}', values: 0+90x30}
      - {series: 'becausal_request_seconds_bucket{surface="graphql",le="30.0"}', values: 0+100x30}
      - {series: 'becausal_request_seconds_bucket{surface="graphql",le="+Inf"}', values: 0+100x30}
      - {series: becausal_llm_requests_total, values: 0+25x30}
      - {series: becausal_llm_request_limit, values: 60+0x30}
      - {series: becausal_llm_cost_today, values: 101+0x30}
      - {series: 'becausal_runs_total{kind="ask"}', values: 0+51x30}
      - {series: 'becausal_model_age_seconds{domain="sales"}', values: 2600000+0x30}
      - {series: 'becausal_processes{service="worker"}', values: 0+0x30}
      - {series: 'becausal_store_up{store="neo4j"}', values: 0+0x30}
      - {series: 'up{job="becausal"}', values: 0+0x30}
    promql_expr_test:
      - expr: count(ALERTS{alertstate="firing"})
        eval_time: 14m
        exp_samples: [{labels: "{}", value: 9}]
  - name: callers' mistakes on a healthy server
    interval: 30s
    input_series:
      - {series: 'becausal_requests_total{surface="graphql"}', values: 0+100x30}
      - {series: 'becausal_errors_total{code="UNAVAILABLE"}', values: 0+4x30}
      - {series: 'becausal_errors_total{code="INVALID_INPUT"}', values: 0+50x30}
      - {series: becausal_llm_requests_total, values: 0+20x30}
      - {series: becausal_llm_request_limit, values: 60+0x30}
      - {series: 'becausal_model_age_seconds{domain="sales"}', values: 2500000+0x30}
    promql_expr_test:
      - expr: count(ALERTS)
        eval_time: 14m
        exp_samples: []
