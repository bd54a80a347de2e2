//! Fights under these rules that come down to one question, against the exact engine.

use super::SPEND_AFTER;
use crate::support::*;

const HOLDS_A_COUNTER: &str =
    "mana = 9\nactions.sorcerer = 6\ntactics = [{ do = 'hold', action = 'sorcerer', spend = 2 }]";
const CASTS_BOLT: &str = "tactics = [{ do = 'cast', spell = 'Bolt' }]";

fn one_round_of(bolt: &str) -> String {
    format!("rules = 'modern-nights'\nrounds = 1\nspell.Bolt = {{ {bolt} }}")
}

#[test]
fn a_held_counter_agrees_with_counter() {
    let rules = format!(
        "{SPEND_AFTER} --set counter.reflect-margin=1 --set counter.on-botch=strengthen \
         --set dice.roll-twice=worst"
    );
    let fight = one_round_of("kind = 'instant', pool = 5");
    let (dir, rows) = play_duel_with_flags(&rules, &fight, HOLDS_A_COUNTER, CASTS_BOLT);
    let line = format!("counter --pool 6 --spend 2 --caster-pool 5 {rules}");
    for (fight_metric, counter_metric) in [
        ("stopped", "stopped"),
        ("reflected", "reflected"),
        ("weakened", "weakened"),
        ("lands", "untouched"),
        ("mean_cost[mana]", "mean_cost[mana]"),
        ("score[Side 2]", "mean_remaining"),
    ] {
        let first_row = rows.metric(fight_metric).only_row(0);
        first_row.assert_estimates("value", dir.exact_value(&line, counter_metric));
    }
}

#[test]
fn a_reflected_hex_or_instant_scores_for_the_counterer_and_a_buff_is_only_stopped() {
    let rules = "--set counter.reflect-margin=1";
    let line = format!("counter --pool 6 --spend 2 --spell 3 {rules}");
    let reflected = TestDir::new().exact_value(&line, "reflected");
    // Stored magic has 3 successes, and an instant scores for each.
    for (kind, score) in [("instant", 3.0), ("hex", 1.0), ("buff", 0.0)] {
        let fight = one_round_of(&format!("kind = '{kind}', stored = true"));
        let (_, rows) = play_duel_with_flags(rules, &fight, HOLDS_A_COUNTER, CASTS_BOLT);
        rows.metric("score[Side 1]")
            .assert_estimates("value", score * reflected);
        assert_eq!(rows.metric("reflected").is_empty(), kind == "buff");
        if kind == "hex" {
            let on_caster = rows.metric("uptime[1]").matching("combatant", "Bob");
            on_caster.assert_estimates("value", reflected);
        }
    }
}

#[test]
fn dispels_that_share_their_successes_agree_with_strip() {
    for (action, sharing) in [
        ("dispel", "one"),
        ("dispel", "weakest-first"),
        ("purge", "strongest-first"),
    ] {
        let rules = format!("--set strip.successes={sharing}");
        let (dir, rows) = play_duel_with_flags(
            &rules,
            "rules = 'scarterra'\nrounds = 2",
            &format!("actions.{action} = 6\ntactics = [{{ do = 'strip', action = '{action}' }}]"),
            "effects = ['A:3', 'B:1', 'C:3']",
        );
        let line = format!(
            "strip --action {action} --pool 6 --casts 2 --effect A:3 --effect B:1 --effect C:3 {rules}"
        );
        for effect in ["A", "B", "C"] {
            let stripped = dir.exact_value(&line, &format!("stripped[{effect}]"));
            let uptime = rows.metric("uptime[2]").matching("spell", effect);
            uptime.assert_estimates("value", 1.0 - stripped);
        }
    }
}

#[test]
fn an_unweaving_that_spends_after_the_roll_agrees_with_unweave() {
    let (dir, rows) = play_duel_with_flags(
        SPEND_AFTER,
        "rules = 'modern-nights'\nrounds = 3",
        "mana = 2\nwillpower = 3\nactions.sorcerer = 6\n\
         tactics = [{ do = 'unweave', action = 'sorcerer', spend = 3 }]",
        "effects = ['Ward:5']",
    );
    let line =
        format!("unweave --pool 6 --willpower 3 --spell 5 --spend 3 --budget 2 {SPEND_AFTER}");
    rows.metric("uptime[3]")
        .assert_estimates("value", 1.0 - dir.exact_value(&line, "success"));
    let cost = dir.exact_value(&line, "mean_cost[mana]");
    rows.metric("mean_cost[mana]")
        .assert_estimates("value", cost);
}

#[test]
fn a_blessing_and_a_blight_on_one_bearer_cancel_out() {
    let fight = "rules = 'chronicles'\nrounds = 1\n\
                 spell.Luck = { kind = 'buff', pool = 1, with = ['blessed'] }\n\
                 spell.Jinx = { kind = 'hex', pool = 1, with = ['blighted'] }\n\
                 spell.Bolt = { kind = 'instant', pool = 3, difficulty = 8 }";
    for (effects, modifier) in [("'Luck:1'", "--with blessed"), ("'Luck:1', 'Jinx:1'", "")] {
        let (dir, rows) = play_duel(fight, &format!("effects = [{effects}]\n{CASTS_BOLT}"), "");
        let fails = dir.exact_value(
            &format!("roll --rules chronicles --pool 3 {modifier}"),
            "fail",
        );
        rows.metric("fizzled").assert_estimates("value", fails);
    }
}
