"""What only the command line has: starting programs, files, keys and upkeep."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from conftest import Gateway, running, serving
from inputs import Inputs
from interfaces import COMMANDS_TIMED, Cli, megabytes, run
from stopwatch import Needs, Stopwatch
from stories import AGREEMENT

ASKS: Needs = {"round trip": 1}
SENDS: Needs = ASKS | {"block": 1}
# Five to a score, three to a finding, and eleven from filing to payout.
DEMO_STEPS = 19


@contextmanager
def dev_chain(watch: Stopwatch, feature: str, home: Path) -> Iterator[Gateway]:
    """It has no workers, so that no step is taken but those that are timed."""
    options = ["--port=0", "--no-worker", "--rate=100000", "--home", home]
    with ExitStack() as stack:
        with watch.time(feature, "cli", starts_node()):
            dev = stack.enter_context(running("dev", *options))
        yield dev


def starts_node() -> Needs:
    program = Path(shutil.which("assize-node") or "assize-node")
    return {"process": 2, "hashed MB": megabytes(program)}


def start(cli: Cli, inputs: Inputs) -> None:
    with cli.watch.time("demo", "cli", starts_node() | {"block": DEMO_STEPS}):
        run(["demo", str(inputs.trace), "--json"])
    with ExitStack() as stack, cli.watch.time("serve: start", "cli", ASKS):
        stack.enter_context(serving(cli.chain.dev))
    COMMANDS_TIMED.update((it,) for it in ["demo", "dev", "serve", "mcp", "worker"])


def examine_files(cli: Cli, inputs: Inputs) -> None:
    only, trace, out = cli.only, inputs.trace, inputs.new_folder()
    with cli.watch.time("--version", "cli", {}):
        run(["--version"])
    finding = out / "finding.json"
    finding.write_bytes(only("", "investigate {log}", {}, log=inputs.packed))
    only("", f"investigate {{log}} --report={out}/report.html", {}, log=trace)
    only("", f"investigate {{log}} --records={out}/records.jsonl", {}, log=trace)
    only("", "investigate {log} --relevant-only", {}, log=inputs.table)
    only("", "investigate {log} --check={it}", {}, log=inputs.packed, it=finding)
    only("", "document verify {finding}", {}, finding=finding)
    only("", "evidence inspect {log}", {}, log=trace)
    only("dave", "evidence attest {log}", {}, log=trace)
    review = "review sign {it} --cause=nobody --confidence=80 --analysis=So."
    only("dave", review, {}, it=finding)
    only("", "risk compute {rulings}", {}, rulings=inputs.rulings)
    only("", "risk compute {rulings} --agent=seller-0", {}, rulings=inputs.rulings)
    only("", "agreement payout {file} --score=80", {}, file=AGREEMENT)
    only("", "completions bash", {})
    only("", f"risk simulate --agents={inputs.size.of(1000)}", {})


def keep_up(cli: Cli, inputs: Inputs) -> None:
    only = cli.only
    only("dave", "evidence anchor {log}", SENDS, log=inputs.trace)
    only("dave", "account transfer eve 1", SENDS)
    only("dave", "account vitality 900", SENDS)
    only("dave", "risk classify --type=coding", SENDS)
    only("dave", "liability bond 100", SENDS)
    only("dave", "evaluator enrol translation", SENDS)
    only("dave", "evaluator leave", SENDS)
    only("alice", "admin admit-witness eve", SENDS)
    only("alice", "admin dismiss-witness eve", SENDS)
    only("arbitrator1", "arbitrator on-call", SENDS)
    for command in [
        "liability show dave",
        "evaluator list research",
        "evaluator show evaluator1",
        "document keys bob",
        "review gate",
        "admin show",
        "admin rules",
        "admin motions",
    ]:
        only("", command, ASKS)
