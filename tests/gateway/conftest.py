"""A dev chain for each test, and calls to its gateway. `assize` must be on the PATH."""

import json
import os
import subprocess
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
import requests
from websockets import ConnectionClosed
from websockets.sync.client import connect
from websockets.sync.server import ServerConnection, serve

REPOSITORY = Path(__file__).resolve().parents[2]
LOG = (REPOSITORY / "examples/failed-run.otlp.json").read_text()
DIMENSIONS = [
    "accuracy",
    "completeness",
    "relevance",
    "source_quality",
    "writing_quality",
]
OFFER = {"description": "Compare suppliers.", "provider": "bob", "payment": "1000"}


class Gateway:
    def __init__(self, ready):
        self.url, self.node, self.home = (
            ready["rest"],
            ready["node"],
            Path(ready["home"]),
        )
        self.token = Path(ready["token_file"]).read_text().strip()
        self.environment = os.environ | {
            "ASSIZE_HOME": str(self.home),
            "ASSIZE_NODE": self.node,
        }

    def send(self, who, route, body=None, headers=None, **options):
        """`who` is a dev account, a dict of credentials, or None."""
        if isinstance(who, str):
            who = {"Authorization": f"Bearer {self.token}", "Assize-As": who}
        method, path = route.split()
        headers = (who or {}) | (headers or {})
        return requests.request(
            method, self.url + path, json=body, headers=headers, timeout=60, **options
        )

    def ok(self, who, route, body=None):
        response = self.send(who, route, body)
        assert response.status_code in (200, 201), response.text
        return response.json()

    def scored(self):
        """An agreement between alice and bob that earns 85%."""
        offer = OFFER | {"evaluator": "charlie"}
        number = self.ok("alice", "POST /templates/research/agreements", offer)["id"]
        path = f"POST /agreements/{number}"
        self.ok("bob", f"{path}/sign")
        self.ok("alice", f"{path}/fund")
        self.ok("bob", f"{path}/deliver", {"deliverable": {"text": "The report."}})
        self.ok("charlie", f"{path}/verify", {"scores": dict.fromkeys(DIMENSIONS, 80)})
        return number

    def filed(self, log=LOG):
        """A claim on such an agreement for 600, which bob is to answer."""
        incident = {"incident_type": "service_failure", "severity": "high"}
        case = self.ok(
            "alice", f"POST /agreements/{self.scored()}/challenge", incident
        )["id"]
        self.ok("bob", f"POST /cases/{case}/evidence", {"logs": [{"text": log}]})
        self.ok(
            "alice",
            f"POST /cases/{case}/claim",
            {"amount": "600", "statement": "It failed."},
        )
        return case


def refusal(response, status):
    """The detail of a problem with this status."""
    assert response.status_code == status, response.text
    assert response.headers["content-type"] == "application/problem+json"
    assert response.json()["status"] == status
    return response.json()["detail"]


@contextmanager
def running(*arguments, environment=None):
    command = ["assize", *map(str, arguments), "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as process:
        try:
            yield Gateway(json.loads(process.stdout.readline()))
        finally:
            process.terminate()


def serving(dev, *arguments):
    return running(
        "serve", "--listen=127.0.0.1:0", *arguments, environment=dev.environment
    )


@contextmanager
def proxy(node: str, intercept: Callable[[dict], dict | None]) -> Iterator[str]:
    """The node's address through a proxy.

    `intercept` answers a request in the node's place, gives None to pass it on,
    or raises ConnectionError to hang up.
    """

    def relay(caller: ServerConnection) -> None:
        with (
            connect(node, max_size=None) as upstream,
            suppress(ConnectionClosed, ConnectionError),
        ):

            def answer() -> None:
                with suppress(ConnectionClosed):
                    for message in upstream:
                        caller.send(message)

            threading.Thread(target=answer, daemon=True).start()
            for message in caller:
                request = json.loads(message)
                if reply := intercept(request):
                    head = {"jsonrpc": "2.0", "id": request["id"]}
                    caller.send(json.dumps(head | reply))
                else:
                    upstream.send(message)

    with serve(relay, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"ws://127.0.0.1:{server.socket.getsockname()[1]}"


@pytest.fixture
def dev(tmp_path):
    with running(
        "dev", "--port=0", "--rate=100000", "--home", tmp_path / "home"
    ) as gateway:
        yield gateway
