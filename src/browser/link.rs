//! One conversation with one extension. It reads or changes a page only against a proof.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bytes::Bytes;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, timeout_at};

use super::guards::Guarded;
use super::unnoted::Unnoted;
use crate::VERSION;
use crate::authorize::{Acting, Authorized, Reading, Recorded};
use crate::error::{Code, ToolError};
use crate::model::client::ClientName;
use crate::platform::offload;
use crate::platform::sync::{OnDrop, arbitrary, epoch_millis, lock};
use crate::wire::command::{
    Command, Failure, Located, NavigationAllowance, Picture, Settled, TabKey, Tabs,
};
use crate::wire::frame::{self, EncodeError};
use crate::wire::page::Inquiry;
use crate::wire::ui::{Overview, Status};
use crate::wire::{Answer, FromExtension, Hello, Question, ToExtension};

/// Frame bodies to and from an extension, by whatever route.
pub struct Pipe {
    pub outgoing: mpsc::UnboundedSender<Bytes>,
    pub incoming: mpsc::Receiver<Bytes>,
}

pub struct Link {
    outgoing: mpsc::UnboundedSender<Bytes>,
    hello: Mutex<Hello>,
    next_id: AtomicU32,
    /// It left a listing unanswered, and has sent nothing since.
    overdue: AtomicBool,
    /// `None` once the link is closed.
    waiting: Mutex<Option<HashMap<u32, oneshot::Sender<RawReply>>>>,
}

/// Answers one question. Dropped unused, it answers `stop`.
pub struct Responder {
    link: Arc<Link>,
    id: u32,
    answer: Answer,
}

#[derive(Debug)]
pub enum LinkError {
    /// The command may or may not have arrived.
    Disconnected,
    Timeout,
    Malformed,
    Failed(Failure),
    /// The command was never sent.
    Unsendable(EncodeError),
}

/// What a command that acts gives back.
pub enum Reply {
    Settled(Box<Settled>),
    Picture(Picture),
    Closed,
}

type RawReply = Result<Box<RawValue>, Failure>;

/// The worker answers these without touching a page, so a longer silence means that it is stuck.
const WORKER_PATIENCE: Duration = Duration::from_secs(10);

/// The extension gives up this much sooner than the host, so that its more exact error arrives in time.
const REPLY_MARGIN: Duration = Duration::from_millis(500);

impl Link {
    /// Greets the extension and waits for its answer. `None` if the pipe closes first.
    pub async fn open(pipe: &mut Pipe, fresh_run: u32) -> Option<Arc<Self>> {
        let greeting = ToExtension::Hello { version: VERSION.to_owned(), fresh_run };
        pipe.outgoing.send(frame::encode(&greeting).ok()?).ok()?;
        loop {
            // Anything else was meant for the host that served before this one.
            if let Ok(FromExtension::Hello(hello)) =
                serde_json::from_slice(&pipe.incoming.recv().await?)
            {
                return Some(Arc::new(Self {
                    outgoing: pipe.outgoing.clone(),
                    hello: Mutex::new(hello),
                    // So that a late reply to that host is never taken for an answer to this one.
                    next_id: AtomicU32::new(arbitrary() as u32),
                    overdue: AtomicBool::new(false),
                    waiting: Mutex::new(Some(HashMap::new())),
                }));
            }
        }
    }

    /// Hands a reply to whoever waits for it, and returns a question.
    pub fn receive(self: &Arc<Self>, frame: &[u8]) -> Option<(Question, Responder)> {
        self.overdue.store(false, Ordering::Relaxed);
        let message = serde_json::from_slice(frame).inspect_err(log_malformed).ok()?;
        let (id, reply) = match message {
            FromExtension::Hello(hello) => {
                lock(&self.hello).profile = hello.profile;
                return None;
            }
            FromExtension::Question { id, question } => {
                let responder = Responder { link: self.clone(), id, answer: Answer::Stop };
                return Some((question, responder));
            }
            FromExtension::Reply { id, value } => (id, Ok(value)),
            FromExtension::Failure { id, failure } => (id, Err(failure)),
        };
        let waiter = lock(&self.waiting).as_mut()?.remove(&id)?;
        waiter.send(reply).ok();
        None
    }

    /// Fails every request, waiting or yet to come.
    pub fn close(&self) {
        *lock(&self.waiting) = None;
    }

    pub fn hello(&self) -> Hello {
        lock(&self.hello).clone()
    }

    pub fn run(&self) -> u32 {
        lock(&self.hello).run
    }

    pub(super) fn is_overdue(&self) -> bool {
        self.overdue.load(Ordering::Relaxed)
    }

    pub(super) fn mark_overdue(&self) {
        self.overdue.store(true, Ordering::Relaxed);
    }

    pub(super) async fn tabs(&self, current: bool, deadline: Instant) -> Result<Tabs, LinkError> {
        self.request(
            Command::Tabs { current },
            None,
            deadline.min(Instant::now() + WORKER_PATIENCE),
        )
        .await
    }

    pub async fn locate(&self, tab: TabKey, deadline: Instant) -> Result<Located, LinkError> {
        self.request(Command::Locate { tab }, None, deadline.min(Instant::now() + WORKER_PATIENCE))
            .await
    }

    pub async fn inquire<R: DeserializeOwned>(
        &self,
        reading: &Authorized<Reading>,
        inquiry: Inquiry,
        deadline: Instant,
    ) -> Result<Unnoted<R>, LinkError> {
        let command = Command::Inquire { tab: reading.tab.key(), pin: reading.pin(), inquiry };
        let reply = self.request_for(reading.tab.run(), &reading.client, command, deadline).await?;
        Ok(Unnoted::new(reply, reading))
    }

    pub async fn act(&self, guarded: Guarded, deadline: Instant) -> Result<Reply, LinkError> {
        let Guarded { acting: Acting { site, command, .. }, _lock } = guarded;
        let (run, client) = (site.run, &site.base.client);
        match command {
            Command::Close { .. } => {
                self.request_for(run, client, command, deadline).await.map(|()| Reply::Closed)
            }
            Command::Capture { .. } => {
                self.request_for(run, client, command, deadline).await.map(Reply::Picture)
            }
            _ => self.request_for(run, client, command, deadline).await.map(Reply::Settled),
        }
    }

    pub fn show(&self, status: Status) {
        self.tell(&ToExtension::Status { status });
    }

    pub fn reload(&self) {
        self.tell(&ToExtension::Reload);
    }

    /// Tab keys repeat across browsers, so an authorization names its browser too.
    async fn request_for<R: DeserializeOwned>(
        &self,
        run: u32,
        client: &ClientName,
        command: Command,
        deadline: Instant,
    ) -> Result<R, LinkError> {
        if run != self.run() {
            return Err(LinkError::Disconnected);
        }
        self.request(command, Some(client), deadline).await
    }

    async fn request<R: DeserializeOwned>(
        &self,
        command: Command,
        client: Option<&ClientName>,
        deadline: Instant,
    ) -> Result<R, LinkError> {
        let id = self.next_id.fetch_add(1, Ordering::Relaxed);
        let left = deadline.saturating_duration_since(Instant::now() + REPLY_MARGIN);
        let request = ToExtension::Request {
            id,
            deadline: epoch_millis(left),
            command: command.into(),
            client: client.map(ToString::to_string),
        };
        let body = frame::encode(&request).map_err(LinkError::Unsendable)?;

        let (sender, receiver) = oneshot::channel();
        lock(&self.waiting).as_mut().ok_or(LinkError::Disconnected)?.insert(id, sender);
        let _forget = OnDrop(|| drop(lock(&self.waiting).as_mut().map(|all| all.remove(&id))));
        self.outgoing.send(body).map_err(|_| LinkError::Disconnected)?;

        let reply = timeout_at(deadline, receiver).await.map_err(|_| LinkError::Timeout)?;
        let value = reply.map_err(|_| LinkError::Disconnected)?.map_err(LinkError::Failed)?;
        offload::count_bytes(value.get().len()).await;
        serde_json::from_str(value.get())
            .inspect_err(log_malformed)
            .map_err(|_| LinkError::Malformed)
    }

    /// Gives false if the message is too large for Chrome.
    fn tell(&self, message: &ToExtension) -> bool {
        let body = frame::encode(message)
            .inspect_err(|error| tracing::error!(%error, "cannot send a message to the extension"));
        body.map(|body| self.outgoing.send(body)).is_ok()
    }
}

impl Reply {
    pub fn settled(self) -> Result<Settled, ToolError> {
        match self {
            Self::Settled(settled) => Ok(*settled),
            Self::Picture(_) | Self::Closed => Err(ToolError::internal()),
        }
    }
}

impl From<LinkError> for ToolError {
    fn from(error: LinkError) -> Self {
        match error {
            LinkError::Disconnected => Self::disconnected(),
            LinkError::Timeout => Self::timeout(),
            LinkError::Malformed => Self::internal(),
            LinkError::Failed(failure) => failure.fault.into(),
            LinkError::Unsendable(cause) => Code::InvalidArgument
                .because(format!("The command is too large for the browser: {cause}. Send less.")),
        }
    }
}

impl Responder {
    pub fn allow(mut self, allowance: Recorded<NavigationAllowance>) {
        self.answer = Answer::Allow { allowance: allowance.into_inner() };
    }

    pub fn overview(mut self, overview: Overview) {
        self.answer = Answer::Overview { overview };
    }

    pub fn finish(mut self, outcome: Result<Option<String>, String>) {
        self.answer = match outcome {
            Ok(note) => Answer::Done { note },
            Err(message) => Answer::Refused { message },
        };
    }
}

impl Drop for Responder {
    fn drop(&mut self) {
        let answer = std::mem::replace(&mut self.answer, Answer::Stop);
        if !self.link.tell(&ToExtension::Answer { id: self.id, answer }) {
            self.link.tell(&ToExtension::Answer { id: self.id, answer: Answer::Stop });
        }
    }
}

/// Serde quotes the strings that it rejects, and those may be a page's, so the log gets the rest.
fn log_malformed(error: &serde_json::Error) {
    let text = error.to_string();
    let cause = text.split('"').next().unwrap_or_default();
    tracing::warn!(cause, column = error.column(), "the extension sent a malformed message");
}
