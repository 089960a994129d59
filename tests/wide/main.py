"""Times each feature through each interface, and prints a JSON line for each, the worst first.

A line has the median wall time, the floor for that job from the same run, and their
ratio. `cpu_ms` is that of all of Assize's processes, the node's too. `growth` is the
time over that at the usual size. The SDK is not run alone: its lines are upper bounds,
derived from REST's. The last line names what was not timed.
"""

import argparse
import json
import re
import sys
from pathlib import Path
from random import Random, randrange
from tempfile import TemporaryDirectory

import commands
import history
import newcomers
import rarities
from browser import time_console
from floors import time_floors
from inputs import Inputs, Size
from interfaces import COMMANDS_TIMED, REST_ONLY, Chain, Cli, Mcp, Rest, run
from stopwatch import Line, Stopwatch
from stories import Story

INTERFACES = (Cli, Rest, Mcp)
SIZES = {"small": 0.2, "usual": 1, "tenfold": 10}
ALSO_LEFT_OUT = [
    "a model as judge, checkers, decision programs and callbacks",
    "the vault on S3",
    "a browser wallet, and the console's forms beyond one dispute's",
    "what make bench and make bench-report measure",
]


def follow_events(chain: Chain, watch: Stopwatch) -> None:
    """A stream that resumes at genesis, until it has reached the latest block."""
    head = chain.get("/chain")["block"]
    with (
        Rest(chain, watch) as rest,
        watch.time("follow_events", "rest", {"round trip": head}),
    ):
        rest.connection.request("GET", "/events", headers={"Last-Event-ID": "0"})
        assert f"id: {head}\n".encode() in rest.connection.getresponse()


def measure(
    size: Size, options: argparse.Namespace, folder: Path
) -> tuple[Stopwatch, Chain]:
    def say(news: str) -> None:
        print(f"{size.name}: {news}", file=sys.stderr)

    watch, rounds = Stopwatch(size.name), range(options.rounds)
    inputs = Inputs(folder / "inputs", size, Random(options.seed))
    home = folder / "home"
    with commands.dev_chain(watch, "dev: first start", home) as dev:
        chain = Chain.behind(dev)
        cli = Cli(chain, watch)
        say("a chain with a past")
        history.make(chain, watch, inputs)
        for _ in rounds:
            time_floors(chain, watch, folder)
            history.catch_up(cli)
            history.check_records(cli, inputs)
            commands.examine_files(cli, inputs)
        for kind in INTERFACES:
            with kind(chain, watch) as interface:
                for _ in rounds:
                    history.read(interface)
                    Story(interface, inputs).examine()
        if not options.no_console:
            say("the console")
            time_console(chain, watch, inputs, options.rounds)
        say("every step")
        for kind in INTERFACES:
            time_floors(chain, watch, folder)
            with kind(chain, watch) as interface:
                Story(interface, inputs).play()
        follow_events(chain, watch)
        commands.keep_up(cli, inputs)
        say("keys and starts")
        newcomers.use_keys(cli, inputs)
        newcomers.use_wallet(chain, watch)
        commands.start(cli, inputs)
    if size.name == options.sizes[0]:
        say("rare commands, and a network")
        with commands.dev_chain(watch, "dev: first start", folder / "rare") as dev:
            rarities.play(Cli(Chain.behind(dev), watch), inputs)
        rarities.change_validators(watch, inputs)
    with commands.dev_chain(watch, "dev: restart", home):
        return watch, chain


def subcommands(*words: str) -> list[str]:
    usage = run([*words, "--help"]).decode()
    listing = usage.partition("\nCommands:\n")[2].partition("\n\n")[0]
    return [it for it in re.findall(r"^  (\S+)", listing, re.MULTILINE) if it != "help"]


def left_out(chain: Chain, lines: list[Line]) -> Line:
    """From the programs' own lists, so that a new feature shows here until it is timed."""
    rest, mcp = (
        {it["feature"].split(":")[0] for it in lines if it["interface"] == name}
        for name in ["rest", "mcp"]
    )
    heads = {words[0] for words in COMMANDS_TIMED}
    untimed = []
    for head in subcommands():
        if tails := subcommands(head):
            untimed += [
                f"{head} {it}" for it in tails if (head, it) not in COMMANDS_TIMED
            ]
        elif head not in heads:
            untimed.append(head)
    return {
        "left_out": {
            "operations": sorted(chain.routes.keys() - rest),
            "tools": sorted(chain.routes.keys() - REST_ONLY - mcp),
            "commands": untimed,
            "also": ALSO_LEFT_OUT,
        }
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=randrange(10**6))
    parser.add_argument(
        "--sizes", nargs="+", choices=SIZES, default=["usual", "tenfold"]
    )
    parser.add_argument("--rounds", type=int, default=3, help="of what changes nothing")
    parser.add_argument("--no-console", action="store_true")
    options = parser.parse_args()
    print(f"--seed={options.seed} gives these inputs again", file=sys.stderr)

    lines: list[Line] = []
    for name in options.sizes:
        with TemporaryDirectory(prefix="assize-wide-") as folder:
            watch, chain = measure(Size(name, SIZES[name]), options, Path(folder))
        lines += watch.lines()
    usual = {
        (it["feature"], it["interface"]): it["ms"]
        for it in lines
        if it["size"] == "usual"
    }
    for line in sorted(lines, key=lambda it: -it["ratio"]):
        before = usual.get((line["feature"], line["interface"]))
        if line["size"] == "tenfold" and before:
            line["growth"] = round(line["ms"] / before, 1)
        print(json.dumps(line, ensure_ascii=False))
    print(json.dumps(left_out(chain, lines)))


if __name__ == "__main__":
    main()
