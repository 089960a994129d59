"""A node that fails one kind of request, after a step has taken effect."""

import pytest
from conftest import proxy, refusal, serving

CONFLICT = {
    "respondents": ["bob"],
    "conflict_type": "resource_conflict",
    "severity": "low",
    "statement": "Both want the GPU.",
}


def failing(node, method):
    """The node's address through a proxy, which fails `method` after a transaction."""
    has_sent = False

    def intercept(request):
        nonlocal has_sent
        # Every time: one failure could fall on a wait that the pool's answer overtakes.
        if has_sent and request["method"] == method:
            return {"error": {"code": -32000, "message": "busy"}}
        has_sent |= request["method"].startswith("author_")
        return None

    return proxy(node, intercept)


@pytest.mark.parametrize("method", ["chain_getBlock", "chain_subscribeFinalizedHeads"])
def test_a_step_that_took_effect_is_never_done_again(dev, method):
    with (
        failing(dev.node, method) as node,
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
