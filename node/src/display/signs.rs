//! What visitors are shown on the glass: invitations, their creatures' marks, pictograms and insets.

use std::f32::consts::TAU;

use exhibit_config::Bundle;
use glam::{Vec2, Vec3, Vec4};
use models::{Pose, shortest};
use protocol::{CoachingPicture, Neighbour, Sign, Signs, Steered};
use render::Scene;

use super::captions::Page;
use super::pad_pictures;
use super::pen::{INK, Pen};

const WATER: Vec4 = Vec4::new(0.02, 0.17, 0.28, 0.9);
/// The pictograms fade once a visitor has had this long to read them.
const READING_S: f32 = 30.0;
/// A small creature is drawn about this long when a visitor has it.
const FEATURED_M: f32 = 0.22;

pub(super) fn draw(
    bundle: &Bundle,
    signs: &Signs,
    spotlit: &[Pose],
    steered: &[(&Steered, Pose)],
    neighbours: &[(&Neighbour, Pose)],
    page: &mut Page,
    scene: &mut Scene,
) {
    let (wall, glass) = (&bundle.wall, &bundle.wall.glass);
    let unit_m =
        (0.1 * glass.least_height_m()).min(0.36 * glass.length_m() / bundle.stations.len().max(1) as f32);
    let turns = |period_s: f64| (scene.seconds / period_s).fract() as f32 * TAU;
    let (pulse, lean) = (turns(1.5).sin(), Vec2::from_angle(turns(3.0)));
    let colour_of =
        |station: u8| Some(bundle.stations.get(usize::from(station))?.colour.to_vec3().extend(1.0));

    for spotlight in &signs.spotlights {
        let Some(colour) = colour_of(spotlight.station) else { continue };
        let school = || spotlit.iter().filter(|pose| pose.species == spotlight.species && pose.decay == 0.0);
        for pose in school() {
            let mut pen = Pen::facing(&mut scene.overlay, wall, pose.position, unit_m);
            let size = pen.units(bundle.species[pose.species.index()].body.length);
            pen.at(Vec2::Y * (0.36 + 0.04 * pulse) * size, 1.0).arrowhead(-0.16, 0.0, -Vec2::Y, colour);
        }
        if let Some(middle) = middle_of(school().map(|pose| pose.position).collect(), bundle.period_m()) {
            page.name_school(&spotlight.name, middle, colour);
        }
    }

    for (Steered { station, pose: packed, .. }, pose) in steered {
        let (Some(colour), Some(species)) = (colour_of(*station), bundle.species.get(pose.species.index()))
        else {
            continue;
        };
        let times = (FEATURED_M / species.body.length).clamp(1.2, 4.0);
        let length_m = if pose.drawing == 0 {
            scene.featured.push((*packed, times));
            times * species.body.length
        } else {
            let drawn = scene.drawn.iter().find(|drawn| drawn.pose.drawing == pose.drawing);
            drawn.map_or(0.0, |drawn| drawn.size_m.max_element())
        };
        page.keep_in_sight(pose.position);
        let mut pen = Pen::facing(&mut scene.overlay, wall, pose.position, unit_m);
        let radius = pen.units(0.62 * length_m);
        pen.ring(radius - 0.02, radius + 0.08, INK.with_w(0.35));
        pen.ring(radius, radius + 0.06, colour);
        pen.at(Vec2::Y * (radius + 0.12 + 0.04 * pulse), 1.0).arrowhead(-0.34, 0.0, -Vec2::Y, colour);
    }

    for &(number, sign) in &signs.stations {
        let (Some(station), Some(colour)) = (bundle.stations.get(usize::from(number)), colour_of(number))
        else {
            continue;
        };
        let (foot, window) = (glass.at_height(station.at.x, 0.0), glass.window_at(station.at.x));
        let mut pen = Pen::on_glass(&mut scene.overlay, window, foot, unit_m);
        match sign {
            Sign::Invitation => {
                page.reserve_for_station(number, foot, Vec2::new(1.1, 1.65) * unit_m);
                let mut pen = pen.at(Vec2::Y * 0.75, 0.46 + 0.02 * pulse);
                pen.badge(colour);
                pen.stick(lean, colour);
                pen.at(Vec2::new(0.35 * lean.x, 1.55), 0.55).fish(Vec2::X * -lean.y.signum(), colour);
            }
            Sign::Playing { seconds, food, tap } => {
                page.reserve_for_station(number, foot, Vec2::new(2.65, 2.75) * unit_m);
                let mut round = pen.at(Vec2::Y * 1.72, 1.0);
                round.ring(0.0, 1.0, WATER);
                if let Some(own) = steered.iter().find(|(steered, _)| steered.station == number) {
                    inset(&mut round, bundle, own, neighbours, colour);
                }
                for coaching in signs.coaching.iter().filter(|coaching| coaching.station == number) {
                    let colour = colour.with_w(coaching.opacity);
                    match coaching.picture {
                        CoachingPicture::Stick => {
                            pad_pictures::large(&mut round, None, (pulse, lean), colour)
                        }
                        CoachingPicture::Button(button) => {
                            pad_pictures::large(&mut round, Some(button), (pulse, lean), colour)
                        }
                        CoachingPicture::Hoop { on_glass, radius_m, passed } => {
                            let radius_m = radius_m * if passed { 1.6 - 0.6 * colour.w } else { 1.0 };
                            let window = glass.window_at(on_glass.x);
                            hoop(
                                &mut Pen::on_glass(round.overlay, window, on_glass, radius_m),
                                pulse,
                                colour,
                            );
                        }
                    }
                }
                round.ring(0.92, 1.02, colour);
                let fading = (READING_S + 1.0 - seconds).clamp(0.75, 1.0);
                pad_pictures::row(
                    &mut pen.at(Vec2::Y * 0.38, 0.25),
                    [food, tap],
                    lean,
                    colour.with_w(fading),
                );
            }
        }
    }
}

/// A ring seen nearly side on, as a fish that swims along the glass would meet it.
fn hoop(pen: &mut Pen, pulse: f32, colour: Vec4) {
    pen.axes[0] *= 0.42;
    pen.ring(0.0, 1.0, colour.with_w((0.16 + 0.05 * pulse) * colour.w));
    pen.ring(0.8, 1.06, INK.with_w(0.35 * colour.w));
    pen.ring(0.84, 1.02, colour);
    pen.ring(0.91, 0.95, Vec4::ONE.with_w(0.8 * colour.w));
}

/// The mean of some places. Each node has them in its own order, so it is worked out in one that all share.
fn middle_of(mut places: Vec<Vec3>, period_m: Option<f32>) -> Option<Vec3> {
    places.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)).then(a.z.total_cmp(&b.z)));
    let first = *places.first()?;
    Some(first + places.iter().map(|&at| shortest(at - first, period_m)).sum::<Vec3>() / places.len() as f32)
}

/// The world through a fish's eye: straight ahead is in the middle, and the edge of its view at the rim.
fn inset(
    pen: &mut Pen,
    bundle: &Bundle,
    (steered, me): &(&Steered, Pose),
    all: &[(&Neighbour, Pose)],
    colour: Vec4,
) {
    let right = me.heading.cross(Vec3::Y).normalize_or(Vec3::X);
    let own = |way: Vec3| Vec3::new(way.dot(right), way.dot(right.cross(me.heading)), way.dot(me.heading));
    let edge = bundle.species[me.species.index()].eyes.field_of_view.to_radians() / 2.0;
    for step in 0..4 {
        pen.at(Vec2::Y * 0.17 * step as f32, 1.0).ring(
            0.0,
            0.93 - 0.17 * step as f32,
            Vec4::new(0.2, 0.7, 0.8, 0.1),
        );
    }

    let mut seen: Vec<_> = all.iter().filter(|(one, _)| one.station == steered.station).collect();
    let toward = |pose: &Pose| shortest(pose.position - me.position, bundle.period_m());
    let distance = |pose: &Pose| toward(pose).length();
    seen.sort_by(|a, b| distance(&b.1).total_cmp(&distance(&a.1)).then(a.0.id.cmp(&b.0.id)));
    for (neighbour, pose) in seen {
        let (offset, heading) = (own(toward(pose)), own(pose.heading));
        let (out, attended) =
            (offset.truncate().length().atan2(offset.z) / edge, steered.attended.contains(&neighbour.id));
        if out < 1.0 || attended {
            let (body, place) = (
                &bundle.species[pose.species.index()].body,
                offset.truncate().normalize_or_zero() * out.min(1.0) * 0.84,
            );
            let size = (0.25 * body.length / offset.length()).clamp(0.045, 0.34).min(0.94 - place.length());
            let facing = (heading.truncate() - place * heading.z).normalize_or(Vec2::X);
            pen.at(place, size)
                .fish(facing, if attended { colour } else { body.skin.flank.to_vec3().extend(0.75) });
        }
    }
}
