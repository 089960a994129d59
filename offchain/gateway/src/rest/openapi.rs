//! The OpenAPI 3.1 document, made from the table of operations.

use super::{
    replies::LONGEST_KEY,
    reply,
    signing::{SignatureRequest, TRANSACTION},
};
use crate::{
    input::Shape,
    operation::{Audience, Operation},
    operations::GROUPS,
    problem::Problem,
};
use axum::{
    http::{Method, StatusCode},
    response::Response,
};
use schemars::{SchemaGenerator, generate::SchemaSettings};
use serde_json::{Value, json};
use std::sync::LazyLock;

const ABOUT: &str = "Agreements and verification (ASA), and forensics, disputes and risk (AJP), on an Assize chain. \
    Amounts are in tokens. Under `assize dev`, the header `Assize-As` chooses the dev account that acts.";

pub async fn serve() -> Response {
    static DOCUMENT: LazyLock<String> = LazyLock::new(|| document().to_string());
    reply::json(StatusCode::OK, DOCUMENT.clone())
}

fn document() -> Value {
    let settings = SchemaSettings::draft2020_12()
        .for_serialize()
        .with(|it| it.definitions_path = "/components/schemas".into());
    let mut schemas = settings.into_generator();
    let mut paths = json!({});
    for (tag, operations) in GROUPS.iter() {
        for operation in operations {
            paths[operation.path][operation.method.as_str().to_lowercase()] =
                describe(operation, tag, &mut schemas);
        }
    }
    let problem = json!({"$ref": "#/components/responses/Problem"});
    paths["/signatures/{id}"]["post"] = json!({
        "operationId": "answer_signature_request",
        "summary": "Give a waiting step its signed transaction",
        "tags": ["Chain"],
        "parameters": [{"name": "id", "in": "path", "required": true, "schema": {"type": "string"}}],
        "requestBody": body(&TRANSACTION),
        "responses": {"2XX": answer("The step's own answer, or another signature request", json!({"type": "object"})), "4XX": problem, "5XX": problem},
    });
    paths["/events"]["get"] = json!({
        "operationId": "follow_events",
        "summary": "Each finalized block, and the cases and agreements that it changed",
        "tags": ["Chain"],
        "responses": {
            "200": {
                "description": "Events named agreement, case and block, or gap for a block that cannot be read. Last-Event-ID resumes after a block.",
                "content": {"text/event-stream": {}},
            },
            "4XX": problem,
            "5XX": problem,
        },
    });
    let problem = schemas.subschema_for::<Problem>();
    json!({
        "openapi": "3.1.0",
        "info": {"title": "Assize", "version": env!("CARGO_PKG_VERSION"), "description": ABOUT},
        "tags": Vec::from_iter(GROUPS.iter().map(|(name, _)| json!({"name": name}))),
        "paths": paths,
        "components": {
            "schemas": schemas.take_definitions(true),
            "responses": {"Problem": {"description": "Why it failed", "content": {"application/problem+json": {"schema": problem}}}},
            "securitySchemes": {
                "token": {"type": "http", "scheme": "bearer", "description": "The operator's token"},
                "account": {"type": "apiKey", "in": "header", "name": "Assize-Account"},
                "papersKey": {"type": "apiKey", "in": "header", "name": "Assize-Papers-Key"},
            },
        },
    })
}

fn describe(operation: &Operation, tag: &str, schemas: &mut SchemaGenerator) -> Value {
    let problem = json!({"$ref": "#/components/responses/Problem"});
    let (token, wallet) = (json!({"token": []}), json!({"account": [], "papersKey": []}));
    let mut parameters = Vec::from_iter(parameters_in("path", &operation.subject));
    let mut described = json!({
        "operationId": operation.name,
        "summary": operation.summary,
        "tags": [tag],
        "security": match operation.audience {
            Audience::Anyone => json!([{}, token, wallet]),
            Audience::Newcomers | Audience::Accounts => json!([token, wallet]),
            Audience::Operator => json!([token]),
        },
        "responses": {"4XX": problem, "5XX": problem},
    });
    let output = (operation.output)(schemas).to_value();
    match operation.creates_in {
        Some(_) => described["responses"]["201"] = answer("The new record, which Location names", output),
        None => described["responses"]["200"] = answer("It succeeded", output),
    }
    match operation.method {
        Method::GET => parameters.extend(parameters_in("query", &operation.input)),
        _ => described["requestBody"] = body(&operation.input),
    }
    if operation.is_step && operation.audience != Audience::Anyone {
        let key = json!({"type": "string", "minLength": 1, "maxLength": LONGEST_KEY});
        let about = "A retry with the same key gets the first answer, and does nothing.";
        parameters
            .push(json!({"name": "Idempotency-Key", "in": "header", "description": about, "schema": key}));
        described["responses"]["202"] =
            answer("Your wallet is to sign", schemas.subschema_for::<SignatureRequest>().to_value());
    }
    described["parameters"] = parameters.into();
    described
}

fn parameters_in(place: &'static str, shape: &Shape) -> impl Iterator<Item = Value> {
    shape.properties().map(move |(name, schema)| {
        json!({"name": name, "in": place, "required": shape.requires(name), "explode": false, "schema": without_null(schema.clone())})
    })
}

/// An address has no way to say null; the field is left out.
fn without_null(mut schema: Value) -> Value {
    for keyword in ["type", "enum"] {
        if let Some(Value::Array(choices)) = schema.get_mut(keyword) {
            choices.retain(|choice| !choice.is_null() && choice != "null");
        }
    }
    schema
}

fn body(shape: &Shape) -> Value {
    let is_required = shape.properties().any(|(name, _)| shape.requires(name));
    json!({"required": is_required, "content": {"application/json": {"schema": shape.schema}}})
}

fn answer(description: &str, schema: Value) -> Value {
    json!({"description": description, "content": {"application/json": {"schema": schema}}})
}
