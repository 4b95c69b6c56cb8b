import json
import re
import subprocess
import sys
from pathlib import Path

import httpx
import yaml
from prometheus_client.parser import text_string_to_metric_families

from becausal.runtime import counters
from becausal.runtime.telemetry import span

DEPLOY = Path(__file__).parents[2] / "deploy"
RULES = [rule["expr"] for rule in yaml.safe_load((DEPLOY / "alerts.yml").read_text())["groups"][0]["rules"]]
PANELS = json.loads((DEPLOY / "grafana/dashboard.json").read_text())["panels"]
CHARTED = [target["expr"] for panel in PANELS for target in panel.get("targets", [])]


def scrape(api):
    families = text_string_to_metric_families(httpx.get(f"{api}/metrics").raise_for_status().text)
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


def start_afresh(ws):
    counters.flush(ws.redis)
    ws.redis.flushdb()


def test_promtool_accepts_the_rules_the_configuration_and_the_dashboard(tool, tmp_path):
    records = [
        {"record": f"r{n}", "expr": e.replace("$__rate_interval", "2m")} for n, e in enumerate(CHARTED)
    ]
    (tmp_path / "charted.yml").write_text(yaml.safe_dump({"groups": [{"name": "charted", "rules": records}]}))

    for arguments in (
        ["check", "config", "deploy/prometheus.yml"],
        ["check", "rules", "deploy/alerts.yml", tmp_path / "charted.yml"],
        ["test", "rules", "tests/deploy/alerts_test.yml"],
    ):
        done = tool("promtool", *arguments)
        assert done.returncode == 0, done.stdout + done.stderr


def test_a_running_server_exposes_all_that_the_rules_and_the_dashboard_name(ws, api, becausal, tmp_path):
    start_afresh(ws)
    (tmp_path / "memo.md").write_text("Higher prices increased churn.")
    becausal.json("ingest", tmp_path / "memo.md")
    [built] = becausal.json("model", "build", "sales", "--outcome", "churn")
    becausal.json("model", "approve", built["version"])
    becausal.json("ask", "What happens to churn if we raise prices?")
    becausal.json("runs", "list")
    becausal.json("search", "prices")
    becausal.json("search", "prices")
    assert becausal("forget", "no-such.md").code == 2
    with span("llm", requests=2, input_tokens=30, output_tokens=0, cost=0.5, fault="timeout"):
        pass

    samples = scrape(api)

    named = set(re.findall(r"becausal_\w+", " ".join(RULES + CHARTED)))
    assert named - {key[0] for key in samples} == set()
    expected = {
        ("becausal_runs_total", "ask", "succeeded"): 1,
        ("becausal_errors_total", "NOT_FOUND"): 1,
        ("becausal_llm_tokens_total", "input"): 30,
        ("becausal_llm_cost_total",): 0.5,
        ("becausal_answers_last_day",): 1,
        ("becausal_models", "active"): 1,
        ("becausal_model_approval_ratio",): 1,
        ("becausal_edge_provenance_ratio",): 1,
        ("becausal_original_bytes",): 30,
    }
    assert {key: samples.get(key) for key in expected} == expected
    assert samples["becausal_cache_hits_total", "search"] >= 1


def test_counts_from_other_processes_are_in_the_totals(ws, api):
    start_afresh(ws)
    script = """import sys, redis
from becausal.runtime import counters, metrics
metrics.RUN_SECONDS.observe(2, "ask")
counters.flush(redis.Redis.from_url(sys.stdin.read()))"""
    for _ in range(2):
        url = ws.settings.redis_url.get_secret_value()
        subprocess.run([sys.executable, "-c", script], input=url, text=True, check=True)

    samples = scrape(api)

    buckets = [samples["becausal_run_seconds_bucket", "ask", bound] for bound in ("1.0", "2.5", "+Inf")]
    assert (buckets, samples["becausal_run_seconds_sum", "ask"]) == ([0, 2, 2], 4)


def test_with_a_store_down_the_server_is_live_but_not_ready(ws, tmp_path):
    import dataclasses

    from redis import Redis

    from tests.support import api_server

    with api_server(dataclasses.replace(ws, redis=Redis(unix_socket_path=str(tmp_path / "none")))) as api:
        statuses = [httpx.get(f"{api}/health{part}").status_code for part in ("/live", "/ready", "")]
        samples = scrape(api)

    assert statuses == [200, 503, 503]
    assert (samples["becausal_store_up", "redis"], samples["becausal_store_up", "neo4j"]) == (0, 1)
