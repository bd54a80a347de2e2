//! The threats and characters that stand in for a table's own: `[threat]` and `[typical]`.

use super::key_reader::KeyReader;
use super::powers::Powers;
use super::trace::Trace;
use crate::error::{Diagnostic, Result};
use crate::question::{ListedThreat, ThreatList, ThreatOrigin, ThreatStrength};
use crate::text::phrase::excerpt;
use crate::toml_tree::Node;

/// A character of the rulebook's, in the words of a roster.
#[derive(Clone, Debug)]
pub struct TypicalCharacter {
    pub name: String,
    pub splat: String,
    /// Each is a name with any rating, as in "Wits 3".
    pub traits: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct StandIns {
    pub threats: ThreatList,
    pub characters: Vec<TypicalCharacter>,
}

impl StandIns {
    pub(super) fn read(
        root: &KeyReader,
        powers: &Powers,
        last_built_in_layer: usize,
    ) -> Result<StandIns> {
        let mut threats = ThreatList::new(ThreatOrigin::Rulebook);
        for reader in root.entries("threat")? {
            let threat = read_threat(&reader)?;
            if !powers.is_empty()
                && let Err(error) = powers.parse_magic(&threat.power, &mut Trace::disabled())
            {
                // A user may have taken away the power of a built-in threat, which goes with it.
                if reader.node.latest_layer() <= last_built_in_layer {
                    continue;
                }
                return Err(threat.error_of(error).at(reader.node));
            }
            threats.threats.push(threat);
        }

        let mut characters = Vec::new();
        for reader in root.entries("typical")? {
            characters.push(TypicalCharacter {
                name: reader.name().into(),
                splat: reader.value("splat")?,
                traits: reader.value("traits")?,
            });
        }
        Ok(StandIns {
            threats,
            characters,
        })
    }
}

fn read_threat(reader: &KeyReader) -> Result<ListedThreat> {
    let error = |message: String| -> Diagnostic { reader.node.error(message) };
    let power: Option<String> = reader.value("power")?;
    let weight = reader.node.get_enabled("weight").map(Node::number);
    let strength = ThreatStrength::one_of(
        reader.value("successes")?,
        reader.value("dice")?,
        reader.value("dots")?,
    );
    let threat = ListedThreat {
        power: power.unwrap_or_else(|| reader.name().into()),
        weight: weight.transpose()?.unwrap_or(1.0),
        strength: strength.map_err(error)?,
        is_standing: reader.value("standing")?,
        imbued: reader.value("imbued")?,
        place: format!("the rulebook's threat \"{}\"", excerpt(reader.name())),
    };
    threat.check().map_err(error)?;
    Ok(threat)
}
