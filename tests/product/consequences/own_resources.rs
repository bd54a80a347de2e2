//! A kind of points that a rulebook defines for itself.

use crate::support::*;

const RULES: &str = "extends = 'modern-nights'
resource.essence = { label = 'Essence', also-called = ['Motes'] }
action.sorcerer.spends = 'essence'
action.sorcerer.cost = { essence = 1 }
";

#[test]
fn a_roster_gives_its_points_under_any_of_its_names() {
    let dir = TestDir::new();
    dir.write("essence.toml", RULES);
    for heading in ["essence", "Essence left", "Motes"] {
        let roster = format!(
            "name,splat,wits,occult,{heading},traits\nAnn,Sorcerer,3,3,3,Counterspell Mental"
        );
        dir.write("ann.csv", roster);
        let rows = dir.csv_rows(
            "options --rules essence.toml --roster ann.csv --against 'Dominate 2' --spell 2",
        );
        let costs = rows.metric("mean_cost[essence]").numbers("value");
        assert_eq!(costs.len(), 3, "{heading}");
        assert_close(costs[2], 3.0);
    }
}

#[test]
fn a_fight_spends_it_until_it_runs_out() {
    let (_, rows) = play_duel_with_flags(
        "--set resource.essence.label=Essence",
        "rules = 'modern-nights'\nrounds = 4\nspell.Bolt = { kind = 'instant', pool = 3, cost = { essence = 2 } }",
        "essence = 5\ntactics = [{ do = 'cast', spell = 'Bolt' }]",
        "",
    );
    assert_close(rows.metric("mean_casts").number("value"), 2.0);
    assert_close(rows.metric("mean_cost[essence]").number("value"), 4.0);
}

#[test]
fn a_name_that_is_unknown_or_taken_is_refused() {
    let dir = TestDir::new();
    for (setting, phrase) in [
        (
            "action.sorcerer.spends=essence",
            "must first be added under `resource`",
        ),
        ("resource.mana.label=Juice", "mana is built in"),
        (
            "resource.essence.also-called=Mana",
            "Choose another heading",
        ),
        (
            "resource.wits.label=Wit",
            "already means something on a roster",
        ),
    ] {
        dir.assert_fails(&format!("counter 6 2 --set {setting}"), 2, &[phrase]);
    }
}
