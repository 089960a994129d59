"""The console's times, which console/app/test/wide.bench.ts takes in Chromium."""

import json
import os
import subprocess

from conftest import REPOSITORY
from inputs import Inputs
from interfaces import Chain, megabytes
from stopwatch import Needs, Sample, Stopwatch


def time_console(chain: Chain, watch: Stopwatch, inputs: Inputs, rounds: int) -> None:
    dev, times = chain.dev, inputs.folder / "console.jsonl"
    console = f"{dev.url}/#token={dev.token}"
    job = {
        "addresses": {
            "node": dev.node,
            "rest": dev.url,
            "console": console,
            "token": dev.token,
        },
        "statement": inputs.statement,
        "work": str(inputs.report),
        "log": str(inputs.trace),
        "rounds": rounds,
        "times": str(times),
    }
    done = subprocess.run(
        ["node", "--import=tsx", "test/wide.bench.ts"],
        cwd=REPOSITORY / "console/app",
        env=os.environ | {"WIDE_JOB": str(inputs.write("console.json", job))},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr

    asks: Needs = {"frame": 1, "request": 1, "round trip": 1}
    files = {"Deliver": inputs.report, "Hand over logs": inputs.trace}
    for kind, name, ms in map(json.loads, times.read_text().splitlines()):
        if kind == "floor":
            watch.floors[name].append(ms / 1e3)
            continue
        needs = {
            "load": asks | {"empty page": 1},
            "page": asks,
            "step": asks | {"block": 1, "hashed MB": megabytes(files.get(name))},
        }[kind]
        watch.samples[f"{kind}: {name}", "console"].append(Sample(needs, ms / 1e3))
