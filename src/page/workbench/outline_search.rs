//! Cuts an outline down to what the user has searched for and opened.

use super::key_specs::overrides_general_key;
use super::outline_types::{OutlineField, OutlineGroup, OutlineView};
use super::search_query::{FoundWords, SearchQuery};
use crate::page::form::field::Widget;
use crate::toml_tree::PathSegment;

/// A search shows no more fields than this.
const MAX_FOUND_FIELDS: usize = 40;
/// A group that a search opens whole counts as this many fields.
const FIELDS_PER_GROUP: usize = 10;
const OTHER_MATCHES_HEADING: &str = "Other matches";

/// How well a field or a group matches a search. The best comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum MatchQuality {
    /// Every word is in what it is called.
    Named,
    /// The same, of a rule that is rarely changed.
    Rare,
    /// Some word is only in a rule that its menu offers, or it only overrides a general rule.
    Mentioned,
}

impl MatchQuality {
    /// Lowers the quality of what the form folds under a heading.
    fn in_section(self, heading: &str) -> MatchQuality {
        if heading.is_empty() {
            self
        } else {
            self.max(MatchQuality::Rare)
        }
    }
}

/// Removes from an outline all that is out of view.
pub fn prune_to_view(root: &mut OutlineGroup, view: &OutlineView) {
    let mut search = OutlineSearch {
        view,
        query: SearchQuery::parse(&view.search),
        fields_left: MAX_FOUND_FIELDS,
    };
    if search.query.is_empty() && view.only_changes {
        if search.filter_contents(root, 0).is_none() {
            root.note = "Nothing is changed yet.".into();
        }
    } else if !search.query.is_empty() {
        if search.filter_contents(root, 0).is_none() {
            root.note = "No single rule matches. Try fewer words, such as botch.".into();
        } else if !search.keep_first_fields(root) {
            root.note = "Only the first are shown. Add a word to narrow the search.".into();
        }
    }
    root.is_open = true;
    for group in &mut root.groups {
        empty_shut_groups(group, view);
    }
}

fn empty_shut_groups(group: &mut OutlineGroup, view: &OutlineView) {
    group.is_open = view.is_left_open(&group.path).unwrap_or(group.is_open);
    if !group.is_open {
        group.clear_contents();
    }
    for child in &mut group.groups {
        empty_shut_groups(child, view);
    }
}

/// A search in progress.
struct OutlineSearch<'a> {
    view: &'a OutlineView,
    query: SearchQuery,
    fields_left: usize,
}

impl OutlineSearch<'_> {
    /// Keeps what matches in a group. `found_above` has the words in the titles around it.
    fn filter_group(
        &self,
        group: &mut OutlineGroup,
        found_above: FoundWords,
    ) -> Option<MatchQuality> {
        let key = group.path.last().map_or("", PathSegment::key);
        let found = found_above | self.query.find_in(&[&group.title, key, group.search_words]);
        let may_match_whole = !self.view.only_changes || !group.status.is_empty();
        if may_match_whole && self.query.is_complete(found) {
            group.is_found_whole = true;
            return Some(MatchQuality::Named);
        }
        self.filter_contents(group, found)
    }

    /// Keeps the fields and groups within a group that match. All but the best are folded away.
    fn filter_contents(&self, group: &mut OutlineGroup, found: FoundWords) -> Option<MatchQuality> {
        let mut entry_qualities = Vec::new();
        group.entries.retain(|entry| {
            let quality = self.match_field(entry, found);
            entry_qualities.extend(quality.map(|quality| quality.in_section(entry.field.section)));
            quality.is_some()
        });
        let mut group_qualities = Vec::new();
        group.groups.retain_mut(|child| {
            let quality = self.filter_group(child, found);
            group_qualities.extend(quality.map(|quality| quality.in_section(child.section)));
            quality.is_some()
        });
        let best = *entry_qualities.iter().chain(&group_qualities).min()?;

        let section_for = |quality: MatchQuality| {
            if quality == best || self.view.only_changes {
                ""
            } else {
                OTHER_MATCHES_HEADING
            }
        };
        for (entry, quality) in group.entries.iter_mut().zip(entry_qualities) {
            entry.field.section = section_for(quality);
        }
        for (child, quality) in group.groups.iter_mut().zip(group_qualities) {
            child.section = section_for(quality);
        }
        group.is_open = true;
        group.holds_actions = false;
        group.buttons.clear();
        Some(best)
    }

    /// No word is looked for in a field's value, so that typing in it never moves or hides it.
    fn match_field(&self, entry: &OutlineField, found_above: FoundWords) -> Option<MatchQuality> {
        let key = entry.path.last().map_or("", PathSegment::key);
        let names = [entry.field.label.as_str(), key, entry.search_words];
        let found_in_names = self.query.find_in(&names);

        // Many groups have the same unset override, so it is shown only if the search names its group.
        let names_group = found_above & !found_in_names != 0;
        let is_hidden = if self.view.only_changes {
            entry.base_value.is_none()
        } else {
            entry.is_unset_override && !names_group
        };
        if is_hidden && entry.path != self.view.edited_path {
            return None;
        }

        let found = found_above | found_in_names;
        if self.query.is_complete(found) && !overrides_general_key(&entry.path) {
            return Some(MatchQuality::Named);
        }
        let found_in_menu = self.query.find_in(&offered_rules(entry));
        let is_mentioned = self.query.is_complete(found | found_in_menu);
        (is_mentioned || entry.path == self.view.edited_path).then_some(MatchQuality::Mentioned)
    }

    /// Opens or drops what was found until the room is used up. Tells whether all of it is kept.
    fn keep_first_fields(&mut self, group: &mut OutlineGroup) -> bool {
        if group.is_found_whole {
            // Deeper groups share their titles, so only the small ones open at once.
            let is_worth_opening = group.path.len() <= 2 || group.groups.is_empty();
            group.is_open = is_worth_opening && self.fields_left >= FIELDS_PER_GROUP;
            if group.is_open {
                self.fields_left -= FIELDS_PER_GROUP;
            }
            return true;
        }
        let mut is_all_kept = group.entries.len() <= self.fields_left;
        group.entries.truncate(self.fields_left);
        self.fields_left -= group.entries.len();
        group.groups.retain_mut(|child| {
            // A group that is folded away stays shut, and so takes no room.
            if !child.section.is_empty() {
                child.is_open = false;
                return true;
            }
            is_all_kept &= self.keep_first_fields(child);
            child.is_found_whole || !child.entries.is_empty() || !child.groups.is_empty()
        });
        is_all_kept
    }
}

/// Lists the rules that a field's menu offers. A menu of names offers none.
fn offered_rules(entry: &OutlineField) -> Vec<&str> {
    match &entry.field.widget {
        Widget::Choice { choices } if entry.offers_rules => {
            choices.iter().map(|(_, label)| label.as_str()).collect()
        }
        _ => Vec::new(),
    }
}
