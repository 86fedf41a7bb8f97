//! Builds and checks the wall: its panels and the eye.

use glam::{Vec2, Vec3};
use models::{Bounds, Faults, KeyPath};

use crate::file::{FisheyeFile, GridFile, PanelFile, WallFile};
use crate::{Alignment, Blend, Dome, Glass, Panel, Wall};

const MAX_PANELS: usize = 256;
const MAX_PIXELS: u32 = 16_384;
/// How far from square a measured corner may be.
const MAX_SKEW_DEGREES: f32 = 5.0;

pub(crate) fn build(
    file: &WallFile,
    (tank, wraps): (&Bounds, bool),
    folder: &std::path::Path,
    faults: &mut Faults,
) -> Option<Wall> {
    let earlier = faults.0.len();
    let frames_per_second = file.frames_per_second.unwrap_or(60);
    faults.within(KeyPath::to("wall.frames_per_second"), frames_per_second, 1..=480);
    let mut panels = match (&file.grid, &file.panels) {
        (None, Some(panels)) => measured(panels, faults),
        (Some(file), None) => grid(file, tank, faults),
        (None, None) => grid(&GridFile::default(), tank, faults),
        (Some(_), Some(_)) => {
            faults.add(KeyPath::to("wall.panels"), "a wall has either a `grid` or `panels`, not both");
            return None;
        }
    };
    let at = KeyPath::to("wall.eye");
    let eye = file.eye.map(|eye| point(at.clone(), eye, faults));
    if faults.0.len() > earlier {
        return None;
    }

    for (name, screen) in &file.screens {
        let at = KeyPath::to("wall.screens").key(name);
        if let Some(found) = faults.ok_or_add(
            at.clone(),
            models::names::find("panel", name, panels.iter().map(|panel| panel.name.as_str())),
        ) {
            let alignment = &mut panels[found].alignment;
            let blend = if screen.blend == Blend::default() { alignment.blend } else { screen.blend };
            *alignment = Alignment { blend, ..screen.clone() };
            alignment.resolve(folder, &at, faults);
        }
    }
    let eye = eye.unwrap_or_else(|| default_eye(&panels));
    let faces_away = |panel: &Panel| {
        panel.dome.is_none() && (panel.eye.unwrap_or(eye) - panel.lower_left).dot(panel.normal()) < 0.01
    };
    if let Some(i) = panels.iter().position(faces_away) {
        let fix = "move the eye in front of it, or check that the panel's left and right are the visitor's";
        let at = if panels[i].eye.is_some() { KeyPath::to("wall.panels").index(i).key("eye") } else { at };
        faults.add(at, format!("the eye is behind panel `{}`; {fix}", panels[i].name));
    } else if eye.z <= 0.0 && tank.max.z <= 0.0 {
        faults.add(at, "the eye must be in front of the glass, with z above 0");
    }
    let wall = Wall { eye, frames_per_second, quality: file.quality, panels, glass: Glass::default() };
    (faults.0.len() == earlier).then(|| Wall { glass: Glass::of(&wall, tank, wraps), ..wall })
}

fn default_eye(panels: &[Panel]) -> Vec3 {
    if let Some(dome) = panels.iter().find_map(|panel| panel.dome) {
        return dome.centre;
    }
    let wall = Bounds::around(panels.iter().flat_map(Panel::corners));
    wall.centre().with_z(wall.max.z.max(0.0) + 0.85 * wall.size().max_element())
}

fn grid(file: &GridFile, tank: &Bounds, faults: &mut Faults) -> Vec<Panel> {
    let at = KeyPath::to("wall.grid");
    faults.within(at.key("columns"), file.columns, 1..=MAX_PANELS as u32);
    faults.within(at.key("rows"), file.rows, 1..=MAX_PANELS as u32);
    faults.within(at.key("bezel"), file.bezel, 0.0..=10.0);
    file.panel_size.iter().for_each(|&metres| faults.within(at.key("panel_size"), metres, 0.01..=10_000.0));
    pixels(at.key("pixels"), file.pixels, faults);
    if !faults.at_most(at, file.columns as usize * file.rows as usize, MAX_PANELS, "panels") {
        return Vec::new();
    }

    let size = Vec2::from(file.panel_size);
    faults.within(KeyPath::to("wall.grid.overlap"), file.overlap, 0.0..=size.min_element().max(0.0) / 2.0);
    if file.overlap > 0.0 && file.bezel > 0.0 {
        faults.add(
            KeyPath::to("wall.grid.overlap"),
            "pictures have a `bezel` between them or an `overlap`, not both",
        );
    }
    let (gap, blended) = (file.bezel - file.overlap, file.overlap / size);
    let pitch = size + gap;
    let whole = pitch * Vec2::new(file.columns as f32, file.rows as f32) - gap;
    let places = (0..file.rows).flat_map(|row| (0..file.columns).map(move |column| (row, column)));
    places
        .map(|(row, column)| {
            let left = column as f32 * pitch.x - whole.x / 2.0;
            let top = tank.centre().y + whole.y / 2.0 - row as f32 * pitch.y;
            let share = |inner: bool, share: f32| if inner { share } else { 0.0 };
            let blend = Blend {
                left: share(column > 0, blended.x),
                right: share(column + 1 < file.columns, blended.x),
                top: share(row > 0, blended.y),
                bottom: share(row + 1 < file.rows, blended.y),
            };
            let corners =
                [(left, top - size.y), (left, top), (left + size.x, top)].map(|(x, y)| Vec3::new(x, y, 0.0));
            Panel {
                alignment: Alignment { blend, ..Alignment::default() },
                ..Panel::flat(format!("r{}c{}", row + 1, column + 1), corners, file.pixels)
            }
        })
        .collect()
}

fn measured(files: &[PanelFile], faults: &mut Faults) -> Vec<Panel> {
    let at = KeyPath::to("wall.panels");
    if files.is_empty() {
        faults.add(at.clone(), "a wall needs at least one panel");
    }
    if !faults.at_most(at.clone(), files.len(), MAX_PANELS, "panels") {
        return Vec::new();
    }
    let names = files.iter().enumerate().map(|(i, file)| (at.index(i).key("name"), file.name.as_str()));
    faults.distinct_names("panel", names);
    files.iter().enumerate().map(|(i, file)| measured_panel(file, &at.index(i), faults)).collect()
}

fn measured_panel(file: &PanelFile, at: &KeyPath, faults: &mut Faults) -> Panel {
    if models::names::same(&file.name, "wall") {
        faults.add(at.key("name"), "`wall` names the stitched picture, so a panel needs another name");
    }
    let mut panel = match &file.fisheye {
        Some(fisheye) => fisheye_panel(file, fisheye, at, faults),
        None => flat_panel(file, at, faults),
    };
    let size = panel.size();
    let fitted = (size * 1920.0 / size.max_element()).round().as_uvec2().max(glam::UVec2::ONE);
    panel.pixels = file.pixels.unwrap_or(fitted.into());
    pixels(at.key("pixels"), panel.pixels, faults);
    panel
}

fn corner_keys(file: &PanelFile) -> [(&str, Option<[f32; 3]>); 3] {
    [("lower_left", file.lower_left), ("upper_left", file.upper_left), ("upper_right", file.upper_right)]
}

fn flat_panel(file: &PanelFile, at: &KeyPath, faults: &mut Faults) -> Panel {
    let corners =
        corner_keys(file).map(|(key, corner)| point(at.key(key), corner.unwrap_or_default(), faults));
    let eye = file.eye.map(|eye| point(at.key("eye"), eye, faults));
    let panel = Panel { eye, ..Panel::flat(file.name.clone(), corners, [0; 2]) };
    let size = panel.size();
    let corner_degrees = panel.across().angle_between(panel.up()).to_degrees();
    if let Some((key, _)) = corner_keys(file).iter().find(|(_, corner)| corner.is_none()) {
        let cause = format!("`{}` has no `{key}`; a panel needs three corners, or a `fisheye`", file.name);
        faults.add(at.clone(), cause);
    } else if size.x < 0.01 || size.y < 0.01 {
        faults.add(at.key("upper_left"), format!("the corners of `{}` are under 1 cm apart", file.name));
    } else if size.is_finite() && (corner_degrees - 90.0).abs() > MAX_SKEW_DEGREES {
        let cause =
            format!("the corners of `{}` make an angle of {corner_degrees:.0} degrees, not 90", file.name);
        faults.add(at.key("upper_left"), cause);
    }
    panel
}

fn fisheye_panel(file: &PanelFile, fisheye: &FisheyeFile, at: &KeyPath, faults: &mut Faults) -> Panel {
    for (key, _) in corner_keys(file).iter().chain(&[("eye", file.eye)]).filter(|(_, given)| given.is_some())
    {
        faults.add(at.key(key), format!("a fisheye has no `{key}`: its `centre` places it and is its eye"));
    }
    let (at, degrees) = (at.key("fisheye"), fisheye.field_of_view.unwrap_or(180.0));
    faults.within(at.key("radius"), fisheye.radius, 0.1..=1000.0);
    faults.within(at.key("tilt"), fisheye.tilt, -90.0..=180.0);
    faults.within(at.key("field_of_view"), degrees, 30.0..=360.0);
    let centre = point(at.key("centre"), fisheye.centre, faults);
    let dome = Dome { centre, radius_m: fisheye.radius, field_of_view_rad: degrees.to_radians() };

    let lean = Vec2::from_angle(fisheye.tilt.to_radians());
    let pole = centre + Vec3::new(0.0, lean.x, -lean.y) * dome.radius_m;
    let half_m = dome.radius_m * dome.field_of_view_rad / 2.0;
    let (right, up) = (Vec3::X * half_m, Vec3::new(0.0, lean.y, lean.x) * half_m);
    let corners = [pole - right - up, pole - right + up, pole + right + up];
    Panel { dome: Some(dome), ..Panel::flat(file.name.clone(), corners, [0; 2]) }
}

pub(crate) fn point(at: KeyPath, point: [f32; 3], faults: &mut Faults) -> Vec3 {
    point.iter().for_each(|&metres| faults.within(at.clone(), metres, -100_000.0..=100_000.0));
    point.into()
}

fn pixels(at: KeyPath, pixels: [u32; 2], faults: &mut Faults) {
    pixels.iter().for_each(|&count| faults.within(at.clone(), count, 1..=MAX_PIXELS));
}
