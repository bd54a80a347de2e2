//! For each character of a roster: which actions answer a threat, and with what odds.

use indexmap::{IndexMap, IndexSet};

use super::cell::{Cell, Posed, Subject, answer_all, headline};
use crate::engine::Runner;
use crate::error::{Error, Result, bad_input};
use crate::mechanic::{Cost, Metric};
use crate::party::eligibility::{Allowed, Sheet, Verdict};
use crate::party::roster::{Character, Roster};
use crate::question::{Ask, Input, Inputs, Kind, MOST_CELLS, Mistake, Part, Question, Threat};
use crate::rulebook::{Action, Basis, Power, Rulebook, Trace};
use crate::text::names::same;
use crate::text::phrase::{counted, list};

/// What the party faces.
pub struct Peril<'a> {
    pub title: String,
    pub power: Option<(&'a Power, u16)>,
    /// The question to ask of each action, without a pool.
    question: Question,
    /// Whether the spell's strength is unknown, so that the ladder of successes is shown instead.
    is_ladder: bool,
}

impl<'a> Peril<'a> {
    /// One for each power that the threat names.
    pub fn each(book: &'a Rulebook, roster: &Roster, threat: &Threat) -> Result<Vec<Peril<'a>>> {
        let mut question = threat.question.clone();
        if !threat.against.is_empty() {
            return threat
                .against
                .iter()
                .map(|power| Peril::new(book, &question, Some(power)))
                .collect();
        }
        if question.ask.kind == Kind::Unweave && question.has(Input::Spell) {
            return Err(Mistake::UnnamedPower.into());
        }
        let needs_a_power =
            !book.powers.is_empty() || !roster.characters.iter().any(|who| who.plays(book));
        match question.ask.kind {
            Kind::Counter | Kind::Unweave if needs_a_power => {
                return Err(Mistake::Missing(Part::Against).into());
            }
            Kind::Unweave => question.ask.kind = Kind::Strip,
            _ => {}
        }
        Ok(vec![Peril::new(book, &question, None)?])
    }

    pub fn new(
        book: &'a Rulebook,
        question: &Question,
        against: Option<&str>,
    ) -> Result<Peril<'a>> {
        let power = against.map(|text| book.powers.opposed(text)).transpose()?;
        let mut question = question.clone();
        let is_known = [Input::Spell, Input::CasterPool, Input::Rating]
            .iter()
            .any(|input| question.axes.contains_key(input));
        let is_ladder = question.ask.kind == Kind::Counter && !is_known;
        if question.ask.kind == Kind::Unweave && !is_known {
            question = question.input(Input::Spell, 1..=5);
        }
        if let Some((_, level)) = power {
            question = question.input(Input::Level, [level]);
            if question
                .axes
                .get(&Input::Rating)
                .is_some_and(|ratings| ratings.iter().any(|&rating| rating < level))
            {
                bad_input!(
                    "--rating is below the power's level of {level}: nobody can use a power above their rating"
                );
            }
        }
        let title = match (power, question.ask.kind) {
            (Some((power, level)), _) => format!("{} {level}", power.name),
            (_, Kind::Strip) if !question.ask.effects.is_empty() => {
                list(question.ask.effects.iter().map(|effect| &effect.name), "and")
            }
            (_, Kind::Strip | Kind::Unweave) => "a standing effect".into(),
            (_, Kind::Suppress) => format!("a {} item", question.ask.item),
            _ => "a spell".into(),
        };
        let checked = question.checked()?;
        let ask = Ask { action: None, ..book.spell_out(&question.ask, &[])? };
        Ok(Peril {
            title,
            power,
            question: Question { ask, ..if is_ladder { question } else { checked } },
            is_ladder,
        })
    }

    pub fn kind(&self) -> Kind {
        self.question.ask.kind
    }

    pub fn swept(&self) -> Vec<Input> {
        self.question.swept()
    }
}

/// One action of one character.
pub struct Choice<'a> {
    /// `None` for a character whose splat the rulebook doesn't cover.
    pub action: Option<&'a Action>,
    pub verdict: Verdict,
    /// When it can be done, for a counter.
    pub timing: Option<&'static str>,
    /// When the spell must first be noticed, and the chance of that if the roster gives a pool.
    pub awareness: Option<(&'a str, Option<f64>)>,
    /// Why there are no odds, or not the ones asked for.
    pub remark: Option<String>,
    /// Places in [`Options::cells`]: each spend that can be afforded, by each strength asked about.
    pub cells: Vec<usize>,
}

pub struct Advice<'a> {
    pub character: &'a Character,
    /// Best first.
    pub choices: Vec<Choice<'a>>,
}

pub struct Options<'a> {
    /// Each threat with the advice for every character, best placed first.
    pub threats: Vec<(Peril<'a>, Vec<Advice<'a>>)>,
    pub cells: Vec<Cell>,
    pub basis: Basis,
}

/// Poses each distinct cell once, however many characters share it.
struct Adviser<'a> {
    book: &'a Rulebook,
    trace: Trace,
    posed: IndexMap<(Kind, &'a str, Vec<String>, Inputs), Posed>,
}

impl<'a> Options<'a> {
    pub fn weigh(
        book: &'a Rulebook,
        roster: &'a Roster,
        threats: Vec<Peril<'a>>,
        runner: &Runner,
        explains: bool,
    ) -> Result<Options<'a>> {
        let cells = threats
            .iter()
            .fold(0usize, |cells, threat| cells.saturating_add(threat.question.count()));
        if cells.saturating_mul(roster.characters.len()) > MOST_CELLS {
            bad_input!(
                "characters times powers times strengths is over the limit of 200,000. Ask about fewer."
            );
        }
        let mut adviser = Adviser { book, trace: Trace::new(explains), posed: IndexMap::new() };
        let sheets: Vec<Sheet> =
            roster.characters.iter().map(|character| Sheet::new(book, &character.traits)).collect();
        let mut threats: Vec<(Peril, Vec<Advice>)> = threats
            .into_iter()
            .map(|threat| {
                let advice = roster
                    .characters
                    .iter()
                    .zip(&sheets)
                    .map(|(who, sheet)| adviser.advise(who, sheet, &threat))
                    .collect();
                (threat, advice)
            })
            .collect();
        let cells = answer_all(runner, adviser.posed.into_values().collect())?;
        let mut basis = Basis::new(&runner.settings);
        basis.rests_on(book, &adviser.trace);
        basis.count_cells(&cells);

        for (threat, advice) in &mut threats {
            let rank = |choice: &Choice| {
                let cells = || choice.cells.iter().map(|&index| &cells[index]);
                let best = cells().map(|cell| (merit(cell) * 1e9) as i64).max().unwrap_or(-1);
                let is_as_asked =
                    cells().all(|cell| threat.is_ladder || cell.context.ask.kind == threat.kind());
                (
                    choice.action.is_none(),
                    choice.verdict.allowed,
                    !is_as_asked,
                    -best,
                    cells().next().map(|cell| cell.cost.total()),
                )
            };
            advice.iter_mut().for_each(|advice| advice.choices.sort_by_cached_key(rank));
            advice.sort_by_cached_key(|advice| advice.choices.first().map(rank));
        }
        Ok(Options { threats, cells, basis })
    }
}

/// How well a cell does its job, for ranking.
fn merit(cell: &Cell) -> f64 {
    let ask = &cell.context.ask;
    let stripped = cell.figures().iter().filter_map(|figure| match figure.metric {
        Metric::Stripped(index, _) => {
            let is_wanted = ask.target.wants_gone(ask.effects.get(index)?.harmful);
            Some(figure.estimate.value? * if is_wanted { 1.0 } else { -0.5 })
        }
        _ => None,
    });
    let main = || {
        cell.number(&Metric::MeanTurns)
            .or(cell.number(&Metric::Mean))
            .or_else(|| cell.number(&headline(cell)?))
    };
    stripped
        .reduce(|a, b| a + b)
        .map(|net| net + ask.effects.len() as f64)
        .or_else(main)
        .unwrap_or(0.0)
}

impl<'a> Adviser<'a> {
    fn advise(&mut self, character: &'a Character, sheet: &Sheet, threat: &Peril) -> Advice<'a> {
        let book = self.book;
        let is_theirs = |action: &&Action| {
            action.access.splats.iter().any(|splat| same(splat, &character.splat))
        };
        // An action that names no splat is open to anyone who meets its needs, if it answers at all.
        let is_open = |action: &&Action| {
            action.access.splats.is_empty() && action.use_for(threat.kind()).is_some()
        };
        let actions = book.actions.iter().filter(|action| is_theirs(action) || is_open(action));
        let mut choices: Vec<Choice> =
            actions.map(|action| self.consider(character, sheet, action, threat)).collect();
        if !character.plays(book) {
            let reason = format!("{} has no rules for {} characters", book.title, character.splat);
            choices.push(Choice::bare(None, Verdict::new(Allowed::GmCall, reason)));
        }
        Advice { character, choices }
    }

    fn consider(
        &mut self,
        character: &Character,
        sheet: &Sheet,
        action: &'a Action,
        threat: &Peril,
    ) -> Choice<'a> {
        let kind = threat.kind();
        let mut ask = Ask { action: Some(action.id.clone()), ..threat.question.ask.clone() };
        let granted = action
            .tailorings
            .iter()
            .filter(|own| own.granted_by.as_ref().is_some_and(|need| sheet.has(need)));
        let wanted: Vec<&String> =
            ask.with.iter().chain(granted.map(|own| &own.modifier)).collect();
        let fitting = self.book.modifiers_for(Some(action), kind).into_iter();
        ask.with =
            fitting.filter(|id| wanted.iter().any(|with| with == id)).map(str::to_owned).collect();
        let mut choice =
            Choice::bare(Some(action), sheet.judge(action, kind, threat.power, &ask.with));
        // A flat "never", or a plainly missing trait, rests on no ruling.
        let is_judged = action.use_for(kind).is_some()
            && action.access.routes.iter().any(|route| route.matching.is_some());
        if threat.power.is_some() && (is_judged || choice.verdict.allowed != Allowed::No) {
            self.trace.touch(&format!("action.{}.against", action.id));
        }
        let Some(rule) = action.use_for(kind).filter(|_| choice.verdict.allowed != Allowed::No)
        else {
            return choice;
        };
        if let Some(unused) = threat.question.ask.with.iter().find(|with| !ask.with.contains(with))
        {
            self.trace.note(format!("{unused} is left out where it doesn't apply"));
        }
        if !ask.effects.is_empty()
            && !ask.effects.iter().any(|effect| rule.removes.covers(effect.harmful, effect.mental))
        {
            return Choice::bare(
                Some(action),
                Verdict::new(Allowed::No, format!("removes {}", rule.removes.phrase())),
            );
        }
        if kind == Kind::Counter {
            choice.timing = Some(action.timing(&ask.with));
            let notices = character.number("awareness").map(|pool| {
                let check = self.book.awareness_check(pool);
                check
                    .roll
                    .distribution()
                    .iter()
                    .skip(usize::from(check.needs) + usize::from(check.needs > 0))
                    .sum()
            });
            choice.awareness = rule.awareness.as_deref().map(|when| (when, notices));
        }
        if rule.raises_difficulty && !threat.question.axes.contains_key(&Input::CasterPool) {
            choice.remark = Some("each success raises the difficulty of a rolled power; give --caster-pool for its odds".into());
            ask.kind = Kind::Roll;
        } else if threat.is_ladder {
            ask.kind = Kind::Roll;
        }

        let pool = sheet.pool(action, choice.verdict.has_half_dice);
        let willpower = character.number("willpower");
        let missing =
            pool.err().or((kind == Kind::Unweave && willpower.is_none()).then_some("willpower"));
        if pool == Ok(0) || kind == Kind::Unweave && willpower == Some(0) {
            let lacking =
                if pool == Ok(0) { action.access.pool_in_words() } else { "Willpower".into() };
            return Choice::bare(
                Some(action),
                Verdict::new(Allowed::No, format!("needs at least 1 in {lacking}")),
            );
        }
        let own = Inputs::default()
            .with(Input::Pool, pool.unwrap_or(1))
            .with(Input::Willpower, willpower.filter(|&dots| dots > 0).or(missing.map(|_| 1)))
            .with(Input::Generation, character.number("generation"));
        match self.affordable(character, action, &ask, threat, own) {
            Err(why) => {
                return Choice::bare(Some(action), Verdict::new(Allowed::No, why.to_string()));
            }
            Ok(cells) if missing.is_none() => choice.cells = cells,
            Ok(_) => {
                choice.remark =
                    missing.map(|column| format!("fill in {column} on the roster for the odds"))
            }
        }
        choice
    }

    /// The cells of each spend that the character can pay for. It fails if even no spend is too much.
    fn affordable(
        &mut self,
        character: &Character,
        action: &'a Action,
        ask: &Ask,
        threat: &Peril,
        own: Inputs,
    ) -> Result<Vec<usize>> {
        let subject = Subject::spelt(self.book, ask.clone());
        let plan = self.book.plan(ask, &mut own.clone(), &mut Trace::default())?;
        let per_success = plan.rule.map(|rule| rule.cost_per_success).unwrap_or_default();
        let purse = per_success.resources().next().unwrap_or(plan.purse());
        let has_budget = ask.kind == Kind::Unweave || per_success.total() > 0;
        let strengths = if ask.kind == Kind::Roll { 1 } else { usize::MAX };
        let mut cells = Vec::new();
        for spend in 0..=plan.most_spend() {
            let mut at_spend = Vec::new();
            for asked in threat.question.cells().take(strengths) {
                let mut inputs = asked
                    .with(Input::Spend, spend)
                    .with(Input::Budget, character.in_hand(purse).filter(|_| has_budget));
                [Input::Pool, Input::Willpower, Input::Generation]
                    .into_iter()
                    .for_each(|input| inputs[input] = own[input]);
                let sacrifice = u32::from(inputs[Input::Imbued].unwrap_or(0))
                    * self.book.unweave.sacrifice_per_point;
                let cost = plan.cost(spend) + per_success + Cost::of(purse, sacrifice);
                let paid_for = cost.resources().filter_map(|resource| {
                    u32::from(character.in_hand(resource)?).checked_div(cost.points(resource))
                });
                if let Some(most) = paid_for
                    .min()
                    .filter(|&most| most > 0 && Some(most as u16) < inputs[Input::Casts])
                {
                    inputs[Input::Casts] = Some(most as u16);
                    let casts = counted(most, "cast", "casts");
                    self.trace.note(format!(
                        "{} can pay for only {casts} of {}",
                        character.name, action.label
                    ));
                }
                let short = cost.resources().find(|&resource| {
                    character
                        .in_hand(resource)
                        .is_some_and(|points| u32::from(points) < cost.points(resource))
                });
                let entry = self.posed.entry((ask.kind, &action.id, ask.with.clone(), inputs));
                let index = entry.index();
                let refusal = match short {
                    Some(resource) => Some(Error::Forbidden(format!(
                        "needs {} {resource}",
                        cost.points(resource)
                    ))),
                    None => entry
                        .or_insert_with(|| subject.pose(inputs, &mut self.trace))
                        .resolved
                        .as_ref()
                        .err()
                        .cloned(),
                };
                at_spend.push(refusal.map_or(Ok(index), Err));
            }
            match at_spend.iter().any(Result::is_ok) {
                true => cells.extend(at_spend.into_iter().flatten()),
                false if spend == 0 => return at_spend.into_iter().collect(),
                false => break,
            }
        }
        Ok(IndexSet::<usize>::from_iter(cells).into_iter().collect())
    }
}

impl<'a> Choice<'a> {
    fn bare(action: Option<&'a Action>, verdict: Verdict) -> Choice<'a> {
        Choice { action, verdict, timing: None, awareness: None, remark: None, cells: Vec::new() }
    }
}
