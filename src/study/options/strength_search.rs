//! Finding how strong a spell must be to hold against a party, or may be for them to beat it.

use std::collections::BTreeMap;

use super::party_options::PartyOptions;
use super::resolved_threat::ResolvedThreat;
use super::together::TeamSearch;
use super::unanswered::{UnansweredOptions, allowance_among};
use super::what_if::MAX_UNASKED_MOVES;
use crate::engine::{Engine, Runner};
use crate::error::Result;
use crate::mechanic::{Metric, Strength};
use crate::party::{Character, Roster};
use crate::question::{
    Effect, Flag, Input, InputError, Inputs, Kind, MetricName, Situation, Threat,
};
use crate::rulebook::{CellContext, Note, Rulebook, Trace, WILLPOWER_POINT};
use crate::stats::Estimate;
use crate::study::cell::{CellBuilder, certain_zero};
use crate::study::goal::{Goal, goal_error};
use crate::study::recommendation::to_billionths;

/// The strength that meets a goal on the party's best chance, or else the one that comes nearest.
#[derive(Clone, Copy)]
pub struct FoundStrength<'a> {
    pub successes: u16,
    pub is_met: bool,
    /// The party's best chance against it.
    pub chance: Estimate,
    /// Who has that chance, alone or as the lead. It is `None` if nobody can try.
    pub character: Option<&'a Character>,
}

/// The answer of `solve … options`.
pub struct PartySolution<'a> {
    pub goal: Goal,
    pub found: FoundStrength<'a>,
    /// What the party can do about the strength that was found.
    pub options: PartyOptions<'a>,
    /// The answer for a team if one character was asked about, and the reverse. Like the next, it
    /// is worked out only by [`PartySolution::weigh`].
    pub with_other_teamwork: Option<FoundStrength<'a>>,
    pub with_willpower: Option<FoundStrength<'a>>,
    search: StrengthSearch<'a>,
}

impl<'a> PartySolution<'a> {
    /// The search is always exact. `runner` gives the odds against the strength that it finds.
    pub fn find(
        rulebook: &'a Rulebook,
        roster: &'a Roster,
        threat: &Threat,
        goal: &Goal,
        runner: &Runner,
        explains: bool,
    ) -> Result<PartySolution<'a>> {
        let search = StrengthSearch::new(rulebook, roster, threat, goal, runner)?;
        let found = search.run()?;
        let threat_found = search.threat_at(found.successes);
        let mut options = PartyOptions::against(rulebook, roster, &threat_found, runner, explains)?;
        if threat.question.has(Input::Spell) {
            options.basis.notes.insert(Note::Narrowed(Input::Spell));
        }
        Ok(PartySolution {
            goal: search.goal.clone(),
            found,
            options,
            with_other_teamwork: None,
            with_willpower: None,
            search,
        })
    }

    /// Finds what teamwork and Willpower would make of the answer, unless that would take long.
    pub fn weigh(&mut self, runner: &Runner) {
        self.options.weigh(runner);
        let (threat, _) = &self.options.threats[0];
        if threat.allows_helpers() {
            let mut other = self.search.clone();
            other.threat.is_together = !threat.is_together;
            other.max_team_moves = Some(MAX_UNASKED_MOVES);
            self.with_other_teamwork = other.run().ok();
        }
        let mut modifiers = threat.question.situation.modifiers.iter();
        if modifiers.all(|used| used.id != WILLPOWER_POINT) {
            let mut other = self.search.clone();
            other.threat.question = other.threat.question.with(WILLPOWER_POINT);
            self.with_willpower = other.run().ok();
        }
    }
}

/// One team's attempt, which can be made against any strength of one time band.
struct TeamAttempt<'a> {
    lead: &'a Character,
    situation: Situation,
    inputs: Inputs,
}

#[derive(Clone)]
struct StrengthSearch<'a> {
    rulebook: &'a Rulebook,
    roster: &'a Roster,
    /// It has no strength.
    threat: Threat,
    goal: Goal,
    metric: Metric,
    /// The strengths to try, in rising order.
    strengths: Vec<u16>,
    exact: Runner,
    /// The search fails if the teams against one strength have more moves than this.
    max_team_moves: Option<usize>,
}

impl<'a> StrengthSearch<'a> {
    fn new(
        rulebook: &'a Rulebook,
        roster: &'a Roster,
        threat: &Threat,
        goal: &Goal,
        runner: &Runner,
    ) -> Result<StrengthSearch<'a>> {
        let mut threat = threat.clone();
        let given = threat.question.axes.remove(&Input::Spell);
        let mut strengths = given.unwrap_or_else(|| Input::Spell.range().collect());
        strengths.sort_unstable();
        check_is_one_spell(&threat)?;

        // In a game without unweaving, a standing effect is stripped.
        let kind = &mut threat.question.situation.kind;
        if *kind == Kind::Unweave && rulebook.actions_for(Kind::Unweave).next().is_none() {
            *kind = Kind::Strip;
        }
        let metric = match kind {
            Kind::Counter => Metric::Stopped,
            Kind::Strip => Metric::Stripped(0, "spell".into()),
            _ => Metric::Success,
        };
        let (goal, name) = goal.with_default_name(metric.name())?;
        check_names_metric(&name, &metric)?;
        goal.check_against(&metric, &name)?;
        Ok(StrengthSearch {
            rulebook,
            roster,
            threat,
            goal,
            metric,
            strengths,
            exact: runner.with_engine(Engine::Exact, runner.settings.effort),
            max_team_moves: None,
        })
    }

    fn threat_at(&self, successes: u16) -> Threat {
        let mut threat = self.threat.clone();
        let situation = &mut threat.question.situation;
        if situation.kind == Kind::Strip {
            situation.effects = vec![Effect::unnamed(Strength::Cast(successes), situation.target)];
        } else {
            threat.question.axes.insert(Input::Spell, vec![successes]);
        }
        threat
    }

    fn resolve_at(&self, successes: u16) -> Result<Vec<ResolvedThreat<'a>>> {
        let threat = self.threat_at(successes);
        let trace = &mut Trace::disabled();
        Ok(ResolvedThreat::resolve_all(
            self.rulebook,
            self.roster,
            &threat,
            trace,
        )?)
    }

    /// Works out the party's best chance against one strength. If a team has that chance, it also
    /// gives their attempt.
    fn try_strength(&self, successes: u16) -> Result<(FoundStrength<'a>, Option<TeamAttempt<'a>>)> {
        let mut threats = self.resolve_at(successes)?;
        let is_together = std::mem::take(&mut threats[0].is_together);
        let characters = self.roster.characters_facing(&self.threat)?;
        let exact = &self.exact;
        let allowance = Some(allowance_among(1));
        let unanswered = UnansweredOptions::build(
            self.rulebook,
            &characters,
            threats,
            Trace::disabled(),
            allowance,
        )?;
        let options = PartyOptions::answer(unanswered, exact)?;
        let (threat, party) = &options.threats[0];

        let mut character = None;
        let mut chance = None;
        let mut attempt = None;
        if is_together {
            let case = threat.question.cell(0);
            let mut search = TeamSearch::new(&options, threat, party);
            if let Some(max_moves) = self.max_team_moves
                && !search.fits_within(case, max_moves)
            {
                return Err(InputError::TooLarge.into());
            }
            if let Some(best) = search.best(case, exact, &mut Trace::disabled())?
                && let Some(team) = best.choice.team
            {
                character = Some(team.lead);
                chance = best.cell.estimate(&self.metric);
                attempt = Some(TeamAttempt {
                    lead: team.lead,
                    situation: best.cell.context.situation.clone(),
                    inputs: threat.inputs_as_asked(&best.cell),
                });
            }
        } else if let Some(recommendation) = options.recommend(threat, party) {
            let (best, cell) = recommendation.best;
            character = Some(best);
            chance = cell.estimate(&self.metric);
        }
        Ok((self.judge(successes, chance, character), attempt))
    }

    /// Works out one team's chance against one strength.
    fn try_team(&self, successes: u16, team: &TeamAttempt<'a>) -> Result<FoundStrength<'a>> {
        let builder = CellBuilder::from_canonical(self.rulebook, team.situation.clone());
        let inputs = team.inputs.with(Input::Spell, successes);
        let prepared = builder.prepare_in_context(CellContext {
            points: team.lead.points_in_hand(self.rulebook),
            is_for_character: true,
            ..CellContext::new(inputs, &mut Trace::disabled())
        });
        let runner = self.exact.without_progress();
        let is_wanted = |metric: &Metric| *metric == self.metric;
        let odds = runner.odds(prepared.mechanic().as_slice(), &is_wanted)?;
        let figure = odds.first().and_then(|odds| odds.figure(&self.metric));
        let chance = figure.map(|figure| figure.estimate);
        Ok(self.judge(successes, chance, Some(team.lead)))
    }

    fn judge(
        &self,
        successes: u16,
        chance: Option<Estimate>,
        character: Option<&'a Character>,
    ) -> FoundStrength<'a> {
        let chance = chance.unwrap_or_else(|| certain_zero(&self.metric));
        FoundStrength {
            successes,
            is_met: self.goal.is_met_by_estimate(chance),
            chance,
            character,
        }
    }

    /// Finds the weakest spell that keeps the party's chance under a ceiling, or the strongest that
    /// leaves it above a floor.
    ///
    /// Dice that beat a spell beat any weaker one on the same terms, so within one time band the
    /// chance only falls. From one band to the next it can rise, as when generation stops binding.
    fn run(&self) -> Result<FoundStrength<'a>> {
        let mut tried = BTreeMap::new();
        for band in self.strengths_by_band()? {
            self.search_band(band, &mut tried)?;
            if !self.goal.is_floor && tried.values().any(|found| found.is_met) {
                break;
            }
        }
        let mut meeting = tried.values().filter(|found| found.is_met);
        let best = if self.goal.is_floor {
            meeting.next_back()
        } else {
            meeting.next()
        };
        let shortfall = |found: &&FoundStrength| {
            -to_billionths(self.goal.margin(found.chance.value.unwrap_or(0.0)))
        };
        let nearest = tried.values().min_by_key(shortfall);
        Ok(*best.or(nearest).expect("there is a strength to try"))
    }

    /// Splits the strengths into runs whose rolls take equally long.
    fn strengths_by_band(&self) -> Result<Vec<&[u16]>> {
        let threats = self.resolve_at(self.strengths[0])?;
        if threats[0].kind() != Kind::Unweave {
            return Ok(vec![&self.strengths]);
        }
        let rules = &self.rulebook.unweave;
        let extra = rules.extra_successes_for(threats[0].level(), &mut Trace::disabled());
        let time = |strength: u16| rules.time_per_roll(strength + extra, &mut Trace::disabled());
        Ok(self
            .strengths
            .chunk_by(|&a, &b| time(a) == time(b))
            .collect())
    }

    /// Finds where in a band the party's chance falls below the target, and tries the strength that
    /// could be the answer.
    ///
    /// One team that is above the target shows that the party is. So the best team so far is
    /// followed until it falls, and only then are all the others worked out.
    fn search_band(
        &self,
        band: &[u16],
        tried: &mut BTreeMap<u16, FoundStrength<'a>>,
    ) -> Result<()> {
        let mut first_below = 0;
        while let Some(&strength) = band.get(first_below) {
            let (found, team) = self.try_strength(strength)?;
            tried.insert(strength, found);
            if !self.is_above_target(&found) {
                break;
            }
            first_below += 1;
            first_below += self.count_above_target(&band[first_below..], team.as_ref())?;
        }
        let is_last_above_wanted = self.goal.is_floor || first_below == band.len();
        if is_last_above_wanted
            && let Some(&strength) = band[..first_below].last()
            && !tried.contains_key(&strength)
        {
            let (found, _) = self.try_strength(strength)?;
            tried.insert(strength, found);
        }
        Ok(())
    }

    /// Counts the strengths against which a team, or else the party, is above the target. It works
    /// up from the weakest in growing steps, since a strong spell takes much longer to work out.
    fn count_above_target(
        &self,
        strengths: &[u16],
        team: Option<&TeamAttempt<'a>>,
    ) -> Result<usize> {
        let mut low = 0;
        let mut high = strengths.len();
        while low < high {
            let index = ((low + high) / 2).min(2 * low);
            let found = match team {
                Some(team) => self.try_team(strengths[index], team)?,
                None => self.try_strength(strengths[index])?.0,
            };
            if self.is_above_target(&found) {
                low = index + 1;
            } else {
                high = index;
            }
        }
        Ok(low)
    }

    fn is_above_target(&self, found: &FoundStrength) -> bool {
        found.is_met == self.goal.is_floor
    }
}

/// Refuses a threat that is several spells, or that says how strong its spell is.
fn check_is_one_spell(threat: &Threat) -> Result<(), InputError> {
    let question = &threat.question;
    if let Some(&input) = question.swept_inputs().first() {
        return Err(InputError::Swept(input.into()));
    }
    let refuse = |flag: Flag, reason: &str| Err(InputError::BadValue(flag, reason.into()));
    let one_power = "the search is for the strength of one power. Name just one";
    if threat.caster.is_some() {
        return refuse(Flag::Caster, one_power);
    }
    if threat.against.len() > 1 {
        return refuse(Flag::Against, one_power);
    }
    let is_sought = "the strength is what the search is to find. Leave this out";
    if let Some(&input) = question.given_strength_inputs().first() {
        return refuse(input.into(), is_sought);
    }
    match question.situation.kind {
        Kind::Strip => refuse(
            Flag::Effect,
            "its strength is what the search is to find. Ask about an effect already in place, \
             and name none",
        ),
        Kind::Suppress => refuse(Flag::Item, "an item has no strength to find"),
        _ => Ok(()),
    }
}

fn check_names_metric(name: &MetricName, metric: &Metric) -> Result<()> {
    let qualifier = name.qualifier.as_deref();
    if name.name == metric.name() && qualifier.is_none_or(|given| given == metric.qualifier()) {
        return Ok(());
    }
    let wanted = metric.name();
    Err(goal_error(format!(
        "for a party, the goal is on its best chance to do the job. Write {wanted} in place of {name}"
    )))
}
