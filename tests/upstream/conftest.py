"""One dev chain with a finished conflict and claim. `assize` must be on the PATH."""

import json
import os
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest


@dataclass
class Assize:
    home: Path
    node: str

    def run(self, words: str) -> subprocess.CompletedProcess[str]:
        command = ["assize", "--home", str(self.home), "--node", self.node]
        return subprocess.run(
            command + words.split(), capture_output=True, text=True, check=False
        )

    def text(self, words: str) -> str:
        done = self.run(words)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def json(self, words: str) -> Any:
        return json.loads(self.text(f"{words} --json"))


def object_to_a_ruling(assize: Assize, case: int) -> None:
    """Three arbitrators rule on a new conflict, and bob objects in words beyond ASCII."""
    assize.text("conflict open bob --type resource --statement Mine --as alice")
    assize.text(f"conflict acknowledge {case} --as bob")
    assize.text("clock advance 24h")
    assize.text("clock advance 6h")
    entries = assize.json(f"case audit {case}")["entries"]
    formed = next(
        it for it in entries if it["event_type"] == "arbitration_panel_formed"
    )
    seated = [member["agent_id"] for member in formed["details"]["members"]]
    names = (f"arbitrator{number}" for number in range(1, 61))
    panel = [
        name
        for name in names
        if f"agent:{assize.json(f'account show {name}')['account']}" in seated
    ]
    ballot = "--vote for_claimant --respondent-fault 0 --reasons Why"
    for name in panel:
        assize.text(f"arbitrator commit {case} {ballot} --as {name}")
    for name in panel:
        assize.text(f"arbitrator reveal {case} --as {name}")
    assize.text(f'conflict object {case} --type rights --grounds "Ñ😀\\ --as bob')


@pytest.fixture(scope="session")
def assize(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Assize]:
    """Case 1 is a conflict, 2 a claim that was appealed, and 3 has an objection."""
    home = tmp_path_factory.mktemp("home")
    command = ["assize", "dev", "--json", "--port=0", "--seed=conflict,appeal"]
    with subprocess.Popen([*command, "--home", home], stdout=subprocess.PIPE) as dev:
        try:
            assert dev.stdout
            assize = Assize(home, json.loads(dev.stdout.readline())["node"])
            object_to_a_ruling(assize, 3)
            yield assize
        finally:
            dev.terminate()


@pytest.fixture
def schemas() -> Path:
    """DCP's published schemas, which its Python package does not ship."""
    beside_repository = Path(__file__).resolve().parents[3] / "shared"
    shared = Path(os.environ.get("ASSIZE_SHARED", beside_repository))
    folder = shared / "data/dcp/schemas"
    if not folder.is_dir():
        absence = f"{folder} is absent; set ASSIZE_SHARED"
        assert "CI" not in os.environ, absence
        pytest.skip(absence)
    return folder
