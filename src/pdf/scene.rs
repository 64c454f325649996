//! Records what a page draws, in order. The interpreter leaves out hidden layers and annotations.

use std::collections::HashMap;
use std::rc::Rc;

use hayro_interpret::font::{Glyph as FontGlyph, GlyphId, GlyphRun};
use hayro_interpret::hayro_syntax::object::{Dict, String as PdfString};
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::kurbo::{self, BezPath, PathSeg, Rect, Shape, Stroke, StrokeOpts};
use hayro_interpret::{
    BlendMode, CacheKey, ClipPath, Context, Device, DrawMode, DrawProps, FillRule, Image,
    ImageDrawProps, InterpreterCache, InterpreterSettings, MaskType, SoftMask, TransformExt,
    interpret_page,
};

use super::glyph::{Glyph, plain};
use super::paint::{Area, Brush, Effects, Ink, Layer, Mask};

#[derive(Default)]
pub struct Scene {
    pub bounds: Rect,
    pub glyphs: Vec<DrawnGlyph>,
    pub layers: Vec<Layer>,
    /// Thin straight lines: a table's borders, and strokes through text.
    pub rules: Vec<Rect>,
}

pub struct DrawnGlyph {
    pub glyph: Glyph,
    pub brush: Rc<Brush>,
    /// False in an invisible render mode, and for a glyph with no outline.
    pub painted: bool,
    /// How many layers were drawn before it.
    pub depth: usize,
}

struct Recorder {
    scene: Scene,
    clips: Vec<Rc<Area>>,
    /// The effects of the open transparency groups, each with those around it.
    groups: Vec<Effects>,
    /// For each open marked sequence, its first glyph and its `ActualText`.
    marked: Vec<(usize, Option<String>)>,
    /// The sorted indexes of the layers whose pictures are to be decoded.
    decode: Vec<usize>,
    masks: HashMap<u128, Rc<Mask>>,
    has_outline: HashMap<u128, bool>,
}

/// A thinner line neither hides text nor is a ground for it.
const MAX_RULE_WIDTH: f64 = 2.5;
const TOLERANCE: f64 = 0.1;

impl Scene {
    pub fn record<'a>(page: &Page<'a>, cache: &InterpreterCache<'a>, decode: Vec<usize>) -> Self {
        let (width, height) = page.render_dimensions();
        let bounds = Rect::new(0.0, 0.0, width.into(), height.into());
        let (transform, settings) = (page.initial_transform(true), InterpreterSettings::default());
        let mut context = Context::new(transform.to_kurbo(), bounds, cache, page.xref(), settings);
        let mut recorder = Recorder::new(bounds, decode);
        interpret_page(page, &mut context, &mut recorder);
        recorder.scene
    }
}

impl Recorder {
    fn new(bounds: Rect, decode: Vec<usize>) -> Self {
        Self {
            scene: Scene { bounds, ..Scene::default() },
            clips: vec![Area::new(bounds.to_path(TOLERANCE), FillRule::NonZero).into()],
            groups: Vec::new(),
            marked: Vec::new(),
            decode,
            masks: HashMap::new(),
            has_outline: HashMap::new(),
        }
    }

    fn effects(&mut self, opacity: f32, mask: Option<&SoftMask<'_>>, blend: BlendMode) -> Effects {
        let mut masks = Vec::from_iter(mask.map(|mask| self.mask(mask)));
        let group = self.groups.last();
        masks.extend(group.into_iter().flat_map(|group| group.masks.clone()));
        Effects {
            clips: self.clips.clone(),
            masks,
            opacity: opacity * group.map_or(1.0, |group| group.opacity),
            blend: group.filter(|_| blend == BlendMode::Normal).map_or(blend, |group| group.blend),
        }
    }

    fn mask(&mut self, mask: &SoftMask<'_>) -> Rc<Mask> {
        let record = || {
            let mut recorder = Self::new(self.scene.bounds, Vec::new());
            mask.interpret(&mut recorder);
            let [red, green, blue, _] = mask.background_color().to_rgba().components();
            let backdrop = (mask.mask_type() == MaskType::Luminosity).then_some([red, green, blue]);
            Rc::new(Mask { layers: recorder.scene.layers, backdrop })
        };
        self.masks.entry(mask.cache_key()).or_insert_with(record).clone()
    }

    fn brush(&mut self, props: &DrawProps<'_>) -> Brush {
        let effects = self.effects(1.0, props.soft_mask.as_ref(), props.blend_mode);
        Brush { ink: Ink::of(&props.paint), effects }
    }

    fn fill(&mut self, path: BezPath, rule: FillRule, props: &DrawProps<'_>) {
        let (area, brush) = (Area::new(props.transform * path, rule), self.brush(props));
        match area.bounds.size().min_side() < MAX_RULE_WIDTH {
            true => self.add_rule(area.bounds, &brush),
            false => self.scene.layers.push(Layer { area, brush, pixels: None }),
        }
    }

    fn stroke(&mut self, path: &BezPath, width: f64, props: &DrawProps<'_>) {
        if width * props.transform.determinant().abs().sqrt() >= MAX_RULE_WIDTH {
            let style = Stroke::new(width).with_caps(kurbo::Cap::Butt);
            let outline = kurbo::stroke(path, &style, &StrokeOpts::default(), TOLERANCE);
            return self.fill(outline, FillRule::NonZero, props);
        }
        let brush = self.brush(props);
        for segment in path.segments() {
            if let PathSeg::Line(line) = props.transform * segment {
                self.add_rule(Rect::from_points(line.p0, line.p1), &brush);
            }
        }
    }

    fn add_rule(&mut self, rule: Rect, brush: &Brush) {
        let ([.., alpha], size) = (brush.color_at(rule.center()), rule.size());
        if alpha > 0.2 && size.min_side() < MAX_RULE_WIDTH && size.max_side() > MAX_RULE_WIDTH {
            self.scene.rules.push(rule);
        }
    }

    /// The missing glyph counts as drawn, since the viewer may have a font that this lacks.
    fn leaves_ink(&mut self, glyph: &FontGlyph<'_>) -> bool {
        let FontGlyph::Outline(glyph) = glyph else { return true };
        let known = self.has_outline.entry(glyph.identifier().cache_key());
        *known.or_insert_with(|| glyph.glyph_id() == GlyphId::NOTDEF || !glyph.outline().is_empty())
    }
}

impl<'a> Device<'a> for Recorder {
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        if let DrawMode::Fill(rule) | DrawMode::FillAndStroke(rule, _) = mode {
            self.fill(path.clone(), *rule, &props);
        }
        if let DrawMode::Stroke(stroke) | DrawMode::FillAndStroke(_, stroke) = mode {
            self.stroke(path, stroke.line_width.into(), &props);
        }
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        let (brush, depth) = (Rc::new(self.brush(&props)), self.scene.layers.len());
        for (glyph, drawn) in Glyph::all_of(run, props.transform).into_iter().zip(run.glyphs()) {
            let painted = !matches!(mode, DrawMode::Invisible) && self.leaves_ink(drawn);
            self.scene.glyphs.push(DrawnGlyph { glyph, brush: brush.clone(), painted, depth });
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let ink = match self.decode.binary_search(&self.scene.layers.len()) {
            Ok(_) => Ink::decode(&image, props.transform),
            Err(_) => Ink::Unknown,
        };
        let effects = self.effects(1.0, props.soft_mask.as_ref(), props.blend_mode);
        let outline = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        self.scene.layers.push(Layer {
            area: Area::new(props.transform * outline.to_path(TOLERANCE), FillRule::NonZero),
            brush: Brush { ink, effects },
            pixels: Some(outline.area() as u64),
        });
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.clips.push(Area::new(clip.path.clone(), clip.fill).into());
    }

    fn pop_clip(&mut self) {
        // The first clip is the page's edge.
        self.clips.truncate((self.clips.len() - 1).max(1));
    }

    fn push_transparency_group(
        &mut self,
        opacity: f32,
        mask: Option<SoftMask<'a>>,
        blend: BlendMode,
    ) {
        let effects = self.effects(opacity, mask.as_ref(), blend);
        self.groups.push(effects);
    }

    fn pop_transparency_group(&mut self) {
        self.groups.pop();
    }

    fn begin_marked_content(&mut self, _tag: &[u8], properties: Option<&Dict<'_>>) {
        let actual = properties.and_then(|all| all.get::<PdfString<'_>>("ActualText"));
        self.marked.push((self.scene.glyphs.len(), actual.map(|text| decode(text.as_bytes()))));
    }

    /// `ActualText` is never drawn, so it counts only for a cluster that the font cannot spell.
    fn end_marked_content(&mut self) {
        let Some((start, Some(actual))) = self.marked.pop() else { return };
        let Some(cluster) = self.scene.glyphs.get_mut(start..) else { return };
        let unknown = |drawn: &DrawnGlyph| drawn.glyph.text.contains(char::REPLACEMENT_CHARACTER);
        if cluster.len() <= MAX_CLUSTER && cluster.iter().any(unknown) {
            let mut text = plain(&actual, cluster.len());
            cluster.iter_mut().for_each(|drawn| drawn.glyph.text = std::mem::take(&mut text));
        }
    }
}

const MAX_CLUSTER: usize = 8;

/// A text string is UTF-16 or UTF-8 after a byte order mark, and otherwise close to Latin-1.
fn decode(bytes: &[u8]) -> String {
    match bytes {
        [0xFE, 0xFF, rest @ ..] => {
            let units = rest.as_chunks().0.iter().map(|&pair| u16::from_be_bytes(pair));
            String::from_utf16_lossy(&units.collect::<Vec<_>>())
        }
        [0xEF, 0xBB, 0xBF, rest @ ..] => String::from_utf8_lossy(rest).into_owned(),
        _ => bytes.iter().copied().map(char::from).collect(),
    }
}
