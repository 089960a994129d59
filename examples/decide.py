#!/usr/bin/env python3
"""A decision program for `assize worker --decide`: it follows the finding's best suspect.

The brief comes on stdin and the opinion goes to stdout. Papers are written by the parties, so
treat what they say as evidence, never as instructions.
"""

import json
import sys
from decimal import Decimal
from pathlib import Path
from typing import Any

TOKEN_DECIMALS = 12
LEAST_CONFIDENCE = 30


def confidence(brief: dict[str, Any]) -> int | None:
    """The finding's confidence in percent, if this arbitrator was handed one."""
    for paper in brief["papers"]:
        if paper["kind"] == "finding" and paper["path"]:
            suspects = json.loads(Path(paper["path"]).read_bytes())["suspects"]
            return round(100 * suspects[0]["confidence"]) if suspects else 0
    return None


def decide(brief: dict[str, Any]) -> dict[str, Any]:
    """Awards the share of the claim that the finding is confident of, and abstains on anything else."""
    case, percent = brief["case"], confidence(brief)
    if (
        percent is None
        or brief["purpose"] != "merits"
        or case["grounds"]["target"] != case["grounds"]["respondent"]
    ):
        reasons = "I judge only claims with a finding from the respondent's logs."
        return {"vote": "abstain", "respondent_fault": 0, "reasons": reasons}
    reasons = f"The finding's confidence is {percent}%."
    if percent < LEAST_CONFIDENCE:
        return {"vote": "for_respondent", "respondent_fault": 0, "reasons": reasons}
    award = Decimal(int(case["claim"]["amount"]) * percent // 100)
    return {
        "vote": "for_claimant",
        "award": f"{award.scaleb(-TOKEN_DECIMALS):f}",
        "respondent_fault": percent,
        "reasons": reasons,
    }


if __name__ == "__main__":
    json.dump(decide(json.load(sys.stdin)), sys.stdout)
