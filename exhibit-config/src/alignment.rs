//! What is done to a panel's finished picture to fit it to a real screen or projector.

use std::path::Path as FilePath;

use glam::Vec2;
use models::{Faults, Path};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::read_text;
use crate::source::beside;

const MAX_MESH_BYTES: u64 = 16 << 20;
const MAX_KNOTS: usize = 100_000;

/// How one panel's picture reaches its screen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Alignment {
    /// The video output, as `xrandr` names it. Left out, the node's outputs are taken in order.
    pub output: Option<String>,
    /// Degrees clockwise: 0, 90, 180 or 270.
    pub rotate: u16,
    /// Where the picture's corners go, clockwise from the upper left, each as shares of the screen's
    /// width and height from its upper left.
    pub corners: Option<[[f32; 2]; 4]>,
    /// A warp mesh file in Paul Bourke's format.
    pub warp: Option<String>,
    #[schemars(skip)]
    pub warp_mesh: Option<WarpMesh>,
    pub blend: Blend,
    /// The light, as a share of white, that is added outside the blended edges, to match the
    /// doubled black inside them.
    pub black_lift: f32,
    /// Multiplies the light.
    pub gain: f32,
    /// Multiplies red, green and blue light.
    pub white: [f32; 3],
    /// The screen's own gamma.
    pub gamma: f32,
}

impl Default for Alignment {
    fn default() -> Self {
        Self {
            output: None,
            rotate: 0,
            corners: None,
            warp: None,
            warp_mesh: None,
            blend: Blend::default(),
            black_lift: 0.0,
            gain: 1.0,
            white: [1.0; 3],
            gamma: 2.2,
        }
    }
}

/// The share of the picture that overlaps a neighbour, and so fades out, at each edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Blend {
    pub left: f32,
    pub right: f32,
    pub top: f32,
    pub bottom: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WarpMesh {
    pub columns: u32,
    /// Row by row: a place on the screen and one in the picture, each from (0, 0) at the lower left
    /// to (1, 1), and a brightness.
    pub knots: Vec<[f32; 5]>,
}

impl Alignment {
    /// As the visitor sees it, whichever way the screen is hung.
    pub fn upright(&self) -> Self {
        Self { rotate: 0, output: None, ..self.clone() }
    }

    pub fn check(&self, at: &Path, faults: &mut Faults) {
        if ![0, 90, 180, 270].contains(&self.rotate) {
            faults.add(at.key("rotate"), format!("must be 0, 90, 180 or 270, not {}", self.rotate));
        }
        let Blend { left, right, top, bottom } = self.blend;
        faults.all_within(at.key("blend"), &[left, right, top, bottom], 0.0..=0.5);
        faults.within(at.key("black_lift"), self.black_lift, 0.0..=0.2);
        faults.within(at.key("gain"), self.gain, 0.0..=4.0);
        faults.all_within(at.key("white"), &self.white, 0.0..=4.0);
        faults.within(at.key("gamma"), self.gamma, 1.0..=4.0);
        if let Some(corners) = self.corners {
            faults.all_within(at.key("corners"), corners.as_flattened(), -1.0..=2.0);
            let corner = |i: usize| Vec2::from(corners[i % 4]);
            let turns =
                [0, 1, 2, 3].map(|i| (corner(i + 1) - corner(i)).perp_dot(corner(i + 2) - corner(i + 1)));
            if !(turns.iter().all(|turn| *turn > 1e-4) || turns.iter().all(|turn| *turn < -1e-4)) {
                faults
                    .add(at.key("corners"), "the corners must go round a convex shape, from the upper left");
            }
        }
    }

    /// Checks it, and reads its warp mesh.
    pub(crate) fn resolve(&mut self, folder: &FilePath, at: &Path, faults: &mut Faults) {
        self.check(at, faults);
        self.warp_mesh = self.warp.as_ref().and_then(|typed| {
            let file = beside(folder, typed);
            let text = read_text(&file, MAX_MESH_BYTES)
                .map_err(|error| format!("cannot read {}: {error}", file.display()));
            let mesh = text.and_then(|text| {
                WarpMesh::parse(&text).map_err(|(line, cause)| format!("{}:{line}: {cause}", file.display()))
            });
            faults.take(at.key("warp"), mesh)
        });
    }
}

impl WarpMesh {
    /// A line with the kind of source picture, a line with the columns and rows, then `x y u v brightness`
    /// for each knot. There, y runs from -1 to 1, and x as far each way as the screen's shape makes it.
    fn parse(text: &str) -> Result<Self, (usize, String)> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut lines = (1..)
            .zip(text.lines().map(|line| line.split('#').next().unwrap_or_default().trim()))
            .filter(|(_, line)| !line.is_empty());
        let last_line = text.lines().count();
        let mut numbers = |count: usize, what: &str| {
            let (number, line) =
                lines.next().ok_or_else(|| (last_line, format!("expected {what}, but the file ends")))?;
            let words = line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
            let values: Option<Vec<f32>> =
                words.map(|word| word.parse().ok().filter(|value: &f32| value.is_finite())).collect();
            let found: String = line.chars().take(80).collect();
            values
                .filter(|values| values.len() == count)
                .map(|values| (number, values))
                .ok_or((number, format!("expected {what}, but found `{}`", found.escape_debug())))
        };
        numbers(1, "the kind of mesh, such as 2")?;
        let (line, size) = numbers(2, "the numbers of columns and rows")?;
        let (columns, rows) = (size[0], size[1]);
        if columns.min(rows) < 2.0
            || columns.fract() != 0.0
            || rows.fract() != 0.0
            || columns * rows > MAX_KNOTS as f32
        {
            return Err((
                line,
                format!(
                    "a mesh has at least 2 by 2 knots and at most {MAX_KNOTS}, but this says {columns} by {rows}"
                ),
            ));
        }
        let count = (columns * rows) as usize;
        let mut knots = Vec::with_capacity(count);
        for knot in 1..=count {
            let (_, values) = numbers(5, &format!("x, y, u, v and brightness for knot {knot} of {count}"))?;
            knots.push([values[0], values[1], values[2], values[3], values[4]]);
        }
        if let Some((line, _)) = lines.next() {
            return Err((
                line,
                format!("there are more knots than the {columns} by {rows} that line 2 says"),
            ));
        }
        let aspect = knots.iter().fold(1e-6_f32, |widest, knot| widest.max(knot[0].abs()));
        knots.iter_mut().for_each(|[x, y, ..]| (*x, *y) = (*x / aspect / 2.0 + 0.5, *y / 2.0 + 0.5));
        Ok(Self { columns: columns as u32, knots })
    }
}
