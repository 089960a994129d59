"""A node that fails one request, after a step has taken effect."""

import pytest
from conftest import proxy, refusal, serving

CONFLICT = {
    "respondents": ["bob"],
    "conflict_type": "resource_conflict",
    "severity": "low",
    "statement": "Both want the GPU.",
}


def failing_once(node, method):
    """The node's address through a proxy, which fails `method` once after a transaction."""
    state = "idle"

    def intercept(request):
        nonlocal state
        if state == "sent" and request["method"] == method:
            state = "failed"
            return {"error": {"code": -32000, "message": "busy"}}
        if state == "idle" and request["method"].startswith("author_"):
            state = "sent"
        return None

    return proxy(node, intercept)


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
