"""Every step on the chain, in the order in which it can be taken."""

import json
from pathlib import Path
from typing import Any

from conftest import DIMENSIONS, REPOSITORY
from inputs import Inputs
from interfaces import Interface

AGREEMENT = REPOSITORY / "examples/structural-agreement.json"
INCIDENT = {"incident_type": "service_failure", "severity": "high"}
MARKS = ["reliability", "accuracy", "latency", "protocol_compliance", "cost_efficiency"]
BALLOT = "--vote={vote} --respondent-fault={respondent_fault} --reasons={reasons}"


class Story:
    """alice hires bob, and they fall out. Nobody acts but through the interface."""

    def __init__(self, interface: Interface, inputs: Inputs) -> None:
        self.do, self.chain, self.inputs = interface.do, interface.chain, inputs
        self.text = inputs.statement

    def play(self) -> None:
        # Limits on complaints and on repeated investigations count 90 days at most.
        self.do("alice", "advance_clock: 91 days", "clock advance {by}", by="91d")
        self.negotiate()
        self.evaluate()
        self.appeal()
        self.settle()
        self.redact()
        self.quarrel()
        self.repeat()

    def expect(self, case: int, stage: str) -> Any:
        record = self.chain.get(f"/cases/{case}")
        assert record["stage"] == stage, record
        return record

    def seats(self, case: int) -> list[str]:
        (panel,) = self.expect(case, "arbitrating")["panels"]
        return [
            seat["arbitrator"] for seat in panel["seats"] if seat["state"] != "recused"
        ]

    def negotiate(self) -> None:
        do = self.do
        command = "agreement propose {document} --provider={provider}"
        offer = {"document": AGREEMENT, "provider": "bob"}
        id = do("alice", "propose_from_file", command, **offer)["id"]
        do(
            "bob",
            "negotiate",
            "agreement counter {id} --payment=22 --rationale={rationale_code}",
            id=id,
            proposed_changes={"escrow.payment.amount": "22"},
            rationale_code="market_rate",
        )
        do("alice", "get_offer", "agreement offer {id}", id=id)
        do("", "get_market", "agreement market")
        do("alice", "reject_agreement", "agreement reject {id}", id=id)

    def evaluate(self) -> None:
        """Three evaluators whom the parties choose, and who measure the work."""
        do, nominees = self.do, ["evaluator1", "evaluator2", "evaluator3"]
        document = json.loads(AGREEMENT.read_text())
        provider = self.chain.get("/accounts/bob")["account"]
        document["parties"] = {"provider": {"account": provider}}
        document["verification"] |= {
            "evaluator_count": 3,
            "evaluator_selection": "mutual_agreement",
        }
        command = f"agreement propose {self.inputs.write('agreement.json', document)}"
        id = do("alice", "propose_agreement", command, **document)["id"]
        do("bob", "sign_agreement", "agreement sign {id}", id=id)
        do("alice", "fund_agreement", "agreement fund {id}", id=id)
        for party in ["alice", "bob"]:
            command = "agreement nominate {id} " + ",".join(nominees)
            do(party, "nominate_evaluators", command, id=id, nominees=nominees)
        work, command = self.inputs.records, "agreement deliver {id} {deliverable}"
        do("bob", "deliver: to three", command, id=id, deliverable=work)
        do("bob", "hand_over_work", "agreement hand-over {id}", id=id)
        do(nominees[0], "decline_to_score", "agreement decline {id}", id=id)
        seats = self.chain.get(f"/agreements/{id}/status")["evaluations"]
        seated = [it["evaluator"] for it in seats if it["state"] == "seated"]
        for who in seated:
            do(who, "verify_delivery: measured", "agreement score {id}", work, id=id)
        for who in seated:
            do(who, "reveal_score", "agreement reveal {id}", id=id)

    def scored(self, work: Path) -> int:
        do = self.do
        id: int = do(
            "alice",
            "propose_from_template",
            "agreement propose --template={type} --description={description}"
            " --provider={provider} --evaluator={evaluator} --payment={payment}",
            type="research",
            description=self.text,
            provider="bob",
            evaluator="charlie",
            payment="1000",
        )["id"]
        do("bob", "sign_agreement", "agreement sign {id}", id=id)
        do("alice", "fund_agreement", "agreement fund {id}", id=id)
        command = "agreement deliver {id} {deliverable}"
        do("bob", "deliver", command, id=id, deliverable=work)
        command = "agreement score {id} 80,80,80,80,80"
        scores = dict.fromkeys(DIMENSIONS, 80)
        do("charlie", "verify_delivery", command, id=id, scores=scores)
        return id

    def challenged(self, agreement: int, log: Path) -> int:
        command = "case challenge {id} --severity={severity}"
        id: int = self.do("alice", "challenge", command, id=agreement, **INCIDENT)["id"]
        self.do("bob", "submit_logs", "case evidence {id} {logs[0]}", id=id, logs=[log])
        return id

    def investigate(self, id: int, kind: str, log: Path) -> None:
        feature = f"investigate_case: {kind}"
        self.do("ferdie", feature, "case investigate {id}", log, id=id)

    def file(self, id: int, amount: str = "600", exchange: bool = False) -> None:
        command = "case file {id} --amount={amount} --statement={statement}"
        command += " --exchange" * exchange
        claim = {"amount": amount, "statement": self.text, "exchange": exchange}
        self.do("alice", "file_claim", command, id=id, **claim)

    def contest(self, id: int) -> None:
        command = "case contest {id} --statement={statement}"
        response = {"response_type": "contest", "statement": self.text}
        self.do("bob", "respond", command, id=id, **response)

    def judge(self, id: int) -> None:
        seats = self.seats(id)
        ballot = {"vote": "for_claimant", "respondent_fault": 60, "reasons": self.text}
        for seat in seats:
            self.do(seat, "vote", "arbitrator commit {id} " + BALLOT, id=id, **ballot)
        for seat in seats:
            self.do(seat, "reveal_vote", "arbitrator reveal {id}", id=id)

    def waive(self, id: int) -> None:
        for party in ["alice", "bob"]:
            self.do(party, "waive_appeal", "case waive {id}", id=id)

    def appeal(self) -> None:
        """A claim at its longest: reviewed, with exhibits, judged and appealed."""
        do, inputs = self.do, self.inputs
        agreement = self.scored(inputs.report)
        for feature, command in [
            ("get_agreement", "document export agreement {id}"),
            ("get_agreement_status", "agreement show {id}"),
            ("get_results", "agreement results {id}"),
        ]:
            do("alice", feature, command, id=agreement)
        do("", "get_agreement_payout", "", id=agreement, score=75)

        id = self.challenged(agreement, inputs.trace)
        self.investigate(id, "trace", inputs.trace)
        do("alice", "get_finding", "case finding {id}", id=id)
        do("alice", "request_review", "case request-review {id}", id=id)
        do("ferdie", "hand_over_file", "case hand-over {id}", id=id)
        do(
            "reviewer",
            "review_finding",
            "case review {id} --cause=nobody --analysis={analysis}"
            " --respondent-fault={respondent_fault} --confidence={confidence}",
            id=id,
            analysis=self.text,
            respondent_fault=60,
            confidence=80,
        )
        self.file(id, exchange=True)
        self.contest(id)
        exhibits = [{"file": inputs.records, "summary": "Suppliers."}]
        command = "case exhibits {id} {exhibits[0][file]} --summary=Suppliers."
        for party in ["alice", "bob"]:
            do(party, "commit_exhibits", command, id=id, exhibits=exhibits)
        for party in ["alice", "bob"]:
            do(party, "disclose_exhibits", "case disclose {id}", id=id)
        do(self.seats(id)[0], "recuse", "arbitrator recuse {id}", id=id)
        do("ferdie", "hand_over_file", "case hand-over {id}", id=id)
        self.read_file(id)
        self.judge(id)
        do("bob", "appeal", "case appeal {id}", id=id)
        ballot = {"vote": "for_claimant", "respondent_fault": 70, "reasons": self.text}
        do("eve", "adjudicate", "case adjudicate {id} " + BALLOT, id=id, **ballot)
        assert self.expect(id, "closed")["ruling"]["award"] == "600"

    def read_file(self, id: int) -> None:
        do = self.do
        do("", "get_case_payout", "", id=id, vote="split", award="400")
        do("bob", "list_papers", "", id=id)
        papers = self.chain.dev.ok("bob", f"GET /cases/{id}/papers")["items"]
        (log,) = [paper["item"] for paper in papers if paper["kind"] == "log"]
        copy = self.inputs.new_folder() / "copy"
        command = f"vault get {{item}} {copy}"
        do("bob", "read_paper", command, self.inputs.trace, item=log)

    def settle(self) -> None:
        """A claim on a receipt, settled for a debt, and then ratings."""
        do = self.do
        command = "receipt issue {document} --with={counterparty}"
        dealing = {"document": self.inputs.report, "counterparty": "bob"}
        receipt = do("alice", "issue_receipt", command, **dealing)["id"]
        do("", "get_receipt", "receipt show {id}", id=receipt)
        do("bob", "sign_receipt", "receipt sign {id}", id=receipt)
        for party in ["alice", "bob"]:
            command = "reputation rate --receipt={receipt} 70,70,70,70,70"
            do(party, "rate", command, receipt=receipt, **dict.fromkeys(MARKS, 70))
        for party in ["alice", "bob"]:
            command = "reputation reveal --receipt={receipt}"
            do(party, "reveal_rating", command, receipt=receipt)

        command = "case complain --receipt={receipt} --severity={severity}"
        id = do("alice", "complain", command, receipt=receipt, **INCIDENT)["id"]
        command = "case evidence {id} {logs[0]}"
        do("bob", "submit_logs: CSV", command, id=id, logs=[self.inputs.table])
        self.investigate(id, "CSV", self.inputs.table)
        self.file(id, amount="50")
        command = "case relief {id} --value={value} --order={order}"
        do("alice", "seek_relief", command, id=id, value="5", order=self.text)
        command = "case offer {id} --terms={terms} --award={award}"
        do("bob", "make_offer", command, id=id, terms=self.text, award="30")
        command = "case accept-offer {id} {offer}"
        do("alice", "answer_offer", command, id=id, offer=1, accept=True)
        due = self.chain.get("/accounts/bob/due?limit=100")["items"]
        debt = max(duty["debt"] or 0 for duty in due)
        do("", "get_debt", "", id=debt)
        do("bob", "pay_debt", "liability pay {id}", id=debt)

    def redact(self) -> None:
        """A third party's report, with a redaction that it challenges."""
        do, logs = self.do, [self.inputs.trace]
        command = "case report {agent} --severity={severity} --statement={statement}"
        report = INCIDENT | {"agent": "bob", "statement": self.text}
        id = do("dave", "report_incident", command, **report)["id"]
        command = "case evidence {id} {logs[0]} --redact=3=Private."
        redactions = [{"step": 3, "reason": "Private."}]
        feature = "submit_logs: redacted"
        do("bob", feature, command, id=id, logs=logs, redactions=redactions)
        self.investigate(id, "redacted", logs[0])
        do("dave", "challenge_redactions", "case challenge-redactions {id}", id=id)
        do("bob", "submit_originals", "case originals {id} {logs[0]}", id=id, logs=logs)

    def conflict(self) -> int:
        id: int = self.do(
            "alice",
            "open_conflict",
            "conflict open {respondents[0]} --type=resource --statement={statement}",
            respondents=["bob"],
            conflict_type="resource_conflict",
            severity="low",
            statement=self.text,
        )["id"]
        command = "conflict acknowledge {id} --statement={statement}"
        self.do("bob", "acknowledge_conflict", command, id=id, statement=self.text)
        return id

    def quarrel(self) -> None:
        """One conflict that a panel decides, and one that is dropped."""
        do, id = self.do, self.conflict()
        command = "conflict evidence {id} {file}"
        do("bob", "submit_evidence", command, id=id, file=self.inputs.records)
        do("alice", "advance_clock: a day", "clock advance {by}", by="24h")
        for party in ["alice", "bob"]:
            do(party, "nominate_arbitrator", "conflict nominate {id}", id=id)
        self.judge(id)
        command = "conflict object {id} --type={objection_type} --grounds={grounds}"
        objection = {"objection_type": "procedural", "grounds": self.text}
        do("bob", "object", command, id=id, **objection)
        self.waive(id)
        command = "case comply {id} --evidence={evidence}"
        do("bob", "report_compliance", command, id=id, evidence=self.text)
        command = "case check {id} {party}"
        do("alice", "check_compliance", command, id=id, party="bob", is_met=True)
        self.publish(id)

        id = self.conflict()
        self.bring_in(id)
        do("alice", "escalate", "case escalate {id}", id=id)
        do("alice", "withdraw", "case withdraw {id}", id=id)

    def publish(self, id: int) -> None:
        """A closed conflict's ruling, made public and signed."""
        do, chain, case = self.do, self.chain, self.expect(id, "closed")
        do("bob", "publish_precedent", "precedent publish {id}", id=case["precedent"])
        first, seat, _ = (it["arbitrator"] for it in case["panels"][0]["seats"])
        resolution = chain.arrange(first, f"document export resolution {id}")
        file = self.inputs.write("resolution.json", resolution)
        do(seat, "cosign_resolution", "document cosign {resolution}", resolution=file)

    def bring_in(self, id: int) -> None:
        """An open conflict's record, as a conflict between two others."""
        record = self.chain.arrange("alice", f"document export dispute {id}")
        copy = self.do(
            "charlie",
            "import_conflict",
            "conflict import {record} {respondents[0]}",
            record=self.inputs.write("dispute.json", record),
            respondents=["dave"],
        )
        self.chain.arrange("charlie", f"case withdraw {copy['id']}")

    def repeat(self) -> None:
        """A third report, whose panel has a seat challenged and then lets its time pass."""
        do, chain = self.do, self.chain
        for _ in range(3):
            report = INCIDENT | {"agent": "charlie", "statement": self.text}
            id = chain.dev.ok("dave", "POST /incidents", report)["id"]
        (panel,) = chain.get(f"/cases/{id}")["panels"]
        seat = panel["seats"][0]["arbitrator"]
        chain.arrange(seat, "account vitality 100")
        command = "case challenge-seat {id} {arbitrator}"
        do("dave", "challenge_seat", command, id=id, arbitrator=seat)
        chain.arrange(seat, "account vitality 900")
        chain.arrange("alice", "clock advance 49h")
        do("eve", "approve_investigation", "case approve {id}", id=id, allow=True)

    def examine(self) -> None:
        """What needs no chain."""
        do, inputs = self.do, self.inputs
        for kind, log in [
            ("trace", inputs.trace),
            ("conversation", inputs.chat),
            ("CSV", inputs.table),
        ]:
            do("alice", f"investigate: {kind}", "investigate {logs[0]}", logs=[log])
        do(
            "alice",
            "verify: JSON",
            f"verify {{deliverable}} --agreement={AGREEMENT}",
            deliverable=inputs.records,
            agreement=json.loads(AGREEMENT.read_text()),
        )
        checks = [
            {"type": "count", "of": "links", "min": 1},
            {"type": "word_count", "min": 1},
        ]
        criteria = {
            "dimensions": [
                {"name": check["type"], "weight": 50, "check": check}
                for check in checks
            ],
            "composite_threshold": 75,
        }
        do(
            "alice",
            "verify: Markdown",
            f"verify {{deliverable}} --criteria={inputs.write('criteria.json', criteria)}",
            deliverable=inputs.report,
            quality_criteria=criteria,
        )
        do("alice", "list_dev_accounts", "")
        do("", "list_templates", "agreement templates")
        do("", "get_template", "agreement draft {type}", type="research")
