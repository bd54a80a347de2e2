//! What a party faces, as `options` is asked about it.

use super::input::Input::*;
use super::kind::Kind;
use super::mistake::Mistake;
use super::part::Part;
use super::whole::Question;

/// What a party faces: a question without the action, pool and spend that each character brings.
#[derive(Clone, Debug)]
pub struct Threat {
    pub(crate) question: Question,
    pub(crate) against: Vec<String>,
    /// The character whose powers are faced.
    pub(crate) caster: Option<String>,
    /// Empty for everyone.
    pub(crate) who: Vec<String>,
}

impl Threat {
    pub(crate) const PARTS: &[Part] = &[
        Part::Against,
        Part::Caster,
        Part::Who,
        Part::Standing,
        Part::With,
        Part::CasterWith,
        Part::Effect,
        Part::Target,
        Part::Item,
        Part::Number(Spell),
        Part::Number(Rating),
        Part::Number(CasterPool),
        Part::Number(CasterDifficulty),
        Part::Number(Imbued),
        Part::Number(Casts),
        Part::Number(Level),
    ];

    /// A spell to counter, effects to strip, an item to suppress or an effect to unweave.
    pub fn new(question: Question) -> Threat {
        let against = Vec::from_iter(question.against.clone());
        Threat {
            question: Question { against: None, ..question },
            against,
            caster: None,
            who: Vec::new(),
        }
    }

    /// Names the power and its level, as `--against` does: `Dominate 3`.
    #[must_use]
    pub fn against(mut self, power: &str) -> Threat {
        self.against.push(power.into());
        self
    }

    /// Takes one part as it is typed. The parts given say which question it is.
    pub(crate) fn take(&mut self, part: Part, text: &str) -> Result<(), Mistake> {
        let kind = &mut self.question.ask.kind;
        *kind = match (part, *kind) {
            (Part::Effect, Kind::Suppress) | (Part::Item, Kind::Strip) => {
                return Err(Mistake::Clash(Part::Effect, Part::Item));
            }
            (Part::Effect, _) => Kind::Strip,
            (Part::Item, _) => Kind::Suppress,
            (Part::Standing, Kind::Counter) => Kind::Unweave,
            (_, kind) => kind,
        };
        match part {
            Part::Against => self.against.push(text.into()),
            Part::Caster => self.caster = Some(text.into()),
            Part::Who => self.who.push(text.into()),
            Part::Standing => {}
            _ => self.question.take(part, text)?,
        }
        Ok(())
    }
}

impl Default for Threat {
    /// A spell of unknown strength, as it is cast.
    fn default() -> Threat {
        Threat::new(Question::new(Kind::Counter))
    }
}
