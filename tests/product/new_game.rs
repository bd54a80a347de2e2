//! The starter for a game of a designer's own.

use crate::support::*;

#[test]
fn the_starter_is_a_whole_game_under_any_dice() {
    let dir = TestDir::new();
    let starter = dir.run_ok("example new-game");
    dir.write(
        "party.csv",
        "name,splat,wits,occult,ess\nAgnes,Witch,3,3,3\n",
    );
    for (dice, target) in [("chronicles", 8), ("v20", 6), ("exalted", 7)] {
        let extends = format!("extends = \"{dice}\"");
        dir.write(
            "game.toml",
            starter.replace("extends = \"chronicles\"", &extends),
        );
        assert!(!dir.run_ok("rules check game.toml").contains("no effect"));

        let line = "counter --rules game.toml --pool 6 --caster-pool 5 --engine exact";
        let rows = dir.csv_rows(line);
        assert_eq!(rows.column("caster_difficulty")[0], target.to_string());
        let advice =
            dir.run_ok("options --rules game.toml --roster party.csv --spell 2 --engine exact");
        assert_contains(&advice, &["Agnes", "8 dice", "3 Essence"]);
    }
}
