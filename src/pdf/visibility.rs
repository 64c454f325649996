//! Keeps the glyphs that a person could see.
//!
//! The page is painted at a few points in each glyph, once with the glyph and once without. It shows
//! if the two differ. That one test covers colour, opacity, clips, masks and whatever lies on top.

use hayro_interpret::kurbo::{Point, Rect};

use super::glyph::Glyph;
use super::paint::{Layer, Rgb};
use super::scene::{DrawnGlyph, Scene};

pub struct Visible<'a> {
    pub glyphs: Vec<&'a Glyph>,
    /// How many stretches of text were left out.
    pub hidden: u32,
    /// The page is a scan, and its unseen text layer is among the glyphs.
    pub is_text_layer: bool,
    /// The page has a picture or drawing, and next to no text.
    pub is_picture: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Visibility {
    Shown,
    /// Unseen, but where a scan's picture shows.
    OnScan,
    Hidden,
}

/// In points.
const MIN_SIZE: f64 = 3.0;
/// The least difference in one colour channel that counts as seen.
const MIN_CONTRAST: f32 = 0.08;
/// A scan has at least this many pixels to a square point, which is about 50 to the inch.
const MIN_SCAN_DENSITY: f64 = 0.5;
/// A scan may bear this many visible glyphs, as a stamp or a footer.
const MAX_STAMP: usize = 200;
const PAPER: Rgb = [1.0; 3];

/// The indexes of the layers that are pictures and touch painted text.
pub fn pictures_near_text(scene: &Scene) -> Vec<usize> {
    let painted = scene.glyphs.iter().filter(|drawn| drawn.painted);
    let points: Vec<Point> = painted.flat_map(|drawn| drawn.glyph.samples()).collect();
    let touches = |layer: &Layer| points.iter().any(|&point| layer.area.bounds.contains(point));
    let layers = scene.layers.iter().enumerate();
    layers.filter(|(_, layer)| layer.pixels.is_some() && touches(layer)).map(|(at, _)| at).collect()
}

pub fn visible_glyphs(scene: &Scene) -> Visible<'_> {
    let bands = Bands::new(scene);
    let judged: Vec<_> =
        scene.glyphs.iter().map(|drawn| (&drawn.glyph, judge(drawn, &bands))).collect();
    let letters = || judged.iter().filter(|(glyph, _)| !glyph.is_space());
    let count = |wanted| letters().filter(|(_, visibility)| *visibility == wanted).count();
    let shown = count(Visibility::Shown);

    let scanned = scene.layers.iter().filter(|layer| is_scan(layer));
    let scanned: f64 = scanned.map(|layer| layer.area.bounds.intersect(scene.bounds).area()).sum();
    let is_scanned = scanned >= scene.bounds.area() / 2.0 && shown <= MAX_STAMP;
    let is_text_layer = is_scanned && count(Visibility::OnScan) > shown;
    let keeps = |visibility| {
        visibility == Visibility::Shown || is_text_layer && visibility == Visibility::OnScan
    };

    let kept: Vec<bool> = letters().map(|(_, visibility)| keeps(*visibility)).collect();
    let hidden = kept.chunk_by(|a, b| a == b).filter(|stretch| stretch.contains(&false)).count();
    let glyphs = judged.iter().filter(|(glyph, visibility)| glyph.is_space() || keeps(*visibility));
    let has_drawing =
        scene.layers.len() > 2 || scene.layers.iter().any(|layer| layer.pixels.is_some());
    Visible {
        glyphs: glyphs.map(|(glyph, _)| *glyph).collect(),
        hidden: hidden as u32,
        is_text_layer,
        is_picture: !is_text_layer && (is_scanned || shown == 0 && has_drawing),
    }
}

fn judge(drawn: &DrawnGlyph, bands: &Bands<'_>) -> Visibility {
    let Glyph { size, advance, .. } = drawn.glyph;
    // An accent has no advance. A letter that is squeezed flat has next to none.
    let legible = size >= MIN_SIZE && (advance == 0.0 || advance.abs() >= MIN_SIZE / 8.0);
    if !legible || drawn.glyph.is_space() {
        return Visibility::Hidden;
    }
    let samples = drawn.glyph.samples().map(|point| sample(drawn, point, bands));
    let at_least_two = |wanted| samples.iter().filter(|&&sample| sample == wanted).count() >= 2;
    let found =
        [Visibility::Shown, Visibility::OnScan].into_iter().find(|&each| at_least_two(each));
    found.unwrap_or(Visibility::Hidden)
}

fn sample(drawn: &DrawnGlyph, point: Point, bands: &Bands<'_>) -> Visibility {
    let layers = bands.at(point);
    let (under, over) = layers.split_at(layers.partition_point(|(at, _)| *at < drawn.depth));
    let mut on_scan = false;
    let mut paint = |layers: &[(usize, &Layer)], mut colors: [Rgb; 2]| {
        for (_, layer) in layers {
            let color @ [.., alpha] = layer.color_at(point);
            if alpha > 0.0 {
                colors = colors.map(|backdrop| layer.brush.blend(backdrop, color));
                // A box that blacks out part of a scan takes its text layer with it.
                let covers = layer.brush.blend([0.0; 3], color) == layer.brush.blend(PAPER, color);
                on_scan = is_scan(layer) || on_scan && !covers;
            }
        }
        colors
    };
    let [ground, _] = paint(under, [PAPER; 2]);
    let inked = drawn.brush.blend(ground, drawn.brush.color_at(point));
    let [with, without] = paint(over, [inked, ground]);
    if drawn.painted && with.iter().zip(without).any(|(a, b)| (a - b).abs() >= MIN_CONTRAST) {
        Visibility::Shown
    } else if on_scan && drawn.brush.is_unclipped(point) {
        Visibility::OnScan
    } else {
        Visibility::Hidden
    }
}

fn is_scan(layer: &Layer) -> bool {
    layer.pixels.is_some_and(|pixels| pixels as f64 >= layer.area.bounds.area() * MIN_SCAN_DENSITY)
}

/// The layers that reach into each horizontal band of the page, in order and with their indexes.
struct Bands<'a> {
    page: Rect,
    bands: Vec<Vec<(usize, &'a Layer)>>,
}

impl<'a> Bands<'a> {
    const COUNT: usize = 128;

    fn new(scene: &'a Scene) -> Self {
        let mut all = Self { page: scene.bounds, bands: vec![Vec::new(); Self::COUNT] };
        for (at, layer) in scene.layers.iter().enumerate() {
            let reach = all.index(layer.area.bounds.y0)..=all.index(layer.area.bounds.y1);
            all.bands.get_mut(reach).into_iter().flatten().for_each(|band| band.push((at, layer)));
        }
        all
    }

    fn at(&self, point: Point) -> &[(usize, &'a Layer)] {
        self.bands.get(self.index(point.y)).map_or(&[], Vec::as_slice)
    }

    fn index(&self, y: f64) -> usize {
        ((y / self.page.height() * Self::COUNT as f64) as usize).min(Self::COUNT - 1)
    }
}
