"""New accounts, whose keys are in the keystore or in a wallet."""

import hashlib
import json

from commands import ASKS, SENDS
from inputs import Inputs
from interfaces import COMMANDS_TIMED, Chain, Cli, Mcp, run
from stopwatch import Needs, Stopwatch
from test_wallet import REGISTER, Wallet

# A stored key is slow to unlock on purpose.
UNLOCKS: Needs = {"scrypt": 1}
ATTEST = "admin attest {who} --operator={who} --compliance=90 --since=2026-01-01"


def use_keys(cli: Cli, inputs: Inputs) -> None:
    chain, watch = cli.chain, cli.watch
    costs = {"n": 1 << 18, "r": 8, "p": 1, "maxmem": 1 << 29}
    watch.time_floor("scrypt", lambda: hashlib.scrypt(b"", salt=b"", **costs), 1)
    chain.dev.environment["ASSIZE_PASSPHRASE"] = inputs.word() * 8
    for key in ["key1", "key2"]:
        cli.only("", f"account new {key}", UNLOCKS)
        chain.arrange("dave", f"account transfer {key} 900")
    cli.only("", "account list", {})
    secret = json.loads(cli.only("", "account export key1", UNLOCKS))["secret"]
    with watch.time("account import", "cli", UNLOCKS):
        run(["account", "import", "copy"], chain.dev.environment, secret.encode())
    COMMANDS_TIMED.add(("account", "import"))

    cli.only("key1", "account register", SENDS | UNLOCKS)
    cli.only("alice", ATTEST, SENDS, who="key1")
    cli.only("key1", "arbitrator join 500", SENDS | UNLOCKS)
    with Mcp(chain, watch) as mcp:
        mcp.do("key2", "register", "")
        cli.only("alice", ATTEST, SENDS, who="key2")
        mcp.do("key2", "join_pool", "", bond="500")


def use_wallet(chain: Chain, watch: Stopwatch) -> None:
    """A step is timed up to the request for a signature, and again from the answer."""
    wallet = Wallet(chain.dev)
    with watch.time("register: wallet", "rest", ASKS):
        _, call = wallet.ask(REGISTER)
    signed = wallet.sign(call)
    with watch.time("relay", "rest", SENDS):
        chain.dev.ok(None, "POST /transactions", signed)
    wallet.nonce += 1

    chain.arrange("alice", ATTEST.format(who=wallet.address))
    with watch.time("join_pool: wallet", "rest", ASKS):
        route, call = wallet.ask("POST /account/pool", {"bond": "500"})
    signed = wallet.sign(call)
    with watch.time("answer_signature_request", "rest", SENDS):
        assert "arbitrator" in chain.dev.ok(None, route, signed)["roles"]
