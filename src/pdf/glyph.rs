//! One drawn glyph: its text, and its place on the page. Lengths are in points, and y runs down.

use hayro_interpret::font::{Glyph as FontGlyph, GlyphRun};
use hayro_interpret::hayro_cmap::{BfString, WritingMode};
use hayro_interpret::kurbo::{Affine, Point, Vec2};
use unicode_normalization::UnicodeNormalization;

#[derive(Clone)]
pub struct Glyph {
    pub text: String,
    /// Where it starts on its baseline.
    pub origin: Point,
    /// The unit vector along its line.
    pub direction: Vec2,
    pub advance: f64,
    /// The height of an em.
    pub size: f64,
    /// It is the first that one operator shows.
    pub starts_run: bool,
}

/// A glyph that claims more characters could carry a sentence behind one visible letter.
pub const MAX_CHARACTERS: usize = 4;
const UNITS_PER_EM: f64 = 1000.0;

impl Glyph {
    pub fn all_of(run: &GlyphRun<'_, '_>, transform: Affine) -> Vec<Self> {
        let em = units_per_em(run);
        let glyphs = run.glyphs().iter().enumerate().map(|(index, glyph)| {
            let transform = transform * glyph.transform();
            let [a, b, c, d, x, y] = transform.as_coeffs();
            let (along, origin) = (Vec2::new(a, b), Point::new(x, y));
            let size = along.normalize().cross(Vec2::new(c, d)).abs() * em;
            let (origin, direction, advance) = match run.writing_mode() {
                WritingMode::Vertical => (
                    transform * Point::new(0.15 * em, 0.88 * em),
                    -Vec2::new(c, d).normalize(),
                    size,
                ),
                _ => (origin, along.normalize(), width(glyph) * along.length()),
            };
            let text = match glyph.as_unicode() {
                Some(BfString::Char(character)) => plain(&character.to_string(), 1),
                Some(BfString::String(text)) => plain(&text, 1),
                None => char::REPLACEMENT_CHARACTER.to_string(),
            };
            Self { text, origin, direction, advance, size, starts_run: index == 0 }
        });
        glyphs.collect()
    }

    pub fn is_space(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// Three points across the part of its box that most letters fill.
    pub fn samples(&self) -> [Point; 3] {
        let up = Vec2::new(self.direction.y, -self.direction.x) * self.size;
        [(0.25, 0.1), (0.5, 0.3), (0.75, 0.5)]
            .map(|(x, y)| self.origin + self.direction * self.advance * x + up * y)
    }
}

/// What the file says that this many glyphs mean, with ligatures spelled out. Control characters
/// and the noncharacters that the gateway uses as marks cannot come from a file.
pub fn plain(text: &str, glyphs: usize) -> String {
    if text.chars().count() > glyphs * MAX_CHARACTERS {
        return char::REPLACEMENT_CHARACTER.to_string();
    }
    let mut plain = String::new();
    for character in text.chars() {
        match character {
            _ if character.is_whitespace() => plain.push(' '),
            '\0'..='\u{1F}' | '\u{7F}'..='\u{9F}' | '\u{FDD0}'..='\u{FDEF}' => {
                plain.push(char::REPLACEMENT_CHARACTER);
            }
            // A soft hyphen that is drawn is a hyphen.
            '\u{AD}' => plain.push('-'),
            '\u{2F00}'..='\u{2FDF}' | '\u{FB00}'..='\u{FDCF}' | '\u{FE70}'..='\u{FEFC}' => {
                plain.extend(character.nfkc());
            }
            _ => plain.push(character),
        }
    }
    plain
}

fn width(glyph: &FontGlyph<'_>) -> f64 {
    let width = match glyph {
        FontGlyph::Outline(outline) => outline.advance_width(),
        FontGlyph::Type3(drawn) => drawn.advance_width(),
    };
    width.map_or(UNITS_PER_EM / 2.0, f64::from)
}

/// A Type 3 font may use any scale. Where its widths rule out the usual one, they give the estimate.
fn units_per_em(run: &GlyphRun<'_, '_>) -> f64 {
    let drawn = run.glyphs().iter().filter(|&glyph| matches!(**glyph, FontGlyph::Type3(_)));
    match drawn.map(|glyph| width(glyph)).fold(0.0, f64::max) {
        widest if widest == 0.0 || (100.0..2000.0).contains(&widest) => UNITS_PER_EM,
        widest => widest * 1.6,
    }
}
