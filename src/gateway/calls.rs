//! Admits each tool call, runs it and seals its answer, and serves each browser's link.

use std::collections::BTreeMap;
use std::sync::Mutex;

use serde_json::Value;
use sha2::{Digest, Sha256};
use tokio::time::timeout_at;

use super::limits::Limits;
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
use crate::sanitize::Sanitized;
use crate::tools::run;
use crate::wire::Question;
use crate::wire::command::Acted;
use crate::wire::ui::Problem;

pub struct Gateway {
    pub(super) services: Services,
    limits: Limits,
    runs: Counter,
    /// Why the endpoint is not being served, if it is not.
    pub(super) down: Mutex<Option<Problem>>,
    pub(super) last_contact: Mutex<BTreeMap<ClientName, u64>>,
}

impl Gateway {
    pub fn new(home: Home, config: Config) -> Self {
        Self {
            limits: Limits::new(config.calls_per_second),
            runs: Counter::new(home.run().join("runs"), 1),
            down: Mutex::new(Some(starting())),
            last_contact: Mutex::default(),
            services: Services::new(home, config),
        }
    }

    /// Admits a call, runs it until it ends or is stopped, records it, and seals its answer.
    pub async fn call(
        &self,
        client: ClientName,
        tool: &Spec,
        arguments: Value,
        cancelled: impl Future<Output = ()>,
    ) -> Sanitized {
        let spelled = format!("{} {}", tool.name, sorted(&arguments));
        let digest = Sha256::digest(&spelled).into();
        let mut call = CallHandle::start(&self.services, client, tool.name, digest);

        let result = match self.limits.admit(call.client()) {
            // A flood must not push the earlier records out of the log.
            Err(refusal) if !refusal.first_in_a_while => return seal(&call, tool, refusal.error),
            Err(refusal) => Err(refusal.error),
            // Dropping the tool's future is what stops it: a step that has not begun never does.
            Ok(_admitted) => tokio::select! {
                biased;
                () = cancelled => Err(Code::Timeout.because("The client cancelled the call.")),
                result = timeout_at(call.deadline(), offload::when_large(self.run(&call, tool, arguments, spelled.len()))) => {
                    result.unwrap_or_else(|_| Err(ToolError::timeout()))
                }
            },
        };

        let (outcome, answer) = match result {
            Ok(answer) => ("ok", answer),
            Err(error) => (error.code().as_str(), seal(&call, tool, error)),
        };
        match call.finish(outcome, answer.redactions()).await {
            Ok(()) => answer,
            Err(unrecorded) => seal(&call, tool, unrecorded),
        }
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

    async fn run(
        &self,
        call: &CallHandle<'_>,
        tool: &Spec,
        arguments: Value,
        bytes: usize,
    ) -> Result<Sanitized> {
        offload::count_bytes(bytes).await;
        let request = catalog::parse(tool.name, arguments)
            .map_err(|cause| Code::InvalidArgument.because(cause.to_string()))?;
        let pipeline = call.pipeline()?;
        let pausable = !matches!(request, Request::BrowserStatus(_));
        tokio::select! {
            biased;
            () = self.services.pause.engaged(), if pausable => Err(ToolError::paused()),
            result = Box::pin(run(pipeline, request)) => result,
        }
    }
}

/// A failed action says whether it happened.
fn seal(call: &CallHandle<'_>, tool: &Spec, error: ToolError) -> Sanitized {
    match (tool.nature, call.acted()) {
        (Nature::ReadOnly, _) => error,
        (_, Acted::No) => error.with("acted", "no"),
        (_, Acted::Yes) => error.with("acted", "yes"),
        (_, Acted::Unknown) => error.with("acted", "unknown"),
    }
    .seal()
}

/// A retry is identical whatever the order of its members.
fn sorted(arguments: &Value) -> Value {
    let mut arguments = arguments.clone();
    arguments.sort_all_objects();
    arguments
}

fn starting() -> Problem {
    Problem { what: "The gateway is starting.".to_owned(), fix: "Wait a moment.".to_owned() }
}
