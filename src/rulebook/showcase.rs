//! The examples that the report works through for a game.

use super::scope::Scope;
use crate::error::Result;
use crate::question::Effect;
use crate::tree::Node;

/// One side of the report's balance comparison.
#[derive(Clone, Debug)]
pub struct Contender {
    pub action: String,
    pub pool: u16,
    /// The average that the game's authors quote for it under the baseline.
    pub quoted: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct Showcase {
    pub effects: Vec<Effect>,
    /// These two are looked up when a report is made, so they keep their place in the file.
    pub baseline: Option<Node>,
    pub fight: Option<Node>,
    pub reference: Option<Contender>,
    pub rival: Option<Contender>,
    pub has_fixed_difficulty: bool,
    pub has_hunger: bool,
}

impl Showcase {
    pub fn read(root: &Scope) -> Result<Showcase> {
        let report = root.table("report")?;
        let node = |key: &str| root.node.present("report")?.present(key);
        let contender = |name: &str| -> Result<Option<Contender>> {
            let who = report.table(name)?;
            if !who.is_there() {
                return Ok(None);
            }
            let quoted = who.node.present("quoted").map(Node::number).transpose()?;
            Ok(Some(Contender { action: who.words("action")?, pool: who.words("pool")?, quoted }))
        };
        let effect = |node: &Node| Effect::parse(&node.text()?).map_err(|why| node.error(why));
        let effects = node("effects").map_or(Ok(&[][..]), Node::items)?;
        Ok(Showcase {
            effects: effects.iter().map(effect).collect::<Result<_>>()?,
            baseline: node("baseline").cloned(),
            fight: node("fight").cloned(),
            reference: contender("reference")?,
            rival: contender("rival")?,
            has_fixed_difficulty: report.words("fixed-difficulty")?,
            has_hunger: report.words("hunger")?,
        })
    }
}
