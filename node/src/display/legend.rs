//! The names of the rules that a close-up shows as arrows, in their colours.

use exhibit_config::CloseUpPlace;
use glam::{Vec2, Vec3};
use protocol::Followed;
use render::Overlay;

use super::captions::Page;
use super::pen::Pen;

/// These are in the close-up's radii: where it would like its upper left corner, the height of a name in each
/// language, and the space between two rules.
const CORNER: Vec2 = Vec2::new(1.16, 0.99);
const SIZES: [f32; 2] = [0.115, 0.088];
const RULE_GAP: f32 = 0.06;
/// In heights of a name.
const LINE: f32 = 1.55;
const OFF_COLOUR: Vec3 = Vec3::splat(0.72);

/// Draws them beside the close-up, clear of bezels.
pub(super) fn draw(place: &CloseUpPlace, followed: &Followed, page: &mut Page, overlay: &mut Overlay) {
    // One rule alone is named by its caption.
    let emphasis = followed.arrows.iter().map(|rule| rule.emphasis).fold(0.0, f32::max);
    let opacity = followed.close_up * (1.0 - emphasis);
    if followed.arrows.is_empty() || opacity <= 0.0 {
        return;
    }
    let (mut lines, mut size) = (Vec::new(), Vec2::ZERO);
    for rule in &followed.arrows {
        let colour = if rule.is_off { OFF_COLOUR } else { rule.colour.to_vec3() };
        for (label, height) in rule.labels.iter().zip(SIZES) {
            let whole = Vec2::new(Pen::label_size(overlay, label).x, LINE) * height;
            let middle = Vec2::new(whole.x / 2.0, -size.y - whole.y / 2.0);
            lines.push((label, middle, height, colour.extend(opacity * rule.opacity)));
            size = Vec2::new(size.x.max(whole.x), size.y + whole.y);
        }
        size.y += RULE_GAP;
    }
    let corner = place.centre + CORNER * place.radius_m;
    let Some((corner, scale)) = page.fit_block(&place.window, corner, size * place.radius_m) else { return };
    let mut pen = Pen::on_glass(overlay, &place.window, corner, scale * place.radius_m);
    for (label, middle, height, colour) in lines {
        pen.at(middle, height).label(label, colour);
    }
}
