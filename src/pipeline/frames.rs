//! Walks a page's visible frames, deciding each on its own origin.

use std::sync::atomic::{AtomicUsize, Ordering};

use futures_util::future::{BoxFuture, join_all};
use serde::de::DeserializeOwned;

use super::call::Call;
use super::locate::Page;
use super::visited::{Child, Visited};
use crate::authorize::{Authorized, ReadFrame, Reading};
use crate::browser::{HasLayout, Unnoted};
use crate::error::{Result, ToolError};
use crate::model::tab::Frame;
use crate::wire::command::{Fault, Unavailable};
use crate::wire::page::{Inquiry, Layout, Slot};

/// A reply that every frame of a page can give.
pub trait FrameReply: HasLayout + DeserializeOwned + Send + Sync + 'static {}

impl<R: HasLayout + DeserializeOwned + Send + Sync + 'static> FrameReply for R {}

/// A frame that has answered, before it is known to be a visible one.
struct Answered<R> {
    reading: Authorized<Reading>,
    reply: Unnoted<R>,
    children: Vec<Child<R>>,
}

struct Walk<'a> {
    page: &'a Page,
    inquiry: &'a (dyn Fn(&Reading) -> Inquiry + Sync),
    entered: AtomicUsize,
}

/// Frames beyond this many are not asked.
const MAX_FRAMES: usize = 64;

impl Call<'_> {
    pub async fn inquire<R: DeserializeOwned>(
        &self,
        reading: &Authorized<Reading>,
        inquiry: Inquiry,
    ) -> Result<Unnoted<R>> {
        if reading.frame.info.failed {
            return Err(Unavailable::ErrorPage.into());
        }
        Ok(self.link(reading.tab.run())?.inquire(reading, inquiry, self.deadline.at()).await?)
    }

    /// Asks the top frame, then every frame that a person could see and the policy lets be read.
    pub async fn inquire_all<R: FrameReply>(
        &self,
        page: &Page,
        top: &Authorized<Reading>,
        inquiry: &(dyn Fn(&Reading) -> Inquiry + Sync),
    ) -> Result<Visited<R>> {
        let walk = Walk { page, inquiry, entered: AtomicUsize::new(1) };
        self.note_visit(self.visit(&walk, top.clone()).await?)
    }

    fn visit<'a, R: FrameReply>(
        &'a self,
        walk: &'a Walk<'a>,
        reading: Authorized<Reading>,
    ) -> BoxFuture<'a, Result<Answered<R>>> {
        Box::pin(async move {
            let reply: Unnoted<R> = self.inquire(&reading, (walk.inquiry)(&reading)).await?;
            let (Page { tab, frames }, layout) = (walk.page, reply.layout());
            let inner = frames.iter().filter(|info| info.parent == Some(reading.frame.info.frame));

            let (mut visits, mut withheld, mut unread) = (Vec::new(), Vec::new(), false);
            for info in inner.filter(|info| may_be_visible(&info.url, &layout.slots)) {
                if walk.entered.load(Ordering::Relaxed) >= MAX_FRAMES {
                    unread = true;
                } else if let Some(frame) = &Frame::new(info, Some(&reading.frame), frames)
                    && let Some(child) = (self.authorizer).authorize_optional(
                        &self.authorizer.in_tab(tab),
                        &ReadFrame { tab, frame },
                    )?
                {
                    walk.entered.fetch_add(1, Ordering::Relaxed);
                    visits.push(async move { (&info.url, self.visit::<R>(walk, child).await) });
                } else {
                    withheld.push(&info.url);
                }
            }

            // A child that cannot answer costs its own content, not the page's.
            let mut answered = Vec::new();
            for (url, visit) in join_all(visits).await {
                match visit {
                    Ok(child) => answered.push(child),
                    Err(error) if is_never_readable(&error) => withheld.push(url),
                    Err(_) => unread = true,
                }
            }

            let mut children = Vec::new();
            for slot in layout.slots.iter().filter(|slot| slot.visible) {
                let index = answered.iter().position(|child| {
                    fills(slot, child.reply.layout().place, &child.reading.frame.info.url, layout)
                });
                children.push(match index {
                    Some(index) => Child::Read(self.note_visit(answered.remove(index))?),
                    None if unread && !withheld.contains(&&slot.src) => Child::Unread,
                    None => Child::Withheld,
                });
            }
            Ok(Answered { reading, reply, children })
        })
    }

    fn note_visit<R>(
        &self,
        Answered { reading, reply, children }: Answered<R>,
    ) -> Result<Visited<R>> {
        Ok(Visited { reading, reply: reply.note_flow(self.flows())?, children })
    }
}

/// Whether asking the frame again could never give its text.
fn is_never_readable(error: &ToolError) -> bool {
    matches!(
        error.fault(),
        Some(
            Fault::Restricted
                | Fault::Opaque
                | Fault::Unavailable { reason: Unavailable::ErrorPage }
        )
    )
}

/// Spares an injection into a frame that is plainly a hidden one.
fn may_be_visible(url: &str, slots: &[Slot]) -> bool {
    let asks_for_it = |slot: &Slot| slot.src == url;
    slots.iter().any(|slot| slot.visible && asks_for_it(slot))
        || slots.iter().any(|slot| slot.visible) && !slots.iter().any(asks_for_it)
}

/// Whether a frame is the one in this slot. Inside a shadow tree neither has a place, so they
/// are paired only where no hidden frame could be taken for the visible one.
fn fills(slot: &Slot, place: Option<u32>, url: &str, parent: &Layout) -> bool {
    if slot.place.is_some() || place.is_some() {
        return slot.place == place;
    }
    let mut hidden_rivals =
        parent.slots.iter().filter(|other| other.place.is_none() && !other.visible);
    match slot.src == url {
        true => !hidden_rivals.any(|other| other.src == url),
        false => parent.unplaced == 1,
    }
}
