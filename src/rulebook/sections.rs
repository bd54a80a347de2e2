//! The tables of a rulebook that belong to no one action: dice, each question's rules, generation.

use crate::dice::DiceRules;
use crate::error::{Error, Result};
use crate::mechanic::counter::Cancelling;
use crate::mechanic::unweave::OnBotch;
use crate::mechanic::{Cost, Resource, Strength, TimeUnit};
use crate::question::{Effect, Input, Item};
use crate::text::names::same;
use crate::text::numbers::whole;
use crate::text::words::{Word, words};
use crate::tree::{Node, Value};

const DICE_KEYS: [&str; 9] = [
    "one-cancels",
    "ten-counts",
    "again",
    "rerolled-ones-cancel",
    "botch",
    "min-difficulty",
    "max-difficulty",
    "above-max",
    "willpower",
];

/// Reads a table such as `{ mana = 5 }` under `key`.
pub fn read_cost(table: &Node, key: &str) -> Result<Option<Cost>> {
    let Some(node) = table.get(key) else { return Ok(None) };
    if node.is_off() {
        return Ok(Some(Cost::default()));
    }
    if !matches!(node.value, Value::Table(_)) {
        return Err(node.error("expected points of a resource, like { mana = 5 }"));
    }
    node.only(&Resource::words())?;
    let mut cost = Cost::default();
    for &resource in Resource::ALL {
        if let Some(points) = node.present(resource.word()) {
            cost = cost + Cost::of(resource, points.whole(0..=1000)?);
        }
    }
    Ok(Some(cost))
}

/// What a modifier does to a roll.
#[derive(Clone, Copy, Debug, Default)]
pub struct Adjustment {
    pub difficulty: i32,
    pub dice: i32,
    pub cost: Cost,
}

impl Adjustment {
    /// This adjustment with the keys that `table` gives in place of its own.
    pub fn changed_by(self, table: &Node) -> Result<Adjustment> {
        let signed = |key: &str| table.optional(key, |node| node.whole(-20..=20));
        Ok(Adjustment {
            difficulty: signed("difficulty-change")?.unwrap_or(self.difficulty),
            dice: signed("extra-dice")?.unwrap_or(self.dice),
            cost: read_cost(table, "cost")?.unwrap_or(self.cost),
        })
    }
}

#[derive(Clone, Debug)]
pub struct DiceSection {
    pub difficulty: u16,
    pub plain: DiceRules,
    pub specialty: DiceRules,
    pub specialty_adjustment: Adjustment,
}

impl DiceSection {
    pub fn read(dice: &Node) -> Result<DiceSection> {
        dice.only(&[&DICE_KEYS[..], &["difficulty", "specialty"]].concat())?;
        let plain = read_dice(|key| dice.need(key))?;
        let (mut specialty, mut specialty_adjustment) = (plain, Adjustment::default());
        if let Some(changes) = dice.present("specialty") {
            changes.only(&[&DICE_KEYS[..], &["extra-dice", "difficulty-change"]].concat())?;
            specialty = read_dice(|key| changes.get(key).map_or_else(|| dice.need(key), Ok))?;
            specialty_adjustment = specialty_adjustment.changed_by(changes)?;
            // A specialty never makes a 10 worth less.
            specialty.ten_counts = specialty.ten_counts.max(plain.ten_counts);
            specialty.again = specialty.again.into_iter().chain(plain.again).min();
        }
        let difficulty = dice.need("difficulty")?.whole(Input::Difficulty.range())?;
        Ok(DiceSection { difficulty, plain, specialty, specialty_adjustment })
    }
}

fn read_dice<'a>(key: impl Fn(&str) -> Result<&'a Node>) -> Result<DiceRules> {
    let again = key("again")?;
    let again = match &again.value {
        Value::Flag(false) => None,
        Value::Text(word) if same(word, "never") => None,
        _ => Some(again.whole(8..=10).map_err(|_| again.error("expected 8, 9, 10 or \"never\""))?),
    };
    let (min, max) = (key("min-difficulty")?, key("max-difficulty")?);
    let (min_difficulty, max_difficulty) = (min.whole(2..=10)?, max.whole(2..=10)?);
    if min_difficulty > max_difficulty {
        let latest = if min.layer >= max.layer { min } else { max };
        return Err(latest.error(format_args!(
            "min-difficulty ({min_difficulty}) must not be above max-difficulty ({max_difficulty})"
        )));
    }
    Ok(DiceRules {
        one_cancels: key("one-cancels")?.whole(0..=3)?,
        ten_counts: key("ten-counts")?.whole(1..=3)?,
        again,
        rerolled_ones_cancel: key("rerolled-ones-cancel")?.flag()?,
        botch: key("botch")?.word()?,
        min_difficulty,
        max_difficulty,
        above_max: key("above-max")?.word()?,
        willpower: key("willpower")?.word()?,
    })
}

#[derive(Clone, Debug)]
pub struct StripSection {
    area_strength: u16,
    stored_strength: u16,
    /// The action that a holder rolls to dispel standing effects instead.
    pub fallback: Option<String>,
    pub fallback_needs: u16,
}

impl StripSection {
    pub fn read(strip: &Node) -> Result<StripSection> {
        strip.only(&["area-strength", "stored-strength", "fallback", "fallback-needs"])?;
        Ok(StripSection {
            area_strength: strip.need("area-strength")?.whole(1..=100)?,
            stored_strength: strip.need("stored-strength")?.whole(1..=100)?,
            fallback: strip.text_of("fallback")?,
            fallback_needs: strip.need("fallback-needs")?.whole(0..=100)?,
        })
    }

    /// The successes that strip an effect.
    pub fn needs(&self, strength: Strength) -> u16 {
        match strength {
            Strength::Cast(successes) => successes,
            Strength::Stored => self.stored_strength,
            Strength::Area => self.area_strength,
        }
    }
}

words! {
    enum Unrolled { LowersRating = "lowers-rating", AllOrNothing = "all-or-nothing" }
}

#[derive(Clone, Debug)]
pub struct CounterSection {
    pub against_rolled: Cancelling,
    pub against_unrolled: Cancelling,
    pub caster_difficulty: u16,
    pub awareness_difficulty: u16,
    pub awareness_needs: u16,
    /// The action that a holder rolls to cast another spell instead.
    pub fallback: Option<String>,
    /// The modifier for a spell that isn't aimed at the counterer.
    pub for_another: Option<String>,
}

impl CounterSection {
    pub fn read(counter: &Node) -> Result<CounterSection> {
        counter.only(&[
            "cancels",
            "unrolled",
            "caster-difficulty",
            "awareness-difficulty",
            "awareness-needs",
            "fallback",
            "for-another",
        ])?;
        let difficulty = |key: &str| counter.need(key)?.whole(Input::Difficulty.range());
        Ok(CounterSection {
            against_rolled: counter.need("cancels")?.word()?,
            against_unrolled: match counter.need("unrolled")?.word()? {
                Unrolled::LowersRating => Cancelling::OneForOne,
                Unrolled::AllOrNothing => Cancelling::AllOrNothing,
            },
            caster_difficulty: difficulty("caster-difficulty")?,
            awareness_difficulty: difficulty("awareness-difficulty")?,
            awareness_needs: counter.need("awareness-needs")?.whole(0..=100)?,
            fallback: counter.text_of("fallback")?,
            for_another: counter.text_of("for-another")?,
        })
    }
}

#[derive(Clone, Debug)]
pub struct SuppressSection {
    pub seconds_per_turn: u16,
    pub immune: Vec<Item>,
}

impl SuppressSection {
    pub fn read(suppress: &Node) -> Result<SuppressSection> {
        suppress.only(&["seconds-per-turn", "immune"])?;
        Ok(SuppressSection {
            seconds_per_turn: suppress.need("seconds-per-turn")?.whole(1..=3600)?,
            immune: suppress.list_of("immune", Node::word)?,
        })
    }
}

words! {
    pub enum SpendPer { Roll = "roll", Attempt = "attempt" }
}

impl SpendPer {
    /// The spend paid for a roll, and the spend that lowers it. `lasting` is the attempt's memory.
    pub fn pay(self, affordable: u16, lasting: &mut Option<u16>) -> (u16, u16) {
        match (self, *lasting) {
            (SpendPer::Roll, _) => (affordable, affordable),
            (SpendPer::Attempt, None) => (affordable, *lasting.insert(affordable)),
            (SpendPer::Attempt, Some(spend)) => (0, spend),
        }
    }
}

#[derive(Clone, Debug)]
pub struct UnweaveSection {
    pub on_botch: OnBotch,
    pub spend_per: SpendPer,
    levels_per_success: u16,
    pub sacrifice_per_point: u32,
    /// The most successes that each band covers, and what a roll takes in it. Shortest first.
    pub bands: Vec<(u16, (u16, TimeUnit))>,
}

impl UnweaveSection {
    pub fn read(unweave: &Node) -> Result<UnweaveSection> {
        unweave.only(&[
            "on-botch",
            "spend-per",
            "levels-per-success",
            "sacrifice-per-point",
            "band",
        ])?;
        let mut bands = Vec::new();
        for band in unweave.entries_of("band", 20)? {
            band.only(&["up-to", "roll-takes", "unit"])?;
            let up_to = band.present("up-to").map_or(Ok(u16::MAX), |node| node.whole(1..=1000))?;
            if bands.iter().any(|(other, _)| *other == up_to) {
                return Err(band.error("another band has the same `up-to`. Give each its own"));
            }
            bands.push((
                up_to,
                (band.need("roll-takes")?.whole(1..=1000)?, band.need("unit")?.word()?),
            ));
        }
        bands.sort();
        match bands.last_mut() {
            Some((up_to, _)) => *up_to = u16::MAX,
            None => return Err(unweave.need("band")?.error("keep at least one time band")),
        }
        Ok(UnweaveSection {
            on_botch: unweave.need("on-botch")?.word()?,
            spend_per: unweave.need("spend-per")?.word()?,
            levels_per_success: unweave.need("levels-per-success")?.whole(0..=100)?,
            sacrifice_per_point: unweave.need("sacrifice-per-point")?.whole(0..=100)?,
            bands,
        })
    }

    /// The successes needed on top of the spell's own.
    pub fn extra_for(&self, level: u16) -> u16 {
        level.checked_div(self.levels_per_success).unwrap_or(0)
    }

    pub fn time_per_roll(&self, needed: u16) -> (u16, TimeUnit) {
        self.bands[self.bands.partition_point(|(up_to, _)| *up_to < needed)].1
    }
}

#[derive(Clone, Debug)]
pub struct GenerationSection {
    pub resource: Resource,
    pub binds_slow_rolls: bool,
    /// Points per turn from each generation upward, lowest generation first.
    pub per_turn: Vec<(u16, u32)>,
}

impl GenerationSection {
    pub fn read(generation: &Node) -> Result<GenerationSection> {
        generation.only(&["resource", "binds-slow-rolls", "per-turn"])?;
        let entry = |node: &Node| {
            let number = whole(&node.key, &Input::Generation.range());
            Ok((number.map_err(|why| node.key_error(why))?, node.whole(0..=1000)?))
        };
        let entries = generation.need("per-turn")?.entries()?;
        let mut per_turn = entries.into_iter().map(entry).collect::<Result<Vec<_>>>()?;
        per_turn.sort_unstable();
        Ok(GenerationSection {
            resource: generation.need("resource")?.word()?,
            binds_slow_rolls: generation.is_set("binds-slow-rolls")?,
            per_turn,
        })
    }

    /// `None` below the lowest generation listed.
    pub fn limit(&self, generation: u16) -> Option<u32> {
        self.per_turn.iter().rfind(|(from, _)| *from <= generation).map(|(_, points)| *points)
    }
}

/// One side of the report's balance comparison.
#[derive(Clone, Debug)]
pub struct Contender {
    pub action: String,
    pub pool: u16,
    /// The average that the game's authors quote for it under the baseline.
    pub quoted: Option<f64>,
}

/// The examples that the report works through for this game.
#[derive(Clone, Debug, Default)]
pub struct Showcase {
    pub effects: Vec<Effect>,
    /// These two are looked up when a report is made, so they keep their place in the file.
    pub baseline: Option<Node>,
    pub fight: Option<Node>,
    pub reference: Option<Contender>,
    pub rival: Option<Contender>,
}

impl Showcase {
    pub fn read(report: &Node) -> Result<Showcase> {
        report.only(&["effects", "baseline", "reference", "rival", "fight"])?;
        let contender = |node: &Node| {
            node.only(&["action", "pool", "quoted"])?;
            Ok::<_, Error>(Contender {
                action: node.need("action")?.text()?,
                pool: node.need("pool")?.whole(Input::Pool.range())?,
                quoted: node.present("quoted").map(Node::number).transpose()?,
            })
        };
        Ok(Showcase {
            effects: report
                .list_of("effects", |node| node.text()?.parse().map_err(|why| node.error(why)))?,
            baseline: report.present("baseline").cloned(),
            reference: report.present("reference").map(contender).transpose()?,
            rival: report.present("rival").map(contender).transpose()?,
            fight: report.present("fight").cloned(),
        })
    }
}
