//! Characters as books and wikis print them.

use crate::support::*;

const HEADER: &str =
    "name,splat,wits,occult,awareness,willpower,generation,arete,mana,vitae,quintessence,traits\n";
const NELL: &str =
    "Nell Harrow,Vampire,3,4,5,6,9,,,14,,Thaumaturgy 3; Thaumaturgical Counterspelling 2\n";
const MO: &str = "Mo,Mage,4,2,,7,,3,,,5,Forces 2; Mind 3\n";
const MEG: &str = "Old Meg,Sorcerer,3,4,,6,,,1,,,Fortune 3; Counterspell Mental Disciplines; Counterspell Physical Disciplines\n";

const BOOK: &str = include_str!("../data/stat_blocks/book.txt");
const MARKDOWN: &str = include_str!("../data/stat_blocks/markdown.txt");
const WIKI: &str = include_str!("../data/stat_blocks/wiki.txt");

#[test]
fn blocks_from_a_book_markdown_or_a_wiki_read_as_their_table() {
    let clean = [HEADER, NELL, MO, MEG].concat();
    let spaced = BOOK
        .replace("\nMo\n", "\n\nMo\n\n")
        .replace("\nOld", "\n\n\nOld");
    for blocks in [BOOK, &spaced, &BOOK.replace('\n', "\r\n"), MARKDOWN, WIKI] {
        assert_lacks(&assert_reads_as(blocks, &clean), &["warning"]);
    }
}

#[test]
fn scarterras_casters_have_their_schools_spells_and_spheres() {
    let blocks = "\
Wren
Half-elf mage
Dexterity 3, Stamina 3, Wits 3
Quintessence: 30
Abjuration 4: Shield, Invisibility
Second Circle: Dispel Magic, Blur

Odo
Race: Human
Class: Theurgist of Mera
Attributes: Stamina 4, Wits 2
Abilities: Hearth Wisdom 4, Theology 3
Divine Magic: Purification ●●●● (favored), Protection 5
Favored spheres: Protection
Mana: 15
";
    assert_reads_as(
        blocks,
        "name,splat,wits,quintessence,mana,traits\n\
         Wren,Mage,3,30,,Abjuration 4; Dispel Magic\n\
         Odo,Divine,2,,15,Stamina 4; Hearth Wisdom 4; Theology 3; Purification 4; Protection 5; \
         Favored Purification; Favored Protection",
    );
}

#[test]
fn a_maximum_is_not_blood_in_hand_and_a_morality_is_not_magic() {
    let stderr = assert_reads_as(
        "Tariq\nPath: Path of Blood 7\nClan: Assamite\nMental: Wits 4\nKnowledges: Occult 1\n\
         Disciplines: Quietus 3\nMaximum Blood Pool: 15",
        "name,splat,wits,occult,traits\nTariq,Vampire,4,1,Quietus 3",
    );
    assert_contains(&stderr, &["vitae in hand is unknown"]);
}

#[test]
fn a_block_that_cannot_be_read_is_refused_by_its_line() {
    for (block, words) in [
        (
            "\nAna\nWits: 3\nOccult: 4",
            &["line 2", "nothing shows the splat of Ana", "Splat:"][..],
        ),
        ("Clan: Tremere\nWits: 3", &["line 1", "no name"]),
        ("Ana\nClan: Tremere\nOccult: lots", &["line 3", "\"lots\""]),
        (
            "Ana\nClan: Tremere\nDisciplines: Thaumaturgy 2-3",
            &["line 3", "\"2-3\""],
        ),
        (
            "Ana\nClan: Tremere\nWits: 3\n\nClan: Brujah\nWits: 2",
            &["line 6", "line 3", "their name"],
        ),
    ] {
        assert_roster_rejected(block, words);
    }
}

#[test]
fn lines_that_change_the_odds_are_read_or_named() {
    let block = "Chapter Two\nMeg\nSplat: Sorcerer\nWits 3, Occult 4<ref>Grimoire, p. 5</ref>\n\
                 Counterspells: Pattern\n";
    let clean = |mana: &str, wounds: &str| {
        format!(
            "name,splat,wits,occult,mana,wounds,traits\n\
             Meg,Sorcerer,3,4,{mana},{wounds},Counterspell Pattern Magic"
        )
    };
    for (lines, mana, wounds) in [
        ("Mana: 9 (max)", "", ""),
        ("Mana: 9\nCurrent: 1", "1", ""),
        ("Health: Mauled (-2)", "", "2"),
        ("Health: OK, -1, -1, -2, -2, -5, Incapacitated", "", ""),
    ] {
        assert_reads_as(&format!("{block}{lines}"), &clean(mana, wounds));
    }
    let stderr = assert_reads_as(&format!("{block}Merits: Counterspell Fae"), &clean("", ""));
    assert_contains(&stderr, &["line 6", "Counterspell Fae"]);
    assert_reads_as(
        "Agent Grey\nConvention: Syndicate\nEnlightenment: 4\nSpheres: Forces 2",
        "name,splat,arete,traits\nAgent Grey,Mage,4,Forces 2",
    );
}

#[test]
fn a_paragraph_after_a_list_does_not_take_the_next_name() {
    assert_reads_as(
        "Meg\nSplat: Sorcerer\nWits 3, Occult 4\nCounterspells: Pattern\nEnemies\n\
         Lord Vex, who hates her.\n\nEve\nSplat: Sorcerer\nWits 5, Occult 4\nCounterspells: Mental",
        "name,splat,wits,occult,purchases\nMeg,Sorcerer,3,4,Pattern\nEve,Sorcerer,5,4,Mental",
    );
}

#[test]
fn the_starter_is_read_with_no_warning() {
    let dir = TestDir::new();
    dir.write("starter.txt", dir.run_ok("example stat-block"));
    let output = dir.run("options --roster starter.txt --against 'Dominate 2' --spell 2");
    assert_contains(&output.stdout, &["Hedge Witch", "Warlock"]);
    assert_lacks(&output.stderr, &["warning"]);
}
