"""The gateway's index of blocks gives the history that reading every block gives."""

import json
import subprocess
from collections import Counter
from decimal import Decimal
from pathlib import Path
from typing import Any

from conftest import Gateway, running, serving


def command(dev: Gateway, words: str) -> Any:
    arguments = ["assize", *words.split(), "--json"]
    return json.loads(subprocess.check_output(arguments, env=dev.environment))


def timelines(gateway: Gateway, cases: range) -> list[Any]:
    found = [gateway.ok(None, f"GET /cases/{case}/timeline") for case in cases]
    for case, timeline in zip(cases, found, strict=True):
        assert timeline["entries"] == command(gateway, f"case audit {case}")["entries"]
    return found


def test_a_timeline_is_the_same_whenever_its_gateway_started(dev: Gateway) -> None:
    case = dev.filed()
    cases = range(case, case + 1)
    with serving(dev) as midway:
        seen = [timelines(midway, cases)]
        for _ in range(6):
            command(dev, "clock advance 20d")
            with serving(dev) as late:
                seen.append(timelines(late, cases))
            assert timelines(dev, cases) == timelines(midway, cases) == seen[-1]
    assert len(seen[0][0]["entries"]) < len(seen[-1][0]["entries"])


def test_a_deleted_case_has_paid_out_all_that_it_held(tmp_path: Path) -> None:
    seeds = "--seed=appeal,no-show,settlement,conflict"
    with running("dev", "--port=0", seeds, "--home", tmp_path / "home") as dev:
        command(dev, "clock advance 60d")
        stakes = []
        for timeline in timelines(dev, range(1, 5)):
            held: dict[str, Decimal] = {}
            for it in timeline["movements"]:
                amount = Decimal(it["amount"]) * (1 if it["kind"] == "held" else -1)
                held[it["stake"]] = held.get(it["stake"], Decimal(0)) + amount
            own = {"case_deposit", "case_fees", "filing_bond"}
            assert {stake: held[stake] for stake in own} == dict.fromkeys(own, 0)
            assert held.get("appeal_bond", 0) == 0
            stakes.append(held.keys())
    cases_with = Counter(stake for each in stakes for stake in each)
    expected = {"payment": 3, "appeal_bond": 1, "arbitrator_bond": 1}
    assert {stake: cases_with[stake] for stake in expected} == expected
