"""MCP, through the official client."""

import asyncio
import json
import re
from contextlib import AsyncExitStack

import pytest
from conftest import OFFER, REPOSITORY
from mcp import Client, StdioServerParameters


def agent(dev, name, *arguments, **options):
    arguments = ["mcp", "--as", name, *map(str, arguments)]
    server = StdioServerParameters(
        command="assize", args=arguments, env=dev.environment
    )
    return Client(server, **options)


async def call(client, tool, arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    assert json.loads(result.content[0].text) == result.structured_content
    return result.structured_content


def attempt(dev, name, tool, arguments, *options):
    """One call, on a server of its own."""

    async def run():
        async with agent(dev, name, *options) as client:
            return (await client.call_tool(tool, arguments)).structured_content

    return asyncio.run(run())


def test_the_manuals_dispute_pays_as_ruled(dev):
    manual = (REPOSITORY / "docs/roles/agents.md").read_text()
    rows = re.findall(r"^\| ([a-z ]+) \| `(\w+)` \| `(.*)` \|$", manual, re.MULTILINE)

    async def play():
        answers, clients = {}, {}
        async with AsyncExitStack() as stack:
            for who, tool, arguments in rows:
                panel = (
                    answers["respond"]["panels"][0]["seats"]
                    if who == "each seat"
                    else []
                )
                for name in [seat["arbitrator"] for seat in panel] or [who]:
                    if name not in clients:
                        server = agent(dev, name, "--files", REPOSITORY / "examples")
                        clients[name] = await stack.enter_async_context(server)
                    answers[tool] = await call(
                        clients[name], tool, json.loads(arguments)
                    )
        return answers

    answers = asyncio.run(play())
    assert answers["get_finding"]["suspects"][0]["agent_id"] == "research-agent"
    assert answers["waive_appeal"]["money"]["paid"] == "24.8"
    assert answers["search_precedents"]["items"][0]["ruling"]["award"] == "20"
    assert answers["get_risk"] == dev.ok(None, "GET /risk/bob") | {
        key: answers["get_risk"][key]
        for key in ("generated_at", "profile_id", "profile_hash")
    }


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_tools_say_what_they_take_and_whether_they_change_anything(dev, mode):
    async def listed():
        async with agent(dev, "alice", mode=mode) as client:
            wrong = await client.call_tool("vote", {"id": 1, "vote": "split"})
            assert wrong.is_error and "required" in wrong.structured_content["detail"]
            return {tool.name: tool for tool in (await client.list_tools()).tools}

    tools = asyncio.run(listed())
    assert set(tools["vote"].input_schema["required"]) == {
        "id",
        "vote",
        "respondent_fault",
        "reasons",
    }
    assert tools["get_case"].annotations.read_only_hint
    assert not tools["fund_agreement"].annotations.read_only_hint
    assert not {"relay", "list_dev_accounts", "advance_clock"} & set(tools)


def sign_two_agreements(dev, payment):
    offer = OFFER | {"payment": payment}
    for _ in range(2):
        number = dev.ok("alice", "POST /templates/general/agreements", offer)["id"]
        dev.ok("bob", f"POST /agreements/{number}/sign")


def test_spending_stops_at_the_limit_across_restarts(dev):
    sign_two_agreements(dev, payment=60)
    assert attempt(dev, "alice", "fund_agreement", {"id": 1})["stage"] == "funded"
    funds = dev.ok(None, "GET /accounts/alice")
    refused = attempt(dev, "alice", "fund_agreement", {"id": 2})
    assert refused["type"] == "urn:assize:OverLimit"
    assert re.search("commit 61 ASZ.* 39 ASZ", refused["detail"])
    assert dev.ok(None, "GET /accounts/alice") == funds
    raised = attempt(dev, "alice", "fund_agreement", {"id": 2}, "--spending-limit=122")
    assert raised["stage"] == "funded"


def test_a_step_that_is_repeated_at_once_counts_once(dev):
    sign_two_agreements(dev, payment=40)

    async def fund():
        async with agent(dev, "alice") as client:
            await asyncio.gather(
                *[client.call_tool("fund_agreement", {"id": 1}) for _ in range(3)]
            )
            return await call(client, "fund_agreement", {"id": 2})

    assert asyncio.run(fund())["stage"] == "funded"


def test_promises_count_as_spending(dev):
    dev.filed()
    dev.ok("alice", "POST /cases/1/offers", {"terms": "Less.", "award": 500})
    dev.ok("alice", "POST /templates/general/agreements", OFFER | {"collateral": 101})
    as_provider = {
        "type": "general",
        "description": "x",
        "client": "alice",
        "payment": 1000,
    }
    raised = {
        "proposed_changes": {"escrow.payment.amount": "1100"},
        "rationale_code": "compromise",
    }
    for tool, arguments in [
        ("respond", {"id": 1, "response_type": "accept"}),
        ("answer_offer", {"id": 1, "offer": 1, "accept": True}),
        ("make_offer", {"id": 1, "terms": "Some.", "award": 101}),
        ("sign_agreement", {"id": 2}),
        ("negotiate", {"id": 2} | raised),
        ("propose_from_template", as_provider | {"collateral": 101}),
        ("join_pool", {"bond": 500}),
    ]:
        assert (
            attempt(dev, "bob", tool, arguments).get("type") == "urn:assize:OverLimit"
        ), tool
    # Accepting repays the investigator's fee too.
    accept = {"id": 1, "response_type": "accept"}
    assert (
        "602 ASZ"
        in attempt(dev, "bob", "respond", accept, "--spending-limit=600")["detail"]
    )
    contest = {"id": 1, "response_type": "contest"}
    assert (
        attempt(dev, "bob", "respond", contest, "--spending-limit=0")["stage"]
        == "arbitrating"
    )
