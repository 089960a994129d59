"""What depends on how much has happened: catching up, lists, and a case's records."""

import json
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from conftest import REPOSITORY
from inputs import Inputs
from interfaces import Chain, Cli, Interface, Rest
from stopwatch import Stopwatch
from stories import Story

USUAL_CASES = 5
PATIENCE_SECONDS = 120


@contextmanager
def worker(chain: Chain, *options: str) -> Iterator[None]:
    command = ["assize", "worker", "--json", "--as=ferdie", *options]
    with subprocess.Popen(
        command,
        env=chain.dev.environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as process:
        try:
            assert process.stdout and process.stdout.readline(), "the worker failed"
            yield
        finally:
            process.terminate()


def until(is_done: Callable[[], bool], pause: float) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not is_done():
        assert time.monotonic() < deadline, "the worker has not caught up"
        time.sleep(pause)


def make(chain: Chain, watch: Stopwatch, inputs: Inputs) -> None:
    """Disputes that are all open at once, and whose investigator comes late."""
    examples, count = REPOSITORY / "examples", inputs.size.of(USUAL_CASES)
    with Rest(chain, Stopwatch("not reported")) as rest:
        story = Story(rest, inputs)
        work, log = examples / "suppliers.json", examples / "failed-run.otlp.json"
        cases = [story.challenged(story.scored(work), log) for _ in range(count)]

        waiting = list(cases)

        def is_done() -> bool:
            while waiting and chain.get(f"/cases/{waiting[-1]}")["finding"]:
                waiting.pop()
            return not waiting

        with watch.time("worker: backlog", "cli", {"block": count}), worker(chain):
            until(is_done, pause=0.02)
        for step in [story.file, story.contest, story.judge, story.waive]:
            for case in cases:
                step(case)
        story.expect(cases[-1], "closed")


def catch_up(cli: Cli) -> None:
    """From genesis. A worker's duties are in the latest state, so only its index has blocks to read."""
    chain, index = cli.chain, cli.chain.dev.home / "risk.index"
    needs = {"round trip": chain.get("/chain")["block"]}
    cli.only("", "risk population --rebuild", needs)
    index.unlink()
    with cli.watch.time("worker --index", "cli", needs), worker(chain, "--index"):
        until(index.exists, pause=0.005)


def read(interface: Interface) -> None:
    do = interface.do
    do("", "get_chain", "clock show")
    do("", "get_account", "account show {account}", account="bob")
    do("bob", "get_due", "due", account="bob")
    do("", "list_agreements", "agreement list {party}", party="bob", limit=100)
    do("", "list_cases", "", limit=100)
    do("", "get_case", "case show {id}", id=1)
    do("", "get_timeline", "", id=1)
    do("", "get_audit_chain", "case audit {id}", id=1)
    command = "document export {kind} {id}"
    do("alice", "get_document", command, kind="decision", id=1)
    do("", "search_precedents", "precedent search {type}", type="service_failure")
    do("", "get_precedent", "precedent show {id}", id=1)
    do("", "get_reputation", "reputation show {account}", account="bob")
    do("", "get_risk", "risk show {account}", account="bob")
    do("", "get_population_risk", "risk population")


def check_records(cli: Cli, inputs: Inputs) -> None:
    asks = {"round trip": 1.0}
    chain = json.loads(cli.only("", "document export audit 1", asks))
    audit = inputs.write("audit.json", chain)
    cli.only("", "document verify {file}", {}, file=audit)
    cli.only("", "document verify {file} --on-chain", asks, file=audit)
    cli.only("alice", "document export coc 1", asks)
    cli.only("bob", f"case papers 1 {inputs.new_folder()}/papers", asks)
    cli.only("ferdie", "case recompute 1", asks)
    cli.only("", "arbitrator flags", asks)
