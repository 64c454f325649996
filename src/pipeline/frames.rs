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
use crate::wire::command::{Fault, FrameInfo, Unavailable};
use crate::wire::layout::{Layout, Slot};
use crate::wire::page::Inquiry;

/// A reply that every frame of a page can give.
pub trait FrameReply: HasLayout + DeserializeOwned + Send + Sync + 'static {}

impl<R: HasLayout + DeserializeOwned + Send + Sync + 'static> FrameReply for R {}

/// A frame that has answered, before it is known to be a visible one.
struct Answered<R> {
    reading: Authorized<Reading>,
    reply: Unnoted<R>,
    children: Vec<Child<R>>,
}

/// The children of one frame.
struct Inner {
    frames: Vec<FrameInfo>,
    /// The search for `blob:` frames got no answer.
    is_partial: bool,
}

struct Walk<'a> {
    page: &'a Page,
    inquiry: &'a (dyn Fn(&Reading) -> Inquiry + Sync),
    entered: AtomicUsize,
}

/// Visible frames beyond this many are not read.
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
            let layout = reply.layout();
            self.add_busy_time(layout.busy_ms);
            let inner = self.children_of(walk.page, &reading, layout).await;

            let (mut readable, mut withheld, mut unread) =
                (Vec::new(), Vec::new(), inner.is_partial);
            for info in likely_visible_first(&inner.frames, &layout.slots) {
                match self.read_child(walk.page, &reading, info)? {
                    Some(child) => readable.push(child),
                    None => withheld.push(info.url.clone()),
                }
            }
            let room = MAX_FRAMES.saturating_sub(walk.entered.load(Ordering::Relaxed));
            unread |= readable.len() > room;
            readable.truncate(room);
            walk.entered.fetch_add(readable.len(), Ordering::Relaxed);
            let visits = readable.into_iter().map(|child| async move {
                (child.frame.info.url.clone(), self.visit::<R>(walk, child).await)
            });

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
                    Some(index) => Child::Read(self.note_visit(answered.remove(index))?.into()),
                    None if unread && !withheld.contains(&slot.src) => Child::Unread,
                    None => Child::Withheld,
                });
            }
            Ok(Answered { reading, reply, children })
        })
    }

    /// Chrome does not list `blob:` frames, so they are looked for where a frame is unaccounted for.
    async fn children_of(
        &self,
        page: &Page,
        parent: &Authorized<Reading>,
        layout: &Layout,
    ) -> Inner {
        let is_child = |info: &&FrameInfo| info.parent == Some(parent.frame.info.frame);
        let mut frames: Vec<FrameInfo> = page.frames.iter().filter(is_child).cloned().collect();
        let is_unlisted =
            |slot: &Slot| slot.src.starts_with("blob:") || layout.slots.len() > frames.len();
        if !layout.slots.iter().any(|slot| slot.visible && is_unlisted(slot)) {
            return Inner { frames, is_partial: false };
        }
        let blobs = self.inquire::<Vec<FrameInfo>>(parent, Inquiry::BlobFrames).await;
        let is_partial = blobs.is_err();
        frames.extend(blobs.map(Unnoted::into_frames).unwrap_or_default());
        Inner { frames, is_partial }
    }

    fn read_child(
        &self,
        Page { tab, frames }: &Page,
        parent: &Reading,
        info: &FrameInfo,
    ) -> Result<Option<Authorized<Reading>>> {
        let Some(frame) = &Frame::new(info, Some(&parent.frame), frames) else { return Ok(None) };
        self.authorizer.authorize_optional(&self.authorizer.in_tab(tab), &ReadFrame { tab, frame })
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

/// Chrome numbers frames in the order of `window.frames`, unless some are in shadow trees. That guess
/// only keeps hidden frames from using up the limit: each frame is still asked for its place.
fn likely_visible_first<'a>(frames: &'a [FrameInfo], slots: &[Slot]) -> Vec<&'a FrameInfo> {
    let is_shown = |index: u32| slots.iter().any(|slot| slot.visible && slot.place == Some(index));
    let mut kept: Vec<_> =
        (0..).zip(frames).filter(|(_, info)| may_be_visible(&info.url, slots)).collect();
    kept.sort_by_key(|(index, _)| !is_shown(*index));
    kept.into_iter().map(|(_, info)| info).collect()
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
