"""The `chain-of-consciousness` package accepts the chains that Assize writes."""

from pathlib import Path

import pytest
from chain_of_consciousness import Chain
from chain_of_consciousness.verify import verify_file
from conftest import Assize


@pytest.mark.parametrize("layout", ["", "--json"])
@pytest.mark.parametrize("case", [1, 2, 3])
def test_a_case_is_a_valid_chain_until_it_is_changed(
    assize: Assize, tmp_path: Path, case: int, layout: str
) -> None:
    file = tmp_path / "chain"
    text = assize.text(f"document export coc {case} --as alice {layout}")
    file.write_text(text)
    result = verify_file(str(file))
    assert result.valid, result.errors
    assert result.entries > len(assize.json(f"case audit {case}")["entries"])
    assert result.types.get("dispute_decided", 0) == (2 if case == 2 else 0)

    file.write_text(text.replace("dispute_opened", "dispute_closed"))
    assert not verify_file(str(file)).valid


def test_the_package_can_go_on_with_a_chain(assize: Assize, tmp_path: Path) -> None:
    file = tmp_path / "chain.jsonl"
    file.write_text(assize.text("document export coc 2"))
    chain = Chain(agent="alice", storage=str(file))
    chain.add("note", "Paid in full.")
    assert chain.verify().valid
    written = len(file.read_text().splitlines())
    checked = assize.json(f"document verify {file}")
    assert f"all {written} entries" in checked["hashes"][0]
    assert checked["not_covered"] == ["/*/schema_version"]


def test_an_agreements_results_are_a_valid_chain(
    assize: Assize, tmp_path: Path
) -> None:
    file = tmp_path / "chain.jsonl"
    file.write_text(assize.text("document export results_coc 1 --as alice"))
    result = verify_file(str(file))
    assert result.valid, result.errors
    assert result.types["verification_result"] == 1
