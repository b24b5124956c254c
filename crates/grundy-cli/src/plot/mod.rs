//! Pictures as SVG or PNG. The font is built in, so they need nothing from the system.

mod heat_map;
mod towers;
mod values;

use std::path::PathBuf;
use std::str::FromStr;

use grundy::Error;
use image::{ColorType, ImageEncoder, codecs::png::PngEncoder};
use plotters::coord::Shift;
use plotters::prelude::*;

use crate::output::replace_file;
pub(crate) use heat_map::HeatMap;
pub(crate) use towers::Towers;
pub(crate) use values::{Period, Values};

const FONT: &str = "sans-serif";
const INK: RGBColor = RGBColor(31, 78, 145);
const ACCENT: RGBColor = RGBColor(214, 64, 36);

type Drawn = Result<(), Box<dyn std::error::Error>>;

/// Something that can be drawn in either format.
pub(crate) trait Picture {
    fn size(&self) -> (u32, u32);

    fn draw<B: DrawingBackend<ErrorType: 'static>>(&self, area: &DrawingArea<B, Shift>) -> Drawn;
}

/// The argument of `--plot`, whose ending has been checked before any work is done.
#[derive(Clone, Debug)]
pub(crate) struct PlotFile {
    path: PathBuf,
    svg: bool,
}

impl FromStr for PlotFile {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.rsplit_once('.').map(|(_, ending)| ending.to_ascii_lowercase()).as_deref() {
            Some(ending @ ("svg" | "png")) => Ok(Self { path: text.into(), svg: ending == "svg" }),
            _ => Err("expected a file that ends in .svg or .png"),
        }
    }
}

impl PlotFile {
    /// Draws the picture in memory, and only then replaces the file.
    pub(crate) fn save(&self, title: &str, picture: &impl Picture) -> grundy::Result<()> {
        let bytes = self.render(&one_line(title), picture);
        replace_file(
            &self.path,
            &bytes.map_err(|error| Error::invalid(format!("cannot draw the plot: {error}")))?,
        )
    }

    fn render(&self, title: &str, picture: &impl Picture) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
        plotters::style::register_font(FONT, FontStyle::Normal, dejavu::sans::regular())
            .map_err(|_| "bad font")?;
        let (width, height) = picture.size();
        if self.svg {
            let mut text = String::new();
            framed(SVGBackend::with_string(&mut text, (width, height)), title, picture)?;
            return Ok(text.into_bytes());
        }
        let (mut pixels, mut png) = (vec![0; 3 * (width * height) as usize], Vec::new());
        framed(BitMapBackend::with_buffer(&mut pixels, (width, height)), title, picture)?;
        PngEncoder::new(&mut png).write_image(&pixels, width, height, ColorType::Rgb8)?;
        Ok(png)
    }
}

fn framed<B: DrawingBackend<ErrorType: 'static>>(backend: B, title: &str, picture: &impl Picture) -> Drawn {
    let root = backend.into_drawing_area();
    root.fill(&WHITE)?;
    picture.draw(&root.margin(10, 0, 0, 0).titled(title, (FONT, 20))?)?;
    Ok(root.present()?)
}

/// A title that fits, with none of the characters that XML forbids. The backend escapes the rest.
fn one_line(title: &str) -> String {
    const MOST_CHARACTERS: usize = 76;
    let is_gap = |c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    let line = title.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(MOST_CHARACTERS) {
        Some((cut, _)) => format!("{}...", &line[..cut]),
        None => line,
    }
}

/// Fills an area with one image, whose size does not grow with the data. `y` counts from the bottom.
fn paint<B: DrawingBackend<ErrorType: 'static>>(
    area: &DrawingArea<B, Shift>,
    colour: impl Fn(usize, usize) -> RGBColor,
) -> Drawn {
    let (width, height) = area.dim_in_pixel();
    let places = (0..height as usize).rev().flat_map(|y| (0..width as usize).map(move |x| (x, y)));
    let pixels = places.flat_map(|(x, y)| <[u8; 3]>::from(colour(x, y).rgb())).collect();
    let image: BitMapElement<'_, _> =
        BitMapElement::with_owned_buffer((0, 0), (width, height), pixels).ok_or("bad size")?;
    Ok(area.draw(&image)?)
}

/// A tick label for an axis of whole numbers.
fn whole(tick: &f64) -> String {
    if tick.fract() == 0.0 { format!("{:.0}", tick.abs()) } else { String::new() }
}
