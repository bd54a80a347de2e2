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

/// How well a field or a group matches a search. The best comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum MatchQuality {
    /// Every word is in what it is called.
    Named,
    /// Some word is only in a rule that its menu offers, or it only overrides a general rule.
    Mentioned,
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
        group.section = "";
        let key = group.path.last().map_or("", PathSegment::key);
        let found = found_above | self.query.find_in(&[&group.title, key, group.search_words]);
        let may_match_whole = !self.view.only_changes || !group.status.is_empty();
        if may_match_whole && self.query.is_complete(found) {
            group.is_found_whole = true;
            return Some(MatchQuality::Named);
        }
        self.filter_contents(group, found)
    }

    /// Keeps the fields and groups within a group that match, with the best first.
    fn filter_contents(&self, group: &mut OutlineGroup, found: FoundWords) -> Option<MatchQuality> {
        let mut best = None;
        let mut note_quality = |quality: MatchQuality| {
            best = Some(quality.min(best.unwrap_or(quality)));
        };

        let mut mentioned_entries = Vec::new();
        for mut entry in std::mem::take(&mut group.entries) {
            let Some(quality) = self.match_field(&entry, found) else {
                continue;
            };
            entry.field.section = "";
            note_quality(quality);
            match quality {
                MatchQuality::Named => group.entries.push(entry),
                MatchQuality::Mentioned => mentioned_entries.push(entry),
            }
        }
        group.entries.extend(mentioned_entries);

        let mut mentioned_groups = Vec::new();
        for mut child in std::mem::take(&mut group.groups) {
            let Some(quality) = self.filter_group(&mut child, found) else {
                continue;
            };
            note_quality(quality);
            match quality {
                MatchQuality::Named => group.groups.push(child),
                MatchQuality::Mentioned => mentioned_groups.push(child),
            }
        }
        group.groups.extend(mentioned_groups);

        group.is_open = true;
        group.buttons.clear();
        best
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
            // Deeper groups share their titles, and would all open at once.
            group.is_open = group.path.len() <= 2 && self.fields_left >= FIELDS_PER_GROUP;
            if group.is_open {
                self.fields_left -= FIELDS_PER_GROUP;
            }
            return true;
        }
        let mut is_all_kept = group.entries.len() <= self.fields_left;
        group.entries.truncate(self.fields_left);
        self.fields_left -= group.entries.len();
        group.groups.retain_mut(|child| {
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
