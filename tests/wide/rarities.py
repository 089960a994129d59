"""The rarer commands that only the command line has, as scripts for a new chain.

A script's line is an account, or a dash for none, and a command. One whose command has
been timed already only prepares the next.
"""

import hashlib
import json
import subprocess
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path

from commands import ASKS, SENDS, starts_node
from conftest import running
from history import until
from inputs import Inputs
from interfaces import COMMANDS_TIMED, Chain, Cli, megabytes
from stopwatch import Needs, Stopwatch
from stories import AGREEMENT

# The others send a transaction to a dev chain.
NEEDS: dict[str, Needs] = {
    "account identity-challenge": ASKS,
    "account papers-key": {},
    "admin add-validator": {"slot": 1},
    "admin remove-validator": {"slot": 1},
    "admin replace-validator": {"slot": 1},
    "agreement check": {},
    "agreement document": ASKS,
    "vault grant": ASKS | {"synced file": 1},
}

ACCOUNTS = """
    bob         account papers-key
    bob         account identity-challenge
    bob         account claim-identity did:web:example.com
    alice       admin attest-identity bob did:web:example.com
    bob         account drop-identity did:web:example.com
    charlie     account maintenance {tomorrow}T10:00:00Z {tomorrow}T12:00:00Z
    principal3  account lifecycle charlie active
    dave        liability bond 100
    dave        liability unbond
    dave        evidence anchor {log}
"""
CANARY = """
    dave        evaluator enrol research
    alice       admin admit-evaluator dave
    alice       admin set-canary {work} 80,80
    alice       agreement propose {agreement} --provider=bob --evaluator=dave
    bob         agreement sign 1
    alice       agreement fund 1
    bob         agreement deliver 1 {work}
    dave        agreement score 1
    alice       admin reveal-canary 1 80,80
    alice       admin dismiss-evaluator dave
    bob         vault grant {item} eve
    bob         agreement document 1
    -           agreement check {last}
"""
CLAIMS = """
    alice       receipt issue {work} --with=bob
    bob         receipt sign 1
    alice       case complain --receipt=1
    ferdie      case widen 1 3d --justification=Earlier.
    bob         case evidence 1 {log} --redact=3=Private.
    ferdie      case investigate 1
    alice       case challenge-redactions 1
    bob         case originals 1 {log}
    ferdie      case review-redactions 1
    dave        receipt issue {work} --with=bob
    bob         receipt sign 2
    -           clock advance 2h
    dave        case complain --receipt=2
    bob         case evidence 2 {log}
    ferdie      case investigate 2
    alice       case file 1 --amount=50
    dave        case file 2 --amount=50
    dave        case group 2 --with=1 --reasons=Alike.
    bob         case offer 1 --terms=Half. --award=25
    alice       case reject-offer 1 1
    bob         case accept 1
    -           clock advance 4d
    bob         case plead 2 {absence}
"""
CONFLICT = """
    alice       conflict open dave --type=directive --statement=Clash.
    dave        conflict acknowledge 3 --statement=Mine.
    alice       conflict nominate 3 arbitrator1
    dave        conflict nominate 3 arbitrator2
    arbitrator1 conflict ask 3 Schedule?
"""
STAY = """
    dave        conflict object 3 --type=substantive --grounds=Unfair.
    principal4  conflict stay 3
    principal4  case offer 3 --terms=Alternate.
    principal1  case accept-offer 3 1
"""
PRINCIPAL = """
    principal3  account release charlie
    charlie     account invite-principal principal3
    principal3  account adopt charlie
    arbitrator9 arbitrator leave
"""
COUNCIL = """
    -           clock advance 366d
    dave        evidence release
    alice       admin admit-registrar dave
    alice       admin dismiss-registrar dave
    alice       admin admit-investigator dave
    alice       admin dismiss-investigator dave
    alice       admin dismiss-reviewer reviewer
    alice       admin admit-reviewer reviewer
    alice       admin appoint-adjudicator dave
    alice       admin set-rules panel.seats=5
    alice       admin set-council alice bob charlie
    alice       admin set-rules claim.appeal=7d
    bob         admin reject 0
    charlie     admin approve 0
    bob         admin set-council alice
    alice       admin set-council alice
    alice       admin upgrade {runtime}
"""
VALIDATORS = """
    alice       admin set-council alice
    bob         admin set-council alice
    alice       admin add-validator {first}
    alice       admin replace-validator {first} {second}
    alice       admin remove-validator {second}
"""


def follow(cli: Cli, inputs: Inputs, script: str, **values: object) -> None:
    """`{last}` is a file of what the line before printed."""
    for line in filter(None, script.splitlines()):
        who, command = line.split(maxsplit=1)
        head = command.split()[:2]
        is_new, feature = tuple(head) not in COMMANDS_TIMED, " ".join(head)
        call = cli.prepare(who.strip("-"), "", command, values)
        assert call
        if is_new:
            named = [it for name, it in values.items() if f"{{{name}}}" in command]
            needs = NEEDS.get(feature, SENDS) | {"hashed MB": megabytes(named)}
            with cli.watch.time(feature, cli.name, needs):
                printed = call()
        else:
            printed = call()
        values["last"] = inputs.write("last.json", printed.decode())


def node(*words: object) -> bytes:
    return subprocess.check_output(["assize-node", *map(str, words)])


def next_runtime(inputs: Inputs) -> Path:
    """This build's, but for the version that it declares."""
    wasm = bytearray(node("runtime"))
    at = wasm.rindex(b"\x0fruntime_version") + 16
    for _name in ["spec", "implementation"]:
        at += 1 + (wasm[at] >> 2)
    wasm[at + 4] += 1
    path = inputs.new_folder() / "next.wasm"
    path.write_bytes(wasm)
    return path


def absence(since: datetime) -> str:
    """A Chain of Consciousness with a gap of four days."""

    def sha256(*fields: object) -> str:
        return hashlib.sha256("|".join(map(str, fields)).encode()).hexdigest()

    lines, previous = "", "0" * 64
    events = {"genesis": 0, "session_end": 0, "session_start": 4}
    for seq, (kind, days) in enumerate(events.items()):
        at = f"{since + timedelta(days, seq):%Y-%m-%dT%H:%M:%SZ}"
        entry = {"seq": seq, "ts": at, "type": kind, "agent": "bob"}
        entry |= {"data_hash": sha256("-"), "prev_hash": previous}
        previous = sha256(*entry.values())
        lines += json.dumps(entry | {"data": "-", "entry_hash": previous}) + "\n"
    return lines


def play(cli: Cli, inputs: Inputs) -> None:
    now = datetime.now(UTC)
    values = {
        "tomorrow": (now + timedelta(1)).date(),
        "log": inputs.trace,
        "work": inputs.records,
        "item": "0x" + hashlib.sha256(inputs.records.read_bytes()).hexdigest(),
        "agreement": AGREEMENT,
        "absence": inputs.write("absence.jsonl", absence(now)),
    }
    follow(cli, inputs, ACCOUNTS + CANARY + CLAIMS + CONFLICT, **values)
    (panel,) = cli.chain.get("/cases/3")["panels"]
    for step in [
        "commit 3 --vote=for_claimant --respondent-fault=100 --reasons=So.",
        "reveal 3",
    ]:
        for seat in panel["seats"]:
            follow(cli, inputs, f"{seat['arbitrator']} arbitrator {step}")
    follow(cli, inputs, STAY)
    precedent = cli.chain.get("/cases/3")["precedent"]
    follow(cli, inputs, f"principal4 precedent narrow {precedent} hotfix")
    follow(cli, inputs, PRINCIPAL + COUNCIL, runtime=next_runtime(inputs))


def change_validators(watch: Stopwatch, inputs: Inputs) -> None:
    """On a network, since a dev chain keeps its one. There a step waits for a slot."""
    starts = {name: count * 4 for name, count in starts_node().items()}
    with ExitStack() as stack:
        with watch.time("testnet: start", "cli", starts):
            options = ["--port=0", "--home", inputs.new_folder()]
            network = stack.enter_context(running("testnet", *options))
        COMMANDS_TIMED.add(("testnet",))
        cli = Cli(Chain.behind(network), watch)

        def next_block() -> None:
            last = cli.chain.get("/chain")["block"]
            until(lambda: cli.chain.get("/chain")["block"] > last, pause=0.05)

        next_block()
        watch.time_floor("slot", next_block, runs=1)
        first, second = (
            json.loads(node("keys", "--base-path", inputs.new_folder()))["keys"]
            for _ in range(2)
        )
        follow(cli, inputs, VALIDATORS, first=first, second=second)
