apiVersion: 1
providers:
  - name: Becausal
    type: file
    options:
      path: /etc/grafana/dashboards
