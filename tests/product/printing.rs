//! Cards and GM screens say what the command says, of each action's own dice.

use crate::support::*;

/// A printed page as plain text, with a line for each paragraph or row and `|` after each cell.
struct Printed(String);

impl Printed {
    fn read(dir: &TestDir, name: &str) -> Printed {
        let page = dir.read(&format!("out/{name}.html"));
        let (_, body) = page.split_once("<main>").unwrap();
        let mut text = String::new();
        for piece in body.split('<').skip(1) {
            let (tag, after_tag) = piece.split_once('>').unwrap();
            text += match tag {
                "/td" | "/th" => "|",
                "/p" | "/tr" | "/caption" | "/h1" | "/h2" | "/footer" | "/table" => "\n",
                "/section" => "\u{c}",
                _ => "",
            };
            text += after_tag;
        }
        Printed(
            text.replace("&gt;", ">")
                .replace("&lt;", "<")
                .replace("&quot;", "\""),
        )
    }

    /// Gives the one card that has this name at its head.
    #[track_caller]
    fn card(&self, name: &str) -> Printed {
        let heading = format!("{name}\n");
        let cards: Vec<&str> = self
            .0
            .split('\u{c}')
            .filter(|card| card.starts_with(&heading))
            .collect();
        assert_eq!(cards.len(), 1, "{name} in {}", self.0);
        Printed(cards[0].into())
    }

    /// Gives the figure in the first table with this title, in the row that starts so.
    #[track_caller]
    fn figure(&self, title: &str, row_start: &str, heading: &str) -> &str {
        let missing = format!("{title}, {row_start}, {heading} in {}", self.0);
        let (_, table) = self.0.split_once(&format!("\n{title}\n")).expect(&missing);
        let mut rows = table.lines().take_while(|line| !line.is_empty());
        let column = rows
            .next()
            .unwrap()
            .split('|')
            .position(|found| found == heading);
        let row = rows.find(|row| row.starts_with(row_start)).expect(&missing);
        row.split('|').nth(column.expect(&missing)).unwrap()
    }
}

fn write_report(dir: &TestDir, flags: &str) {
    dir.run_ok(&format!("report {flags} --engine exact --out out"));
}

/// Writes a report on house rules, with cards for the party of `table.csv`.
fn write_house_report(dir: &TestDir, rules: &str) -> [Printed; 2] {
    dir.write("ours.toml", rules);
    write_report(dir, "--rules ours.toml --roster table.csv");
    ["screen-ours", "cards"].map(|name| Printed::read(dir, name))
}

/// Gives the command's figure as a sheet prints it.
fn percent(dir: &TestDir, line: &str, metric: &str) -> String {
    format!("{:.0}", 100.0 * dir.exact_value(line, metric))
}

#[test]
fn an_action_with_rote_has_tables_of_its_own() {
    let dir = TestDir::new();
    let [screen, cards] = write_house_report(
        &dir,
        "extends = 'modern-nights'
        action.mage.dice.reroll = 'failures'
        action.sorcerer.dice.again = 9",
    );
    assert_eq!(screen.figure("Mage: difficulty 7", "6|", "3+"), "76");
    assert_eq!(screen.figure("Difficulty 8 (plain dice)", "6|", "3+"), "19");
    assert_contains(
        &screen.0,
        &[
            "All roll plain dice but Sorcerer or Psychic and Mage",
            "Dice for Mage: Dice that fail are rerolled once.",
        ],
    );
    let unweave = "unweave --rules ours.toml --action sorcerer --pool 7 --spell 4 --willpower 5";
    assert_eq!(
        screen.figure("Sorcerer or Psychic, with Willpower 5", "7|9|", "4"),
        percent(&dir, unweave, "success")
    );
    let counter = "counter --rules ours.toml --action mage --pool 3 --spell 1";
    let row = format!(
        "Counter for yourself|free|3|7|{}|",
        percent(&dir, counter, "stopped")
    );
    assert_contains(
        &cards.card("Hermetic").0,
        &[&row, "Its own dice: Dice that fail"],
    );
}

#[test]
fn a_modifier_that_changes_the_dice_has_tables_of_its_own() {
    let dir = TestDir::new();
    let [screen, _] = write_house_report(
        &dir,
        "extends = 'modern-nights'
        [modifier.rote]
        actions = ['mage']
        questions = ['counter']
        extra-dice = 1
        dice.reroll = 'failures'",
    );
    assert_eq!(screen.figure("Mage (Rote): difficulty 7", "6|", "3+"), "76");
}

#[test]
fn each_rulebook_of_dice_alone_prints_the_odds_of_the_command() {
    let dir = TestDir::new();
    for (rules, title, flags) in [
        ("v20", "Difficulty 10", "--difficulty 10"),
        ("revised", "Difficulty 4", "--difficulty 4"),
        ("second-edition", "Difficulty 8", "--difficulty 8"),
        ("chronicles", "Rote", "--with rote"),
        ("chronicles", "Willpower", "--with willpower-point"),
        ("exalted", "Double 8s", "--with double-8s"),
        ("exalted", "Willpower", "--with willpower-point"),
        ("v5", "Plain roll", ""),
    ] {
        write_report(&dir, &format!("--rules {rules}"));
        let screen = Printed::read(&dir, &format!("screen-{rules}"));
        let line = format!("roll --rules {rules} --pool 5 {flags}");
        let expected = percent(&dir, &line, "at_least[3]");
        assert_eq!(screen.figure(title, "5|", "3+"), expected, "{line}");
        assert_lacks(&screen.0, &["counter", "spell ", "no room"]);
    }
}

#[test]
fn the_rules_for_stopping_and_unweaving_are_those_of_the_command() {
    let dir = TestDir::new();
    write_report(&dir, "--rules modern-nights");
    let screen = Printed::read(&dir, "screen-modern-nights");
    assert_contains(
        &screen.0,
        &[
            "it stops when they have fewer dots than its level",
            "But Celerity, Fortitude and Potence stop only at 0 dots",
            "plus half its level, rounded down",
            "No Awareness roll for Vampire with blood magic, Untrained vampire or Thaumaturgical",
            "Level + 3 for any blood magic or Sphere, and otherwise 6",
        ],
    );
    assert_lacks(&screen.0, &["*", "for-other", "For other"]);

    for (against, heading) in [
        ("'Dominate 2' --spell 3", "3+"),
        ("'Dominate 3' --rating 4", "2+"),
        ("'Celerity 3'", "3+"),
    ] {
        let line = format!("counter --action sorcerer --pool 6 --against {against}");
        let expected = percent(&dir, &line, "stopped");
        assert_eq!(
            screen.figure("Difficulty 8", "6|", heading),
            expected,
            "{line}"
        );
    }
    for (against, needed) in [("'Forces 3' --spell 3", "4"), ("'Celerity 4'", "6")] {
        let line = format!("unweave --action sorcerer --pool 7 --willpower 8 --against {against}");
        let expected = percent(&dir, &line, "success");
        assert_eq!(
            screen.figure("With Willpower 8", "7|9|", needed),
            expected,
            "{line}"
        );
    }
}

#[test]
fn the_words_follow_the_house_rules() {
    let dir = TestDir::new();
    let pages = write_house_report(
        &dir,
        "extends = 'modern-nights'
        counter = { cancels = 'must-exceed', unrolled = 'all-or-nothing', awareness-needs = 2 }
        unweave = { on-botch = 'reset', levels-per-success = 1, spend-per = 'attempt' }
        power.Celerity.scales = false",
    );
    let [screen, cards] = &pages;
    for page in [screen, &cards.card("Seer")] {
        assert_contains(
            &page.0,
            &[
                "Score more successes than it did",
                "But Fortitude and Potence stop only at 0 dots. If you fall short, they lose no dots",
                "2 successes on Awareness",
                "plus its level",
                "A botch loses your successes so far",
                "are paid once",
            ],
        );
    }
    let line = "counter --rules ours.toml --pool 6 --spell 2";
    assert_eq!(
        screen.figure("Difficulty 8", "6|", "3+"),
        percent(&dir, line, "stopped")
    );
}

#[test]
fn a_full_card_merges_what_repeats_and_says_what_it_leaves_out() {
    let dir = TestDir::new();
    write_report(&dir, "--rules modern-nights --roster table.csv");
    let card = Printed::read(&dir, "cards").card("Necromancer");
    assert_contains(
        &card.0,
        &[
            "At 9th generation, you can spend 2 vitae a turn",
            "To unweave: You need the successes",
            "\"Untrained vampire\" is left out, as \"Vampire with blood magic\" does as well",
            "Any blood magic but Thaumaturgy, up to level 3 (with half dice; takes no action)",
        ],
    );
    let difficulties = "Counter: your difficulty, by the power's level";
    assert_eq!(
        card.figure(difficulties, "most magic|someone else|1 vitae|6|", "L4"),
        "7"
    );
    assert_eq!(
        card.figure(difficulties, "blood magic|yourself|1 vitae|half: 3|", "L4"),
        ""
    );
    let line = "counter --action vampire-countermagic --pool 6 --against 'Forces 4' --spell 2 \
                --spend 1 --with for-other";
    assert_eq!(
        card.figure("Counter: then look up your chance", "6|7|", "2+"),
        percent(&dir, line, "stopped")
    );
}

#[test]
fn a_card_with_nothing_to_roll_says_why() {
    let dir = TestDir::new();
    dir.write(
        "few.csv",
        "name,splat,side,wits,occult,willpower,vitae,traits
        Dunce,Vampire,,3,0,5,8,Potence 2
        Novice,Sorcerer,,3,2,5,,
        Blank,Mage,,3,2,5,,Forces 2
        Thirsty,Vampire,,3,1,5,0,
        Wolf,Werewolf,,3,2,5,,
        Villain,Vampire,foe,3,4,5,8,Thaumaturgy 3",
    );
    write_report(&dir, "--rules modern-nights --roster few.csv");
    let cards = Printed::read(&dir, "cards");
    for (name, reason) in [
        ("Dunce", "Nothing on your sheet lets you counter or unweave"),
        ("Dunce", "Untrained vampire: Needs Occult 1"),
        ("Novice", "Counterspell Physical Disciplines"),
        ("Blank", "Put your Arete on your sheet"),
        ("Thirsty", "You cannot pay for anything on this card now"),
        ("Thirsty", "1 vitae and 1 willpower|4|8|60|"),
        (
            "Wolf",
            "There are no rules for Werewolf characters in Modern Nights",
        ),
    ] {
        assert_contains(&cards.card(name).0, &[reason]);
    }
    assert_lacks(&cards.0, &["Villain"]);
}

#[test]
fn a_sheet_has_its_own_games_words_and_nothing_of_the_other() {
    let dir = TestDir::new();
    let scarterra = ["Scarterra", "Dispel", "suppress"];
    let modern_nights = ["Modern Nights", "Awareness", "nweave"];
    write_report(&dir, "--roster table.csv");
    let cards = Printed::read(&dir, "cards");
    for page in [
        Printed::read(&dir, "screen-scarterra"),
        cards.card("Abjurer"),
    ] {
        assert_contains(&page.0, &scarterra);
        assert_lacks(&page.0, &modern_nights);
        assert_lacks(&page.0, &["Strip", "strip"]);
    }
    for page in [
        Printed::read(&dir, "screen-modern-nights"),
        cards.card("Seer"),
    ] {
        assert_contains(&page.0, &modern_nights);
        assert_lacks(&page.0, &scarterra);
    }
    write_report(&dir, "--rules scarterra --roster table.csv");
    assert_lacks(&Printed::read(&dir, "cards").0, &modern_nights);
}
