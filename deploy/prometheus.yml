global:
  scrape_interval: 30s
  evaluation_interval: 30s

rule_files:
  - alerts.yml

scrape_configs:
  # Every API process reports the totals of all, so this is one target, whichever replica answers.
  - job_name: becausal
    static_configs:
      - targets: ["api:8000"]
