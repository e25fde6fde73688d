//! The OpenAPI description of the routes, generated from the types that they read and write.

use schemars::JsonSchema;
use schemars::generate::{SchemaGenerator, SchemaSettings};
use sequitur::service::{
    CheckRequest, ClassifyRequest, ErrorFields, LabelLine, LabelRequest, LogRequest, LogResponse,
    SentenceLine, VerdictLine,
};
use serde_json::{Value, json};

use super::{LARGEST_BODY, MOST_TEXTS, PATIENCE, hugging_face};

/// One list of scores for each input, or for zero-shot classification of one text, that list alone.
#[derive(JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "it is only described")]
enum Scores<'a> {
    One(Vec<hugging_face::Score<'a>>),
    Several(Vec<Vec<hugging_face::Score<'a>>>),
}

/// What is read has defaults, and what is written leaves fields out, so each has its own schemas.
struct Schemas {
    read: SchemaGenerator,
    written: SchemaGenerator,
}

pub fn description() -> Value {
    let settings = || {
        SchemaSettings::draft2020_12().with(|it| it.definitions_path = "/components/schemas".into())
    };
    let mut schemas = Schemas {
        read: settings().for_deserialize().into_generator(),
        written: settings().for_serialize().into_generator(),
    };
    let mut inference = schemas.post::<hugging_face::Request, Scores<'_>>(
        "infer",
        "Text classification or, given candidate_labels, zero-shot classification, as huggingface_hub \
         asks for them. POST / is the same for the default method.",
        json!({ "inputs": "It rains.</s></s>It is wet." }),
    );
    inference["parameters"] = json!([{ "name": "method", "in": "path", "required": true, "schema": { "type": "string" } }]);
    let paths = json!({
        "/v1/classify": schemas.post::<ClassifyRequest, Vec<VerdictLine>>(
            "classify",
            "Verdicts on one pair, or on several",
            json!({ "premise": "The ferry took 40 cars.", "hypothesis": "It took 400 cars." }),
        ),
        "/v1/check": schemas.post::<CheckRequest, Vec<SentenceLine>>(
            "check",
            "Each sentence of an answer against its sources",
            json!({ "answer": "The ferry took cars.", "sources": ["The ferry took 40 cars."] }),
        ),
        "/v1/check-log": schemas.post::<LogRequest, LogResponse>(
            "check_log",
            "Every answer of a log, and their summary",
            json!({ "log": [{ "question": "Does it take cars?", "answer": "Yes.", "contexts": ["The ferry took 40 cars."] }] }),
        ),
        "/v1/label": schemas.post::<LabelRequest, Vec<LabelLine>>(
            "label",
            "One of your own labels for each text",
            json!({ "texts": ["My parcel is late."], "choices": ["billing", "delivery"] }),
        ),
        "/models/{method}": inference,
        "/health": get("health", "The server is up"),
        "/openapi.json": get("description", "This description"),
    });
    let refusal = format!(
        "400: a faulty request. 401: no key, or a wrong one. 403: a foreign Host or Origin. 408: a body that \
         took over {} seconds. 413: over {LARGEST_BODY} bytes, or {MOST_TEXTS} texts. 429: a full queue, with \
         Retry-After. 503: a model that cannot be had.",
        PATIENCE.as_secs()
    );
    let refusal = body(&refusal, schemas.written.subschema_for::<ErrorFields>().into());
    let mut all = schemas.read.take_definitions(true);
    all.extend(schemas.written.take_definitions(true));
    let key = json!({ "type": "http", "scheme": "bearer", "description": "The server's SEQUITUR_API_KEY, if it has one" });
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": "Sequitur",
            "version": "1",
            "description": "/v1/classify, /v1/check and /v1/label answer with a list of the lines that the command of their name prints with --json.",
        },
        "security": [{}, { "key": [] }],
        "paths": paths,
        "components": { "securitySchemes": { "key": key }, "responses": { "Refusal": refusal }, "schemas": all },
    })
}

impl Schemas {
    fn post<Request: JsonSchema, Response: JsonSchema>(
        &mut self,
        id: &str,
        summary: &str,
        example: Value,
    ) -> Value {
        let mut request = body("The request", self.read.subschema_for::<Request>().into());
        request["required"] = true.into();
        request["content"]["application/json"]["example"] = example;
        let responses = responses(self.written.subschema_for::<Response>().into());
        json!({ "post": { "operationId": id, "summary": summary, "requestBody": request, "responses": responses } })
    }
}

fn get(id: &str, summary: &str) -> Value {
    let responses = responses(json!({ "type": "object" }));
    json!({ "get": { "operationId": id, "summary": summary, "security": [], "responses": responses } })
}

fn responses(schema: Value) -> Value {
    json!({ "200": body("The answer", schema), "default": { "$ref": "#/components/responses/Refusal" } })
}

fn body(description: &str, schema: Value) -> Value {
    json!({ "description": description, "content": { "application/json": { "schema": schema } } })
}
