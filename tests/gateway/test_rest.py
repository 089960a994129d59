"""What REST does for callers who mean well."""

import base64
import gzip
import json
import re
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from conftest import DIMENSIONS, LOG, OFFER, REPOSITORY, proxy, refusal, serving

EVENTS_KEY = "0x26aa394eea5630e07c48ae0c9558cef780d41e5e16056765bc8461851072c9d7"


def test_the_manuals_dispute_pays_as_ruled(dev):
    script = re.search(
        r"```sh\n(.*?)```",
        (REPOSITORY / "docs/reference/rest.md").read_text(),
        re.DOTALL,
    )[1]
    environment = dev.environment | {"API": dev.url}
    subprocess.run(
        ["bash", "-e", "-c", script], cwd=REPOSITORY, env=environment, check=True
    )
    assert dev.ok(None, "GET /cases/1")["ruling"]["award"] == "400"
    assert dev.ok(None, "GET /agreements/1/status")["paid"]["to_provider"] == "445.2"


def test_a_document_is_negotiated_signed_and_found_by_its_own_id(dev):
    document = json.loads((REPOSITORY / "examples/agreement.json").read_text())
    document["parties"] = {
        "provider": {"account": dev.ok(None, "GET /accounts/bob")["account"]}
    }
    created = dev.send("alice", "POST /agreements", document)
    assert (created.status_code, created.headers["location"]) == (201, "/agreements/1")

    path = f"/agreements/{created.json()['agreement_id']}"
    counter = {
        "proposed_changes": {"escrow.payment.amount": "1100"},
        "rationale_code": "market_rate",
    }
    assert dev.ok("bob", f"PATCH {path}/negotiate", counter)["status"] == "negotiating"
    dev.ok("alice", f"POST {path}/sign")
    signed = dev.ok("bob", f"GET {path}")
    assert (signed["status"], signed["escrow"]["payment"]["amount"]) == (
        "active",
        "1100",
    )
    assert set(signed["signatures"]) == {"client", "provider"}
    (dev.home / "signed.json").write_text(json.dumps(signed))
    subprocess.run(
        ["assize", "document", "verify", dev.home / "signed.json"], check=True
    )
    shares = dev.ok(None, "GET /agreements/1/payout?score=75")
    assert shares == {"to_provider": "935", "to_client": "165"}


def test_pages_run_newest_first_with_nothing_twice(dev):
    for provider in ["bob", "dave", "bob", "bob", "dave"]:
        dev.ok(
            "alice",
            "POST /templates/general/agreements",
            OFFER | {"provider": provider},
        )

    def pages(query):
        page = dev.ok(None, f"GET /agreements?{query}")
        yield [item["id"] for item in page["items"]]
        if page["next"]:
            yield from pages(
                re.sub("&before=.*", "", query) + f"&before={page['next']}"
            )

    assert list(pages("limit=2")) == [[5, 4], [3, 2], [1]]
    assert list(pages("limit=3&party=bob")) == [[4, 3, 1]]
    assert list(pages("party=eve")) == [[]]


def test_a_forecast_is_what_is_then_paid(dev):
    dev.filed()
    case = dev.ok("bob", "POST /cases/1/response", {"response_type": "contest"})
    forecast = dev.ok(
        None, "GET /cases/1/payout?vote=split&award=12.5&respondent_fault=60"
    )
    assert dev.ok(None, "GET /cases/1")["money"] == case["money"]
    before = len(dev.ok(None, "GET /cases/1/timeline")["movements"])

    ballot = {
        "vote": "split",
        "award": "12.5",
        "respondent_fault": 60,
        "reasons": "Some.",
    }
    seats = [seat["arbitrator"] for seat in case["panels"][0]["seats"]]
    for step, body in [("vote", ballot), ("reveal", None)]:
        for seat in seats:
            dev.ok(seat, f"POST /cases/1/{step}", body)
    for party in ["alice", "bob"]:
        dev.ok(party, "POST /cases/1/waive")

    def tally(movements):
        return Counter(
            (it["stake"], it["from"], it["to"], it["amount"]) for it in movements
        )

    paid = dev.ok(None, "GET /cases/1/timeline")["movements"][before:]
    assert tally(forecast["movements"]) == tally(paid)
    assert "17.3" in [it["amount"] for it in paid]
    assert [case["id"] for case in dev.ok(None, "GET /cases?party=bob")["items"]] == [1]


def test_what_is_due_says_how_to_do_it(dev):
    dev.filed()
    dev.ok("bob", "POST /cases/1/offers", {"terms": "Half.", "award": 300.0})
    (duty,) = [
        it for it in dev.ok(None, "GET /accounts/alice/due")["items"] if it["case"]
    ]
    action = duty["actions"][0]
    body = action["preset"] | {"accept": True}
    settled = dev.ok("alice", f"{action['method']} {action['path']}", body)
    assert (settled["ruling"]["forum"], settled["money"]["paid"]) == (
        "settlement",
        "300",
    )


def test_a_retry_does_nothing_twice_even_at_once_or_on_another_gateway(dev):
    route, key = "POST /templates/general/agreements", {"Idempotency-Key": "first"}
    with ThreadPoolExecutor() as pool:
        racers = list(
            pool.map(lambda _: dev.send("alice", route, OFFER, key), range(5))
        )
    assert {it.status_code for it in racers} <= {201, 409}
    first = next(it for it in racers if it.ok)
    with serving(dev, "--as=alice") as other:
        again = other.send(
            {"Authorization": f"Bearer {other.token}"}, route, OFFER, key
        )
    assert (again.status_code, again.text) == (201, first.text)
    assert "another request" in refusal(
        dev.send("alice", route, OFFER | {"payment": 1}, key), 409
    )
    assert len(dev.ok(None, "GET /agreements")["items"]) == 1

    assert dev.send("dave", route, OFFER, key).json()["id"] == 2
    key = {"Idempotency-Key": "early"}
    refusal(dev.send("alice", "POST /agreements/1/fund", None, key), 409)
    dev.ok("bob", "POST /agreements/1/sign")
    assert (
        dev.send("alice", "POST /agreements/1/fund", None, key).json()["stage"]
        == "funded"
    )


def test_events_arrive_live_and_resume_after_a_block(dev):
    def until(stream, wanted):
        lines = stream.iter_lines(chunk_size=None, decode_unicode=True)
        for line in lines:
            if line == f"event: {wanted}":
                return json.loads(next(lines).removeprefix("data: "))

    with dev.send(None, "GET /events", stream=True) as live:
        dev.filed()
        opened = until(live, "case")
    resume = {"Last-Event-ID": str(opened["block"] - 1)}
    with dev.send(None, "GET /events", None, resume, stream=True) as resumed:
        assert until(resumed, "case") == opened
    # From further back than the gateway keeps blocks.
    for _ in range(20):
        assert dev.send("alice", "POST /dev/clock", {"by": "1s"}).ok
    with dev.send(None, "GET /events", None, resume, stream=True) as resumed:
        assert until(resumed, "case") == opened
    assert opened["id"] == 1


def test_a_block_whose_events_do_not_decode_is_a_gap_and_no_stall(dev):
    is_garbled = False

    def intercept(request):
        is_events = (request.get("params") or [None])[0] == EVENTS_KEY
        return {"result": "0x04ff"} if is_garbled and is_events else None

    with (
        proxy(dev.node, intercept) as node,
        serving(dev, "--node", node) as gateway,
        gateway.send(None, "GET /events", stream=True) as events,
    ):
        lines = events.iter_lines(chunk_size=1)
        is_garbled = True
        dev.ok("alice", "POST /dev/clock", {"by": "1s"})
        assert b"event: gap" in lines
        is_garbled = False
        dev.scored()
        assert b"event: agreement" in lines


def test_a_passing_fault_of_the_node_loses_no_event(dev):
    is_busy, refused = False, Event()

    def intercept(request):
        if is_busy and (request.get("params") or [None])[0] == EVENTS_KEY:
            refused.set()
            return {"error": {"code": -32000, "message": "busy"}}
        return None

    with (
        proxy(dev.node, intercept) as node,
        serving(dev, "--node", node) as gateway,
        gateway.send(None, "GET /events", stream=True) as events,
    ):
        is_busy = True
        dev.scored()
        assert refused.wait(10)
        is_busy = False
        lines = events.iter_lines(chunk_size=1)
        telling = (it for it in lines if it in (b"event: gap", b"event: agreement"))
        assert next(telling) == b"event: agreement"


def test_work_and_logs_are_examined_with_no_record(dev):
    examples = REPOSITORY / "examples"
    request = {
        "deliverable": {"text": (examples / "suppliers.json").read_text()},
        "agreement": json.loads((examples / "structural-agreement.json").read_text()),
    }
    command = [
        "assize",
        "verify",
        "suppliers.json",
        "--agreement=structural-agreement.json",
    ]
    expected = json.loads(subprocess.check_output([*command, "--json"], cwd=examples))
    assert (
        dev.ok("alice", "POST /verify", request)["composite"] == expected["composite"]
    )

    criteria = request["agreement"]["quality_criteria"]
    size = len(request["deliverable"]["text"].encode())
    work = request["deliverable"] | {"format": "json", "size_bytes": size}
    stated = {
        "verification_id": "v-1",
        "deliverable": work,
        "quality_criteria": criteria,
    }
    result = dev.ok("alice", "POST /verify", stated | {"took": "1s"})
    assert (result["verification_id"], result["composite"]) == (
        "v-1",
        expected["composite"],
    )
    other = stated | {"deliverable": work | {"content_hash": "sha256:" + "0" * 64}}
    assert "hash" in refusal(dev.send("alice", "POST /verify", other), 409)

    agreed = {
        "deliverable": {"text": "Again."},
        "scores": dict.fromkeys(DIMENSIONS, 70),
    }
    agreed["agreement_id"] = dev.ok("bob", f"GET /agreements/{dev.scored()}")[
        "agreement_id"
    ]
    assert dev.ok("bob", "POST /verify", agreed)["composite"]["score"] == 70
    refusal(dev.send("dave", "POST /verify", agreed), 404)
    inherited = dev.ok("bob", "POST /verify", agreed | {"quality_criteria": {}})
    assert inherited["composite"]["score"] == 70
    rival = agreed | {"quality_criteria": criteria}
    assert "give one of" in refusal(dev.send("bob", "POST /verify", rival), 409)

    packed = base64.b64encode(gzip.compress(LOG.encode())).decode()
    finding = dev.ok("alice", "POST /investigations", {"logs": [{"base64": packed}]})
    assert finding["suspects"][0]["agent_id"] == "research-agent"
    prose = {"logs": [{"name": "notes.txt", "text": "Hello."}]}
    assert "notes.txt" in refusal(dev.send("alice", "POST /investigations", prose), 409)


def test_what_a_score_earns_stays_when_the_chain_files(dev):
    offer = OFFER | {"evaluator": "charlie"}
    dev.ok("alice", "POST /templates/research/agreements", offer)
    dev.ok("bob", "POST /agreements/1/sign")
    dev.ok("alice", "POST /agreements/1/fund")
    dev.ok("bob", "POST /agreements/1/deliver", {"deliverable": {"text": "Little."}})
    scores = {"scores": dict.fromkeys(DIMENSIONS, 40)}
    dev.ok("charlie", "POST /agreements/1/verify", scores)
    dev.ok("alice", "POST /dev/clock", {"by": "1d"})
    status = dev.ok("bob", "GET /agreements/1/status")
    assert (status["cases"], status["earned"]) == ([1], "0")


def test_a_receipt_can_be_read_before_it_is_signed(dev):
    dev.ok(
        "alice",
        "POST /receipts",
        {"counterparty": "bob", "document": {"text": "Three calls."}},
    )
    paper = dev.ok(None, "GET /receipts/1")["document"]
    assert dev.ok("bob", f"GET /papers/{paper}")["text"] == "Three calls."
    assert dev.ok("bob", "POST /receipts/1/sign")["claims_close_at"]


def test_a_saved_document_is_filled_in_and_offered(dev):
    saved = (REPOSITORY / "examples/agreement.json").read_text().encode("utf-8-sig")
    body = {"document": {"base64": base64.b64encode(saved).decode()}, "provider": "bob"}
    assert (
        dev.ok("alice", "POST /proposals", body | {"payment": "2.5"})["payment"]
        == "2.5"
    )


def test_errors_name_their_cause(dev):
    dev.scored()
    incident = {"incident_type": "timeout", "severity": "low"}
    for route, body, status, cause in [
        ("GET /cases/9", None, 404, "case 9"),
        ("GET /cases?limit=101", None, 422, "limit"),
        ("GET /cases?limt=1", None, 422, "limt"),
        ("GET /accounts/nobody", None, 404, "nobody"),
        ("GET /nowhere", None, 404, "openapi.json"),
        ("DELETE /agreements/1", None, 405, "method"),
        ("POST /agreements/1/sign", [], 400, "JSON object"),
        (
            "POST /agreements/1/challenge",
            incident | {"severity": "grave"},
            422,
            "critical",
        ),
        ("POST /agreements/1/challenge", incident | {"statment": "x"}, 422, "statment"),
        (
            "POST /templates/general/agreements",
            OFFER | {"payment": "1,000"},
            422,
            "payment",
        ),
        ("POST /agreements", {"quality_criteria": {}}, 409, "dimensions"),
    ]:
        assert cause in refusal(dev.send("alice", route, body), status), route
    assert (
        dev.send("alice", "POST /agreements/1/fund")
        .json()["type"]
        .startswith("urn:assize:Agree")
    )


def test_the_openapi_document_passes_schemathesis(dev, tmp_path):
    dev.filed()
    command = [
        "schemathesis",
        "run",
        f"{dev.url}/openapi.json",
        "--checks=all",
        "--seed=1",
    ]
    # An event stream never ends.
    options = ["--max-examples=10", "--exclude-path=/events"]
    token = f"--header=Authorization: Bearer {dev.token}"
    subprocess.run([*command, *options, token], cwd=tmp_path, check=True)
