"""Inputs that differ in every run, in shapes that no other benchmark has.

Logs are indented, out of order and deeply nested, and texts are long, with escapes and
several scripts.
"""

import csv
import gzip
import json
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from tempfile import mkdtemp
from typing import Any

SYLLABLES = ["ka", "lo", "mer", "tis", "un", "dra", "pe", "son", "vi", "eth", "or"]
ODDITIES = ["größe", "注文", "заказ", "🙂", '"quoted"', "C:\\tmp", "a,b;c", "\n"]
START = datetime(2026, 5, 4, 8, tzinfo=UTC)


@dataclass
class Size:
    """The usual amount of each thing, times a factor."""

    name: str
    factor: float

    def of(self, usual: int) -> int:
        return max(1, round(usual * self.factor))


class Inputs:
    def __init__(self, folder: Path, size: Size, dice: Random) -> None:
        folder.mkdir()
        self.folder, self.size, self.dice = folder, size, dice
        self.words = [self.word() for _ in range(3000)] + ODDITIES * 10
        self.agents = [f"{self.word()}-agent" for _ in range(12)]
        self.tools = [f"{self.word()}_{self.word()}" for _ in range(40)]

        self.statement = self.prose(size.of(150))
        self.trace = self.write("trace.json", self.spans(size.of(1000)))
        self.packed = folder / "trace.json.gz"
        self.packed.write_bytes(gzip.compress(self.trace.read_bytes()))
        self.chat = self.write("chat.json", self.conversation(size.of(200)))
        self.table = self.events(size.of(5000))
        self.report = self.write("report.md", self.sections(size.of(100)))
        self.records = self.write("suppliers.json", self.suppliers(size.of(2000)))
        self.rulings = self.write("rulings.jsonl", self.decided_claims(size.of(500)))

    def write(self, name: str, content: object) -> Path:
        text = content if isinstance(content, str) else json.dumps(content, indent=1)
        (self.folder / name).write_text(text)
        return self.folder / name

    def new_folder(self) -> Path:
        """For output, which no command writes over."""
        return Path(mkdtemp(dir=self.folder))

    def word(self) -> str:
        return "".join(self.dice.choices(SYLLABLES, k=self.dice.randint(1, 4)))

    def prose(self, words: int) -> str:
        return "So " + " ".join(self.dice.choices(self.words, k=words)) + "."

    def spans(self, count: int) -> object:
        """One OpenTelemetry trace, in which agents call agents, a model and tools."""
        dice, trace = self.dice, self.dice.randbytes(16).hex()
        spans, callers = [], [""]
        for place in range(count):
            tool, start = dice.choice(self.tools), int(START.timestamp()) + place
            if place == 0 or dice.random() < 0.1:
                operation, facts = (
                    "invoke_agent",
                    {"agent.name": dice.choice(self.agents)},
                )
            elif dice.random() < 0.5:
                part = {"type": "text", "content": self.prose(dice.randint(5, 80))}
                said = json.dumps([{"role": "assistant", "parts": [part]}])
                operation, facts = "chat", {"output.messages": said}
            else:
                operation = "execute_tool"
                facts = {"tool.name": tool, "tool.call.result": self.prose(20)}
            has_failed = place == 0 or dice.random() < 0.03
            span: dict[str, Any] = {
                "traceId": trace,
                "spanId": dice.randbytes(8).hex(),
                "parentSpanId": dice.choice(callers[-3:]),
                "name": f"{operation} {tool}",
                "startTimeUnixNano": f"{start}000000000",
                "endTimeUnixNano": f"{start + dice.randint(1, 30)}000000000",
                "status": {"code": 2, "message": self.prose(6)} if has_failed else {},
                "attributes": [
                    {"key": f"gen_ai.{key}", "value": {"stringValue": value}}
                    for key, value in (facts | {"operation.name": operation}).items()
                ],
            }
            spans.append(span)
            if operation == "invoke_agent":
                callers = [*filter(None, callers[-2:]), span["spanId"]]
        dice.shuffle(spans)
        return {"resourceSpans": [{"scopeSpans": [{"spans": spans}]}]}

    def conversation(self, turns: int) -> object:
        def turn() -> dict[str, str]:
            figure, link = (
                self.dice.randrange(10**6),
                f"https://example.com/{self.word()}",
            )
            text = f"{self.prose(self.dice.randint(20, 400))} It is {figure}, by {link}"
            speaker = self.dice.choice(self.agents)
            return {"role": "assistant", "name": speaker, "content": text}

        return {"question": self.prose(40), "history": [turn() for _ in range(turns)]}

    def events(self, count: int) -> Path:
        path, dice = self.folder / "events.csv", self.dice
        with path.open("w", newline="") as file:
            table = csv.writer(file, delimiter=";")
            table.writerow(["timestamp", "agent", "tool", "status", "output"])
            for _ in range(count):
                at = START + timedelta(seconds=dice.uniform(0, 40_000))
                status = "failed" if dice.random() < 0.1 else "ok"
                who, tool = dice.choice(self.agents), dice.choice(self.tools)
                table.writerow([at.isoformat(), who, tool, status, self.prose(12)])
        return path

    def sections(self, count: int) -> str:
        return "".join(
            f"## {place}. {self.word()}\n\n{self.prose(120)}\n\n"
            f"- [{self.word()}](https://example.com/{place})\n\n"
            for place in range(count)
        )

    def suppliers(self, count: int) -> object:
        return [
            {
                "name": self.prose(3),
                "country": self.word(),
                "capacity_kwh": self.dice.uniform(1, 90),
                "tags": self.dice.choices(self.words, k=3),
            }
            for _ in range(count)
        ]

    def decided_claims(self, count: int) -> str:
        """A claim and its decision a line each, among half as many agents, of whom a few are in most."""
        dice, today, lines = self.dice, datetime.now(UTC), []
        for place in range(count):
            at, fault = today - timedelta(dice.uniform(20, 300)), dice.randint(0, 100)
            accused = int(dice.random() ** 3 * count / 4)
            claim = {
                "claim_id": f"c{place}",
                "timestamp": at.isoformat(),
                "claimant": {"agent_id": f"buyer-{dice.randrange(count // 4 + 1)}"},
                "respondent": {"agent_id": f"seller-{accused}"},
                "description": self.prose(30),
            }
            award = {"amount": dice.randint(1, 9000), "currency": "USD"}
            decision = {
                "decision_id": f"d{place}",
                "dispute_id": f"x{place}",
                "claim_id": f"c{place}",
                "timestamp": (at + timedelta(9)).isoformat(),
                "resolution_tier": "peer_arbitration",
                "fault_determination": {
                    "claimant_fault_pct": 100 - fault,
                    "respondent_fault_pct": fault,
                },
                "remediation": {"type": "compensation", "compensation": award},
            }
            lines += [json.dumps(claim), json.dumps(decision)]
        return "\n".join(lines)
