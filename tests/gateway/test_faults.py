"""A node that fails one request, after a step has taken effect."""

import json
import threading
from contextlib import contextmanager, suppress

import pytest
from conftest import refusal, serving
from websockets import ConnectionClosed
from websockets.sync.client import connect
from websockets.sync.server import serve

CONFLICT = {
    "respondents": ["bob"],
    "conflict_type": "resource_conflict",
    "severity": "low",
    "statement": "Both want the GPU.",
}


@contextmanager
def failing_once(node, method):
    """The node's address through a proxy, which fails `method` once after a transaction."""

    def relay(caller):
        state = "idle"
        with connect(node, max_size=None) as upstream, suppress(ConnectionClosed):

            def answer():
                with suppress(ConnectionClosed):
                    for message in upstream:
                        caller.send(message)

            threading.Thread(target=answer, daemon=True).start()
            for message in caller:
                request = json.loads(message)
                if state == "sent" and request["method"] == method:
                    state, error = "failed", {"code": -32000, "message": "busy"}
                    caller.send(
                        json.dumps(
                            {"jsonrpc": "2.0", "id": request["id"], "error": error}
                        )
                    )
                    continue
                if state == "idle" and request["method"].startswith("author_"):
                    state = "sent"
                upstream.send(message)

    with serve(relay, "127.0.0.1", 0) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        yield f"ws://127.0.0.1:{proxy.socket.getsockname()[1]}"


@pytest.mark.parametrize("method", ["chain_getBlock", "chain_subscribeFinalizedHeads"])
def test_a_step_that_took_effect_is_never_done_again(dev, method):
    with (
        failing_once(dev.node, method) as node,
        serving(dev, "--as=alice", "--node", node) as gateway,
    ):
        headers = {
            "Authorization": f"Bearer {gateway.token}",
            "Idempotency-Key": "once",
        }
        for _ in range(2):
            assert "busy" in refusal(
                gateway.send(headers, "POST /conflicts", CONFLICT), 502
            )
    assert len(dev.ok(None, "GET /cases")["items"]) == 1
