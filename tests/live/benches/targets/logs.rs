//! Seeded logs of any length in each format that is read: runs of an agent that calls a model and
//! tools, of which about one step in fifty fails.

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::Path,
};

/// As `inspect` names them. `skewed` is a chain in which half the entries come from agents that act
/// once, and the rest from a hundredth as many busy ones.
pub const FORMATS: &[&str] = &[
    "coc-jsonl",
    "skewed",
    "otlp-jsonl",
    "otlp-protobuf",
    "jaeger-json",
    "zipkin-v2",
    "langfuse-trace",
    "langsmith-batch",
    "flat-spans",
    "openai-chat",
    "mcp-jsonrpc",
    "agent-event-jsonl",
    "a2a-task",
    "cloudtrail",
    "events-jsonl",
    "csv",
];

const RUN_LENGTH: usize = 20;
const AGENTS: [&str; 5] = ["planner", "researcher", "coder", "reviewer", "buyer"];
const TOOLS: [&str; 6] = ["search", "read_file", "run_tests", "query_orders", "send_mail", "pay_invoice"];
const MODEL: &str = "gpt-4o-mini";
/// 2026-03-01T00:00:00Z.
const START: Timestamp = Timestamp::constant(1_772_323_200, 0);
const STEP: SignedDuration = SignedDuration::from_millis(40);

/// Writes a log that `inspect` counts as so many `records`.
pub fn write(format: &str, records: usize, path: &Path) -> io::Result<()> {
    let steps = (0..records).map(Step::at);
    let runs =
        (0..records).step_by(RUN_LENGTH).map(|first| (first..records.min(first + RUN_LENGTH)).map(Step::at));
    let runs = runs.map(Iterator::collect::<Vec<_>>);
    let mut out = BufWriter::new(File::create(path)?);
    match format {
        "coc-jsonl" => chain(&mut out, steps, |step| step.agent.into()),
        "skewed" => chain(&mut out, steps, |step| match step.index % 2 {
            0 => format!("visitor-{}", step.index),
            _ => format!("regular-{}", step.id as usize % records.div_ceil(100)),
        }),
        "otlp-jsonl" => lines(&mut out, runs.map(|run| otlp(&run))),
        "otlp-protobuf" => runs.map(|run| otlp_protobuf(&run)).try_for_each(|request| {
            out.write_all(&(request.len() as u32).to_be_bytes())?;
            out.write_all(&request)
        }),
        "jaeger-json" => list(&mut out, [r#"{"data":["#, "]}"], runs.map(|run| jaeger(&run))),
        "zipkin-v2" => list(&mut out, ["[", "]"], steps.map(zipkin)),
        "langfuse-trace" => list(&mut out, [r#"{"data":["#, "]}"], steps.map(langfuse)),
        "langsmith-batch" => lines(&mut out, runs.map(|run| langsmith(&run))),
        "flat-spans" => lines(&mut out, steps.map(flat)),
        "openai-chat" => lines(&mut out, runs.map(|run| chat(&run))),
        "mcp-jsonrpc" => lines(&mut out, steps.flat_map(mcp)),
        "agent-event-jsonl" => lines(&mut out, steps.map(managed)),
        "a2a-task" => lines(&mut out, steps.map(a2a)),
        "cloudtrail" => list(&mut out, [r#"{"Records":["#, "]}"], steps.map(cloudtrail)),
        "events-jsonl" => lines(&mut out, steps.map(event)),
        "csv" => table(&mut out, steps),
        _ => Err(io::Error::other(format!("no generator writes {format}"))),
    }?;
    out.flush()
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Agent,
    Model,
    Tool,
}

/// One record, whatever its format. A run opens with its agent, and then model and tool take turns.
#[derive(Clone, Copy)]
struct Step {
    index: usize,
    kind: Kind,
    trace: u128,
    id: u64,
    parent: Option<u64>,
    agent: &'static str,
    /// The tool that it is, or that it asks for.
    tool: &'static str,
    failed: bool,
    start: Timestamp,
    end: Timestamp,
}

/// The same for the same `seed`, and unrelated to that of any other.
fn noise(seed: usize) -> u64 {
    let digest = Sha256::digest((seed as u64).to_le_bytes());
    u64::from_le_bytes(*digest.first_chunk().expect("a digest has 32 bytes"))
}

impl Step {
    fn at(index: usize) -> Self {
        let place = index % RUN_LENGTH;
        let (id, root) = (noise(index), noise(index - place));
        let kind = match place {
            0 => Kind::Agent,
            _ if place % 2 == 1 => Kind::Model,
            _ => Kind::Tool,
        };
        let start = START + STEP * index as i32;
        Self {
            index,
            kind,
            trace: u128::from(root) << 64 | u128::from(!root),
            id,
            parent: (place > 0).then_some(root),
            agent: AGENTS[root as usize % AGENTS.len()],
            tool: TOOLS[noise(index + index % 2) as usize % TOOLS.len()],
            failed: kind == Kind::Tool && id % 22 == 0,
            start,
            end: start + if kind == Kind::Agent { STEP * RUN_LENGTH as i32 } else { STEP / 2 },
        }
    }

    /// What a format calls an agent's run, a model call and a tool call.
    fn pick<T>(&self, [agent, model, tool]: [T; 3]) -> T {
        match self.kind {
            Kind::Agent => agent,
            Kind::Model => model,
            Kind::Tool => tool,
        }
    }

    fn name(&self) -> &'static str {
        self.pick([self.agent, MODEL, self.tool])
    }

    fn operation(&self) -> &'static str {
        self.pick(["invoke_agent", "chat", "execute_tool"])
    }

    fn input(&self) -> String {
        format!(r#"{{"order":{}}}"#, self.id % 1_000_000)
    }

    fn output(&self) -> String {
        if self.failed { "Error: timed out".into() } else { format!("{} rows", self.id % 977) }
    }

    fn tokens(&self) -> u64 {
        self.pick([0, 200 + self.id % 800, 0])
    }

    fn trace_id(&self) -> String {
        format!("{:032x}", self.trace)
    }

    fn span_id(&self) -> String {
        format!("{:016x}", self.id)
    }

    fn parent_id(&self) -> Option<String> {
        self.parent.map(|parent| format!("{parent:016x}"))
    }

    fn micros(&self) -> i64 {
        self.end.as_microsecond() - self.start.as_microsecond()
    }

    fn attributes(&self) -> Vec<(&'static str, String)> {
        let named = self.pick(["gen_ai.agent.name", "gen_ai.request.model", "gen_ai.tool.name"]);
        let mut attributes =
            vec![("gen_ai.operation.name", self.operation().into()), (named, self.name().into())];
        attributes.extend(self.pick([
            vec![],
            vec![("gen_ai.usage.input_tokens", self.tokens().to_string())],
            vec![("input.value", self.input()), ("output.value", self.output())],
        ]));
        attributes
    }

    /// For formats that have no status.
    fn tags(&self) -> impl Iterator<Item = (&'static str, String)> {
        self.attributes().into_iter().chain(self.failed.then(|| ("error", "true".into())))
    }
}

fn lines(out: &mut impl Write, mut values: impl Iterator<Item = Value>) -> io::Result<()> {
    values.try_for_each(|value| writeln!(out, "{value}"))
}

fn list(
    out: &mut impl Write,
    [open, close]: [&str; 2],
    items: impl Iterator<Item = Value>,
) -> io::Result<()> {
    write!(out, "{open}")?;
    for (index, item) in items.enumerate() {
        write!(out, "{}{item}", if index == 0 { "" } else { "," })?;
    }
    writeln!(out, "{close}")
}

/// Laid out as the `chain-of-consciousness` package does.
fn chain(
    out: &mut impl Write,
    steps: impl Iterator<Item = Step>,
    agent: impl Fn(&Step) -> String,
) -> io::Result<()> {
    let hash = |text: &str| const_hex::encode(Sha256::digest(text));
    let mut previous = "0".repeat(64);
    for step in steps {
        let usual = if step.failed { "error" } else { step.pick(["note", "decide", "create"]) };
        let (seq, ts, agent) = (step.index, step.start, agent(&step));
        let kind = if seq == 0 { "genesis" } else { usual };
        let data = format!(r#"{{"action":"{}","args":{}}}"#, step.tool, step.input());
        let (data_hash, data) = (hash(&data), json!(data));
        let entry_hash = hash(&format!("{seq}|{ts}|{kind}|{agent}|{data_hash}|{previous}"));
        write!(out, r#"{{"seq":{seq},"ts":"{ts}","type":"{kind}","agent":"{agent}","data":{data},"#)?;
        writeln!(out, r#""data_hash":"{data_hash}","prev_hash":"{previous}","entry_hash":"{entry_hash}"}}"#)?;
        previous = entry_hash;
    }
    Ok(())
}

fn otlp(run: &[Step]) -> Value {
    let attribute = |(key, value): (&str, String)| json!({ "key": key, "value": { "stringValue": value } });
    let span = |step: &Step| {
        json!({
            "traceId": step.trace_id(), "spanId": step.span_id(), "parentSpanId": step.parent_id(),
            "name": step.name(), "status": { "code": if step.failed { 2 } else { 0 } },
            "startTimeUnixNano": step.start.as_nanosecond().to_string(),
            "endTimeUnixNano": step.end.as_nanosecond().to_string(),
            "attributes": Value::from_iter(step.attributes().into_iter().map(attribute)),
        })
    };
    json!({ "resourceSpans": [{
        "resource": { "attributes": [attribute(("service.name", "shop".into()))] },
        "scopeSpans": [{ "spans": Value::from_iter(run.iter().map(span)) }],
    }] })
}

/// A length-delimited protobuf field, whose number is under 16.
fn field(number: u8, content: impl AsRef<[u8]>) -> Vec<u8> {
    let (mut bytes, mut length) = (vec![number << 3 | 2], content.as_ref().len());
    while length >= 0x80 {
        bytes.push(length as u8 | 0x80);
        length >>= 7;
    }
    bytes.push(length as u8);
    bytes.extend(content.as_ref());
    bytes
}

fn otlp_protobuf(run: &[Step]) -> Vec<u8> {
    let pair = |key: &str, value: &str| [field(1, key), field(2, field(1, value))].concat();
    let time =
        |number: u8, time: Timestamp| [&[number << 3 | 1], &time.as_nanosecond().to_le_bytes()[..8]].concat();
    let span = |step: &Step| {
        let mut fields = vec![field(1, step.trace.to_be_bytes()), field(2, step.id.to_be_bytes())];
        fields.extend(step.parent.map(|parent| field(4, parent.to_be_bytes())));
        fields.extend([field(5, step.name()), time(7, step.start), time(8, step.end)]);
        fields.extend(step.attributes().iter().map(|(key, value)| field(9, pair(key, value))));
        fields.extend(step.failed.then(|| field(15, [3 << 3, 2])));
        field(2, fields.concat())
    };
    let resource = field(1, field(1, pair("service.name", "shop")));
    field(1, [resource, field(2, run.iter().flat_map(span).collect::<Vec<_>>())].concat())
}

fn jaeger(run: &[Step]) -> Value {
    let span = |step: &Step| {
        let tag = |(key, value)| json!({ "key": key, "type": "string", "value": value });
        let reference =
            |parent| json!({ "refType": "CHILD_OF", "traceID": step.trace_id(), "spanID": parent });
        json!({
            "traceID": step.trace_id(), "spanID": step.span_id(), "operationName": step.name(),
            "references": Value::from_iter(step.parent_id().map(reference)),
            "startTime": step.start.as_microsecond(), "duration": step.micros(),
            "tags": Value::from_iter(step.tags().map(tag)), "processID": "p1",
        })
    };
    json!({
        "traceID": run[0].trace_id(), "spans": Value::from_iter(run.iter().map(span)),
        "processes": { "p1": { "serviceName": "shop", "tags": [] } },
    })
}

fn zipkin(step: Step) -> Value {
    json!({
        "traceId": step.trace_id(), "id": step.span_id(), "parentId": step.parent_id(), "name": step.name(),
        "timestamp": step.start.as_microsecond(), "duration": step.micros(),
        "localEndpoint": { "serviceName": "shop" }, "tags": Value::from_iter(step.tags()),
    })
}

fn langfuse(step: Step) -> Value {
    json!({
        "traceId": step.trace_id(), "id": step.span_id(), "parentObservationId": step.parent_id(),
        "type": step.pick(["AGENT", "GENERATION", "TOOL"]), "name": step.name(),
        "startTime": step.start.to_string(), "endTime": step.end.to_string(),
        "level": if step.failed { "ERROR" } else { "DEFAULT" }, "model": step.pick([None, Some(MODEL), None]),
        "input": step.input(), "output": step.output(), "usageDetails": { "total": step.tokens() },
    })
}

fn langsmith(run: &[Step]) -> Value {
    let uuid = |id: u64| format!("{:08x}-0000-4000-8000-0000{:08x}", id >> 32, id as u32);
    let start = |step: &Step| {
        json!({
            "id": uuid(step.id), "trace_id": uuid(run[0].id), "parent_run_id": step.parent.map(uuid),
            "name": step.name(), "run_type": step.pick(["chain", "llm", "tool"]), "session_name": step.agent,
            "start_time": step.start.to_string(), "inputs": { "input": step.input() },
        })
    };
    let end = |step: &Step| {
        json!({
            "id": uuid(step.id), "end_time": step.end.to_string(), "outputs": { "output": step.output() },
            "error": step.failed.then_some("TimeoutError()"),
        })
    };
    json!({ "post": Value::from_iter(run.iter().map(start)), "patch": Value::from_iter(run.iter().map(end)) })
}

fn flat(step: Step) -> Value {
    json!({
        "trace_id": step.trace_id(), "span_id": step.span_id(), "parent_span_id": step.parent_id(),
        "name": step.name(), "status": { "code": if step.failed { "ERROR" } else { "OK" } },
        "start_time": step.start.as_nanosecond() as u64, "end_time": step.end.as_nanosecond() as u64,
        "attributes": Value::from_iter(step.attributes()),
    })
}

/// Shared by a model's step and the tool's step after it.
fn call_id(step: &Step) -> String {
    format!("call_{}", step.index.div_ceil(2))
}

fn chat(run: &[Step]) -> Value {
    let message = |step: &Step| match step.kind {
        Kind::Agent => json!({ "role": "user", "content": format!("Settle this order: {}", step.input()) }),
        Kind::Model => json!({
            "role": "assistant", "name": step.agent, "content": "Let me check that.",
            "tool_calls": [{ "id": call_id(step), "function": { "name": step.tool, "arguments": step.input() } }],
        }),
        Kind::Tool => json!({ "role": "tool", "tool_call_id": call_id(step), "content": step.output() }),
    };
    json!({ "messages": Value::from_iter(run.iter().map(message)) })
}

fn mcp(step: Step) -> [Value; 2] {
    let params = json!({ "name": step.tool, "arguments": { "order": step.id % 1_000_000 } });
    let result = json!({ "content": [{ "type": "text", "text": step.output() }], "isError": step.failed });
    [
        json!({ "jsonrpc": "2.0", "id": step.index, "method": "tools/call", "params": params }),
        json!({ "jsonrpc": "2.0", "id": step.index, "result": result }),
    ]
}

fn managed(step: Step) -> Value {
    let mut event = match step.kind {
        Kind::Agent => json!({ "id": step.span_id(), "agent_name": step.agent }),
        Kind::Model => {
            json!({ "id": call_id(&step), "name": step.tool, "input": { "order": step.id % 1_000_000 } })
        }
        Kind::Tool => json!({
            "id": step.span_id(), "tool_use_id": call_id(&step), "is_error": step.failed,
            "content": [{ "type": "text", "text": step.output() }],
        }),
    };
    event["type"] =
        step.pick(["session.thread_status_running", "agent.tool_use", "agent.tool_result"]).into();
    event["processed_at"] = step.start.to_string().into();
    json!(["client.beta.sessions.events.stream", event])
}

fn a2a(step: Step) -> Value {
    let state = if step.failed { "failed" } else { "completed" };
    json!({
        "kind": "task", "id": step.span_id(), "contextId": step.trace_id(),
        "status": { "state": state, "timestamp": step.start.to_string() },
        "artifacts": [{ "artifactId": "1", "parts": [{ "kind": "text", "text": step.output() }] }],
        "metadata": { "agent": step.agent },
    })
}

fn cloudtrail(step: Step) -> Value {
    json!({
        "eventVersion": "1.08", "eventID": step.span_id(), "eventTime": step.start.to_string(),
        "eventSource": "s3.amazonaws.com", "eventName": step.pick(["ListObjects", "GetObject", "PutObject"]),
        "userIdentity": { "type": "IAMUser", "userName": step.agent }, "awsRegion": "eu-central-1",
        "requestParameters": { "key": step.span_id() }, "errorCode": step.failed.then_some("AccessDenied"),
    })
}

fn event(step: Step) -> Value {
    json!({
        "timestamp": step.start.to_string(), "agent": step.agent, "action": step.operation(),
        "tool": step.pick([None, None, Some(step.tool)]), "status": if step.failed { "error" } else { "ok" },
        "input": step.input(), "output": step.output(), "tokens": step.tokens(),
    })
}

fn table(out: &mut impl Write, mut steps: impl Iterator<Item = Step>) -> io::Result<()> {
    writeln!(out, "timestamp,agent,action,tool,status,tokens,message")?;
    steps.try_for_each(|step| {
        let (tool, status) = (step.pick(["", "", step.tool]), if step.failed { "error" } else { "ok" });
        let (action, tokens, message) = (step.operation(), step.tokens(), step.output());
        writeln!(out, "{},{},{action},{tool},{status},{tokens},\"{message}\"", step.start, step.agent)
    })
}
