groups:
  - name: becausal
    rules:
      - alert: ApiDown
        expr: up{job="becausal"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No API process answers.

      - alert: StoreDown
        expr: becausal_store_up == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.store }} is not answering."

      - alert: NoWorker
        expr: becausal_processes{service="worker"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No worker is running, so jobs and schedules wait.

      # A caller's own mistakes are not the server's errors.
      - alert: HighErrorRate
        expr: >
          sum(rate(becausal_errors_total{code=~"FAILED|UNAVAILABLE"}[5m]))
          / sum(rate(becausal_requests_total[5m])) > 0.05
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: More than 5% of requests fail.

      - alert: SlowResponses
        expr: >
          histogram_quantile(0.95,
            sum by (le) (rate(becausal_request_seconds_bucket{surface!~"backup|restore"}[5m]))) > 10
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: One request in twenty takes over 10 seconds.

      - alert: HighVolume
        expr: sum(rate(becausal_runs_total[5m])) * 60 > 100
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: More than 100 questions and jobs a minute.

      - alert: LlmRateLimitNear
        expr: max(rate(becausal_llm_requests_total[2m])) * 60 > 0.8 * max(becausal_llm_request_limit)
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: LLM requests are over 80% of the limit.

      - alert: HighDailyCost
        expr: becausal_llm_cost_today > 100
        labels: {severity: warning}
        annotations:
          summary: The LLM has cost over 100 today.

      - alert: StaleWorldModel
        expr: becausal_model_age_seconds > 30 * 86400
        labels: {severity: warning}
        annotations:
          summary: "The model of {{ $labels.domain }} was approved over 30 days ago."
