//! REST and MCP over the SDK.
