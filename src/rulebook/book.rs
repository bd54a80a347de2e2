//! A whole rulebook, checked and ready to be asked.

use super::action::{Action, Modifier, names};
use super::assumption::Assumption;
use super::load::built_in_names;
use super::powers::Powers;
use super::sections::*;
use super::trace::Trace;
use crate::error::{Error, Result, bad_input};
use crate::question::{Ask, Input, Kind};
use crate::text::names::{same, unknown};
use crate::text::words::Word;
use crate::tree::Node;

pub const MOST_ACTIONS: usize = 200;
pub const MOST_MODIFIERS: usize = 100;

/// The two modifiers that belong to the dice, and so to every rulebook.
pub const SPECIALTY: &str = "specialty";
pub const WILLPOWER_POINT: &str = "willpower-point";

const TOP_KEYS: [&str; 20] = [
    "format",
    "extends",
    "name",
    "title",
    "description",
    "dice",
    "spend",
    "default-action",
    "strip",
    "counter",
    "suppress",
    "unweave",
    "generation",
    "modifier",
    "action",
    "family",
    "power",
    "alias",
    "report",
    "assumption",
];

/// A game's rules: a built-in rulebook or a house-rules file, with all that it extends.
#[derive(Clone, Debug)]
pub struct Rulebook {
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) description: String,
    /// The `--set` overrides.
    pub(crate) settings: Vec<String>,
    /// The built-in rulebook that a user's file extends.
    pub(crate) house_of: Option<String>,
    pub(crate) tree: Node,

    pub(crate) dice: DiceSection,
    pub(crate) most_spend: u16,
    pub(crate) spend_lowers_by: i32,
    pub(crate) strip: StripSection,
    pub(crate) counter: CounterSection,
    pub(crate) suppress: SuppressSection,
    pub(crate) unweave: UnweaveSection,
    pub(crate) generation: Option<GenerationSection>,
    pub(crate) modifiers: Vec<Modifier>,
    pub(crate) actions: Vec<Action>,
    pub(crate) powers: Powers,
    pub(crate) showcase: Showcase,
    pub(crate) assumptions: Vec<Assumption>,
}

impl Rulebook {
    /// The name that stands in the `rules` column: never a path.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn read(name: String, tree: Node) -> Result<Rulebook> {
        tree.only(&TOP_KEYS)?;
        let spend = tree.need("spend")?.only(&["max", "lowers-by"])?;
        let most_spend = spend.need("max")?.whole(Input::Spend.range())?;
        let mut modifiers = Vec::new();
        for node in tree.entries_of("modifier", MOST_MODIFIERS)? {
            if same(&node.key, SPECIALTY) || same(&node.key, WILLPOWER_POINT) {
                return Err(node.error("change this one under [dice.specialty] or dice.willpower"));
            }
            modifiers.push(Modifier::read(node)?);
        }
        let actions = tree.entries_of("action", MOST_ACTIONS)?.into_iter();
        let actions: Vec<Action> = actions
            .map(|node| Action::read(node, &modifiers, most_spend))
            .collect::<Result<_>>()?;
        let assumptions = tree.entries_of("assumption", 1000)?.into_iter();
        let assumptions = assumptions.filter_map(|node| Assumption::read(node, &tree).transpose());
        let book = Rulebook {
            title: tree.text_of("title")?.unwrap_or_else(|| name.clone()),
            description: tree.text_of("description")?.unwrap_or_default(),
            name,
            settings: Vec::new(),
            house_of: None,
            dice: DiceSection::read(tree.need("dice")?)?,
            most_spend,
            spend_lowers_by: spend.need("lowers-by")?.whole(0..=10)?,
            strip: StripSection::read(tree.need("strip")?)?,
            counter: CounterSection::read(tree.need("counter")?)?,
            suppress: SuppressSection::read(tree.need("suppress")?)?,
            unweave: UnweaveSection::read(tree.need("unweave")?)?,
            generation: tree.present("generation").map(GenerationSection::read).transpose()?,
            powers: Powers::read(&tree, &actions)?,
            showcase: tree.present("report").map(Showcase::read).transpose()?.unwrap_or_default(),
            assumptions: assumptions.collect::<Result<_>>()?,
            modifiers,
            actions,
            tree,
        };
        book.check_references()?;
        Ok(book)
    }

    /// Checks each key that names an action or a modifier. One that was switched off still counts.
    fn check_references(&self) -> Result<()> {
        let ever = |table: &str| -> Vec<&str> {
            let nodes = self.tree.get(table).and_then(|table| table.children().ok());
            nodes.into_iter().flatten().map(|node| &*node.key).collect()
        };
        let (actions, modifiers) = (ever("action"), ever("modifier"));
        let at = |path: &str| self.tree.at(path).filter(|node| !node.is_off());
        let mut keys: Vec<&Node> =
            ["strip.fallback", "counter.fallback"].into_iter().filter_map(at).collect();
        if let Some(defaults) = at("default-action") {
            keys.extend(defaults.only(&Kind::words())?.entries()?);
        }
        for modifier in self.tree.entries_of("modifier", MOST_MODIFIERS)? {
            for pattern in modifier.list_of("actions", Ok)? {
                let text = pattern.text()?;
                keys.extend(
                    (!actions.iter().any(|action| names(&text, action))).then_some(pattern),
                );
            }
        }
        for key in keys {
            key.one_of("action", &actions)?;
        }
        at("counter.for-another")
            .map(|key| key.one_of("modifier", &modifiers))
            .transpose()
            .map(drop)
    }

    pub(crate) fn action(&self, id: &str) -> Option<&Action> {
        let exact = self.actions.iter().find(|action| action.id == id);
        exact
            .or_else(|| self.actions.iter().find(|action| same(&action.id, id)))
            .or_else(|| self.actions.iter().find(|action| same(&action.label, id)))
    }

    /// The actions that have rules of their own for a question.
    pub(crate) fn actions_for(&self, kind: Kind) -> impl Iterator<Item = &Action> {
        self.actions.iter().filter(move |action| action.uses.iter().any(|rule| rule.kind == kind))
    }

    /// The action that the rulebook names for a question, or else its first. A roll needs none.
    pub(crate) fn default_action(&self, kind: Kind) -> Option<&Action> {
        let named = self.tree.get("default-action").and_then(|table| table.get(kind.word()));
        let named = named.and_then(|node| self.action(&node.text().ok()?));
        named.or_else(|| self.actions_for(kind).next().filter(|_| kind != Kind::Roll))
    }

    pub(crate) fn modifier(&self, id: &str) -> Option<&Modifier> {
        self.modifiers.iter().find(|modifier| modifier.id == id || same(&modifier.id, id))
    }

    pub(crate) fn modifier_ids(&self) -> impl Iterator<Item = &str> {
        self.modifiers.iter().map(|modifier| &*modifier.id).chain([SPECIALTY, WILLPOWER_POINT])
    }

    /// The modifiers that an action may take on a question.
    pub(crate) fn modifiers_for(&self, action: Option<&Action>, kind: Kind) -> Vec<&str> {
        let kind = action.and_then(|action| action.use_for(kind)).map_or(kind, |rule| rule.kind);
        let fits = |id: &&str| self.modifier(id).is_none_or(|modifier| modifier.fits(action, kind));
        self.modifier_ids().filter(fits).collect()
    }

    pub(crate) fn assumptions_for<'a>(
        &'a self,
        trace: &'a Trace,
    ) -> impl Iterator<Item = &'a Assumption> {
        self.assumptions.iter().filter(|assumption| trace.touches(&assumption.key))
    }

    /// The name with any overrides, for a caption.
    pub(crate) fn caption(&self) -> String {
        match self.settings.as_slice() {
            [] => self.name.clone(),
            settings => format!("{} with {}", self.name, settings.join(", ")),
        }
    }

    /// Every built-in rulebook, loaded only as it is reached.
    pub(crate) fn built_in() -> impl Iterator<Item = Rulebook> {
        built_in_names().filter_map(|name| Rulebook::shipped(name).ok())
    }

    /// The built-in rulebook for a question that names none.
    pub(crate) fn default_for(ask: &Ask) -> Result<Rulebook> {
        let found = Rulebook::built_in().find(|book| match &ask.action {
            Some(action) => book.action(action).is_some(),
            None => ask.kind == Kind::Roll || book.default_action(ask.kind).is_some(),
        });
        found.ok_or_else(|| {
            let known = Rulebook::built_in().flat_map(|book| book.actions).map(|action| action.id);
            let known: indexmap::IndexSet<String> = known.collect();
            let typed = ask.action.as_deref().unwrap_or_default();
            Error::Input(format!("--action: {}", unknown("action", typed, known)))
        })
    }

    /// Puts a question's names into the rulebook's spelling, and fills in the default action.
    ///
    /// A name that only some other rulebook knows is left as it is, to be refused as out of place.
    pub(crate) fn spell_out(&self, ask: &Ask, others: &[&Rulebook]) -> Result<Ask> {
        let elsewhere = |knows: &dyn Fn(&Rulebook) -> bool| {
            others.iter().any(|book| knows(book)) || Rulebook::built_in().any(|book| knows(&book))
        };
        let mut spelt = Ask { with: Vec::new(), ..ask.clone() };
        spelt.action = match &ask.action {
            None => self.default_action(ask.kind).map(|action| action.id.clone()),
            Some(typed) => match self.action(typed) {
                Some(action) => Some(action.id.clone()),
                None if elsewhere(&|book| book.action(typed).is_some()) => Some(typed.clone()),
                None => {
                    let known = self.actions.iter().map(|action| &action.id);
                    bad_input!("--action: {}", unknown("action", typed, known))
                }
            },
        };
        for typed in &ask.with {
            let id = match self.modifier_ids().find(|id| same(id, typed)) {
                Some(id) => id,
                None if elsewhere(&|book| book.modifier(typed).is_some()) => typed,
                None => bad_input!("--with: {}", unknown("modifier", typed, self.modifier_ids())),
            };
            if !spelt.with.iter().any(|known| known == id) {
                spelt.with.push(id.into());
            }
        }
        Ok(spelt)
    }
}
