"""Offers, the market and precedent, over REST."""

import json

from conftest import DIMENSIONS, OFFER, refusal

PROPOSE = "POST /templates/research/agreements"


def test_a_price_far_from_the_market_is_flagged_and_results_reach_reputation(dev):
    for client, provider, payment, score in [
        ("alice", "bob", 10, 90),
        ("alice", "dave", 20, 90),
        ("dave", "bob", 30, 70),
    ]:
        terms = {"provider": provider, "payment": payment, "evaluator": "charlie"}
        path = f"POST /agreements/{dev.ok(client, PROPOSE, OFFER | terms)['id']}"
        dev.ok(provider, f"{path}/sign")
        dev.ok(client, f"{path}/fund")
        dev.ok(provider, f"{path}/deliver", {"deliverable": {"text": "The report."}})
        scores = {"scores": dict.fromkeys(DIMENSIONS, score)}
        dev.ok("charlie", f"{path}/verify", scores)
    dev.ok("alice", "POST /dev/clock", {"by": "2h"})

    market = dev.ok(None, "GET /market")["items"]
    assert [it for it in market if it["median_price"]] == [
        {"service": "research", "median_price": "20"}
    ]
    offer = dev.ok("alice", PROPOSE, OFFER | {"payment": 61})
    assert (offer["median_price"], offer["price_flag"]) == ("20", "above_market")
    reference = dev.ok("bob", "GET /agreements/4/offer")["market_reference"]
    assert reference["price_flag"] == "above_market"
    refusal(dev.send("dave", "GET /agreements/4/offer"), 403)
    grades = dev.ok(None, "GET /reputation/bob")["track_record"]
    assert grades == {
        "graded": 2,
        "passed": 1,
        "missed_objectives": 1,
        "mean_composite": 80,
    }


def test_a_case_says_that_its_evaluator_has_had_no_canary(dev):
    incident = {"incident_type": "service_failure", "severity": "high"}
    case = dev.ok("alice", f"POST /agreements/{dev.scored()}/challenge", incident)
    [record] = case["canary_records"]
    scorer = dev.ok("alice", "GET /agreements/1/status")["evaluations"][0]["evaluator"]
    assert record == {
        "evaluator": scorer,
        "canaries": 0,
        "reliability": None,
        "deviation": None,
    }


def test_a_message_does_what_its_action_says(dev):
    for number, action, status in [(1, "accept", "active"), (2, "reject", "rejected")]:
        dev.ok("alice", PROPOSE, OFFER)
        route = f"PATCH /agreements/{number}/negotiate"
        message = dev.ok("bob", f"GET /agreements/{number}/offer") | {"action": action}
        assert "round 0" in refusal(dev.send("bob", route, message | {"round": 2}), 409)
        assert dev.ok("bob", route, message)["status"] == status


def test_each_type_of_deliverable_has_its_own_defaults(dev):
    names = ["accuracy", "fluency", "terminology", "cultural_fit", "completeness"]
    request = {
        "deliverable": {"text": "Hola."},
        "deliverable_type": "translation",
        "scores": dict.fromkeys(names, 80),
    }
    result = dev.ok("alice", "POST /verify", request)
    assert [it["name"] for it in result["dimensions"]] == names
    for change, status, cause in [
        ({"deliverable_type": "poem"}, 422, "text/research"),
        ({"template": "translation"}, 409, "deliverable_type"),
        ({"deliverable": {"text": "Hola.", "size_bytes": 4}}, 409, "has 5 bytes"),
    ]:
        response = dev.send("alice", "POST /verify", request | change)
        assert cause in refusal(response, status)


def test_a_settled_conflict_is_signed_by_both_published_and_cited(dev):
    conflict = {
        "respondents": ["bob"],
        "conflict_type": "resource_conflict",
        "severity": "medium",
        "statement": "Mine.",
        "resource_identifiers": ["gpu:0"],
    }
    assert dev.ok("alice", "POST /conflicts", conflict)["warning"] is None
    record = dev.ok("alice", "GET /cases/1/documents/dispute")
    assert record["subject"]["resource_identifiers"] == ["gpu:0"]
    dev.ok("alice", "POST /cases/1/offers", {"terms": "Take turns."})
    dev.ok("bob", "POST /cases/1/answer", {"offer": 1, "accept": True})

    half = {"text": json.dumps(dev.ok("alice", "GET /cases/1/documents/resolution"))}
    whole = dev.ok("bob", "POST /resolutions/cosign", {"resolution": half})
    assert len({it["agent_id"] for it in whole["signatures"]}) == 2

    assert dev.ok(None, "GET /precedents/1")["published"] == []
    refusal(dev.send("dave", "POST /precedents/1/publish"), 409)
    dev.ok("bob", "POST /precedents/1/publish")
    assert dev.ok(None, "GET /precedents/1")["published"] == [
        {"kind": "holding", "author": None, "text": "Take turns."}
    ]

    imported = {"record": {"text": json.dumps(record)}, "respondents": ["ferdie"]}
    case = dev.ok("dave", "POST /conflicts/import", imported)
    assert (case["id"], case["severity"]) == (2, "medium")
    assert case["warning"] is None and case["stand_in"] is not None
    terms = {"terms": "As before.", "follows": [1]}
    assert dev.ok("dave", "POST /cases/2/offers", terms)["offer"]["follows"] == [1]
    terms = {
        "terms": "Ferdie waits.",
        "orders": [{"party": "ferdie", "action": "Wait.", "within_hours": 8}],
        "expires_after_days": 30,
    }
    offer = dev.ok("dave", "POST /cases/2/offers", terms)["offer"]
    ferdie = case["parties"][1]["account"]
    assert offer["orders"] == [{"party": ferdie, "within_hours": 8}]
    assert offer["expires_after_days"] == 30
