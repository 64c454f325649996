//! What one drawing operation leaves at a point of the page.

use std::rc::Rc;

use hayro_interpret::encode::EncodedShadingPattern;
use hayro_interpret::kurbo::{Affine, BezPath, PathEl, Point, Rect, Shape};
use hayro_interpret::pattern::Pattern;
use hayro_interpret::{BlendMode, FillRule, Image, ImageData, LumaData, Paint};

pub type Rgb = [f32; 3];
pub type Rgba = [f32; 4];

/// Stands for paint that is not worked out. It shades what is under it and hides nothing.
const UNKNOWN: Rgba = [0.5, 0.5, 0.5, 0.5];
const CLEAR: Rgba = [0.0; 4];

pub struct Area {
    path: BezPath,
    rule: FillRule,
    pub bounds: Rect,
}

/// A filled shape or a picture.
pub struct Layer {
    pub area: Area,
    pub brush: Brush,
    /// For a picture, how many pixels it has.
    pub pixels: Option<u64>,
}

pub struct Brush {
    pub ink: Ink,
    pub effects: Effects,
}

/// What the clips, groups and masks around an operation do to it.
#[derive(Clone)]
pub struct Effects {
    pub clips: Vec<Rc<Area>>,
    pub masks: Vec<Rc<Mask>>,
    pub opacity: f32,
    pub blend: BlendMode,
}

pub struct Mask {
    pub layers: Vec<Layer>,
    /// The backdrop of a luminosity mask. An alpha mask has none.
    pub backdrop: Option<Rgb>,
}

pub enum Ink {
    Solid(Rgba),
    Shading(Box<EncodedShadingPattern>),
    Picture { to_unit: Affine, color: Option<ImageData>, alpha: Option<LumaData>, tint: Rgba },
    Unknown,
}

impl Area {
    pub fn new(path: BezPath, rule: FillRule) -> Self {
        // A fill closes each subpath, which counting windings does not do by itself.
        let subpaths = path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
        let path: BezPath = subpaths
            .flat_map(|subpath| subpath.iter().copied().chain([PathEl::ClosePath]))
            .collect();
        Self { bounds: path.bounding_box(), path, rule }
    }

    pub fn contains(&self, point: Point) -> bool {
        self.bounds.contains(point)
            && match self.rule {
                FillRule::NonZero => self.path.winding(point) != 0,
                FillRule::EvenOdd => self.path.winding(point) % 2 != 0,
            }
    }
}

impl Layer {
    pub fn color_at(&self, point: Point) -> Rgba {
        if self.area.contains(point) { self.brush.color_at(point) } else { CLEAR }
    }
}

impl Brush {
    pub fn color_at(&self, point: Point) -> Rgba {
        let Effects { masks, opacity, .. } = &self.effects;
        if !self.is_unclipped(point) {
            return CLEAR;
        }
        let [red, green, blue, alpha] = self.ink.color_at(point);
        let masked: f32 = masks.iter().map(|mask| mask.value_at(point)).product();
        [red, green, blue, alpha * opacity * masked]
    }

    pub fn is_unclipped(&self, point: Point) -> bool {
        self.effects.clips.iter().all(|clip| clip.contains(point))
    }

    /// <https://www.w3.org/TR/compositing-1/#blendingseparable>
    pub fn blend(&self, mut backdrop: Rgb, color: Rgba) -> Rgb {
        let [.., alpha] = color;
        for (under, over) in backdrop.iter_mut().zip(color) {
            let mixed = match self.effects.blend {
                BlendMode::Normal => over,
                BlendMode::Multiply | BlendMode::ColorBurn => *under * over,
                BlendMode::Screen | BlendMode::ColorDodge => *under + over - *under * over,
                BlendMode::Darken => under.min(over),
                BlendMode::Lighten => under.max(over),
                BlendMode::Difference | BlendMode::Exclusion => (*under - over).abs(),
                // The rest leave white as it is and change other colours, much as this does.
                _ => *under + (over - *under) * (1.0 - *under),
            };
            *under += (mixed - *under) * alpha;
        }
        backdrop
    }
}

impl Mask {
    fn value_at(&self, point: Point) -> f32 {
        let colors = self.layers.iter().map(|layer| (layer, layer.color_at(point)));
        let Some(backdrop) = self.backdrop else {
            return 1.0 - colors.map(|(_, [.., alpha])| 1.0 - alpha).product::<f32>();
        };
        let [red, green, blue] =
            colors.fold(backdrop, |under, (layer, color)| layer.brush.blend(under, color));
        0.3 * red + 0.59 * green + 0.11 * blue
    }
}

impl Ink {
    pub fn of(paint: &Paint<'_>) -> Self {
        match paint {
            Paint::Color(color) => Self::Solid(color.to_rgba().components()),
            Paint::Pattern(pattern) => match &**pattern {
                Pattern::Shading(shading) => Self::Shading(shading.encode().into()),
                Pattern::Tiling(tiling) => Self::Solid([0.5, 0.5, 0.5, 0.5 * tiling.opacity]),
            },
        }
    }

    /// `transform` maps the picture's pixels to the page.
    pub fn decode(image: &Image<'_, '_>, transform: Affine) -> Self {
        let (width, height) = (f64::from(image.width()), f64::from(image.height()));
        let to_unit = (transform * Affine::scale_non_uniform(width, height)).inverse();
        let mut ink = Self::Unknown;
        match image {
            Image::Raster(raster) => raster.with_rgba(
                |color, alpha| {
                    ink = Self::Picture { to_unit, color: Some(color), alpha, tint: [1.0; 4] }
                },
                None,
            ),
            Image::Stencil(stencil) => stencil.with_stencil(
                |alpha, paint| {
                    let tint = Self::of(paint).color_at(transform * Point::ZERO);
                    ink = Self::Picture { to_unit, color: None, alpha: Some(alpha), tint };
                },
                None,
            ),
        }
        ink
    }

    fn color_at(&self, point: Point) -> Rgba {
        match self {
            Self::Solid(color) => *color,
            Self::Shading(shading) => shading.sample(shading.base_transform * point),
            Self::Picture { to_unit, color, alpha, tint: [red, green, blue, opacity] } => {
                let at = *to_unit * point;
                let luma =
                    |plane: &LumaData| pixel::<1>(&plane.data, plane.width, plane.height, at);
                let [red, green, blue] = match color {
                    Some(ImageData::Rgb(plane)) => {
                        pixel(&plane.data, plane.width, plane.height, at)
                    }
                    Some(ImageData::Luma(plane)) => [luma(plane)[0]; 3],
                    None => [*red, *green, *blue],
                };
                [red, green, blue, opacity * alpha.as_ref().map_or(1.0, |plane| luma(plane)[0])]
            }
            Self::Unknown => UNKNOWN,
        }
    }
}

/// `at` is in the unit square.
fn pixel<const N: usize>(data: &[u8], width: u32, height: u32, at: Point) -> [f32; N] {
    let index = |share: f64, len: u32| {
        ((share * f64::from(len)) as u32).min(len.saturating_sub(1)) as usize
    };
    let pixel =
        data.as_chunks::<N>().0.get(index(at.y, height) * width as usize + index(at.x, width));
    pixel.map_or([0.0; N], |channels| channels.map(|channel| f32::from(channel) / 255.0))
}
