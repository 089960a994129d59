//! Messages on standard input and output.
//!
//! A tool's answer goes twice, as text and as structured content. The library takes the second
//! only as a tree, and to build and write one costs more than a large answer does.

use assize_forensics::push_json_string;
use rmcp::{
    RoleServer,
    model::{
        ClientJsonRpcMessage, ContentBlock, JsonRpcMessage, RequestId, ServerJsonRpcMessage, ServerResult,
    },
    transport::{Transport, async_rw::AsyncRwTransport},
};
use serde_json::{Value, json};
use std::{
    io::{self, Write},
    mem,
};
use tokio::io::{BufReader, Stdin, Stdout};

/// Each read of standard input is a trip to another thread, so it takes all that a pipe holds.
const READ_BYTES: usize = 64 << 10;

/// It sends a tool's text, which must be JSON on one line, as its structured content too.
pub struct Stdio(AsyncRwTransport<RoleServer, BufReader<Stdin>, Stdout>);

impl Default for Stdio {
    fn default() -> Self {
        let input = BufReader::with_capacity(READ_BYTES, tokio::io::stdin());
        Self(AsyncRwTransport::new(input, tokio::io::stdout()))
    }
}

impl Transport<RoleServer> for Stdio {
    type Error = io::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        // One write holds the lock on standard output, so no other message can come inside the line.
        let write = move || io::stdout().write_all(&line(message)?);
        async move { tokio::task::spawn_blocking(write).await.map_err(io::Error::other)? }
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        self.0.receive().await
    }

    async fn close(&mut self) -> io::Result<()> {
        self.0.close().await
    }
}

fn line(mut message: ServerJsonRpcMessage) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    if let JsonRpcMessage::Response(response) = &mut message
        && let ServerResult::CallToolResult(result) = &mut response.result
        && let [ContentBlock::Text(answer)] = result.content.as_mut_slice()
        // Up to the protocol of 2025, structured content can only be an object.
        && answer.text.starts_with('{')
    {
        let answer = mem::take(&mut answer.text);
        push_result(&response.id, &answer, &json!(result), &mut line)?;
    } else {
        serde_json::to_writer(&mut line, &message)?;
    }
    line.push(b'\n');
    Ok(line)
}

fn push_result(id: &RequestId, answer: &str, result: &Value, line: &mut Vec<u8>) -> io::Result<()> {
    line.reserve(answer.len() * 3);
    write!(line, r#"{{"jsonrpc":"2.0","id":{},"result":{{"#, json!(id))?;
    for (name, value) in result.as_object().into_iter().flatten().filter(|(name, _)| *name != "content") {
        write!(line, r#""{name}":{value},"#)?;
    }
    write!(line, r#""structuredContent":{answer},"content":[{{"type":"text","text":"#)?;
    push_json_string(answer, line);
    line.write_all(b"}]}}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use rmcp::model::CallToolResult;

    #[test]
    fn an_answer_says_what_the_librarys_would_on_one_line() {
        let answer = json!({"text": "a \"b\"\n\\ \u{1} 注文", "items": [1, null]});
        let text = || vec![ContentBlock::text(answer.to_string())];
        for (ours, theirs) in [
            (CallToolResult::success(text()), CallToolResult::structured(answer.clone())),
            (CallToolResult::error(text()), CallToolResult::structured_error(answer.clone())),
        ] {
            let id = || RequestId::String("\"7\n".into());
            let message = |result| ServerJsonRpcMessage::response(ServerResult::CallToolResult(result), id());
            let sent = line(message(ours)).unwrap();
            assert_eq!(sent.iter().position(|&byte| byte == b'\n'), Some(sent.len() - 1));
            assert_eq!(serde_json::from_slice::<Value>(&sent).unwrap(), json!(message(theirs)));
        }
    }
}
