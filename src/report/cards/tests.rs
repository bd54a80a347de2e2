//! A card says what `options` says, under any rules.

use std::collections::BTreeMap;

use super::panel::Dealer;
use super::reach::{Coverage, coverage};
use crate::engine::{Engine, Progress, Runner, Settings};
use crate::mechanic::Metric;
use crate::party::{Allowed, Roster, Sheet};
use crate::question::Threat;
use crate::render::{Slot, Table};
use crate::report::screen::bare;
use crate::rulebook::Trace;
use crate::rulebook::variations::{Variation, variations};
use crate::study::options::Options;
use crate::view::grid::{rolled, thrown};
use crate::view::options::cost;

#[test]
fn every_verdict_and_row_of_options_is_on_the_card() {
    let exact =
        Runner::new(Settings::default().engine(Engine::Exact).threads(1), Progress::default())
            .unwrap();
    let roster =
        Roster::read("party", include_str!("../../../tests/data/cases/party.csv"), &[]).unwrap();
    let mut rows = 0;
    for Variation { setting, book, .. } in variations(1, 4) {
        let mut lines = vec!["options".to_owned()];
        if !book.powers.is_empty() {
            let powers =
                "options --against 'Forces 2' --against 'Necromancy 3' --against 'Dominate 5'";
            lines = vec![powers.into(), format!("{powers} --standing --spell 2")];
            lines.extend(
                book.counter.for_another.peek().iter().map(|id| format!("{powers} --with {id}")),
            );
        }
        let mut dealer = Dealer { book: &book, exact: &exact, trace: Trace::unkept() };
        let mut panels = BTreeMap::new();
        for line in lines {
            let options =
                Options::against(&book, &roster, &Threat::from_line(&line).unwrap(), &exact, false)
                    .unwrap();
            for (peril, advice) in &options.perils {
                for (who, choice) in advice.iter().flat_map(|advice| {
                    advice.choices.iter().map(|choice| (advice.character, choice))
                }) {
                    let Some(action) =
                        choice.action.filter(|_| choice.verdict.allowed() == Allowed::Yes)
                    else {
                        continue;
                    };
                    let case = format!("{setting}: {} with {}, for {line}", who.name, action.id);
                    let panel = panels
                        .entry((&who.name, &action.id))
                        .or_insert_with(|| dealer.panel(who, action).unwrap())
                        .as_ref()
                        .expect(&case);
                    if let Some((power, level)) =
                        peril.magic.as_ref().map(|magic| (magic.powers[0], peril.level()))
                    {
                        let groups = coverage(
                            &Sheet::new(&book, who, &mut Trace::unkept()),
                            action,
                            peril.kind(),
                            &mut Trace::unkept(),
                        );
                        let has = |group: &&Coverage| {
                            group.powers.iter().any(|(own, levels)| {
                                own.name == power.name && levels.contains(&level)
                            })
                        };
                        assert_eq!(
                            groups.iter().find(has).map(|group| group.allowed),
                            Some(Allowed::Yes),
                            "{case}"
                        );
                    }
                    for cell in choice
                        .cells
                        .iter()
                        .map(|&index| &options.cells[index])
                        .filter(|cell| !cell.context.ask.scales)
                    {
                        let (column, metric) = cell
                            .number(&Metric::Needed)
                            .map_or(("2+".into(), Metric::AtLeast(2)), |needed| {
                                (needed.to_string(), Metric::Success)
                            });
                        let wanted = [
                            ("Dice", thrown(cell)),
                            ("Diff", rolled(cell)),
                            (&column, bare(cell, &metric)),
                        ];
                        let has_row = |table: &Table| {
                            table.rows.iter().any(|(labels, slots)| {
                                let has = |(name, slot): &(&str, Slot)| {
                                    table
                                        .columns
                                        .iter()
                                        .zip(slots)
                                        .any(|(column, own)| column == name && own == slot)
                                };
                                labels.contains(&cost(cell)) && wanted.iter().all(has)
                            })
                        };
                        assert!(
                            panel.tables.iter().any(has_row),
                            "{case}: {wanted:?} is not in {:?}",
                            panel.tables
                        );
                        rows += 1;
                    }
                }
            }
        }
    }
    assert!(rows > 1000);
}
