//! A page's sanitized text with its frames in place. Offsets count characters of this text.

use std::hash::{DefaultHasher, Hasher};
use std::ops::Range;

use super::pdf_notes::PdfNotes;
use super::visited::{Child, Visited};
use crate::authorize::{Authorized, Reading};
use crate::sanitize::{Clean, Document, Redaction};
use crate::wire::layout::Point;
use crate::wire::page::{Content, ControlSpan, Link, Omitted, Sparse};

#[derive(Default)]
pub struct PageText {
    /// The top frame first.
    pub frames: Vec<FrameText>,
    pub pieces: Vec<Piece>,
    pub len: usize,
    /// Nothing follows.
    pub complete: bool,
    /// Something follows, but is past the limit.
    pub capped: bool,
    pub hidden: u32,
    /// How many visible frames are missing.
    pub withheld: u32,
    /// One of those is missing only because it did not answer, or there were too many.
    pub has_unread_frame: bool,
    /// Where the missing frames stand that are out of view, or inside a frame that is.
    pub withheld_out_of_view: Vec<Point>,
    /// A child frame was too large to read to its end. The text goes on after it.
    pub has_cut_frame: bool,
    pub pdfs: PdfNotes,
    /// A guess at how much follows.
    remaining: usize,
    /// How many bytes came from the frame that stopped short.
    pub stopped_at: usize,
}

pub struct FrameText {
    pub reading: Authorized<Reading>,
    pub document: Document,
    pub language: String,
    pub description: String,
    pub sparse: Option<Sparse>,
    pub omitted: Vec<Omitted>,
    pub headings: Vec<(Range<usize>, u8)>,
    pub links: Vec<(Range<usize>, Link)>,
    /// In the order of their places.
    pub controls: Vec<(usize, ControlSpan)>,
    target: Option<Range<usize>>,
    pub revision: String,
}

/// A stretch of the whole text, which starts at `at`.
pub struct Piece {
    pub at: usize,
    pub source: Source,
}

pub enum Source {
    Frame { index: usize, range: Range<usize> },
    Label(Clean),
}

/// The most that is read of a top frame, in UTF-16 units. Its child frames share as much again.
pub const MAX_TEXT: usize = 4_000_000;

impl FrameText {
    /// The controls that end in a part of the frame's text. A ref follows its control's last character.
    pub fn controls_in(&self, part: &Range<usize>) -> &[(usize, ControlSpan)] {
        let after = |offset: usize| self.controls.partition_point(|(end, _)| *end <= offset);
        let first = if part.start == 0 { 0 } else { after(part.start) };
        self.controls.get(first..after(part.end)).unwrap_or_default()
    }
}

impl PageText {
    /// The text of a page that failed to load.
    pub fn blank() -> Self {
        Self { complete: true, ..Self::default() }
    }

    /// The length of the whole text. A guess is rounded, since it comes from lengths before redaction.
    pub fn total(&self) -> usize {
        if self.complete {
            self.len
        } else {
            (self.len + self.remaining + 1).next_multiple_of(1_000)
        }
    }

    /// Why no screenshot may be taken of the page, as a reason code and a clause.
    pub fn bars_screenshot(&self) -> Option<(&'static str, &'static str)> {
        if self.withheld as usize > self.withheld_out_of_view.len() {
            Some(("withheld_frame", "the page shows a frame that is withheld"))
        } else if self.frames.iter().any(|frame| frame.document.hides_custom()) {
            Some(("custom_redaction", "the page shows something that the user's own rules hide"))
        } else if self.capped || self.has_cut_frame {
            Some(("too_large", "the page is too large to check"))
        } else {
            None
        }
    }

    /// Where the read's target stands in the whole text, with the frames inside it.
    pub fn target(&self) -> Option<Range<usize>> {
        let (frame, own) = self
            .frames
            .iter()
            .enumerate()
            .find_map(|(at, frame)| Some((at, frame.target.clone()?)))?;
        let places = |offset: usize| {
            self.pieces.iter().filter_map(move |piece| match &piece.source {
                Source::Frame { index, range }
                    if *index == frame && (range.start..=range.end).contains(&offset) =>
                {
                    Some(piece.at + offset - range.start)
                }
                _ => None,
            })
        };
        Some(places(own.start).next()?..places(own.end).next_back()?)
    }

    /// The sanitized text in a window, piece by piece.
    pub fn parts(&self, window: Range<usize>) -> impl Iterator<Item = Clean> {
        self.pieces.iter().filter(move |piece| piece.at < window.end).filter_map(
            move |Piece { at, source }| {
                let (from, to) = (window.start.saturating_sub(*at), window.end - at);
                Some(match source {
                    Source::Label(label) => label.label_part(from..to),
                    Source::Frame { index, range } => {
                        let end = range.end.min(range.start.saturating_add(to));
                        self.frames.get(*index)?.document.slice((range.start + from).min(end)..end)
                    }
                })
            },
        )
    }

    /// Each control, with its place in the whole text.
    pub fn controls(&self) -> impl Iterator<Item = (usize, &ControlSpan)> {
        let of_frames = self.pieces.iter().filter_map(|piece| match &piece.source {
            Source::Frame { index, range } => Some((piece.at, self.frames.get(*index)?, range)),
            Source::Label(_) => None,
        });
        of_frames.flat_map(|(at, frame, range)| {
            frame
                .controls_in(range)
                .iter()
                .map(move |(end, control)| (at + end - range.start, control))
        })
    }

    /// A digest of the first `end` characters, to tell later whether they are still the same.
    pub fn digest(&self, end: usize) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.parts(0..end).for_each(|part| hasher.write(part.as_str().as_bytes()));
        hasher.finish()
    }

    /// Puts together the replies of frames that were each asked for `budget` units.
    pub fn new(top: Visited<Content>, budget: usize) -> Self {
        let mut text = Self::default();
        text.complete = text.add(top, budget, None);
        text
    }

    /// Adds a frame with its children in their places. False if a larger budget would give more of
    /// its text, in which case nothing may be added after it.
    fn add(
        &mut self,
        Visited { reading, reply, children }: Visited<Content>,
        budget: usize,
        out_of_view: Option<Point>,
    ) -> bool {
        let visible: Vec<_> = reply.layout.slots.iter().filter(|slot| slot.visible).collect();
        let slots = visible.iter().map(|slot| slot.at);
        let headings = reply.headings.iter().flat_map(|heading| [heading.start, heading.end]);
        let links = reply.links.iter().flat_map(|link| [link.start, link.end]);
        let target = reply.target.into_iter().flat_map(<[u32; 2]>::from);
        let controls = reply.controls.iter().map(|control| control.end);
        let offsets: Vec<u32> =
            slots.chain(headings).chain(links).chain(target).chain(controls).collect();
        let document = reading.redaction.page_text(&reply.text, reply.complete, &offsets);

        let mut offsets = (0..offsets.len()).map(|index| document.offset(index));
        let places: Vec<Option<usize>> = offsets.by_ref().take(children.len()).collect();
        let mut span = || match (offsets.next().flatten(), offsets.next().flatten()) {
            (Some(start), end) => Some(start..end.unwrap_or(document.len()).max(start)),
            _ => None,
        };
        let headings = reply.headings.iter().filter_map(|h| Some((span()?, h.level))).collect();
        let links = reply.links.into_iter().filter_map(|link| Some((span()?, link))).collect();
        let target = reply.target.and_then(|_| span());
        let mut controls: Vec<_> =
            offsets.zip(reply.controls).filter_map(|(at, own)| Some((at?, own))).collect();
        controls.sort_by_key(|(at, _)| *at);

        let redaction = reading.redaction.clone();
        let (index, len) = (self.frames.len(), document.len());
        self.hidden = self.hidden.saturating_add(reply.hidden);
        self.remaining += (reply.estimate as usize).saturating_sub(len);
        self.frames.push(FrameText {
            reading,
            document,
            language: reply.language,
            description: reply.description,
            sparse: reply.sparse,
            omitted: reply.omitted,
            headings,
            links,
            controls,
            target,
            revision: reply.revision,
        });

        let mut from = 0;
        for ((place, child), slot) in places.into_iter().zip(children).zip(visible) {
            let Some(place) = place.map(|place| place.clamp(from, len)) else { continue };
            self.push(Source::Frame { index, range: from..place });
            from = place;
            if !self.add_child(child, &redaction, budget, out_of_view.or(slot.out_of_view)) {
                return false;
            }
        }
        self.push(Source::Frame { index, range: from..len });
        self.stopped_at = reply.text.len();
        let met_limit = reply.text.len() < budget || budget >= MAX_TEXT;
        let is_cut = !reply.complete && index > 0 && met_limit;
        self.has_cut_frame |= is_cut;
        reply.complete || is_cut
    }

    fn add_child(
        &mut self,
        child: Child<Content>,
        parent: &Redaction,
        budget: usize,
        out_of_view: Option<Point>,
    ) -> bool {
        let Child::Read(child) = child else {
            self.has_unread_frame |= matches!(child, Child::Unread);
            self.withheld += 1;
            self.withheld_out_of_view.extend(out_of_view);
            self.push(Source::Label(Clean::frame_withheld()));
            return true;
        };
        let Content { complete, text, controls, .. } = &child.reply;
        if *complete && text.is_empty() && controls.is_empty() && child.children.is_empty() {
            return self.add(*child, budget, out_of_view);
        }
        self.push(Source::Label(Clean::frame_start(child.reading.frame.place.origin(), parent)));
        let complete = self.add(*child, budget, out_of_view);
        if complete {
            self.push(Source::Label(Clean::frame_end()));
        }
        complete
    }

    fn push(&mut self, source: Source) {
        let at = self.len;
        self.len += match &source {
            Source::Frame { range, .. } => range.len(),
            Source::Label(label) => label.as_str().chars().count(),
        };
        self.pieces.push(Piece { at, source });
    }
}
