//! A page's reply, which cannot be looked into until flow control has noted the read.

use crate::authorize::Reading;
use crate::error::{Code, Result};
use crate::flow::Flows;
use crate::model::client::ClientName;
use crate::model::web::Host;
use crate::wire::agent::{AgentPage, AgentState};
use crate::wire::command::FrameInfo;
use crate::wire::layout::Layout;
use crate::wire::page::{Content, Found, Resolved};

pub struct Unnoted<R> {
    reply: R,
    client: ClientName,
    host: Host,
}

/// A reply that says where its frame stands.
pub trait HasLayout {
    fn layout(&self) -> &Layout;
}

/// How far a child agent has come. It holds none of the page's text.
pub struct Progress {
    pub state: AgentState,
    pub answer_len: Option<usize>,
    pub revision: String,
}

impl<R> Unnoted<R> {
    pub(super) fn new(reply: R, reading: &Reading) -> Self {
        let host = reading.frame.place.origin().host().clone();
        Self { reply, client: reading.client.clone(), host }
    }

    pub fn note_flow(self, flows: &Flows) -> Result<R> {
        note(flows, &self.client, &self.host).map(|()| self.reply)
    }
}

impl<R: HasLayout> Unnoted<R> {
    /// The layout decides whether the frame is visible. A hidden frame does not count as read.
    pub fn layout(&self) -> &Layout {
        self.reply.layout()
    }
}

impl Unnoted<bool> {
    /// It only paces a wait. What the wait then reads is noted.
    pub fn is_unchanged(&self) -> bool {
        !self.reply
    }
}

impl Unnoted<Vec<FrameInfo>> {
    /// Like the frames that Chrome lists, these are facts to decide on, and are never shown.
    pub fn into_frames(self) -> Vec<FrameInfo> {
        self.reply
    }
}

impl Unnoted<AgentPage> {
    pub fn progress(&self) -> Progress {
        let AgentPage { state, answer, revision } = &self.reply;
        let answer_len = answer.as_ref().map(String::len);
        Progress { state: *state, answer_len, revision: revision.clone() }
    }
}

/// Any answer from inside a frame counts as a read, also a bare yes, no or error. The note must be
/// on disk before the answer leaves, or a restart would lose it.
pub fn note_flow(flows: &Flows, reading: &Reading) -> Result<()> {
    note(flows, &reading.client, reading.frame.place.origin().host())
}

fn note(flows: &Flows, client: &ClientName, host: &Host) -> Result<()> {
    flows.saw_page(client, host).map_err(|error| {
        Code::AuditFailed.because(format!(
            "The gateway cannot record which sites were read ({error}). Ask the user to check the \
             disk."
        ))
    })
}

impl HasLayout for Layout {
    fn layout(&self) -> &Layout {
        self
    }
}

impl HasLayout for Content {
    fn layout(&self) -> &Layout {
        &self.layout
    }
}

impl HasLayout for Found {
    fn layout(&self) -> &Layout {
        &self.layout
    }
}

impl HasLayout for Resolved {
    fn layout(&self) -> &Layout {
        &self.layout
    }
}
