//! Tests that the work of a party's options is no more than the question needs.

use std::ptr;

use super::cell_store::CellAllowance;
use super::party_options::PartyOptions;
use super::resolved_threat::ResolvedThreat;
use super::together::TeamSearch;
use super::unanswered::UnansweredOptions;
use crate::engine::{Engine, Progress, Runner, Settings};
use crate::error::Audience;
use crate::party::{Character, Roster};
use crate::question::Threat;
use crate::rulebook::{Rulebook, Trace};

fn modern_nights() -> &'static Rulebook {
    Rulebook::find_built_in("modern-nights").unwrap()
}

fn exact_runner() -> Runner {
    let settings = Settings::default().engine(Engine::Exact).threads(1);
    Runner::new(settings, Progress::default()).unwrap()
}

/// Makes a party of sorcerers who differ only in their names.
fn equal_sorcerers(count: usize) -> Roster {
    let mut text = "name,splat,wits,occult,willpower,mana,traits\n".to_owned();
    for number in 1..=count {
        text += &format!("Adept {number},Sorcerer,3,3,5,6,Counterspell Pattern Magic\n");
    }
    Roster::read_text("party", &text, &[]).unwrap()
}

fn options_against<'a>(roster: &'a Roster, flags: &str) -> PartyOptions<'a> {
    let threat = Threat::from_line(&format!("options --against 'Forces 2' {flags}")).unwrap();
    PartyOptions::against(modern_nights(), roster, &threat, &exact_runner(), false).unwrap()
}

/// Finds the least power of two in which the moves of all the teams fit.
fn moves_of_teams(roster: &Roster) -> usize {
    let options = options_against(roster, "--spell 3");
    let (threat, party) = &options.threats[0];
    let mut search = TeamSearch::new(&options, threat, party);
    let mut bounds = (0..40).map(|power| 1 << power);
    bounds
        .find(|&moves| search.fits_within(threat.question.cell(0), moves))
        .unwrap()
}

#[test]
fn more_characters_of_one_sheet_add_no_teams_to_work_out() {
    let moves = moves_of_teams(&equal_sorcerers(12));
    assert!(moves > 1);
    assert_eq!(moves_of_teams(&equal_sorcerers(120)), moves);
}

#[test]
fn of_equal_teams_the_first_leads_and_everyone_is_accounted_for() {
    let roster = equal_sorcerers(120);
    let options = options_against(&roster, "--spell 30 --together");
    let (_, party) = &options.threats[0];
    let team = party[0].choices[0].team.as_ref().unwrap();
    assert!(ptr::eq(team.lead, &roster.characters[0]));
    assert_eq!([team.helpers.len(), team.left_out.len()], [10, 109]);
}

#[test]
fn too_many_choices_or_figures_are_refused_before_any_is_worked_out() {
    let roster = equal_sorcerers(2);
    let characters: Vec<&Character> = roster.characters.iter().collect();
    let threat = Threat::from_line("options --against 'Forces 2' --spell 1..5").unwrap();
    let build = |uses: usize, figures: usize| {
        let rulebook = modern_nights();
        let mut trace = Trace::disabled();
        let threats = ResolvedThreat::resolve_all(rulebook, &roster, &threat, &mut trace).unwrap();
        UnansweredOptions::build(
            rulebook,
            &characters,
            threats,
            trace,
            Some(CellAllowance { uses, figures }),
        )
    };
    // Each has four spends against five strengths, and the two share their cells.
    assert_eq!(build(40, 1000).unwrap().cells.cell_count(), 20);
    for refused in [build(39, 1000), build(50, 100)] {
        let message = refused.err().unwrap().message(Audience::Terminal);
        assert!(message.contains("Ask about fewer characters"), "{message}");
    }
}
