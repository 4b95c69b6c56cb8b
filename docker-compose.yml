# Copy deploy/example.env to .env and fill it in; docs/deployment.md has the rest.
name: becausal

x-application: &application
  build: .
  restart: unless-stopped
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file:
    - path: .env
      required: false
  volumes:
    - files:/data/files
    - models:/data/models
  depends_on:
    neo4j: {condition: service_healthy}
    valkey: {condition: service_healthy}

x-connections: &connections
  NEO4J_URI: neo4j://neo4j:7687
  NEO4J_PASSWORD: ${NEO4J_PASSWORD:?set it in .env}
  REDIS_URL: redis://:${VALKEY_PASSWORD:?set it in .env}@valkey:6379/0
  BECAUSAL_PUBLIC_URL: ${BECAUSAL_PUBLIC_URL:?set it in .env}

services:
  neo4j:
    image: neo4j:2026.01.4-community
    restart: unless-stopped
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set it in .env}
      NEO4J_PLUGINS: '["graph-data-science"]'
      NEO4J_server_default__advertised__address: neo4j
      NEO4J_server_memory_heap_max__size: ${GRAPH_HEAP:-2g}
      NEO4J_server_memory_pagecache_size: ${GRAPH_PAGE_CACHE:-1g}
      NEO4J_dbms_usage__report_enabled: "false"
      # By default, erased text would stay in old transaction logs for two days.
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
    volumes:
      - graph:/data
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://localhost:7474"]
      interval: 10s
      retries: 6
      start_period: 2m

  # It holds the queue, caches, counters and sign-ins. Losing it loses no work, so it has no volume.
  valkey:
    image: valkey/valkey:9
    restart: unless-stopped
    user: valkey
    environment:
      VALKEY_PASSWORD: ${VALKEY_PASSWORD:?set it in .env}
    command: [sh, -c, 'printf "requirepass %s\nsave \"\"\n" "$$VALKEY_PASSWORD" > /tmp/valkey.conf && exec valkey-server /tmp/valkey.conf']
    healthcheck:
      test: [CMD-SHELL, 'REDISCLI_AUTH="$$VALKEY_PASSWORD" valkey-cli ping | grep -q PONG']
      interval: 10s

  api:
    <<: *application
    environment:
      <<: *connections
      BECAUSAL_ADMIN_TOKEN_FILE: /run/secrets/admin-token
      BECAUSAL_ALLOWED_HOSTS: api,${BECAUSAL_ALLOWED_HOSTS:-}
      # Only the proxy can reach it, so the proxy's headers are believed.
      FORWARDED_ALLOW_IPS: "*"
    secrets: [admin-token]
    deploy:
      replicas: ${API_REPLICAS:-2}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/health/ready', timeout=8)"]
      interval: 15s
      timeout: 10s
      start_period: 10m

  worker:
    <<: *application
    command: [python, -m, becausal.server.worker]
    environment:
      <<: *connections
      BECAUSAL_HEARTBEAT_FILE: /tmp/heartbeat
    deploy:
      replicas: ${WORKER_REPLICAS:-2}
    healthcheck:
      test: [CMD-SHELL, "find /tmp/heartbeat -mmin -2 | grep -q ."]
      interval: 30s
      start_period: 10m

  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      BECAUSAL_PUBLIC_URL: ${BECAUSAL_PUBLIC_URL:?set it in .env}
    ports: ["80:80", "443:443"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      api: {condition: service_healthy}
    healthcheck:
      test: [CMD, wget, --quiet, --output-document=/dev/null, "http://127.0.0.1:2019/config/"]
      interval: 15s

secrets:
  admin-token:
    environment: ADMIN_TOKEN

volumes:
  graph:
  files:
  models:
  certificates:
