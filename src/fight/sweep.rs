//! A fight under every combination of the values that `--vary` gives, for its file or its rulebook.

use super::encounter::Encounter;
use super::read::{EncounterFile, ListedCombatant, list_combatants};
use crate::error::{Diagnostic, Result};
use crate::question::{Flag, InputError, Vary};
use crate::rulebook::keys::ROOT;
use crate::rulebook::{Rulebook, RulebookVariants, Trace};
use crate::text::names::{describe_unknown, same_name};
use crate::toml_tree::Node;

const MAX_COMBINATIONS: usize = 1000;

/// What a varied key belongs to.
#[derive(PartialEq, Eq)]
enum VariedKeyOwner {
    Rulebook,
    /// The encounter file, where the key has the path that was typed.
    File,
    /// The combatant with this index. `key` is the path within its table.
    Combatant {
        index: usize,
        key: String,
    },
    /// Only the fight that this one is compared with has the key.
    OtherFight,
}

/// An encounter file and a rulebook, with the keys that are to be varied in them.
pub struct FightSweep<'a> {
    file: &'a EncounterFile,
    pub vary: &'a [Vary],
    /// The owner of each key in `vary`.
    owners: Vec<VariedKeyOwner>,
    book: &'a Rulebook,
    rulebooks: RulebookVariants<'a>,
}

impl<'a> FightSweep<'a> {
    /// Checks the keys, and sets up every combination once, so that none fails after others have
    /// been played.
    pub fn new(
        file: &'a EncounterFile,
        book: &'a Rulebook,
        vary: &'a [Vary],
    ) -> Result<FightSweep<'a>> {
        let mut owners = Vec::new();
        for varied in vary {
            owners.push(find_owner(varied, file, book)?);
        }
        FightSweep::with_owners(file, book, vary, owners)
    }

    /// Makes the sweeps of two fights that are compared. A key is varied in each fight that has
    /// it, except that the first keeps its rules as they are unless `varies_both_rulebooks`.
    pub fn pair(
        files: &'a [EncounterFile; 2],
        books: [&'a Rulebook; 2],
        vary: &'a [Vary],
        varies_both_rulebooks: bool,
    ) -> Result<[FightSweep<'a>; 2]> {
        let mut first_owners = Vec::new();
        let mut second_owners = Vec::new();
        for varied in vary {
            let mut first = find_owner(varied, &files[0], books[0]);
            let second = find_owner(varied, &files[1], books[1]);
            match (&first, &second) {
                (Err(error), Err(_)) => return Err(error.clone()),
                (Ok(VariedKeyOwner::Rulebook), _) if !varies_both_rulebooks => {
                    first = Ok(VariedKeyOwner::OtherFight);
                }
                _ => {}
            }
            first_owners.push(first.unwrap_or(VariedKeyOwner::OtherFight));
            second_owners.push(second.unwrap_or(VariedKeyOwner::OtherFight));
        }
        Ok([
            FightSweep::with_owners(&files[0], books[0], vary, first_owners)?,
            FightSweep::with_owners(&files[1], books[1], vary, second_owners)?,
        ])
    }

    fn with_owners(
        file: &'a EncounterFile,
        book: &'a Rulebook,
        vary: &'a [Vary],
        owners: Vec<VariedKeyOwner>,
    ) -> Result<FightSweep<'a>> {
        // This is only a check on all the keys together, such as on the number of combinations.
        RulebookVariants::new(book, vary, MAX_COMBINATIONS)?;

        let mut varied_rules = Vec::new();
        for (varied, owner) in vary.iter().zip(&owners) {
            if *owner == VariedKeyOwner::Rulebook {
                varied_rules.push(varied.clone());
            }
        }
        let sweep = FightSweep {
            file,
            vary,
            owners,
            book,
            rulebooks: RulebookVariants::new(book, &varied_rules, MAX_COMBINATIONS)?,
        };
        for encounter in sweep.encounters() {
            encounter?;
        }
        Ok(sweep)
    }

    /// Sets up the encounter for each combination in turn. The last key changes fastest.
    pub fn encounters(&self) -> impl Iterator<Item = Result<Encounter>> {
        (0..Vary::count_combinations(self.vary)).map(|combination| self.set_up(combination))
    }

    /// Names the key with this index in words, as in "Priest's mana". It is `None` if the key is
    /// not varied in this fight.
    pub fn key_label(&self, key_index: usize) -> Option<String> {
        let varied = &self.vary[key_index];
        Some(match &self.owners[key_index] {
            VariedKeyOwner::OtherFight => return None,
            VariedKeyOwner::Rulebook => varied.name(),
            VariedKeyOwner::File => match varied.path().as_slice() {
                [_, spell, key @ ..] => format!("{spell}'s {}", key.join(" ")),
                _ => varied.name(),
            },
            VariedKeyOwner::Combatant { key, .. } => {
                let (name, _) = split_combatant_key(&varied.key);
                let action = key
                    .strip_prefix("actions.")
                    .and_then(|id| self.book.action(id));
                match action {
                    Some(action) => format!("{name}'s dice for {}", action.label),
                    None => format!("{name}'s {key}"),
                }
            }
        })
    }

    /// Notes what the values of the rulebook's keys mean.
    pub fn note_varied_rules(&self, trace: &mut Trace) -> Result<()> {
        self.rulebooks.note_values(trace)?;
        Ok(())
    }

    fn set_up(&self, combination: usize) -> Result<Encounter> {
        let mut file = self.file.clone();
        let mut rule_values = Vec::new();
        let values = Vary::value_indexes(self.vary, combination);
        for (key_index, value) in values.into_iter().enumerate() {
            let varied = &self.vary[key_index];
            match &self.owners[key_index] {
                VariedKeyOwner::Rulebook => rule_values.push(value),
                VariedKeyOwner::OtherFight => file.settings.push(varied.override_at(value)),
                VariedKeyOwner::File => {
                    file.root
                        .overlay(Node::from_override("--vary", &varied.override_at(value))?);
                    file.settings.push(varied.override_at(value));
                }
                VariedKeyOwner::Combatant { index, key } => {
                    let flag = format!("--vary {}, as", varied.key);
                    let change =
                        Node::from_override(&flag, &format!("{key}={}", varied.values[value]))?;
                    if let Some(combatant) = file.combatant_mut(*index) {
                        combatant.overlay(change);
                    }
                    file.settings.push(varied.override_at(value));
                }
            }
        }
        let book = self.rulebooks.at(&rule_values)?;
        file.set_up(&book)
    }
}

/// Works out what a key of `--vary` refers to. A combatant's number comes first, then a key of the
/// file, and then a key of the rulebook.
fn find_owner(varied: &Vary, file: &EncounterFile, book: &Rulebook) -> Result<VariedKeyOwner> {
    let path = varied.path();
    let is_rule = ROOT.children().any(|key| same_name(key.name, path[0]));
    let combatants = list_combatants(&file.root, book)?;
    let (name, field) = split_combatant_key(&varied.key);

    if let Some(index) = combatants
        .iter()
        .position(|listed| same_name(&listed.name, name))
    {
        let actions = entry_names(combatants[index].node, "actions")?;
        if let Some(key) = find_combatant_key(field, &actions, book) {
            return Ok(VariedKeyOwner::Combatant { index, key });
        }
        // A combatant may have the name of a table in the rulebook.
        if !is_rule {
            let known = [actions, combatant_numbers(book)].concat();
            let problem = describe_unknown("number or action", field, known);
            return Err(bad_key(format!("{name}: {problem}")));
        }
    }

    match path[..] {
        [key] if same_name(key, "rounds") || same_name(key, "order") => Ok(VariedKeyOwner::File),
        [table, spell, _, ..] if same_name(table, "spell") => {
            let spells = entry_names(&file.root, "spell")?;
            if !spells.iter().any(|known| same_name(known, spell)) {
                return Err(bad_key(describe_unknown("spell", spell, spells)));
            }
            Ok(VariedKeyOwner::File)
        }
        _ if is_rule => Ok(VariedKeyOwner::Rulebook),
        _ => Err(unknown_combatant(name, &combatants)),
    }
}

/// Splits `NAME.FIELD` or `NAME.actions.FIELD` into the name, without any quotes, and the field.
fn split_combatant_key(key: &str) -> (&str, &str) {
    let (name, field) = key.rsplit_once('.').unwrap_or((key, ""));
    let name = name.strip_suffix(".actions").unwrap_or(name);
    (name.trim_matches([' ', '"']), field)
}

/// Finds the path, within a combatant's table, of the number or the action's pool that `field` names.
fn find_combatant_key(field: &str, actions: &[&str], book: &Rulebook) -> Option<String> {
    if let Some(number) = combatant_numbers(book)
        .into_iter()
        .find(|key| same_name(key, field))
    {
        return Some(number.into());
    }
    let wanted = book.action(field)?;
    let is_wanted = |name: &str| {
        book.action(name)
            .is_some_and(|action| action.id == wanted.id)
    };
    let as_written = actions.iter().find(|name| is_wanted(name))?;
    Some(format!("actions.{as_written}"))
}

/// Lists the keys of a combatant that hold a single number.
fn combatant_numbers(book: &Rulebook) -> Vec<&'static str> {
    [
        vec!["wits", "awareness", "generation"],
        book.resources.words(),
    ]
    .concat()
}

/// Lists the names in one of a node's tables.
fn entry_names<'a>(node: &'a Node, table: &str) -> Result<Vec<&'a str>> {
    let entries = node.entries_of(table, usize::MAX)?;
    Ok(entries.iter().map(|entry| entry.key.as_str()).collect())
}

fn unknown_combatant(name: &str, combatants: &[ListedCombatant]) -> Diagnostic {
    let problem = describe_unknown(
        "combatant",
        name,
        combatants.iter().map(|listed| &listed.name),
    );
    bad_key(format!(
        "{problem} Write COMBATANT.NUMBER, COMBATANT.ACTION, spell.NAME.KEY, rounds or a rulebook key"
    ))
}

fn bad_key(message: String) -> Diagnostic {
    InputError::BadValue(Flag::Vary, message).into()
}
