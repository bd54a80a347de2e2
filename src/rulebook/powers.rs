//! The data behind "who may counter what": powers, their families, and what each action needs.

use std::fmt;

use indexmap::IndexMap;

use super::action::Action;
use crate::error::{Error, Result, bad_input};
use crate::question::Input;
use crate::text::names::{fold, same, unknown};
use crate::text::numbers::{range, rating, split_rating};
use crate::text::phrase::excerpt;
use crate::text::words::words;
use crate::tree::{Node, Value};

const MOST_POWERS: usize = 2000;
/// The built-in powers come first, and checking against all of a huge file's would take minutes.
const SPELT_AGAINST: usize = 200;

/// A name with dots in it, whether a character has it or a rule asks for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trait {
    pub name: String,
    pub rating: Option<u16>,
}

impl Trait {
    pub fn parse(text: &str) -> Result<Trait, String> {
        let (name, dots) = split_rating(text);
        let rating = dots.map(|dots| rating(dots, &(0..=10))).transpose();
        let rating = rating.map_err(|why| format!("the rating of {}: {why}", excerpt(name)))?;
        Ok(Trait { name: name.into(), rating })
    }

    pub fn read(node: &Node) -> Result<Trait> {
        Trait::parse(&node.text()?).map_err(|why| node.error(why))
    }

    /// A name alone means one dot.
    pub fn dots(&self) -> u16 {
        self.rating.unwrap_or(1)
    }
}

impl fmt::Display for Trait {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        self.rating.map_or(Ok(()), |rating| write!(f, " {rating}"))
    }
}

words! {
    /// What a character must have that depends on the power opposed.
    pub enum Match {
        PurchaseOrNumina = "purchase-or-numina",
        ListedSpheres = "listed-spheres",
        SamePower = "same-power",
        FamilySphere = "family-sphere",
    }
}

/// An action's rule against some kinds of power.
#[derive(Clone, Debug)]
pub struct Route {
    pub kinds: Vec<String>,
    pub never: Option<String>,
    pub caveat: Option<String>,
    pub needs: Vec<Trait>,
    pub needs_at_level: Option<String>,
    pub matching: Option<Match>,
    pub half_dice_unless: Option<Vec<String>>,
    pub unweaves: bool,
}

impl Route {
    fn read(node: &Node) -> Result<Route> {
        node.only(&[
            "kinds",
            "never",
            "caveat",
            "needs",
            "needs-at-level",
            "match",
            "half-dice-unless",
            "unweave",
        ])?;
        node.need("kinds")?;
        let exceptions = node.list_of("half-dice-unless", Node::text)?;
        Ok(Route {
            kinds: node.list_of("kinds", Node::text)?,
            never: node.text_of("never")?,
            caveat: node.text_of("caveat")?,
            needs: node.list_of("needs", Trait::read)?,
            needs_at_level: node.text_of("needs-at-level")?,
            matching: node.present("match").map(Node::word).transpose()?,
            half_dice_unless: node.present("half-dice-unless").map(|_| exceptions),
            unweaves: node.optional("unweave", Node::flag)?.unwrap_or(true),
        })
    }
}

/// Who has an action, and with what pool.
#[derive(Clone, Debug)]
pub struct Access {
    pub splats: Vec<String>,
    pub needs: Vec<Trait>,
    /// Why the GM must judge each use.
    pub caveat: Option<String>,
    /// Roster columns or traits, summed.
    pub pool: Vec<String>,
    pub dice_per_dot: u16,
    pub routes: Vec<Route>,
}

impl Access {
    pub const KEYS: [&str; 6] = ["splats", "needs", "caveat", "pool", "dice-per-dot", "against"];

    pub fn read(action: &Node) -> Result<Access> {
        let pool = action.list_of("pool", Node::text)?;
        let parts = pool.iter().flat_map(|part| part.split('+')).map(|part| part.trim().to_owned());
        Ok(Access {
            splats: action.list_of("splats", Node::text)?,
            needs: action.list_of("needs", Trait::read)?,
            caveat: action.text_of("caveat")?,
            pool: if pool.is_empty() { vec!["pool".into()] } else { parts.collect() },
            dice_per_dot: action.optional("dice-per-dot", |node| node.whole(1..=10))?.unwrap_or(1),
            routes: action
                .entries_of("against", 100)?
                .into_iter()
                .map(Route::read)
                .collect::<Result<_>>()?,
        })
    }

    /// "Wits + Occult".
    pub fn pool_in_words(&self) -> String {
        match (self.dice_per_dot, self.pool.join(" + ")) {
            (1, pool) if pool == "pool" => "casting pool".into(),
            (1, pool) => pool,
            (dice, pool) => format!("{dice} dice per dot of {pool}"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Family {
    pub purchase: String,
    pub xp: u16,
    pub spheres: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Power {
    pub name: String,
    pub kind: String,
    pub family: Option<Family>,
    /// The Spheres that a mage needs, at some levels of the power.
    pub spheres: Vec<(Vec<u16>, Vec<Trait>)>,
    /// Other Numina that can counter it, at some of its levels.
    pub numina: Vec<(String, Vec<u16>)>,
}

impl Power {
    fn read(node: &Node, families: &[(String, Family)]) -> Result<Power> {
        node.only(&["kind", "family", "spheres", "numina"])?;
        let levels = Input::Level.range();
        let needs = |list: &Node| list.items()?.iter().map(Trait::read).collect::<Result<Vec<_>>>();
        let spheres = match node.present("spheres") {
            None => Vec::new(),
            Some(table @ Node { value: Value::Table(_), .. }) => {
                let band = |band: &Node| {
                    Ok((
                        range(&band.key, &levels).map_err(|why| band.key_error(why))?,
                        needs(band)?,
                    ))
                };
                table.entries()?.into_iter().map(band).collect::<Result<_>>()?
            }
            Some(list) => vec![(levels.clone().collect(), needs(list)?)],
        };
        let pair = |pair: &Node| {
            let text = pair.text().unwrap_or_else(|_| pair.value.to_string());
            Ok((pair.key.clone(), range(&text, &levels).map_err(|why| pair.error(why))?))
        };
        let names: Vec<&str> = families.iter().map(|(name, _)| &**name).collect();
        let family =
            node.present("family").map(|family| family.one_of("family", &names)).transpose()?;
        Ok(Power {
            name: node.key.clone(),
            kind: node.need("kind")?.text()?,
            family: family.map(|index| families[index].1.clone()),
            spheres,
            numina: node.entries_of("numina", 100)?.into_iter().map(pair).collect::<Result<_>>()?,
        })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Powers {
    /// Keyed by folded name, as are the rest.
    powers: IndexMap<String, Power>,
    aliases: IndexMap<String, String>,
    /// Every name that means something on a character sheet.
    traits: IndexMap<String, String>,
}

impl Powers {
    pub fn read(root: &Node, actions: &[Action]) -> Result<Powers> {
        let family = |node: &Node| {
            node.only(&["purchase", "xp", "spheres"])?;
            let (purchase, xp) =
                (node.need("purchase")?.text()?, node.need("xp")?.whole(0..=1000)?);
            Ok((
                node.key.clone(),
                Family { purchase, xp, spheres: node.list_of("spheres", Node::text)? },
            ))
        };
        let families: Vec<_> =
            root.entries_of("family", 200)?.into_iter().map(family).collect::<Result<_>>()?;
        let routes = || actions.iter().flat_map(|action| &action.access.routes);
        let kinds: indexmap::IndexSet<&String> = routes().flat_map(|route| &route.kinds).collect();
        let kinds: Vec<&String> = kinds.into_iter().collect();

        let mut all = Powers::default();
        for node in root.entries_of("power", MOST_POWERS)? {
            let power = Power::read(node, &families)?;
            // A kind that no action mentions is the GM's call, unless it looks like a slip.
            if !kinds.iter().any(|kind| same(kind, &power.kind))
                && kinds
                    .iter()
                    .any(|kind| strsim::osa_distance(&fold(kind), &fold(&power.kind)) <= 2)
            {
                node.need("kind")?.one_of("kind", &kinds)?;
            }
            all.powers.insert(fold(&power.name), power);
        }
        let of_power = |power: &Power| {
            let spheres =
                power.spheres.iter().flat_map(|(_, needs)| needs).map(|need| need.name.clone());
            let numina = power.numina.iter().map(|(name, _)| name.clone());
            [power.name.clone()].into_iter().chain(spheres).chain(numina).collect::<Vec<_>>()
        };
        for (node, (_, family)) in root.entries_of("family", 200)?.into_iter().zip(&families) {
            all.check_spelling(node, &family.spheres)?;
        }
        for (node, power) in root.entries_of("power", MOST_POWERS)?.into_iter().zip(all.all()) {
            all.check_spelling(node, &of_power(power))?;
        }
        let mut names: Vec<String> = all.powers.values().flat_map(of_power).collect();
        names.extend(families.into_iter().map(|(_, family)| family.purchase));
        names.extend(routes().filter_map(|route| route.needs_at_level.clone()));
        for action in actions {
            let tailored =
                action.tailorings.iter().flat_map(|own| own.needs.iter().chain(&own.granted_by));
            let needs = action.access.routes.iter().flat_map(|route| &route.needs);
            names.extend(
                needs.chain(&action.access.needs).chain(tailored).map(|need| need.name.clone()),
            );
            names.extend(action.access.pool.iter().cloned());
        }
        for name in names {
            all.traits.entry(fold(&name)).or_insert(name);
        }
        for alias in root.entries_of("alias", MOST_POWERS)? {
            all.aliases.insert(fold(&alias.key), alias.text()?);
        }
        Ok(all)
    }

    /// Any name may be a trait, but one that is a letter away from a power is far likelier a slip.
    fn check_spelling(&self, node: &Node, names: &[String]) -> Result<()> {
        for name in names.iter().filter(|name| self.power(name).is_none()) {
            let key = fold(name);
            let is_near = |known: &&String| {
                known.len().abs_diff(key.len()) <= 1 && strsim::osa_distance(known, &key) == 1
            };
            if let Some(meant) = self.powers.keys().take(SPELT_AGAINST).find(is_near) {
                return Err(node.error(format_args!(
                    "unknown power \"{name}\". Did you mean \"{}\"? If not, give it a [power] table of its own",
                    self.powers[meant].name
                )));
            }
        }
        Ok(())
    }

    /// The folded form of a name, or of what it is an alias for.
    pub fn key(&self, name: &str) -> String {
        let key = fold(name);
        self.aliases.get(&key).map_or(key, |meant| fold(meant))
    }

    pub fn power(&self, name: &str) -> Option<&Power> {
        self.powers.get(&self.key(name))
    }

    pub fn all(&self) -> impl Iterator<Item = &Power> {
        self.powers.values()
    }

    pub fn is_empty(&self) -> bool {
        self.powers.is_empty()
    }

    pub fn knows_trait(&self, name: &str) -> bool {
        self.traits.contains_key(&self.key(name))
    }

    pub fn trait_names(&self) -> impl Iterator<Item = &str> {
        self.traits.values().map(String::as_str)
    }

    /// Reads "Dominate 3" as a power and its level.
    pub fn opposed(&self, text: &str) -> Result<(&Power, u16)> {
        let (name, dots) = split_rating(text);
        let level = dots.map_or(Ok(1), |dots| rating(dots, &Input::Level.range()));
        let level = level.map_err(|why| Error::Input(format!("--against: the level {why}")))?;
        match self.power(name) {
            Some(power) => Ok((power, level)),
            None => bad_input!(
                "--against: {} To add a power, give it a [power.NAME] table with its `kind` and \
                 `family` in a house-rules file, as `spellodds example house-rules` shows.",
                unknown("power", name, self.powers.values().map(|power| &power.name))
            ),
        }
    }
}
