//! What a rule is for, as far as a drawing's nature cares. A nature weighs its species' own rules by this, so it
//! works for any species.

use models::{Boldness, Company, Nature, Predicate, RememberedPlace, Rule, Steer};

/// The kinds of rule that a nature makes stronger or weaker.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Leaning {
    /// Toward its own species.
    Gathers,
    /// Along with its own species.
    Follows,
    /// Away from a threat, a tap or a person.
    Flees,
    /// Toward a person.
    Approaches,
}

impl Leaning {
    pub fn of(rule: &Rule) -> Option<Self> {
        use Steer::*;
        let sees = |what: Predicate| rule.see.as_ref().is_some_and(|see| requires(see, &what));
        match rule.steer {
            TowardRemembered(RememberedPlace::School) => Some(Self::Gathers),
            TowardCentre | TowardEach | TowardNearest | TowardFarthest | TowardFrontmost | TowardRandom => {
                sees(Predicate::SameSpecies).then_some(Self::Gathers)
            }
            MatchHeading | MatchNearest | MatchFarthest | MatchFrontmost | MatchRandom => {
                sees(Predicate::SameSpecies).then_some(Self::Follows)
            }
            AwayFromCentre | AwayFromEach | AwayFromEachEqually | AwayFromNearest | AgainstNearest => {
                sees(Predicate::Threat).then_some(Self::Flees)
            }
            AwayFromTap | AwayFromPerson(_) => Some(Self::Flees),
            TowardPerson(_) => Some(Self::Approaches),
            _ => None,
        }
    }

    /// What a nature multiplies such a rule's direction by.
    pub fn factor(self, nature: Nature) -> f32 {
        match (self, nature.company, nature.boldness) {
            (Self::Gathers, Some(Company::Sociable), _) => 2.0,
            (Self::Gathers, Some(Company::Loner), _) => -1.0,
            (Self::Follows, Some(Company::Sociable), _) => 1.5,
            (Self::Follows, Some(Company::Loner), _) => 0.2,
            (Self::Flees, _, Some(Boldness::Shy)) => 2.0,
            (Self::Flees, _, Some(Boldness::Bold)) => 0.2,
            (Self::Approaches, _, Some(Boldness::Shy)) => -1.0,
            (Self::Approaches, _, Some(Boldness::Bold)) => 2.0,
            _ => 1.0,
        }
    }
}

/// Whether all that a predicate lets through is `what`.
fn requires(predicate: &Predicate, what: &Predicate) -> bool {
    match predicate {
        Predicate::All(parts) => parts.iter().any(|part| requires(part, what)),
        other => other == what,
    }
}
