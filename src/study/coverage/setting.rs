//! Who faces which threats, apart from any rulebook, and what one rulebook makes of that.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::evaluator::{CoverageEvaluator, CoverageTerms, ThreatFigure};
use super::weighted_threat::WeightedThreat;
use crate::engine::{Engine, Runner};
use crate::error::{Result, bad_input};
use crate::party::{Character, Roster};
use crate::question::{Threat, ThreatList, ThreatOrigin};
use crate::rulebook::{Action, AnswerBasis, Note, Rulebook, Trace};
use crate::text::phrase::{format_list, format_thousands};

/// The most characters that a note on what their sheets lack names.
const MAX_NAMES_IN_NOTE: usize = 6;

/// Where a list of threats is to come from.
#[derive(Clone)]
pub enum ThreatSource {
    Rulebook,
    Foes,
    List(Arc<ThreatList>),
}

/// Who faces which threats, and on what terms.
#[derive(Clone)]
pub struct CoverageSetting {
    /// Without a roster, the rulebook's typical characters stand in.
    pub roster: Option<Arc<Roster>>,
    /// The names of those who are asked about. If it is empty, the whole party is.
    pub who: Vec<String>,
    pub threats: ThreatSource,
    pub terms: CoverageTerms,
}

/// All that an answer about a list of threats rests on, besides its figures.
pub struct CoverageContext<'a> {
    pub rulebook: &'a Rulebook,
    pub characters: Vec<Character>,
    /// Whether they are the rulebook's typical characters.
    pub is_typical: bool,
    pub threats: Vec<WeightedThreat<'a>>,
    pub origin: ThreatOrigin,
    pub terms: CoverageTerms,
    pub left_out_actions: Vec<&'a Action>,
    pub trace: Trace,
    /// The names of those whose sheets lack something, by the words for what follows from that.
    lacks: IndexMap<String, IndexSet<String>>,
}

impl CoverageSetting {
    /// Chooses the game for a line that names no rules: the one that knows every threat and has
    /// rules for someone, or else the one that has rules for most of the party.
    pub fn best_game(&self, games: &[Rulebook]) -> Rulebook {
        let fit = |game: &&Rulebook| {
            let characters = self.roster.iter().flat_map(|roster| &roster.characters);
            let players = characters
                .filter(|character| !character.is_foe && character.is_playable_under(game));
            let player_count = players.count();
            let listed = match &self.threats {
                ThreatSource::List(list) => list.threats.as_slice(),
                ThreatSource::Rulebook | ThreatSource::Foes => &[],
            };
            let known = listed.iter().filter(|threat| {
                let magic = game
                    .powers
                    .parse_magic(&threat.power, &mut Trace::disabled());
                magic.is_ok()
            });
            let knows_most = 2 * known.count() > listed.len();
            (
                knows_most && player_count > 0,
                player_count,
                !game.powers.is_empty(),
            )
        };
        // Of equals the last is taken, so they are gone through backwards.
        games
            .iter()
            .rev()
            .max_by_key(fit)
            .expect("there is a game")
            .clone()
    }

    /// Finds the characters and resolves the threats. It refuses more than `max_pairs` of the two.
    pub fn start<'a>(
        &self,
        rulebook: &'a Rulebook,
        runner: &Runner,
        max_pairs: usize,
    ) -> Result<(CoverageContext<'a>, CoverageEvaluator<'a>)> {
        let mut trace = Trace::new(false);
        let roster = match &self.roster {
            Some(roster) => roster.clone(),
            None => Arc::new(Roster::typical_of(rulebook)?),
        };
        let of_foes;
        let list = match &self.threats {
            ThreatSource::Rulebook => &rulebook.stand_ins.threats,
            ThreatSource::List(list) => list.as_ref(),
            ThreatSource::Foes => {
                of_foes = roster.threats_of_foes(rulebook, &mut trace)?;
                &of_foes
            }
        };
        for note in &list.notes {
            trace.note(|| Note::Text(note.trim_end_matches('.').into()));
        }

        let mut asked = Threat::default();
        asked.who.clone_from(&self.who);
        let characters = roster.characters_facing(&asked)?;
        if characters.is_empty() {
            bad_input!("there is nobody on the roster. Add the party.");
        }
        if characters.len().saturating_mul(list.threats.len()) > max_pairs {
            bad_input!(
                "characters times threats is over the limit of {} here. Ask about fewer.",
                format_thousands(max_pairs as u64)
            );
        }
        let context = CoverageContext {
            rulebook,
            characters: characters.into_iter().cloned().collect(),
            is_typical: self.roster.is_none(),
            threats: Vec::new(),
            origin: list.origin,
            terms: self.terms.clone(),
            left_out_actions: Vec::new(),
            trace: Trace::disabled(),
            lacks: IndexMap::new(),
        };
        let evaluator = CoverageEvaluator::new(rulebook, list, &self.terms, runner, trace)?;
        Ok((context, evaluator))
    }
}

impl<'a> CoverageContext<'a> {
    /// Remembers what the sheet of the character at this index lacks, as their figures show.
    pub fn note_lacks(&mut self, index: usize, figures: &[ThreatFigure]) {
        let character = &self.characters[index];
        let mut lacks = IndexSet::new();
        if !character.is_playable_under(self.rulebook) {
            let title = &self.rulebook.title;
            lacks.insert(format!(
                "{title} has no rules for NAMES, so every threat is the GM's call"
            ));
        }
        for figure in figures {
            if let Some(name) = &figure.missing_number {
                lacks.insert(format!(
                    "The roster doesn't give {name} for NAMES, so rolls that need it count as 0"
                ));
            }
            for resource in &figure.unknown_resources {
                lacks.insert(format!("The roster doesn't give {resource} for NAMES, so none is spent to make a roll easier"));
            }
        }
        for lack in lacks {
            self.lacks
                .entry(lack)
                .or_default()
                .insert(character.name.clone());
        }
    }

    /// Takes over the threats and the trace, once every figure has been worked out.
    pub fn finish(&mut self, mut evaluator: CoverageEvaluator<'a>) {
        self.trace = std::mem::take(evaluator.trace());
        self.threats = evaluator.threats;
        self.left_out_actions = evaluator.left_out_actions;

        // The notes of single cells are too many, and most are of spends that nobody would make.
        self.trace.notes.retain(|note| {
            matches!(
                note,
                Note::Text(_) | Note::NoGeneration(_) | Note::NoLevel(_) | Note::ModifierLeftOut(_)
            )
        });
        if let Some(form) = self.threats[0].forms.first() {
            self.trace
                .note_unused_modifiers(&form.question.situation.modifiers);
        }
        for (lack, names) in &self.lacks {
            let mut listed: Vec<String> = names.iter().take(MAX_NAMES_IN_NOTE).cloned().collect();
            if names.len() > listed.len() {
                listed.push(format!("{} more", names.len() - listed.len()));
            }
            let note = lack.replacen("NAMES", &format_list(listed, "and"), 1);
            self.trace.notes.insert(Note::Text(note));
        }
    }

    /// Gives the small print. The figures are exact, whatever engine the runner has.
    pub fn basis(&self, runner: &Runner) -> AnswerBasis {
        let mut basis = AnswerBasis::new(&runner.settings.clone().engine(Engine::Exact));
        let mut trace = self.trace.clone();
        for action in &self.left_out_actions {
            trace.forget(&["action", &action.id]);
        }
        basis.add_trace(self.rulebook, &trace);
        basis.note_unused_overrides(self.rulebook, &trace);
        basis
    }
}
