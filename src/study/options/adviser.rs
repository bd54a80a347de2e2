//! Posing the cells of every action that a character may use and can pay for.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::choice::{Choice, Remark};
use super::peril::Peril;
use crate::mechanic::Purse;
use crate::party::{Allowed, Character, Reason, Sheet};
use crate::question::{Ask, Input, Inputs, Kind};
use crate::rulebook::{Action, Case, Fault, Layered, Note, Role, Rulebook, Trace, afford};
use crate::study::cell::{Posed, Subject};
use crate::text::words::Word;

/// All that a cell depends on.
type Identity = (Ask, Inputs, Purse);

/// Poses each distinct cell once, however many characters share it.
pub struct Adviser<'a> {
    book: &'a Rulebook,
    pub trace: Trace,
    pub posed: IndexMap<Identity, Posed, FxBuildHasher>,
    /// The chance to notice a spell, by pool.
    notices: FxHashMap<u16, f64>,
}

impl<'a> Adviser<'a> {
    pub fn new(book: &'a Rulebook, trace: Trace) -> Adviser<'a> {
        Adviser { book, trace, posed: IndexMap::default(), notices: FxHashMap::default() }
    }

    pub fn advise(&mut self, sheet: &Sheet<'a>, peril: &Peril) -> Vec<Choice<'a>> {
        let actions = sheet.actions(peril.kind(), &mut self.trace).into_iter();
        let actions = actions.filter(|action| peril.only.is_none_or(|only| only == action.id));
        let considered = |action| {
            self.consider(sheet, action, peril).unwrap_or_else(|no| Choice::bare(Some(action), no))
        };
        let mut choices: Vec<Choice> = actions.map(considered).collect();
        if !sheet.character.plays(self.book) {
            let (book, splat) = (self.book.title.clone(), sheet.character.splat.clone());
            choices.push(Choice::bare(None, Reason::NoRulesFor { book, splat }));
        }
        choices
    }

    fn consider(
        &mut self,
        sheet: &Sheet<'a>,
        action: &'a Action,
        peril: &Peril,
    ) -> Result<Choice<'a>, Reason> {
        let (kind, asked, trace) = (peril.kind(), &peril.question.ask, &mut self.trace);
        let with = sheet.modifiers(action, kind, &asked.with, trace);
        let ids: Vec<String> =
            with.iter().filter(|with| with.count() > 0).map(|with| with.id.clone()).collect();
        let mut judge = |against| sheet.judge(action, kind, against, &ids, trace);
        let each = peril
            .magic
            .iter()
            .flat_map(|magic| &magic.powers)
            .map(|&power| judge(Some((power, peril.level()))));
        let verdict = each
            .min_by_key(|verdict| (verdict.allowed(), verdict.has_half_dice))
            .unwrap_or_else(|| judge(None));
        let Some(rule) = action.use_for(kind).filter(|_| verdict.allowed() != Allowed::No) else {
            return Err(verdict.reason);
        };
        if verdict.is_unlearnt {
            return Ok(Choice::bare(Some(action), verdict));
        }
        if let Some(unused) = asked.with.iter().find(|asked| !with.contains(asked)) {
            trace.note(|| Note::LeftOut(unused.id.clone()));
        }
        if let Some(strips) = rule.strips().filter(|_| !asked.effects.is_empty()) {
            let removes = *strips.removes.read(trace);
            if !asked.effects.iter().any(|effect| removes.covers(effect.harmful, effect.mental)) {
                return Err(Reason::RemovesOnly(removes));
            }
        }
        let wounds = sheet.character.number(Role::Wounds.word()).unwrap_or(0);
        let mut ask = Ask { action: Some(action.id.clone()), with, wounds, ..asked.clone() };
        let mut choice = Choice::bare(Some(action), verdict);
        if let Some(counters) = rule.counters().filter(|_| kind == Kind::Counter) {
            choice.timing = action.timing(&ids, trace);
            if counters.hinders(trace).is_some() && !peril.question.has(Input::CasterPool) {
                ask.is_bare_roll = true;
                match (peril.is_said_unrolled, ask.scales) {
                    (true, _) => choice.verdict.reason = Reason::NothingToHinder,
                    // The page lets it be used against any Discipline, so only its effect is in doubt.
                    (_, true) => choice.remark = Some(Remark::NotRolled),
                    _ => choice.remark = Some(Remark::NeedsCaster),
                }
            }
            let pool = sheet.character.number("awareness");
            choice.awareness = self
                .book
                .watch(action, &ids, trace)
                .map(|when| (when, pool.map(|pool| self.notices(pool))));
        }

        let pool = sheet.pool(action, choice.verdict.has_half_dice, &mut self.trace);
        let willpower = sheet.character.number("willpower");
        let has_chance_die = |trace| {
            Layered::new(self.book, action.dice.as_ref(), false, Vec::new()).has_chance_die(trace)
        };
        if pool == Ok(0) && !has_chance_die(&mut self.trace) {
            return Err(Reason::NoDice(
                action.access.pool(&mut self.trace).into_iter().map(String::from).collect(),
            ));
        } else if kind == Kind::Unweave && willpower == Some(0) {
            return Err(Reason::NoWillpower);
        }
        let missing =
            pool.err().or((kind == Kind::Unweave && willpower.is_none()).then_some("willpower"));
        let own = Inputs::default()
            .with(Input::Pool, pool.unwrap_or(1))
            .with(Input::Willpower, willpower.filter(|&dots| dots > 0).or(missing.map(|_| 20)))
            .with(Input::Generation, sheet.character.number("generation"));
        let cells =
            self.affordable(sheet.character, action, ask, peril, own).map_err(Reason::Forbidden)?;
        match missing {
            None => choice.cells = cells,
            Some(column) => choice.remark = Some(Remark::FillIn(column)),
        }
        Ok(choice)
    }

    fn notices(&mut self, pool: u16) -> f64 {
        *self
            .notices
            .entry(pool)
            .or_insert_with(|| self.book.awareness_check(pool, &mut self.trace).chance())
    }

    /// The cells of each spend that the character can pay for. It fails if even no spend is too much.
    fn affordable(
        &mut self,
        who: &Character,
        action: &'a Action,
        ask: Ask,
        peril: &Peril,
        own: Inputs,
    ) -> Result<Vec<usize>, Fault> {
        let strengths = if ask.is_bare_roll { 1 } else { usize::MAX };
        let (purse, mut cells) = (who.purse(), IndexSet::new());
        let most = self.book.most_spend(Some(action), ask.kind, u16::MAX, &mut self.trace);
        for spend in 0..=most {
            let (mut is_allowed, mut refusal) = (false, None);
            for asked in peril.question.cells().take(strengths) {
                let brought = [Input::Pool, Input::Willpower, Input::Generation].into_iter();
                let inputs = brought.fold(asked, |inputs, input| inputs.with(input, own[input]));
                match self.place(who, action, &ask, inputs.with(Input::Spend, spend), purse) {
                    Ok(place) => (is_allowed, _) = (true, cells.insert(place)),
                    Err(fault) => refusal = refusal.or(Some(fault)),
                }
            }
            match refusal.filter(|_| !is_allowed) {
                Some(fault) if spend == 0 => return Err(fault),
                Some(_) => break,
                None => {}
            }
        }
        Ok(cells.into_iter().collect())
    }

    /// The place of a cell whose first roll can be paid for as asked. Casts stop where the points do.
    fn place(
        &mut self,
        who: &Character,
        action: &'a Action,
        ask: &Ask,
        inputs: Inputs,
        purse: Purse,
    ) -> Result<usize, Fault> {
        let entry = self.posed.entry((ask.clone(), inputs, purse));
        let place = entry.index();
        let pose = || {
            Subject::spelt(self.book, ask.clone()).pose_case(Case {
                purse,
                is_characters: true,
                ..Case::new(inputs, &mut self.trace)
            })
        };
        let terms = entry.or_insert_with(pose).resolved.as_ref().map_err(Fault::clone)?.terms;
        afford(purse, terms.outlay())?;
        match terms.paid_for.filter(|_| ask.kind == Kind::Strip) {
            None => Ok(place),
            Some(casts) => {
                self.trace.note(|| Note::CanPayFor {
                    who: who.name.clone(),
                    casts,
                    action: action.label.clone(),
                });
                self.place(who, action, ask, inputs.with(Input::Casts, casts), purse)
            }
        }
    }
}
