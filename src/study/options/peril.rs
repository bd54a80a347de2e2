//! One thing that the party faces, under one rulebook.

use crate::party::Roster;
use crate::question::{Ask, Input, Kind, Mistake, Part, Question, Threat};
use crate::rulebook::{Note, Power, Rulebook, Trace};

pub struct Peril<'a> {
    pub power: Option<(&'a Power, u16)>,
    /// The question to ask of each action, without a pool.
    pub question: Question,
    /// The one action to consider, if not all.
    pub only: Option<&'a str>,
}

impl<'a> Peril<'a> {
    /// One for each power that the threat names.
    pub fn each(
        book: &'a Rulebook,
        roster: &Roster,
        threat: &Threat,
        trace: &mut Trace,
    ) -> Result<Vec<Peril<'a>>, Mistake> {
        let mut question = threat.question.clone();
        let brought =
            [Input::Pool, Input::Spend, Input::Willpower, Input::Generation, Input::Budget];
        let brought = brought.into_iter().filter(|&input| question.has(input)).map(Part::Number);
        if let Some(part) = brought.chain(question.ask.action.as_ref().map(|_| Part::Action)).next()
        {
            return Err(Mistake::Unreadable(
                part,
                "each character brings their own. Leave it out".into(),
            ));
        }
        let level = question.axes.get(&Input::Level).and_then(|levels| levels.first().copied());
        let against = |text: &String| {
            let (power, named) = book.powers.opposed(text, trace)?;
            if named.is_none() || named == level {
                trace.inputs.insert(Input::Level);
            } else if level.is_some() {
                trace.note(|| Note::Unused(Part::Number(Input::Level)));
            }
            Peril::new(book, &question, Some((power, named.or(level).unwrap_or(1))))
        };
        if !threat.against.is_empty() {
            return threat.against.iter().map(against).collect();
        }
        let needs_a_power =
            !book.powers.is_empty() || !roster.characters.iter().any(|who| who.plays(book));
        match question.ask.kind {
            Kind::Unweave if question.has(Input::Spell) => return Err(Mistake::UnnamedPower),
            Kind::Counter | Kind::Unweave if needs_a_power => {
                return Err(Mistake::Missing(Part::Against));
            }
            Kind::Unweave if book.actions_for(Kind::Unweave).next().is_none() => {
                question.ask.kind = Kind::Strip
            }
            _ => {}
        }
        Ok(vec![Peril::new(book, &question, None)?])
    }

    /// With no strength given, a counter is asked as a bare roll, and an unweaving of several.
    pub fn new(
        book: &'a Rulebook,
        question: &Question,
        power: Option<(&'a Power, u16)>,
    ) -> Result<Peril<'a>, Mistake> {
        let mut question = question.clone();
        match question.ask.kind {
            _ if !question.strengths().is_empty() => {}
            Kind::Counter => question.ask.is_bare_roll = true,
            Kind::Unweave => question = question.input(Input::Spell, 1..=5),
            _ => {}
        }
        if let Some((_, level)) = power {
            question = question.input(Input::Level, [level]);
            let ratings = question.axes.get(&Input::Rating).into_iter().flatten();
            if let Some(&rating) = ratings.min().filter(|&&rating| rating < level) {
                return Err(Mistake::RatingBelowLevel { rating, level });
            }
        }
        let ask = Ask { action: None, ..book.spell_out(&question.ask, &[], &mut Trace::unkept())? };
        Ok(Peril { power, only: None, question: Question { ask, ..question.checked()? } })
    }

    pub fn kind(&self) -> Kind {
        self.question.ask.kind
    }
}
