"""The fields of AJP's records that are words, through REST."""

from conftest import LOG, refusal


def test_a_review_pleadings_and_facts_reach_the_records(dev):
    incident = {"incident_type": "service_failure", "severity": "high"}
    dev.ok("alice", f"POST /agreements/{dev.scored()}/challenge", incident)
    dev.ok("bob", "POST /cases/1/evidence", {"logs": [{"text": LOG}]})
    ids = dev.ok("alice", "GET /cases/1/finding")["evidence_summary"]["key_evidence"]
    dev.ok("alice", "POST /cases/1/request-review")
    dev.ok("ferdie", "POST /cases/1/hand-over")

    def record(kind):
        return dev.ok("bob", f"GET /cases/1/documents/{kind}")

    root = {"category": "design", "description": "No retry.", "evidence_ids": ids}
    slow = {"agent": "research-agent", "description": "Slow.", "weight": 30}
    conclusion = {
        "analysis": "It gave up.",
        "respondent_fault": 80,
        "confidence": 85,
        "root_causes": [root],
        "contributing_causes": [slow],
        "respondent_basis": "strict_liability",
        "no_fault_factors": [{"description": "An outage."}],
    }
    dev.ok("reviewer", "POST /cases/1/review", conclusion)
    causes, attribution = map(record("review").get, ["causal_analysis", "attribution"])
    assert causes["root_causes"] == [root]
    assert causes["contributing_causes"][0]["weight"] == 0.3
    assert attribution["fault_allocation"][0]["basis"] == "strict_liability"
    assert attribution["no_fault_factors"] == ["An outage."]

    claim = {"clauses": ["accuracy"], "basis": "Rework.", "details": "A refund."}
    dev.ok("alice", "POST /cases/1/claim", claim | {"remedy": "human_escalation"})
    filed = record("claim")
    assert filed["agreement_reference"]["breached_clauses"] == ["accuracy"]
    assert filed["harm"]["quantified_value"]["basis"] == "Rework."
    assert filed["requested_remediation"]["details"] == "A refund."

    answer = {"response_type": "accept", "proposal": "A rewrite."}
    refused = dev.send("bob", "POST /cases/1/response", answer)
    assert "did you mean to contest" in refusal(refused, 409)
    dev.ok("bob", "POST /cases/1/response", answer | {"response_type": "contest"})
    assert record("response")["proposed_remediation"] == "A rewrite."

    fact = {"statement": "It timed out.", "confidence": 90, "evidence_ids": ids}
    ruling = {"vote": "split", "award": 20, "respondent_fault": 60, "reasons": "Some."}
    particulars = {"facts": [fact], "details": "In one sum."}
    dev.ok("eve", "POST /cases/1/adjudicate", ruling | particulars)
    decision = record("decision")
    assert decision["findings_of_fact"] == [fact | {"confidence": 0.9}]
    assert decision["remediation"]["details"] == "In one sum."

    search = "GET /precedents?type=service_failure&all=true"
    assert [it["id"] for it in dev.ok("alice", search)["items"]] == [1]
    assert "only the operator" in refusal(dev.send(None, search), 403)


def test_offers_and_ballots_take_directions_and_no_unknown_field(dev):
    directions = {"relevance": [], "orders": [], "expires_after_days": 2}
    ballot = {"vote": "split", "respondent_fault": 50, "reasons": "Both."}
    bodies = {"offers": {"terms": "Take turns."}, "vote": ballot, "adjudicate": ballot}
    for step, body in bodies.items():
        route = f"POST /cases/1/{step}"
        refusal(dev.send("alice", route, body | directions), 404)
        misspelt = dev.send("alice", route, body | {"expires": 2})
        assert "'expires'" in refusal(misspelt, 422)
