"""The least that the parts of a job can take on this machine, now."""

import hashlib
import json
import os
import subprocess
from pathlib import Path

from interfaces import Chain, Mcp, Rest
from stopwatch import Stopwatch
from websockets.sync.client import connect


def time_floors(chain: Chain, watch: Stopwatch, folder: Path) -> None:
    watch.time_floor(
        "process", lambda: subprocess.run(["true"], capture_output=True, check=True)
    )

    megabyte = folder / "megabyte"
    megabyte.write_bytes(os.urandom(10**6))
    watch.time_floor("hashed MB", lambda: hashlib.sha256(megabyte.read_bytes()))

    def sync_file() -> None:
        with (folder / "synced").open("wb", buffering=0) as file:
            file.write(b"1")
            os.fsync(file.fileno())

    watch.time_floor("synced file", sync_file)

    with connect(chain.dev.node) as node:

        def ask(method: str) -> None:
            node.send(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method}))
            assert "result" in json.loads(node.recv())

        watch.time_floor("round trip", lambda: ask("chain_getFinalizedHead"))
        watch.time_floor("block", lambda: ask("dev_seal"), runs=5)

    with Rest(chain, watch) as rest:
        watch.time_floor("request", lambda: rest.send("GET", "/nowhere", None))
    with Mcp(chain, watch) as mcp:
        watch.time_floor("message", mcp.server("alice").prepare("ping", {}))
