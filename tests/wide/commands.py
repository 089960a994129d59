"""What only the command line has: starting programs, files, keys and upkeep."""

import hashlib
import subprocess
from contextlib import ExitStack
from tempfile import TemporaryDirectory

from conftest import running, serving
from inputs import Inputs
from interfaces import COMMANDS_TIMED, Cli, run
from stopwatch import Needs

ASKS: Needs = {"round trip": 1}
SENDS: Needs = ASKS | {"block": 1}


def start_node() -> None:
    with TemporaryDirectory() as folder:
        options = ["--dev", "--stop-with-stdin", "--no-prometheus", "--rpc-port=0"]
        with subprocess.Popen(
            ["assize-node", *options, "--base-path", folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        ) as node:
            assert node.stdout and node.stdout.readline(), "the node did not start"
            node.kill()


def start(cli: Cli, inputs: Inputs) -> None:
    """Each takes seconds, so it runs once."""
    watch, home = cli.watch, inputs.folder / "home"
    watch.time_floor("node", start_node, runs=1)
    for feature in ["dev: first start", "dev: restart"]:
        with ExitStack() as stack, watch.time(feature, "cli", {"node": 1}):
            stack.enter_context(running("dev", "--port=0", "--home", home))
    cli.only("", "demo {log}", {"node": 1, "block": 1}, log=inputs.trace)
    with ExitStack() as stack, watch.time("serve: start", "cli", ASKS):
        stack.enter_context(serving(cli.chain.dev))
    COMMANDS_TIMED.update((name,) for name in ["dev", "serve", "mcp", "worker"])


def use_key(cli: Cli, inputs: Inputs) -> None:
    """A stored key is slow to unlock on purpose."""
    costs = {"n": 1 << 18, "r": 8, "p": 1, "maxmem": 1 << 29}
    cli.watch.time_floor("scrypt", lambda: hashlib.scrypt(b"", salt=b"", **costs), 1)
    secret = f"--passphrase-file={inputs.write('passphrase', inputs.word() * 8)}"
    unlocks: Needs = {"scrypt": 1}
    cli.only("", f"account new key1 {secret}", unlocks)
    cli.only("", f"account export key1 {secret}", unlocks)
    cli.only("", "account list", {})
    run(["account", "transfer", "key1", "900", "--as=dave"], cli.chain.dev.environment)
    cli.only("key1", f"account register {secret}", SENDS | unlocks)


def examine_files(cli: Cli, inputs: Inputs) -> None:
    only, trace, out = cli.only, inputs.trace, inputs.folder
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


def keep_up(cli: Cli, inputs: Inputs) -> None:
    only = cli.only
    only("dave", "evidence anchor {log}", SENDS, log=inputs.trace)
    only("dave", "account transfer eve 1", SENDS)
    only("dave", "account vitality 900", SENDS)
    only("dave", "risk classify --type=coding", SENDS)
    only("dave", "liability bond 100", SENDS)
    only("dave", "evaluator enrol translation", SENDS)
    only("dave", "evaluator leave", SENDS)
    only("alice", "admin attest dave --operator=acme --compliance=90", SENDS)
    only("", "clock advance 1s", SENDS)
    for command in [
        "liability show dave",
        "evaluator list research",
        "evaluator show evaluator1",
        "agreement market",
        "review gate",
        "admin show",
        "admin rules",
        "admin motions",
    ]:
        only("", command, ASKS)
