//! Admits each tool call, runs it and seals its answer, and serves each browser's link.

use std::collections::BTreeMap;
use std::sync::Mutex;

use serde_json::Value;
use tokio::time::timeout_at;

use super::digest::{Digest, digest};
use super::limits::Limits;
use super::resumption::Resumptions;
use super::steps;
use crate::browser::{HeldNavigation, Link, Pipe};
use crate::catalog::{self, Nature, Request, Spec};
use crate::error::{Code, Result, ToolError};
use crate::model::client::ClientName;
use crate::model::tab::ordinary;
use crate::pipeline::{CallHandle, Services};
use crate::platform::config::Config;
use crate::platform::counter::Counter;
use crate::platform::home::Home;
use crate::platform::offload;
use crate::sanitize::{Format, MAX_RESULT_BYTES, Parts, Sanitized};
use crate::tools::run;
use crate::wire::Question;
use crate::wire::ui::Problem;

pub struct Gateway {
    pub(super) services: Services,
    limits: Limits,
    resumptions: Resumptions,
    runs: Counter,
    /// Why the endpoint is not being served, if it is not.
    pub(super) down: Mutex<Option<Problem>>,
    pub(super) last_contact: Mutex<BTreeMap<ClientName, u64>>,
    pub(super) last_call: Mutex<BTreeMap<ClientName, u64>>,
}

impl Gateway {
    pub fn new(home: Home, config: Config) -> Self {
        Self {
            limits: Limits::new(config.calls_per_second),
            resumptions: Resumptions::default(),
            runs: Counter::new(home.run().join("runs"), 1),
            down: Mutex::new(Some(starting())),
            last_contact: Mutex::default(),
            last_call: Mutex::default(),
            services: Services::new(home, config),
        }
    }

    /// Admits a call, runs it until it ends or is stopped, records it, and seals its answer.
    pub async fn call(
        &self,
        client: ClientName,
        tool: &Spec,
        arguments: Value,
        format: Format,
        cancelled: impl Future<Output = ()>,
    ) -> Parts {
        let digest = digest(tool.name, &arguments);
        let mut call = CallHandle::start(&self.services, client, tool.name, digest.0);

        let result = match self.limits.admit(call.client()) {
            // A flood must not push the earlier records out of the log.
            Err(refusal) if !refusal.first_in_a_while => {
                return seal(&call, tool, refusal.error).render(format, MAX_RESULT_BYTES);
            }
            Err(refusal) => Err(refusal.error),
            // Dropping the tool's future is what stops it: a step that has not begun never does.
            Ok(_admitted) => tokio::select! {
                biased;
                () = cancelled => Err(Code::Timeout.because("The client cancelled the call.")),
                result = timeout_at(call.deadline(), offload::when_large(self.run(&call, tool, arguments, digest, format))) => {
                    result.unwrap_or_else(|_| Err(ToolError::timeout()))
                }
            },
        };

        let (outcome, (answer, max_bytes)) = match result {
            Ok(answer) => ("ok", answer),
            Err(error) => (error.code().as_str(), (seal(&call, tool, error), MAX_RESULT_BYTES)),
        };
        match call.finish(outcome, answer.redactions()).await {
            Ok(()) => answer,
            Err(unrecorded) => seal(&call, tool, unrecorded),
        }
        .render(format, max_bytes)
    }

    /// Serves one browser until its pipe closes.
    pub async fn attend(&self, pipe: &mut Pipe) {
        let Some(link) = Link::open(pipe, self.runs.next()).await else { return };
        let hello = link.hello();
        tracing::info!(run = hello.run, version = hello.version, "a browser connected");
        self.runs.skip_past(hello.run);
        self.services.browsers.add(link.clone());

        let listen = async {
            while let Some(frame) = pipe.incoming.recv().await {
                match link.receive(&frame) {
                    Some((Question::Navigation { guard, url, method }, responder)) => {
                        if let Some(url) = ordinary(&url) {
                            let held = HeldNavigation { url, post: method != "GET", responder };
                            self.services.navigation_held(hello.run, guard, held);
                        }
                    }
                    Some((Question::Blocked { guard, request }, _)) => {
                        self.services.request_blocked(hello.run, guard, &request);
                    }
                    Some((Question::Ui { request }, responder)) => {
                        self.serve_ui(&link, request, responder);
                    }
                    None => {}
                }
            }
        };
        tokio::select! {
            () = listen => {}
            () = self.keep_informed(&link) => {}
        }
        self.services.browsers.remove(&link);
        link.close();
        tracing::info!(run = hello.run, "a browser disconnected");
    }

    /// The answer, and how many bytes its text may have.
    async fn run(
        &self,
        call: &CallHandle<'_>,
        tool: &Spec,
        arguments: Value,
        (digest, bytes): (Digest, usize),
        format: Format,
    ) -> Result<(Sanitized, usize)> {
        offload::count_bytes(bytes).await;
        let request = catalog::parse(tool.name, arguments)
            .map_err(|cause| Code::InvalidArgument.because(cause.to_string()))?;
        let pipeline = call.pipeline()?;
        let pausable = !matches!(request, Request::BrowserStatus(_));
        let max_bytes = if request.asks_for_more() { usize::MAX } else { MAX_RESULT_BYTES };
        let running = async {
            match request {
                Request::RunSteps(args) => {
                    Box::pin(steps::run(
                        call,
                        digest,
                        args,
                        format,
                        (&self.limits, &self.resumptions),
                    ))
                    .await
                }
                request => Box::pin(run(pipeline, request, format)).await,
            }
        };
        tokio::select! {
            biased;
            () = self.services.pause.engaged(), if pausable => Err(ToolError::paused()),
            result = running => Ok((result?.seal()?, max_bytes)),
        }
    }
}

/// A failed action says whether it happened.
fn seal(call: &CallHandle<'_>, tool: &Spec, error: ToolError) -> Sanitized {
    match tool.nature {
        Nature::ReadOnly => error,
        _ => error.with("acted", call.acted().as_str()),
    }
    .seal()
}

fn starting() -> Problem {
    Problem { what: "The gateway is starting.".to_owned(), fix: "Wait a moment.".to_owned() }
}
