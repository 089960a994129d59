"""Write the example traces: one research job by three agents, run twice.

The agents are scripted, and traced with the OpenTelemetry SDK under the GenAI
conventions. Clock and ids are fixed, so every run writes the same bytes.

    pip install -r examples/requirements.txt
    python examples/generate_traces.py
"""

import base64
import json
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from google.protobuf.json_format import MessageToDict
from opentelemetry.exporter.otlp.proto.common.trace_encoder import encode_spans
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import ReadableSpan, TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from opentelemetry.sdk.trace.id_generator import IdGenerator
from opentelemetry.sdk.trace.sampling import ALWAYS_ON
from opentelemetry.trace import Span, SpanKind, StatusCode, use_span

START = datetime(2026, 3, 2, 9, 30, tzinfo=UTC)
MODEL = "example-model"
TASK = "Compare the 2025 revenue of Northwind and Contoso, citing their filings."
REVENUE = {"Northwind": "412 million", "Contoso": "388 million"}
FETCH_ATTEMPTS = 3
NANOS_PER_MILLI = 1_000_000


class MissingSourceError(Exception):
    """The report cites a filing that nobody fetched."""


class SeededIds(IdGenerator):
    """Ids that are the same on every run."""

    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed)

    def generate_span_id(self) -> int:
        return self._random.getrandbits(64)

    def generate_trace_id(self) -> int:
        return self._random.getrandbits(128)


class Recorder:
    """Traces agents, model calls and tool calls against a simulated clock."""

    def __init__(self, seed: str) -> None:
        self._now = int(START.timestamp()) * 1000 * NANOS_PER_MILLI
        self._exporter = InMemorySpanExporter()
        provider = TracerProvider(
            sampler=ALWAYS_ON,
            resource=Resource({"service.name": "research-service"}),
            id_generator=SeededIds(seed),
        )
        provider.add_span_processor(SimpleSpanProcessor(self._exporter))
        self._tracer = provider.get_tracer("research-job")

    def spans(self) -> Sequence[ReadableSpan]:
        return self._exporter.get_finished_spans()

    def _advance(self, millis: int) -> int:
        self._now += millis * NANOS_PER_MILLI
        return self._now

    @contextmanager
    def _span(self, operation: str, name: str, kind: SpanKind) -> Iterator[Span]:
        span = self._tracer.start_span(
            f"{operation} {name}", kind=kind, start_time=self._advance(4)
        )
        span.set_attribute("gen_ai.operation.name", operation)
        try:
            # The SDK's own record of an exception holds a stack trace with local paths.
            with use_span(span, record_exception=False, set_status_on_exception=False):
                yield span
        except Exception as error:
            span.set_attribute("error.type", type(error).__name__)
            span.set_status(StatusCode.ERROR, str(error))
            raise
        finally:
            span.end(self._advance(2))

    @contextmanager
    def agent(self, name: str) -> Iterator[None]:
        with self._span("invoke_agent", name, SpanKind.INTERNAL) as span:
            span.set_attribute("gen_ai.agent.name", name)
            yield

    def chat(self, prompt: str, reply: str) -> str:
        with self._span("chat", MODEL, SpanKind.CLIENT) as span:
            span.set_attribute("gen_ai.request.model", MODEL)
            span.set_attribute("gen_ai.input.messages", messages("user", prompt))
            self._advance(600 + 15 * len(reply))
            span.set_attribute("gen_ai.output.messages", messages("assistant", reply))
        return reply

    def tool(
        self, name: str, query: str, millis: int, run: Callable[[str], str]
    ) -> str:
        with self._span("execute_tool", name, SpanKind.INTERNAL) as span:
            span.set_attribute("gen_ai.tool.name", name)
            span.set_attribute(
                "gen_ai.tool.call.arguments", json.dumps({"query": query})
            )
            self._advance(millis)
            result = run(query)
            span.set_attribute("gen_ai.tool.call.result", result)
        return result


def messages(role: str, text: str) -> str:
    return json.dumps([{"role": role, "parts": [{"type": "text", "content": text}]}])


def research(recorder: Recorder, unreachable: set[str]) -> dict[str, str]:
    """Fetch each filing. The fault: one that never arrives is dropped in silence."""

    def fetch(company: str) -> str:
        if company in unreachable:
            raise TimeoutError(f"no answer for the filing of {company}")
        return f"{company} revenue, 2025: {REVENUE[company]}"

    filings = {}
    with recorder.agent("research-agent"):
        recorder.chat(TASK, "Find both annual filings, then fetch each.")
        recorder.tool(
            "search_filings", "annual report 2025", 850, lambda _: ", ".join(REVENUE)
        )
        for company in REVENUE:
            millis = 10_000 if company in unreachable else 1_200
            for _ in range(FETCH_ATTEMPTS):
                with suppress(TimeoutError):
                    filings[company] = recorder.tool(
                        "fetch_filing", company, millis, fetch
                    )
                    break
        recorder.chat("\n".join(filings.values()), "The research is complete.")
    return filings


def write(recorder: Recorder, filings: dict[str, str]) -> str:
    def check_citations(draft: str) -> str:
        for company in REVENUE:
            if company in draft and company not in filings:
                raise MissingSourceError(f"no filing backs the figure for {company}")
        return "Every figure has a source."

    with recorder.agent("writer-agent"):
        notes = "\n".join(filings.values())
        draft = recorder.chat(notes, "Northwind earned more than Contoso in 2025.")
        recorder.tool("check_citations", draft, 300, check_citations)
    return draft


def run_job(recorder: Recorder, unreachable: set[str]) -> None:
    with suppress(MissingSourceError), recorder.agent("coordinator"):
        recorder.chat(TASK, "Research first, then write, then deliver.")
        report = write(recorder, research(recorder, unreachable))
        recorder.tool("deliver_report", report, 150, lambda _: "Delivered.")


def to_otlp_json(spans: Sequence[ReadableSpan]) -> str:
    """OTLP JSON is protobuf's JSON mapping with numbers for enums and hex for ids."""
    in_order = sorted(spans, key=lambda span: span.start_time or 0)
    document = MessageToDict(encode_spans(in_order), use_integers_for_enums=True)
    for resource in document["resourceSpans"]:
        for scope in resource["scopeSpans"]:
            for span in scope["spans"]:
                for key in span.keys() & {"traceId", "spanId", "parentSpanId"}:
                    span[key] = base64.b64decode(span[key]).hex()
    return json.dumps(document, indent=1) + "\n"


def main() -> None:
    runs: dict[str, set[str]] = {"failed-run": {"Contoso"}, "clean-run": set()}
    for name, unreachable in runs.items():
        recorder = Recorder(seed=name)
        run_job(recorder, unreachable)
        path = Path(__file__).with_name(f"{name}.otlp.json")
        path.write_text(to_otlp_json(recorder.spans()), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
