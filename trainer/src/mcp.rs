//! The Model Context Protocol, on standard input and output. Its tools take the same requests as HTTP does.

use std::sync::Arc;

use anyhow::Result;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool,
    ToolAnnotations,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use sequitur::service::{Cancellation, CheckRequest, ClassifyRequest, LabelRequest, Request};
use serde_json::{Value, json};
use store::documents::{Documents, Reach};
use store::host::Service;

struct Server(Arc<(Service, Documents)>);

/// Until the client closes the input.
pub fn serve(service: Service, documents: Documents) -> Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let served = runtime.block_on(async {
        match Server(Arc::new((service, documents))).serve(rmcp::transport::stdio()).await {
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            running => Ok(running?.waiting().await.map(drop)?),
        }
    });
    // Nobody is left to wait for what is under way.
    runtime.shutdown_background();
    served
}

/// Its schema refers to no other, since not every client follows references.
fn tool<Arguments: JsonSchema>(name: &'static str, description: &'static str) -> Tool {
    let settings = SchemaSettings::draft2020_12().with(|it| it.inline_subschemas = true);
    let mut schema =
        settings.for_deserialize().into_generator().into_root_schema_for::<Arguments>();
    let annotations = ToolAnnotations::new().read_only(true).open_world(false);
    Tool::new(name, description, std::mem::take(schema.ensure_object()))
        .with_annotations(annotations)
}

fn tools() -> Vec<Tool> {
    vec![
        tool::<CheckRequest>(
            "check",
            "Judges each sentence of an answer against its sources, as supported, contradicted or unsupported, and quotes \
             what decided. A null label means that the sentence claims nothing. A source is a text, or {\"path\": …} for a \
             document or a folder of them. Give the question too, if the answer replies to one.",
        ),
        tool::<ClassifyRequest>(
            "classify",
            "Says whether a hypothesis follows from a premise: entailment, contradiction or neutral. Give one premise and \
             one hypothesis, or several pairs.",
        ),
        tool::<LabelRequest>(
            "label",
            "Gives each text one of your own labels, with a probability for each label. Examples of labelled texts make it more accurate.",
        ),
    ]
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let reach = match &self.0.1.reach {
            Reach::Under(roots) if !roots.is_empty() => {
                let roots = Vec::from_iter(roots.iter().map(|root| root.display().to_string()));
                format!("It reads files only under {}.", roots.join(", "))
            }
            _ => "It reads no files, so give it texts.".to_owned(),
        };
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("sequitur", env!("CARGO_PKG_VERSION")))
            .with_instructions(format!(
                "Sequitur judges texts with small local models, which can be wrong. {reach}"
            ))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(tools()))
    }

    async fn call_tool(
        &self,
        call: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        if tools().iter().all(|tool| tool.name != call.name) {
            return Err(ErrorData::invalid_params(
                format!("There is no tool {}.", call.name),
                None,
            ));
        }
        let cancellation = Arc::new(Cancellation::default());
        let (server, observer) = (self.0.clone(), cancellation.clone());
        let work = tokio::task::spawn_blocking(move || {
            let (service, documents) = &*server;
            let arguments = Value::from(call.arguments.unwrap_or_default()).to_string();
            service.answer(Request::parse(&call.name, arguments.as_bytes())?, documents, &*observer)
        });
        let outcome = context.ct.run_until_cancelled(work).await;
        cancellation.cancel();
        // An agent can read a tool's error, and mend its request.
        let failed = |cause: String| CallToolResult::error(vec![ContentBlock::text(cause)]);
        let result = match outcome {
            Some(Ok(Ok(lines))) => CallToolResult::structured(json!({ "results": lines })),
            Some(Ok(Err(error))) => failed(format!("{error:#}")),
            _ => failed("The work on it did not end.".to_owned()),
        };
        Ok(result.into())
    }
}
