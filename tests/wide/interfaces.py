"""One way to call an operation through the command line, REST or MCP.

The clients are bare, so that a library's own work is not in the times.
"""

import json
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

from conftest import Gateway
from stopwatch import Needs, Stopwatch

Fields = dict[str, Any]
# A call that is ready, so that only sending it and reading the answer are timed.
Prepared = Callable[[], bytes]

NO_CHAIN = {
    "verify",
    "investigate",
    "list_templates",
    "get_template",
    "list_dev_accounts",
}
REST_ONLY = {
    "advance_clock",
    "answer_signature_request",
    "follow_events",
    "list_dev_accounts",
    "relay",
}
# The commands that have been timed, by their first two words.
COMMANDS_TIMED: set[tuple[str, ...]] = set()


def run(
    words: list[str], environment: dict[str, str] | None = None, typed: bytes = b""
) -> bytes:
    done = subprocess.run(
        ["assize", *words],
        env=environment,
        input=typed or None,
        capture_output=True,
        check=False,
    )
    assert done.returncode == 0, f"{words[:3]}: {done.stderr.decode()}"
    return done.stdout


def megabytes(value: object) -> float:
    """Of the files in it."""
    if isinstance(value, dict):
        return megabytes(list(value.values()))
    if isinstance(value, list):
        return sum(map(megabytes, value))
    return value.stat().st_size / 1e6 if isinstance(value, Path) else 0


def encode(message: Fields) -> bytes:
    return json.dumps(message, default=lambda file: {"text": file.read_text()}).encode()


@dataclass
class Chain:
    """A dev chain, and the method and path of each of its gateway's operations."""

    dev: Gateway
    routes: dict[str, tuple[str, str]]

    @classmethod
    def behind(cls, dev: Gateway) -> "Chain":
        paths = dev.ok(None, "GET /openapi.json")["paths"]
        routes = {
            operation["operationId"]: (method.upper(), path)
            for path, methods in paths.items()
            for method, operation in methods.items()
        }
        return cls(dev, routes)

    def get(self, path: str) -> Any:
        """For what a story must know or check, which is not timed."""
        return self.dev.ok("alice", f"GET {path}")

    def arrange(self, who: str, command: str) -> Any:
        """For what a story must have the command line do, which is not timed."""
        words = [*command.split(), "--json", f"--as={who}"]
        return json.loads(run(words, self.dev.environment))

    def needs(self, operation: str, fields: Fields) -> Needs:
        needs = {"hashed MB": megabytes(fields)}
        if operation not in NO_CHAIN:
            needs["round trip"] = 1
            if self.routes[operation][0] != "GET":
                needs |= {"block": 1, "synced file": int(megabytes(fields) > 0)}
        return needs


class Interface(ExitStack, ABC):
    name: str

    def __init__(self, chain: Chain, watch: Stopwatch) -> None:
        super().__init__()
        self.chain, self.watch = chain, watch

    @abstractmethod
    def prepare(
        self, who: str, operation: str, command: str, fields: Fields
    ) -> Prepared | None:
        """None if this interface lacks the operation."""

    def answer(self, raw: bytes) -> Any:
        return json.loads(raw)

    def do(
        self, who: str, feature: str, command: str, /, *stored: Path, **fields: Any
    ) -> Any:
        """`feature` is an operation's name, and after a colon what sets this use apart.

        `command` is the same on the command line, with `{field}` for a field's value.
        `stored` is what the operation must read from the vault.
        """
        operation = feature.split(":")[0]
        call = self.prepare(who, operation, command, fields)
        if call is None:
            return None
        needs = self.chain.needs(operation, fields)
        with self.watch.time(feature, self.name, needs) as least:
            raw = call()
            least["hashed MB"] += megabytes([*stored]) or len(raw) / 1e6
        return self.answer(raw)


class Cli(Interface):
    name = "cli"

    def prepare(
        self, who: str, operation: str, command: str, fields: Fields
    ) -> Prepared | None:
        if not command:
            return None
        words = [word.format(**fields) for word in command.split()]
        COMMANDS_TIMED.add(tuple(words[:2]))
        words += ["--json", f"--as={who}"] if who else ["--json"]
        return lambda: run(words, self.chain.dev.environment)

    def only(self, who: str, command: str, needs: Needs, /, **files: Any) -> bytes:
        """A command that the other interfaces lack. It is named by its words, less values."""
        call = self.prepare(who, "", command, files)
        assert call
        words = [word.split("=")[0] for word in command.split()]
        feature = " ".join(it for it in words if it.replace("-", "").isalpha())
        with self.watch.time(feature, self.name, needs) as least:
            raw = call()
            least["hashed MB"] = megabytes(files) + len(raw) / 1e6
        return raw


class Rest(Interface):
    name = "rest"

    def __init__(self, chain: Chain, watch: Stopwatch) -> None:
        super().__init__(chain, watch)
        self.connection = HTTPConnection(urlsplit(chain.dev.url).netloc)
        self.callback(self.connection.close)

    def send(
        self, method: str, path: str, body: bytes | None, who: str = ""
    ) -> tuple[int, bytes]:
        headers = {"Content-Type": "application/json"}
        if who:
            token = self.chain.dev.token
            headers |= {"Authorization": f"Bearer {token}", "Assize-As": who}
        self.connection.request(method, path, body, headers)
        response = self.connection.getresponse()
        return response.status, response.read()

    def prepare(
        self, who: str, operation: str, command: str, fields: Fields
    ) -> Prepared:
        method, route = self.chain.routes[operation]
        rest = {name: it for name, it in fields.items() if f"{{{name}}}" not in route}
        path, body = route.format(**fields), None if method == "GET" else encode(rest)
        if method == "GET" and rest:
            path += f"?{urlencode(rest)}"

        def call() -> bytes:
            status, answer = self.send(method, path, body, who)
            assert status in (200, 201), f"{method} {path}: {answer.decode()}"
            return answer

        return call


class McpServer:
    """`assize mcp` for one account, once it has answered `initialize`."""

    def __init__(self, chain: Chain, who: str) -> None:
        self.process = subprocess.Popen(
            ["assize", "mcp", f"--as={who}", "--spending-limit=1000000"],
            env=chain.dev.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        client = {"name": "wide", "version": "1"}
        hello = {"protocolVersion": "2025-06-18", "capabilities": {}}
        self.prepare("initialize", hello | {"clientInfo": client})()
        self.tell(encode({"jsonrpc": "2.0", "method": "notifications/initialized"}))

    def tell(self, message: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(message + b"\n")
        self.process.stdin.flush()

    def prepare(self, method: str, params: Fields) -> Prepared:
        head = {"jsonrpc": "2.0", "id": 1}
        message = encode(head | {"method": method, "params": params})

        def call() -> bytes:
            assert self.process.stdout
            self.tell(message)
            answer: bytes = self.process.stdout.readline()
            assert answer, "assize mcp has stopped"
            return answer

        return call

    def close(self) -> None:
        self.process.communicate()


class Mcp(Interface):
    """A server for each account, started when it first acts."""

    name = "mcp"

    def __init__(self, chain: Chain, watch: Stopwatch) -> None:
        super().__init__(chain, watch)
        self.servers: dict[str, McpServer] = {}

    def server(self, who: str) -> McpServer:
        if who not in self.servers:
            with self.watch.time("mcp: start", "cli", {"round trip": 1}):
                self.servers[who] = McpServer(self.chain, who)
            self.callback(self.servers[who].close)
        return self.servers[who]

    def prepare(
        self, who: str, operation: str, command: str, fields: Fields
    ) -> Prepared | None:
        if operation == "advance_clock":
            # It is no tool, but the story must go on.
            self.chain.dev.ok(who, "POST /dev/clock", fields)
        if operation in REST_ONLY:
            return None
        tool = {"name": operation, "arguments": fields}
        return self.server(who or "alice").prepare("tools/call", tool)

    def answer(self, raw: bytes) -> Any:
        result = json.loads(raw).get("result")
        assert result and not result.get("isError"), raw.decode()
        return result["structuredContent"]
