//! What a sheet of one splat has under one rulebook, as that splat's actions show.

use indexmap::{IndexMap, IndexSet};

use super::character_record::points_column;
use crate::mechanic::{Resource, ResourceList};
use crate::question::Kind;
use crate::rulebook::keys::{RequiredMatch, Trait};
use crate::rulebook::{Action, ColumnRole, Rulebook, Trace, alternative_traits};
use crate::text::keyword_enum::Word;
use crate::text::names::same_name;

/// The numbers and traits that can change an answer about a splat.
#[derive(Default)]
pub struct SheetLayout {
    /// The traits that are rolled, and the other numbers. A column such as `wits` goes by its word.
    pub numbers: IndexSet<String>,
    /// The columns of points in hand.
    pub points: IndexSet<&'static str>,
    /// The traits that have dots, each with its kind of power, which is empty if it is no power.
    pub powers: IndexMap<String, String>,
    /// The traits that are only had or not, such as spells.
    pub spells: IndexSet<String>,
    /// What can be bought against each family of powers.
    pub purchases: IndexSet<String>,
    /// The rulebook's resources, of which `points` has some.
    pub resources: ResourceList,
}

/// Lists the actions of a splat, and those that are open to anyone.
pub fn actions_of_splat<'a>(book: &'a Rulebook, splat: &str) -> Vec<&'a Action> {
    let is_open = |action: &&Action| {
        let splats = action.access.splats.peek();
        splats.is_empty() || splats.iter().any(|name| same_name(name, splat))
    };
    book.actions.iter().filter(is_open).collect()
}

/// Lists the splats that a rulebook has actions for.
pub fn playable_splats(book: &Rulebook) -> IndexSet<&String> {
    let actions = book.actions.iter();
    actions
        .flat_map(|action| action.access.splats.peek())
        .collect()
}

impl SheetLayout {
    /// A splat that the rules don't know may have any power, as a foe who casts it.
    pub fn new(book: &Rulebook, splat: &str) -> SheetLayout {
        let mut layout = SheetLayout {
            resources: book.resources,
            ..SheetLayout::default()
        };
        layout.add_powers(book, splat);
        let actions = actions_of_splat(book, splat);
        for action in &actions {
            layout.add_requirements(book, action);
        }
        // The traits that are rolled come first, in the order of their pools.
        let needed_numbers = std::mem::take(&mut layout.numbers);
        for action in &actions {
            layout.add_pool(book, action);
            layout.add_points(action);
        }
        layout.numbers.extend(needed_numbers);
        layout.add_other_numbers(book, &actions);
        layout
    }

    /// Lists every name that it has a place for.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let named = self.numbers.iter().chain(self.powers.keys());
        let named = named.chain(&self.spells).chain(&self.purchases);
        named.map(String::as_str).chain(self.points.iter().copied())
    }

    fn add_powers(&mut self, book: &Rulebook, splat: &str) {
        let mut definitions = book.vocabulary.splats.iter();
        let definition = definitions.find(|definition| same_name(&definition.name, splat));
        for power in book.powers.all() {
            let kind = power.kind.peek();
            let can_have = match definition {
                Some(definition) => definition.has.iter().any(|had| same_name(had, kind)),
                None => !book.has_actions_for_splat(splat),
            };
            if can_have {
                self.powers.insert(power.name.clone(), kind.clone());
            }
        }
    }

    fn add_requirements(&mut self, book: &Rulebook, action: &Action) {
        let mut needs = action.access.needs.peek().clone();
        for rule in &action.access.power_rules {
            needs.extend_from_slice(rule.needs.peek());
            if let Some(name) = rule.needs_at_level.peek() {
                needs.push(Trait {
                    name: name.clone(),
                    rating: Some(1),
                });
            }
            self.add_matches(book, *rule.required_match.peek(), rule.kinds.peek());
        }
        for overrides in &action.modifier_overrides {
            needs.extend_from_slice(overrides.needs.peek());
            needs.extend(overrides.granted_by.peek().clone());
        }
        for needed in &needs {
            self.add_needed(book, needed);
        }
    }

    /// Adds what a character must have to match a power of one of these kinds.
    fn add_matches(&mut self, book: &Rulebook, required: Option<RequiredMatch>, kinds: &[String]) {
        let Some(required) = required else {
            return;
        };
        let no_trace = &mut Trace::disabled();
        for power in book.powers.all() {
            if !kinds.iter().any(|kind| same_name(kind, power.kind.peek())) {
                continue;
            }
            let family = book.powers.family(power, no_trace);
            let mut names = Vec::new();
            match required {
                RequiredMatch::SamePower => names.push(&power.name),
                RequiredMatch::ListedSpheres => {
                    let spheres = power.spheres.peek().iter().flat_map(|(_, spheres)| spheres);
                    names.extend(spheres.map(|sphere| &sphere.name));
                }
                RequiredMatch::FamilySphere => {
                    names.extend(family.iter().flat_map(|family| family.spheres.peek()));
                }
                RequiredMatch::PurchaseOrNumina => {
                    names.extend(power.numina.peek().iter().map(|(name, _)| name));
                    self.purchases
                        .extend(family.map(|family| family.purchase.peek().clone()));
                }
            }
            for name in names {
                self.add_rated(book, name);
            }
        }
    }

    fn add_needed(&mut self, book: &Rulebook, needed: &Trait) {
        let is_power = book
            .powers
            .power(&needed.name, &mut Trace::disabled())
            .is_some();
        // To have any one kind of blood magic, say, is to have "Blood Magic".
        let is_kind = self
            .powers
            .values()
            .any(|kind| same_name(kind, &needed.name));
        if let Some(role) = number_role_with(&needed.name, book.resources) {
            self.add_column(role);
        } else if is_power || needed.rating.is_some() {
            self.add_rated(book, &needed.name);
        } else if !is_kind && !self.has_place_for(&needed.name) {
            self.spells.insert(needed.name.clone());
        }
    }

    fn add_rated(&mut self, book: &Rulebook, name: &str) {
        self.spells.retain(|spell| !same_name(spell, name));
        if let Some(power) = book.powers.power(name, &mut Trace::disabled()) {
            self.powers
                .insert(power.name.clone(), power.kind.peek().clone());
        } else if !self.has_place_for(name) {
            self.powers.insert(name.into(), String::new());
        }
    }

    fn add_pool(&mut self, book: &Rulebook, action: &Action) {
        let no_trace = &mut Trace::disabled();
        let mut parts = action.access.casting_pool(no_trace);
        parts.extend(action.access.pool(no_trace));
        for name in parts.into_iter().flat_map(alternative_traits) {
            let is_picked = self.has_place_for(name) && !self.numbers.contains(name);
            if let Some(role) = number_role_with(name, book.resources) {
                self.add_column(role);
            } else if is_picked || book.powers.power(name, no_trace).is_some() {
                self.add_rated(book, name);
            } else {
                self.numbers.insert(name.into());
            }
        }
    }

    fn add_points(&mut self, action: &Action) {
        let no_trace = &mut Trace::disabled();
        let mut costs = Vec::new();
        for rules in &action.rules {
            costs.push(action.cost(rules, no_trace));
            let counter_rules = rules.counter_rules();
            costs.extend(counter_rules.and_then(|rules| rules.hindering_cost(no_trace)));
        }
        costs.extend(
            action
                .access
                .power_rules
                .iter()
                .map(|rule| *rule.cost.peek()),
        );
        let overrides = action.modifier_overrides.iter();
        costs.extend(overrides.map(|overrides| *overrides.cost.peek()));

        let paid = costs.into_iter().flat_map(|cost| cost.resources());
        for resource in action.spends.peek().iter().copied().chain(paid) {
            self.points.insert(points_column(resource));
        }
    }

    fn add_other_numbers(&mut self, book: &Rulebook, actions: &[&Action]) {
        let no_trace = &mut Trace::disabled();
        for rules in actions.iter().flat_map(|action| &action.rules) {
            if rules.kind == Kind::Unweave {
                self.add_column(ColumnRole::Willpower);
            }
            let counter_rules = rules.counter_rules();
            if counter_rules.is_some_and(|rules| rules.awareness_condition(no_trace).is_some()) {
                self.add_column(ColumnRole::Awareness);
            }
        }
        if let Some(generation) = &book.generation
            && self
                .points
                .contains(points_column(*generation.resource.peek()))
        {
            self.add_column(ColumnRole::Generation);
        }
        // Any roll may take a point of Willpower, which is listed after the splat's own points.
        if !actions.is_empty() {
            self.points.shift_remove(points_column(Resource::Willpower));
            self.points.insert(points_column(Resource::Willpower));
        }
    }

    fn add_column(&mut self, role: ColumnRole) {
        if role.is_points() {
            self.points.insert(role.word());
        } else {
            self.numbers.insert(role.word().into());
        }
    }

    fn has_place_for(&self, name: &str) -> bool {
        self.names().any(|placed| same_name(placed, name))
    }
}

/// Finds the column that a rulebook's name for a trait stands for, as "Wits" does for `wits`.
pub fn number_role(name: &str) -> Option<ColumnRole> {
    number_role_with(name, ResourceList::default())
}

/// As [`number_role`], but the points of a rulebook's own resources are columns too.
pub fn number_role_with(name: &str, resources: ResourceList) -> Option<ColumnRole> {
    let mut roles = ColumnRole::all_with([resources]).into_iter();
    roles.find(|role| role.is_number() && same_name(role.word(), name))
}
