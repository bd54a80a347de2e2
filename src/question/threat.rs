//! What a party faces, as `options` is asked about it.

use super::flag::Flag;
use super::input::Input;
use super::input_error::InputError;
use super::kind::Kind;
use super::swept_question::Question;

/// What a party faces: a question without the action, pool and spend that each character brings.
#[derive(Clone, Debug)]
pub struct Threat {
    pub(crate) question: Question,
    /// The opposed powers, each as `--against` takes it.
    pub(crate) against: Vec<String>,
    /// The character whose powers are faced.
    pub(crate) caster: Option<String>,
    /// The names of the characters to advise. If empty, everyone is advised.
    pub(crate) who: Vec<String>,
    /// The name of the character at whom the spell is aimed.
    pub(crate) victim: Option<String>,
    /// Whether the party works as a team.
    pub(crate) is_together: bool,
    /// The most that anyone spends on a roll, if that is less than the rules allow.
    pub(crate) max_spend: Option<u16>,
}

impl Threat {
    /// The flags that describe a threat.
    pub(crate) const FLAGS: &[Flag] = &[
        Flag::Against,
        Flag::Caster,
        Flag::Who,
        Flag::Standing,
        Flag::Victim,
        Flag::Together,
        Flag::Within,
        Flag::With,
        Flag::CasterWith,
        Flag::Effect,
        Flag::Target,
        Flag::Item,
        Flag::Number(Input::Spell),
        Flag::Number(Input::Rating),
        Flag::Number(Input::CasterPool),
        Flag::Number(Input::CasterDifficulty),
        Flag::Number(Input::Imbued),
        Flag::Number(Input::Casts),
        Flag::Number(Input::Level),
    ];

    /// A spell to counter, effects to strip, an item to suppress or an effect to unweave.
    pub fn new(mut question: Question) -> Threat {
        let mut against = Vec::new();
        if let Some(power) = question.against.take() {
            against.push(power);
        }
        Threat {
            question,
            against,
            caster: None,
            who: Vec::new(),
            victim: None,
            is_together: false,
            max_spend: None,
        }
    }

    /// Names the power and its level, as `--against` does: `Dominate 3`.
    #[must_use]
    pub fn against(mut self, power: &str) -> Threat {
        self.against.push(power.into());
        self
    }

    /// Asks only about this character and any others so named, as `--who` does.
    #[must_use]
    pub fn who(mut self, name: &str) -> Threat {
        self.who.push(name.into());
        self
    }

    /// Names the character at whom the spell is aimed. Everyone else counters for another.
    #[must_use]
    pub fn victim(mut self, name: &str) -> Threat {
        self.victim = Some(name.into());
        self
    }

    /// Has the party work as a team. Its odds are given as those of the character `(together)`.
    #[must_use]
    pub fn together(mut self) -> Threat {
        self.is_together = true;
        self
    }

    /// Tells whether it names a power, or a villain whose powers are faced.
    pub(crate) fn names_power(&self) -> bool {
        !self.against.is_empty() || self.caster.is_some()
    }

    /// Applies one flag, with its value as it was typed. The flags decide which question it is.
    pub(crate) fn apply_flag(&mut self, flag: Flag, text: &str) -> Result<(), InputError> {
        let situation = &mut self.question.situation;
        situation.kind = kind_after_flag(situation.kind, flag)?;
        match flag {
            Flag::Against => self.against.push(text.into()),
            Flag::Caster => self.caster = Some(text.into()),
            Flag::Who => self.who.push(text.into()),
            Flag::Victim => self.victim = Some(text.into()),
            Flag::Together => self.is_together = true,
            Flag::Standing => {}
            _ => self.question.apply_flag(flag, text)?,
        }
        Ok(())
    }
}

/// Gives the question that a threat of this `kind` becomes, once `flag` is given too.
fn kind_after_flag(kind: Kind, flag: Flag) -> Result<Kind, InputError> {
    let clash = InputError::Clash(Flag::Effect, Flag::Item);
    match flag {
        Flag::Effect if kind == Kind::Suppress => Err(clash),
        Flag::Effect => Ok(Kind::Strip),
        Flag::Item if kind == Kind::Strip => Err(clash),
        Flag::Item => Ok(Kind::Suppress),
        Flag::Standing if kind == Kind::Counter => Ok(Kind::Unweave),
        _ => Ok(kind),
    }
}

impl Default for Threat {
    /// A spell of unknown strength, as it is cast.
    fn default() -> Threat {
        Threat::new(Question::new(Kind::Counter))
    }
}
