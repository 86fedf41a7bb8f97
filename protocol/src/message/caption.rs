//! Words on the wall, as they travel with a frame.

use exhibit_config::Wording;
use models::Colour;
use serde::{Deserialize, Serialize};
use tank::CreatureId;

/// Something that the wall says. Every node lays it out in the same place, and it is never hashed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Caption {
    pub role: CaptionRole,
    /// The same words in each of the wall's languages, from [`exhibit_config::Bundle::wordings`].
    pub wordings: Vec<Wording>,
    /// The colour of its heading, to match something that is drawn. Left out, it is white.
    pub accent: Option<Colour>,
    /// From 0, unseen, to 1.
    pub opacity: f32,
}

/// What a caption is for, which decides its size and its place.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum CaptionRole {
    /// Large, above the middle of the wall, under the museum's logo.
    Title,
    /// A sentence to be read from across the room, low on the wall. Several at once are stacked, the first on top.
    Narration,
    /// Smaller, at the top of the wall.
    Remark,
    /// Small, beside a creature and following it. It is not drawn while that creature is out of the tank.
    Label(CreatureId),
    /// For the visitor at one station, over its sign.
    Station(u8),
}

impl Caption {
    /// How long a caption takes to fade in, and to fade out.
    pub const FADE_S: f32 = 0.7;

    pub fn new(role: CaptionRole, wordings: Vec<Wording>) -> Self {
        Self { role, wordings, accent: None, opacity: 1.0 }
    }

    /// The creature that it follows, if it is a label.
    pub fn creature(&self) -> Option<CreatureId> {
        if let CaptionRole::Label(creature) = self.role { Some(creature) } else { None }
    }

    /// The caption as it is `age_s` after it began, if it lasts for `lasts_s`, fades included.
    pub fn faded(self, age_s: f32, lasts_s: f32) -> Self {
        Self { opacity: self.opacity * models::ramp(0.0, Self::FADE_S, age_s.min(lasts_s - age_s)), ..self }
    }
}
