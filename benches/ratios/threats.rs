//! Times coverage and buys for a party of ten, on one thread, from the files' text to the answer.

use spellodds::{Calculator, Error, Roster, Settings, ThreatList, Workspace};

use crate::timer::BenchTimer;

const SHORT_LIST: usize = 50;
const LONG_LIST: usize = 500;
const XP: u16 = 30;

/// Perception is given apart, which adds two traits to every search for a best set.
const PARTY: &str = "\
name;splat;wits;occult;perception;awareness;willpower;generation;arete;mana;vitae;quintessence;traits
Witch;Sorcerer;3;4;3;2;6;;;8;;;Counterspell Mental, Counterspell Ephemeral, Fortune 3
Seer;Sorcerer;3;2;2;1;5;;;3;;;Counterspell Ephemeral
Novice;Sorcerer;2;1;2;0;3;;;5;;;Hellfire 1
Mesmerist;Psychic;4;1;4;2;7;;;2;;;Psychic Hypnosis 3, Counterspell Pattern
Warlock;Vampire;3;3;3;1;4;9;;;9;;Thaumaturgy 2
Regent;Vampire;4;4;3;3;7;8;;;12;;Thaumaturgy 4, Thaumaturgical Counterspelling 2
Bruiser;Vampire;2;1;2;0;5;12;;;8;;Potence 3
Adept;Mage;3;3;3;2;7;;3;;;4;Mind 2, Prime 1
Master;Mage;3;4;3;3;8;;5;;;9;Forces 4, Life 2, Matter 2, Prime 3
Initiate;Mage;2;1;2;1;5;;1;;;2;Entropy 1
";

#[rustfmt::skip]
const POWERS: [&str; 25] = [
    "Dominate", "Forces", "Hellfire", "Presence", "Mind", "Thaumaturgy", "Fortune", "Protean", "Life",
    "Telepathy", "Obtenebration", "Entropy", "Necromancy", "Telekinesis", "Auspex", "Prime", "Werewolves",
    "Quietus", "Time", "Conjuration", "Spirit charms", "Animalism", "Matter", "Fae", "Oneiromancy",
];

/// Writes a list in which no two threats are alike. One in five is already in place.
fn threats_text(count: usize) -> String {
    let mut text = "power,weight,successes,dice,standing\n".to_owned();
    for index in 0..count {
        let power = POWERS[index % POWERS.len()];
        let round = index / POWERS.len();
        let level = 1 + (index + round) % 5;
        let strength = 1 + (round / 5 + index % POWERS.len()) % 4;
        let weight = 1 + index % 3;
        let rest = match (index + 2 * round) % 5 {
            0 => format!("{},,yes", strength + 2),
            1 | 2 => format!("{strength},,"),
            _ => format!(",{},", strength + 3),
        };
        text += &format!("{power} {level},{weight},{rest}\n");
    }
    text
}

/// Each run has a calculator of its own, so that none finds the last one's cache.
fn set_up(threats: &str) -> Result<(Calculator, Workspace), Error> {
    let workspace = Workspace::default()
        .roster(Roster::parse("party", PARTY, None)?)
        .threats(ThreatList::parse("threats", threats)?);
    Ok((Calculator::new(&Settings::default().threads(1))?, workspace))
}

pub fn time(timer: &mut BenchTimer) {
    for count in [SHORT_LIST, LONG_LIST] {
        let threats = threats_text(count);
        timer.time("coverage", &count.to_string(), 1, || {
            let (calculator, workspace) = set_up(&threats).expect("the files are sound");
            let coverage = calculator.coverage(&workspace);
            coverage.expect("the list is sound").writeup.markdown()
        });
        timer.time("xp", &count.to_string(), 1, || {
            let (calculator, workspace) = set_up(&threats).expect("the files are sound");
            let experience = calculator.experience(&workspace, Some(XP));
            experience.expect("the list is sound").writeup.markdown()
        });
    }
}

pub fn print_summary(timer: &BenchTimer) {
    for (group, work) in [
        ("coverage", "Coverage"),
        ("xp", "Buys and best sets for 30 xp"),
    ] {
        if let Some(short_time) = timer.median(group, &SHORT_LIST.to_string())
            && let Some(long_time) = timer.median(group, &LONG_LIST.to_string())
        {
            let milliseconds = short_time / 1e6;
            let ratio = long_time / short_time;
            println!(
                "{work}, ten characters and 50 threats: {milliseconds:.0} ms; 500 take {ratio:.1} times as long"
            );
        }
    }
}
