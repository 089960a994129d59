"""The manual's shell sessions run, its commands exist, and its links lead somewhere."""

import re
import subprocess
from functools import cache

import pytest
from conftest import REPOSITORY, running

PAGES = [REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/**/*.md"))]
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.MULTILINE | re.DOTALL)


def blocks(text):
    return [code for language, code in BLOCK.findall(text) if language == "sh"]


def sections(page):
    """The text under each heading, by its anchor."""
    parts = re.split(r"^#+ (.*)$", page.read_text(), flags=re.MULTILINE)
    anchors = (re.sub(r"[^\w -]", "", it).lower() for it in parts[1::2])
    return dict(zip((it.replace(" ", "-") for it in anchors), parts[2::2]))


@pytest.mark.parametrize(
    ("page", "anchors", "seed", "printed"),
    [
        (
            "walkthrough.md",
            "agree-deliver-score challenge-and-investigate file-contest-vote get-paid",
            None,
            "554.8 ASZ to the client",
        ),
        ("reference/agreements.md", "agreements", None, "20.4 ASZ to the provider"),
        ("reference/conflicts.md", "conflicts", None, "dispute_compliance_verified"),
        ("reference/evidence.md", "findings review", None, "in 1 of 1 findings"),
        (
            "reference/risk.md",
            "risk the-population without-a-chain",
            "panel",
            "interactions: 400",
        ),
        (
            "reference/records.md",
            "protocol-documents signing-a-resolution-together the-shape-of-dcps-schemas",
            "conflict,appeal",
            "by ml-dsa-65 key",
        ),
    ],
)
def test_a_pages_session_runs_as_it_is_written(tmp_path, page, anchors, seed, printed):
    texts = sections(REPOSITORY / "docs" / page)
    script = "".join(code for it in anchors.split() for code in blocks(texts[it]))
    (tmp_path / "examples").symlink_to(REPOSITORY / "examples")
    seeding = [f"--seed={seed}"] if seed else []
    with running("dev", "--port=0", "--home", tmp_path / "home", *seeding) as dev:
        output = subprocess.check_output(
            ["bash", "-e", "-c", script], cwd=tmp_path, env=dev.environment, text=True
        )
    assert printed in output


@cache
def usage(*words):
    """The subcommands and options of a command."""
    text = subprocess.check_output(["assize", *words, "--help"], text=True)
    listing = text.partition("\nCommands:\n")[2].partition("\n\n")[0]
    return (
        set(re.findall(r"^  ([a-z-]+)", listing, re.MULTILINE)),
        set(re.findall(r"^ +(?:-\w, )?(--[a-z-]+)", text, re.MULTILINE)),
    )


def unknown(line):
    """What a command line names that `assize` lacks. Prose may leave out the program's name."""
    words = line.removeprefix("assize ").split()
    command = []
    while (choices := usage(*command)[0]) and words and re.match("[a-z]", words[0]):
        if words[0] not in choices:
            return words[:1] if command or line.startswith("assize ") else []
        command.append(words.pop(0))
    options = {it.partition("=")[0] for it in words if it.startswith("--")}
    return sorted(options - usage(*command)[1]) if command else []


def test_the_check_of_commands_sees_a_wrong_one():
    assert unknown("assize case file 1 --amount 5 --as alice") == []
    assert unknown("assize trial") == ["trial"]
    assert unknown("case sue 1") == ["sue"]
    assert unknown("case file 1 --sum=5") == ["--sum"]


@pytest.mark.parametrize("page", PAGES, ids=lambda it: it.name)
def test_a_page_names_only_commands_and_options_that_exist(page):
    text = page.read_text()
    shell = "".join(blocks(text)).replace("\\\n", " ")
    shell = re.sub(r"#.*", "", re.sub(r'"[^"]*"', "TEXT", shell))
    lines = re.findall(r"\bassize [^\n;)|]*", shell)
    lines += re.findall(r"`([^`]+)`", BLOCK.sub("", text))
    assert {line: unknown(line) for line in lines if unknown(line)} == {}


@pytest.mark.parametrize("page", PAGES, ids=lambda it: it.name)
def test_a_pages_links_lead_somewhere(page):
    def exists(link):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        return target.exists() and (not anchor or anchor in sections(target))

    links = re.findall(r"\]\((?!https?:)([^)]+)\)", BLOCK.sub("", page.read_text()))
    assert [it for it in links if not exists(it)] == []


def test_the_readme_lists_every_page():
    listed = set(re.findall(r"\]\((docs/[^)#]+\.md)\)", PAGES[0].read_text()))
    assert listed == {str(it.relative_to(REPOSITORY)) for it in PAGES[1:]}
