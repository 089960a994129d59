"""Health checks and metrics of the gateway, the worker and the node."""

import json
import re
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

import requests
from conftest import LOG, Gateway, proxy, running, serving

TIMESTAMP_KEY = "0xf0c365c3cf59d671eb72da0e7a4113c49f1f0515f462cdcf84e0f1d6045dfcbb"
HEALTHY = {"healthy": True, "causes": {}}


def metrics(url: str) -> dict[str, float]:
    response = requests.get(f"{url}/metrics", timeout=30)
    assert response.headers["content-type"] == "text/plain; version=0.0.4"
    lines = [line for line in response.text.splitlines() if not line.startswith("#")]
    return {name: float(value) for name, value in (it.rsplit(" ", 1) for it in lines)}


def causes(url: str) -> dict[str, str]:
    response = requests.get(f"{url}/health", timeout=30)
    verdict = response.json()
    assert response.status_code == (503 if verdict["causes"] else 200)
    assert verdict["healthy"] == response.ok
    return verdict["causes"]


def eventually(holds: Callable[[], object]) -> None:
    give_up = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < give_up
        time.sleep(0.5)


@contextmanager
def working(dev: Gateway, *arguments: str | Path) -> Iterator[str]:
    """The address of a worker's monitor."""
    command = ["assize", "worker", "--json", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=dev.environment) as it:
        try:
            assert it.stdout
            yield json.loads(it.stdout.readline())["monitor"]
        finally:
            it.terminate()


def test_requests_are_counted_by_route_and_no_caller_adds_a_label(dev: Gateway) -> None:
    assert dev.ok(None, "GET /health") == HEALTHY
    case = dev.filed()
    dev.ok(None, f"GET /cases/{case}")
    for number in range(100, 103):
        dev.send(None, f"GET /cases/{number}")
        dev.send(None, f"GET /secret{number}")
        dev.send(None, f"SECRET{number} /cases")
    dev.send({"Host": "secret.example"}, "GET /cases")

    eventually(lambda: metrics(dev.url)["assize_finalized_block"] > 5)
    found = metrics(dev.url)
    for method, route, status, count in [
        ("GET", "/cases/{id}", 200, 1),
        ("GET", "/cases/{id}", 404, 3),
        ("GET", "other", 404, 3),
        ("other", "other", 405, 3),
        ("GET", "other", 403, 1),
    ]:
        labels = f'method="{method}",route="{route}",status="{status}"'
        assert found[f"assize_http_requests_total{{{labels}}}"] == count
    labels = 'method="GET",route="/cases/{id}"'
    assert found[f"assize_http_request_seconds_count{{{labels}}}"] == 4
    assert found[f"assize_http_request_seconds_sum{{{labels}}}"] > 0
    assert found['assize_duty_attempts_total{outcome="done",task="investigate"}'] == 1
    assert not re.search(r"(?i)secret|\w{47}", " ".join(found))


def test_an_old_block_is_a_stall_except_on_a_dev_chain(dev: Gateway) -> None:
    dev.scored()
    made_at, methods = int(time.time() - 300) * 1000, ["dev_seal"]

    def intercept(request: dict) -> dict | None:
        if request["method"] == "rpc_methods":
            return {"result": {"methods": methods}}
        if TIMESTAMP_KEY in (request.get("params") or []):
            return {"result": "0x" + made_at.to_bytes(8, "little").hex()}
        return None

    with proxy(dev.node, intercept) as node, serving(dev, "--node", node) as gateway:
        assert causes(gateway.url) == {}
        assert 300 <= metrics(gateway.url)["assize_finalized_block_age_seconds"] < 400
        methods.clear()
        eventually(lambda: causes(gateway.url))
        stall = r"the last finalized block is 3\d\d seconds old"
        assert re.fullmatch(stall, causes(gateway.url)["finality"])
        assert metrics(gateway.url)['assize_check_passing{check="finality"}'] == 0
        made_at = int(time.time()) * 1000
        eventually(lambda: causes(gateway.url) == {})


def test_gateway_and_worker_report_a_lost_node_and_outlast_it(dev: Gateway) -> None:
    is_down = False

    def intercept(_: dict) -> None:
        if is_down:
            raise ConnectionError

    with (
        proxy(dev.node, intercept) as node,
        serving(dev, "--node", node) as gateway,
        working(dev, "--as=dave", "--node", node) as worker,
    ):
        urls = [gateway.url, worker]
        assert [causes(url) for url in urls] == [{}, {}]
        is_down = True
        lost = {"node": "the node is unreachable"}
        eventually(lambda: all(causes(url) == lost for url in urls))
        assert metrics(worker)['assize_check_passing{check="node"}'] == 0
        is_down = False
        eventually(lambda: not any(map(causes, urls)))
        with gateway.send(None, "GET /events", stream=True) as events:
            dev.scored()
            assert b"event: agreement" in events.iter_lines(chunk_size=1)


def test_a_worker_reports_its_vault_its_failures_and_its_deadline(
    tmp_path: Path,
) -> None:
    vault = tmp_path / "private-vault"
    vault.write_text("A file is in the folder's place.")
    with (
        running("dev", "--port=0", "--no-worker", "--home", tmp_path / "home") as dev,
        working(dev, "--as=ferdie", "--vault", vault) as worker,
    ):
        assert causes(worker) == {"vault": "the vault is unusable: not a directory"}
        attempts = 'assize_duty_attempts_total{{outcome="{}",task="investigate"}}'
        failed, done = attempts.format("failed"), attempts.format("done")
        left = 'assize_duty_seconds_left{task="investigate"}'
        assert metrics(worker)[failed] == 0

        incident = {"incident_type": "service_failure", "severity": "high"}
        case = dev.ok("alice", f"POST /agreements/{dev.scored()}/challenge", incident)
        logs = {"logs": [{"text": LOG}]}
        dev.ok("bob", f"POST /cases/{case['id']}/evidence", logs)
        eventually(lambda: metrics(worker)[failed] > 0 and left in metrics(worker))
        found = metrics(worker)
        assert (found[done], found['assize_duties_owed{task="investigate"}']) == (0, 1)
        [duty] = dev.ok(None, "GET /accounts/ferdie/due")["items"]
        deadline = datetime.fromisoformat(duty["deadline"]).timestamp()
        assert abs(time.time() + found[left] - deadline) < 30

        vault.unlink()
        vault.symlink_to(dev.home / "vault")
        eventually(lambda: metrics(worker)[done] == 1 and left not in metrics(worker))
        eventually(lambda: causes(worker) == {})


def test_workers_take_free_ports_on_loopback_and_refuse_a_taken_one(
    dev: Gateway,
) -> None:
    with working(dev, "--as=alice") as first, working(dev, "--as=bob") as second:
        assert first != second and first.startswith("http://127.0.0.1:")
        assert causes(first) == causes(second) == {}
        taken = ["--monitor", first.removeprefix("http://")]
        third = subprocess.run(
            ["assize", "worker", "--as=dave", *taken],
            env=dev.environment,
            capture_output=True,
            timeout=60,
            check=False,
        )
        assert third.returncode == 1 and b"--monitor names another" in third.stderr


def test_the_node_has_health_checks_of_its_own(dev: Gateway) -> None:
    url = dev.node.replace("ws:", "http:")
    health = requests.get(f"{url}/health", timeout=30).json()
    assert health == {"peers": 0, "isSyncing": False, "shouldHavePeers": False}
    assert requests.get(f"{url}/health/readiness", timeout=30).status_code == 200
