//! Menus whose choices are whole rules, such as "Each 1 cancels 2 successes".

use super::key_context::KeyContext;
use super::outline_types::OutlineField;
use crate::page::form::field::Widget;
use crate::rulebook::Key;
use crate::rulebook::keys::{KeyDefault, KeyOwner, KeyShape, KeyValue};
use crate::text::phrase::capitalised;

/// A number with no more values than this is chosen from a menu of rules.
const MAX_LISTED_NUMBERS: i32 = 4;

/// Makes a field a menu of the rules that its key can make, if there are only a few.
pub fn offer_rules(entry: &mut OutlineField, context: &KeyContext, key: &Key) {
    match context.spec.shape {
        KeyShape::Whole(min, max) if max - min < MAX_LISTED_NUMBERS => {
            entry.set_choices(context, (min..=max).map(|number| (number, number)));
        }
        KeyShape::Word(_) | KeyShape::WholeOrNever(..) | KeyShape::Flag => {}
        _ => return,
    }
    let Widget::Choice { choices } = &mut entry.field.widget else {
        return;
    };
    for (value, label) in choices {
        let Some(rule) = describe_rule_with(key, value) else {
            continue;
        };
        *label = rule;
        entry.offers_rules = true;
    }
}

/// Words the rule that a key would make with a value, which is written as in a field or in `--set`.
pub fn describe_rule_with(key: &Key, value: &str) -> Option<String> {
    let spec = key.spec;
    let value = match (value, spec.shape) {
        ("", _) if !matches!(spec.default, KeyDefault::Nothing) => return None,
        ("", _) | ("never", KeyShape::WholeOrNever(..)) => KeyValue::Nothing,
        (flag, KeyShape::Flag) => KeyValue::Flag(flag == "true"),
        ("false", _) => spec.default_value(),
        (word, KeyShape::Word(words)) if words().contains(&word) => KeyValue::Text(word.into()),
        (number, KeyShape::Whole(..) | KeyShape::WholeOrNever(..)) => {
            KeyValue::Whole(number.parse().ok()?)
        }
        _ => return None,
    };
    // The group that holds the field says whose rule it is.
    let owner = KeyOwner {
        prefix: String::new(),
        ..key.tables[0].owner.clone()
    };
    Some(capitalised(&spec.sentence(&owner, &value)?))
}
