//! The marks by which staff line a sensor up.

use exhibit_config::Glass;
use glam::{Vec2, Vec4};
use protocol::GlassMark;
use render::Overlay;

use super::pen::{INK, Pen};

const YELLOW: Vec4 = Vec4::new(1.0, 0.88, 0.2, 1.0);

pub(super) fn draw(glass: &Glass, marks: &[GlassMark], overlay: &mut Overlay) {
    let radius_m = 0.07 * glass.least_height_m();
    for &mark in marks {
        let (GlassMark::Target { at, .. } | GlassMark::Sensed(at)) = mark;
        let mut pen = Pen::on_glass(overlay, glass.window_at(at.x), at, radius_m);
        match mark {
            GlassMark::Target { held, .. } => {
                pen.ring(0.0, 1.15, INK);
                pen.ring(0.0, 0.85 * held, YELLOW.with_w(0.7));
                pen.ring(0.85, 1.0, YELLOW);
                for way in [Vec2::X, Vec2::Y] {
                    pen.stroke(-0.6 * way, 0.6 * way, 0.07, Vec4::ONE);
                }
            }
            GlassMark::Sensed(_) => {
                pen.ring(0.55, 0.85, INK);
                pen.ring(0.62, 0.78, Vec4::ONE);
            }
        }
    }
}
