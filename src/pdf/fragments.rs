//! Joins glyphs into fragments: stretches of one line with no wide gap, such as a table's cell.

use std::collections::{BTreeMap, HashMap};

use hayro_interpret::kurbo::{Affine, Rect};
use unicode_bidi::ParagraphBidiInfo;
use unicode_normalization::UnicodeNormalization;

use super::glyph::Glyph;
use crate::wire::mark::Mark;

/// Its place is given with the page turned so that the text runs to the right.
pub struct Fragment {
    pub text: String,
    pub left: f64,
    pub right: f64,
    pub baseline: f64,
    pub size: f64,
    /// Its rank in the order of drawing.
    pub order: usize,
}

#[derive(Clone)]
struct Letter {
    text: String,
    left: f64,
    right: f64,
    baseline: f64,
    size: f64,
    /// The file has a space before it.
    spaced: bool,
    starts_run: bool,
}

/// Gaps in ems: the least between two words, and the most within a fragment.
const WORD_GAP: f64 = 0.14;
const CELL_GAP: f64 = 1.1;
/// The most within a fragment where no space is drawn, on a page that draws its spaces.
const BARE_GAP: f64 = 0.24;
/// Directions are rounded to this many degrees, so that a skewed scan has one.
const ANGLE_STEP: f64 = 15.0;

/// The fragments of each direction of writing, the commonest first.
pub fn fragments(glyphs: &[&Glyph], rules: &[Rect]) -> Vec<Vec<Fragment>> {
    let mut by_angle: BTreeMap<i32, Vec<&Glyph>> = BTreeMap::new();
    for glyph in glyphs {
        let degrees = (glyph.direction.atan2().to_degrees() / ANGLE_STEP).round() * ANGLE_STEP;
        by_angle.entry((degrees as i32).rem_euclid(360)).or_default().push(glyph);
    }
    let mut groups = Vec::from_iter(by_angle);
    groups.sort_by_key(|(_, glyphs)| std::cmp::Reverse(glyphs.len()));
    let upright = |(degrees, glyphs): (i32, Vec<&Glyph>)| {
        let turn = Affine::rotate(-f64::from(degrees).to_radians());
        let rules: Vec<Rect> = rules.iter().map(|&rule| turn.transform_rect_bbox(rule)).collect();
        join(letters(&glyphs, turn), &rules)
    };
    groups.into_iter().map(upright).collect()
}

fn letters(glyphs: &[&Glyph], turn: Affine) -> Vec<Letter> {
    let (mut letters, mut spaced) = (Vec::<Letter>::new(), false);
    for &&Glyph { ref text, origin, advance, size, starts_run, .. } in glyphs {
        if text.starts_with(' ') && text.trim().is_empty() {
            spaced = true;
            continue;
        }
        let (left, baseline) = (turn * origin).into();
        let (text, spaced) = (text.clone(), std::mem::take(&mut spaced));
        let letter =
            Letter { text, left, right: left + advance, baseline, size, spaced, starts_run };
        if !letters.last_mut().is_some_and(|last| last.absorb(&letter)) {
            letters.push(letter);
        }
    }
    letters
}

fn join(letters: Vec<Letter>, rules: &[Rect]) -> Vec<Fragment> {
    let draws_spaces = draws_spaces(&letters);
    let (borders, strokes): (Vec<Rect>, Vec<Rect>) =
        rules.iter().partition(|rule| rule.height() > rule.width());

    let continues = |a: &Letter, b: &Letter| {
        let (gap, middle) = (a.gap_to(b), b.baseline - 0.3 * b.size);
        let divides = |border: &Rect| {
            (a.right - 0.5..b.left + 0.5).contains(&border.center().x)
                && (border.y0..border.y1).contains(&middle)
        };
        let widest = if draws_spaces && !b.spaced && b.starts_run { BARE_GAP } else { CELL_GAP };
        (a.baseline - b.baseline).abs() < 0.65 * a.size.max(b.size)
            && (-0.7..widest).contains(&gap)
            && (gap < WORD_GAP || !borders.iter().any(divides))
    };

    // A shadow, an outline or a faked bold draws the same text twice in nearly one place.
    let mut drawn: HashMap<String, Vec<(f64, f64)>> = HashMap::new();
    let all =
        letters.chunk_by(continues).zip(0..).filter_map(|(line, at)| fragment(line, at, &strokes));
    all.filter(|Fragment { text, left, baseline, size, .. }| {
        let places = drawn.entry(text.clone()).or_default();
        let is_new = places.iter().all(|(x, y)| (x - left).hypot(y - baseline) > 0.2 * size);
        places.push((*left, *baseline));
        is_new
    })
    .collect()
}

/// Whether words are set apart by drawn spaces, and not by gaps. A gap between two runs weighs less,
/// since the cells of a tight table leave those too.
fn draws_spaces(letters: &[Letter]) -> bool {
    let pairs = letters.iter().zip(letters.iter().skip(1));
    let votes = pairs.map(|(a, b)| match (WORD_GAP..CELL_GAP).contains(&a.gap_to(b)) {
        _ if b.spaced => 4,
        true if b.starts_run => -1,
        true => -4,
        false => 0,
    });
    votes.sum::<i64>() > 0
}

fn fragment(letters: &[Letter], order: usize, strokes: &[Rect]) -> Option<Fragment> {
    let largest = letters.iter().map(|letter| letter.size).fold(0.0, f64::max);
    let body = letters.iter().find(|letter| letter.size > 0.9 * largest)?;
    let (left, right) = (letters.first()?.left, letters.last()?.right);
    // A line that runs on far past the text is a border or part of a chart.
    let strokes: Vec<&Rect> = (strokes.iter())
        .filter(|stroke| (0.15..0.5).contains(&((body.baseline - stroke.center().y) / body.size)))
        .filter(|stroke| stroke.x0 > left - body.size && stroke.x1 < right + body.size)
        .collect();

    let mut pieces: Vec<(&str, Style)> = Vec::new();
    let previous = [None].into_iter().chain(letters.iter().map(Some));
    for (letter, previous) in letters.iter().zip(previous) {
        let style = letter.style(body, &strokes);
        let least = if letter.spaced { 0.03 } else { WORD_GAP };
        if previous.is_some_and(|previous| previous.gap_to(letter) > least) {
            let shared = pieces.last().is_some_and(|(_, last)| *last == style);
            pieces.push((" ", style.filter(|_| shared)));
        }
        pieces.push((&letter.text, style));
    }

    let mut text = String::new();
    for stretch in in_logical_order(pieces).chunk_by(|a, b| a.1 == b.1) {
        let style = stretch.first().and_then(|(_, style)| *style);
        text.extend(style.map(|(start, _)| start.character()));
        text.extend(stretch.iter().map(|(piece, _)| *piece));
        text.extend(style.map(|(_, end)| end.character()));
    }
    Some(Fragment { text, left, right, baseline: body.baseline, size: body.size, order })
}

/// The marks around a stretch of text.
type Style = Option<(Mark, Mark)>;

/// Hebrew and Arabic are drawn from left to right too. Reordering them again undoes that.
fn in_logical_order(pieces: Vec<(&str, Style)>) -> Vec<(&str, Style)> {
    if pieces.iter().all(|(piece, _)| piece.is_ascii()) {
        return pieces;
    }
    let initials: String =
        pieces.iter().map(|(piece, _)| piece.chars().next().unwrap_or(' ')).collect();
    let levels =
        ParagraphBidiInfo::new(&initials, None).reordered_levels_per_char(0..initials.len());
    let order = ParagraphBidiInfo::reorder_visual(&levels);
    order.into_iter().filter_map(|index| pieces.get(index).copied()).collect()
}

impl Letter {
    /// In ems.
    fn gap_to(&self, next: &Self) -> f64 {
        (next.left - self.right) / self.size.max(next.size)
    }

    fn style(&self, body: &Self, strokes: &[&Rect]) -> Style {
        let (rise, is_small) =
            ((body.baseline - self.baseline) / body.size, self.size < 0.9 * body.size);
        let middle = self.left.midpoint(self.right);
        if strokes.iter().any(|stroke| (stroke.x0..stroke.x1).contains(&middle)) {
            Some((Mark::StruckStart, Mark::StruckEnd))
        } else if is_small && rise > 0.2 {
            Some((Mark::SuperscriptStart, Mark::SuperscriptEnd))
        } else {
            (is_small && rise < -0.1).then_some((Mark::SubscriptStart, Mark::SubscriptEnd))
        }
    }

    /// Takes in the next letter if it is drawn on this one: as a copy, or one as the other's accent.
    fn absorb(&mut self, next: &Self) -> bool {
        let (shift, rise) = (next.left - self.left, next.baseline - self.baseline);
        if self.text == next.text && shift.hypot(rise) < 0.08 * self.size {
            return true;
        }
        let overlaps = (self.left..self.right).contains(&next.left.midpoint(next.right));
        let (base, accent) = match (combining(&self.text), combining(&next.text)) {
            _ if !overlaps || rise.abs() > 0.5 * self.size => return false,
            (Some(accent), None) => (next, accent),
            (None, Some(accent)) => (&*self, accent),
            _ => return false,
        };
        let text = base.text.replace('ı', "i").chars().chain([accent]).nfc().collect();
        *self = Self { text, spaced: self.spaced, starts_run: self.starts_run, ..base.clone() };
        true
    }
}

/// The combining form of an accent that TeX draws as a glyph of its own.
fn combining(text: &str) -> Option<char> {
    match text {
        "`" => Some('\u{300}'),
        "ˆ" => Some('\u{302}'),
        "ˇ" => Some('\u{30C}'),
        "´" | "¨" | "¯" | "¸" | "˘" | "˙" | "˚" | "˛" | "˜" | "˝" => text.nfkd().last(),
        _ => None,
    }
}
