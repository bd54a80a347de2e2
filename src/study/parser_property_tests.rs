//! Tests that feed arbitrary text to every parser. Each may refuse it, and none may panic.

use std::io::{Cursor, Write};
use std::path::Path;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::coverage::{CoverageSetting, CoverageTerms, PartyCoverage, ThreatSource};
use super::options::PartyOptions;
use super::parity::ParityReference;
use super::solve::Goal;
use crate::engine::tests::seeded_config;
use crate::engine::{Engine, Progress, Runner, Settings};
use crate::error::{Audience, Diagnostic};
use crate::fight::{EXAMPLE_FIGHTS, EncounterFile};
use crate::party::{Character, Roster};
use crate::question::{Effect, Helper, ListedThreat, MetricName, Threat, ThreatList};
use crate::rulebook::keys::Trait;
use crate::rulebook::{Rulebook, Trace};
use crate::text::numbers::{parse_count, parse_decimal, parse_range, parse_rating};

static MODERN_NIGHTS: LazyLock<Rulebook> =
    LazyLock::new(|| Rulebook::load("modern-nights").unwrap());

/// Generates mostly scraps of real syntax, which get much further into a parser than noise does.
fn any_text() -> impl Strategy<Value = String> {
    const SCRAPS: &str = "0|1|7|100|65536|1e400|-|–|..|.|,|;|:|=|>=|<=|%|[|]|{|}|(|)|\"|'|\\|\n| |●|é|\
                          M|e|false|true|stored|harmful|at_least|Dominate|mage|dice|action|Mind";
    let scrap = select(SCRAPS.split('|').collect::<Vec<_>>()).prop_map(String::from);
    let noise = any::<char>().prop_map(String::from);
    proptest::collection::vec(prop_oneof![6 => scrap, 1 => noise], 0..6)
        .prop_map(|pieces| pieces.concat())
}

/// Gives `text` with `scrap` in place of one of its words.
fn replace_word(text: &str, position: Index, scrap: &str) -> String {
    const SEPARATORS: [char; 3] = [' ', ',', '\n'];
    let mut words: Vec<&str> = text.split_inclusive(SEPARATORS).collect();
    let word = position.get_mut(&mut words);
    let separator = &word[word.trim_end_matches(SEPARATORS).len()..];
    let replacement = format!("{scrap}{separator}");
    *word = &replacement;
    words.concat()
}

/// Scraps of what stat blocks and lists of threats are made of.
const SHEET_SCRAPS: &str = "Name:~Clan: ~Power: ~Generation~Wits 3~Disciplines:~Occult (~Ward 3~\
                            Majesty~NPC~- ~## ~**~|~{{~}}~[[~]]~<b>~<!--~&amp;~'''~==~/~ of ~III~\
                            ●●○~9th~0.5~1e9~25%~n/a~yes~\t~\r~\u{a0}~\u{feff}~İ~ß~\n\n";

/// One fault in a text, such as copying or typing makes.
#[derive(Debug)]
struct TextDamage {
    kind: u8,
    position: Index,
    other_position: Index,
    scrap: String,
}

fn any_damages() -> impl Strategy<Value = Vec<TextDamage>> {
    let sheet_scrap = select(SHEET_SCRAPS.split('~').collect::<Vec<_>>()).prop_map(String::from);
    let parts = (
        0..8u8,
        any::<Index>(),
        any::<Index>(),
        prop_oneof![any_text(), sheet_scrap],
    );
    let damage = parts.prop_map(|(kind, position, other_position, scrap)| TextDamage {
        kind,
        position,
        other_position,
        scrap,
    });
    proptest::collection::vec(damage, 1..=4)
}

impl TextDamage {
    fn apply(&self, text: &str) -> String {
        if text.is_empty() {
            return self.scrap.clone();
        }
        let offsets: Vec<usize> = text.char_indices().map(|(offset, _)| offset).collect();
        let (before, after) = text.split_at(*self.position.get(&offsets));
        let mut lines: Vec<&str> = text.split_inclusive('\n').collect();
        let line = self.position.index(lines.len());
        let other_line = self.other_position.index(lines.len());
        match self.kind {
            0 => return before.into(),
            1 => lines[line] = "",
            2 => lines[line] = lines[line].trim_end(),
            3 => lines.insert(other_line, lines[line]),
            4 => lines.insert(line, &self.scrap),
            5 => return format!("{before}{}{after}", self.scrap),
            _ => return replace_word(text, self.position, &self.scrap),
        }
        lines.concat()
    }
}

fn spoil(text: &str, damages: &[TextDamage]) -> String {
    let mut text = text.to_owned();
    for damage in damages {
        text = damage.apply(&text);
    }
    text
}

fn exact_runner() -> Runner {
    let settings = Settings::default().engine(Engine::Exact).threads(1);
    Runner::new(settings, Progress::default()).unwrap()
}

/// Checks that the page could store the characters, and that they have options.
fn check_roster_is_usable(roster: &Roster) -> Result<(), TestCaseError> {
    let records: Vec<_> = roster.characters.iter().map(Character::to_record).collect();
    let stored = Roster::from_records(&records, &[]).unwrap();
    let records_again: Vec<_> = stored.characters.iter().map(Character::to_record).collect();
    prop_assert_eq!(records_again, records);

    if roster.characters.iter().any(|character| !character.is_foe) {
        let threat = Threat::from_line("options --against 'Thaumaturgy 2' --spell 2").unwrap();
        PartyOptions::against(&MODERN_NIGHTS, roster, &threat, &exact_runner(), false).unwrap();
    }
    Ok(())
}

/// Checks that the page could store the threats, and that they give a coverage or name their fault.
fn check_list_is_usable(list: ThreatList) -> Result<(), TestCaseError> {
    let records: Vec<_> = list.threats.iter().map(ListedThreat::to_record).collect();
    let stored = ThreatList::from_records(&records).unwrap();
    prop_assert_eq!(stored.threats.len(), records.len());
    for (threat, mut record) in stored.threats.iter().zip(records) {
        // Reading a name again may drop stray markup from it.
        record["power"].clone_from(&threat.power);
        prop_assert_eq!(threat.to_record(), record);
    }

    let party = "name,splat,arete,willpower,quintessence,traits\nAda,Mage,2,2,1,Prime 2; Forces 1";
    let setting = CoverageSetting {
        roster: Some(Roster::read_text("party", party, &[]).unwrap().into()),
        who: Vec::new(),
        threats: ThreatSource::List(list.into()),
        terms: CoverageTerms::default(),
    };
    let coverage = PartyCoverage::evaluate(&MODERN_NIGHTS, &setting, &exact_runner(), 1);
    if let Ok(coverage) = &coverage {
        prop_assert!((0.0..1.0 + 1e-9).contains(&coverage.shares(None).coverage));
    }
    check_error_names_file(coverage)
}

const STAT_BLOCKS: &[&str] = &[
    include_str!("../../tests/data/stat_blocks/book.txt"),
    include_str!("../../tests/data/stat_blocks/markdown.txt"),
    include_str!("../../tests/data/stat_blocks/wiki.txt"),
];

const THREAT_LISTS: &[&str] = &[
    include_str!("../command/starters/threats.csv"),
    "| Threat | Level | How often | Dice | In place |\n|---|---|---|---|---|\n\
     | Forces | 2 | 75% | 4 | |\n| Ward | III | 25% | 6 | x |\n",
    "Power: Dominate 3\nSuccesses: 2\nWeight: 0.5\n\nPower: Obfuscate 2\nDots: 3\nStanding: yes\n",
];

/// Repacks a workbook, with `scrap` in place of a piece between quotes in one of its XML files.
fn replace_in_workbook(
    workbook: &[u8],
    file_position: Index,
    position: Index,
    scrap: &str,
) -> Vec<u8> {
    let mut archive = ZipArchive::new(Cursor::new(workbook)).unwrap();
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    let chosen_index = file_position.index(archive.len());
    for index in 0..archive.len() {
        let mut file = archive.by_index(index).unwrap();
        let text = std::io::read_to_string(&mut file).unwrap();
        let mut pieces: Vec<&str> = text.split('"').collect();
        if index == chosen_index {
            *position.get_mut(&mut pieces) = scrap;
        }
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        writer.start_file(file.name().unwrap(), options).unwrap();
        writer.write_all(pieces.join("\"").as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// Reads a fight from a file called "mine", and plays it once.
fn play_fight(text: &str) -> Result<(), Diagnostic> {
    let file = EncounterFile::parse(Path::new("mine"), text)?;
    file.set_up(&MODERN_NIGHTS)?.log_trial(1, 0);
    Ok(())
}

/// Checks that reading a file called "mine" either worked, or gave an error that names it.
fn check_error_names_file<T>(result: Result<T, Diagnostic>) -> Result<(), TestCaseError> {
    if let Err(error) = result {
        let message = error.message(Audience::Terminal);
        prop_assert!(message.contains("mine"), "{message}");
    }
    Ok(())
}

#[test]
fn the_samples_that_are_damaged_are_sound() {
    for text in STAT_BLOCKS {
        check_roster_is_usable(&Roster::read_text("mine", text, &[]).unwrap()).unwrap();
    }
    for text in THREAT_LISTS {
        check_list_is_usable(ThreatList::read_bytes("mine", text.as_bytes()).unwrap()).unwrap();
    }
}

#[test]
fn a_threat_that_is_named_by_markup_alone_is_refused() {
    let refusal = ThreatList::read_bytes("mine", b"power,successes\n<b>-</b>,2\n");
    let message = refusal.err().unwrap().message(Audience::Terminal);
    assert!(message.contains("Name the power"), "{message}");
}

/// Arbitrary text is appended to these, to make the key of a `--set`.
const KEY_PREFIXES: &[&str] = &[
    "",
    "dice.again",
    "dice",
    "action.mage.counter",
    "generation.per-turn.",
    "power.Quietus.spheres.",
    "unweave.band.slow.up-to",
    "assumption.dice.key",
];

proptest! {
    #![proptest_config(seeded_config(5000))]

    #[test]
    fn a_flag_is_read_within_its_limits_or_refused(text in any_text()) {
        if let Ok(values) = parse_range(&text, &(1..=100)) {
            prop_assert!(values.iter().all(|value| (1..=100).contains(value)));
        }
        if let Ok(dots) = parse_rating(&text, &(0..=10)) {
            prop_assert!(dots <= 10);
        }
        if let Ok(count) = parse_count(&text, 1000) {
            prop_assert!((1..=1000).contains(&count));
        }
        if let Ok(value) = parse_decimal(&text) {
            prop_assert!(value.is_finite());
        }
        if let Ok(parsed_trait) = Trait::parse(&text) {
            prop_assert!(parsed_trait.dots() <= 10);
        }
        if let Ok(effect) = text.parse::<Effect>() {
            prop_assert!(!effect.name.is_empty());
        }
        if let Ok(goal) = text.parse::<Goal>() {
            prop_assert!(goal.target.is_finite());
        }
        if let Ok(helper) = Helper::parse(&text) {
            prop_assert!(helper.pool > 0);
        }
        if let Ok(magic) = MODERN_NIGHTS.powers.parse_magic(&text, &mut Trace::disabled()) {
            prop_assert!(magic.level() <= Some(10));
        }
        if text.parse::<ParityReference>().is_ok() {
            prop_assert!(text.contains(':'));
        }
        if text.parse::<MetricName>().is_ok() && text.contains('[') {
            prop_assert!(text.contains(']'));
        }
    }
}

proptest! {
    #![proptest_config(seeded_config(400))]

    #[test]
    fn a_setting_is_taken_or_refused_by_name(
        prefix in select(KEY_PREFIXES),
        suffix in prop_oneof![Just(String::new()), any_text()],
        value in any_text(),
    ) {
        let setting = format!("{prefix}{suffix}={value}");
        if let Err(error) = MODERN_NIGHTS.with_overrides(&[setting]) {
            let message = error.message(Audience::Terminal);
            let names_source = message.contains("--set") || message.contains("modern-nights");
            prop_assert!(names_source, "{message}");
        }
    }

    #[test]
    fn a_damaged_workbook_is_read_or_refused_by_name(
        file_position: Index,
        position: Index,
        scrap in any_text(),
        byte: u8,
    ) {
        let workbook = include_bytes!("../../tests/data/cases/party-as-typed.xlsx");
        let with_bad_xml = replace_in_workbook(workbook, file_position, position, &scrap);
        check_error_names_file(Roster::read_bytes("mine", &with_bad_xml, &[]))?;

        let mut with_bad_byte = workbook.to_vec();
        *position.get_mut(&mut with_bad_byte) = byte;
        check_error_names_file(Roster::read_bytes("mine", &with_bad_byte, &[]))?;
    }

    #[test]
    fn damaged_stat_blocks_are_usable_or_refused_by_name(sample: Index, damages in any_damages()) {
        let text = spoil(STAT_BLOCKS[sample.index(STAT_BLOCKS.len())], &damages);
        let roster = Roster::read_text("mine", &text, &[]);
        if let Ok(roster) = &roster {
            check_roster_is_usable(roster)?;
        }
        check_error_names_file(roster)?;
    }

    #[test]
    fn damaged_threats_are_usable_or_refused_by_name(sample: Index, damages in any_damages()) {
        let text = spoil(THREAT_LISTS[sample.index(THREAT_LISTS.len())], &damages);
        match ThreatList::read_bytes("mine", text.as_bytes()) {
            Ok(list) => check_list_is_usable(list)?,
            refusal => check_error_names_file(refusal)?,
        }
    }

    #[test]
    fn a_damaged_file_is_read_or_refused_by_name(position: Index, scrap in any_text()) {
        let roster = replace_word(include_str!("../../tests/data/roster.csv"), position, &scrap);
        check_error_names_file(Roster::read_text("mine", &roster, &[]))?;

        let fight = replace_word(EXAMPLE_FIGHTS[1].1, position, &scrap);
        check_error_names_file(play_fight(&fight))?;
    }
}
