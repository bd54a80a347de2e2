//! Whether one character may use one action against one power, and why.

use std::collections::BTreeMap;

use crate::question::Kind;
use crate::rulebook::powers::{Match, Route};
use crate::rulebook::{Action, Power, Rulebook, Trait};
use crate::text::names::{fold, same};
use crate::text::phrase::{capitalised, list};
use crate::text::words::words;

words! {
    /// Best first.
    pub enum Allowed { Yes = "yes", GmCall = "gm-call", No = "no" }
}

#[derive(Clone, Debug)]
pub struct Verdict {
    pub allowed: Allowed,
    pub reason: String,
    pub has_half_dice: bool,
}

impl Verdict {
    pub fn new(allowed: Allowed, reason: impl AsRef<str>) -> Verdict {
        Verdict { allowed, reason: capitalised(reason.as_ref()), has_half_dice: false }
    }
}

/// A character's numbers and traits, under one rulebook's names for them.
pub struct Sheet<'a> {
    book: &'a Rulebook,
    dots: BTreeMap<String, u16>,
}

impl<'a> Sheet<'a> {
    pub fn new<'t>(book: &'a Rulebook, traits: impl IntoIterator<Item = &'t Trait>) -> Sheet<'a> {
        let mut dots = BTreeMap::<String, u16>::new();
        for owned in traits {
            // Having any one kind of blood magic, say, is having "Blood Magic".
            let kind = book.powers.power(&owned.name).map(|power| fold(&power.kind));
            for key in [book.powers.key(&owned.name)]
                .into_iter()
                .chain(kind.filter(|kind| book.powers.power(kind).is_none()))
            {
                let best = dots.entry(key).or_default();
                *best = owned.dots().max(*best);
            }
        }
        Sheet { book, dots }
    }

    /// `None` where the sheet doesn't say.
    pub fn dots(&self, name: &str) -> Option<u16> {
        self.dots.get(&self.book.powers.key(name)).copied()
    }

    pub fn has(&self, need: &Trait) -> bool {
        self.dots(&need.name).unwrap_or(0) >= need.dots()
    }

    fn has_any(&self, name: &str) -> bool {
        self.dots(name) > Some(0)
    }

    /// The action's pool, or the name of the number that the sheet lacks.
    pub fn pool<'n>(&self, action: &'n Action, has_half_dice: bool) -> Result<u16, &'n str> {
        let dots =
            action.access.pool.iter().map(|name| self.dots(name).map(u32::from).ok_or(&**name));
        let dice = dots.sum::<Result<u32, _>>()? * u32::from(action.access.dice_per_dot);
        Ok((if has_half_dice { dice / 2 } else { dice }).min(100) as u16)
    }

    /// Judges an action of the character's splat. `against` is a power and its level.
    pub fn judge(
        &self,
        action: &Action,
        kind: Kind,
        against: Option<(&Power, u16)>,
        with: &[String],
    ) -> Verdict {
        if action.use_for(kind).is_none() {
            return Verdict::new(Allowed::No, action.refusal(kind));
        }
        let mut case = Case {
            sheet: self,
            met: Vec::new(),
            lacking: Vec::new(),
            doubt: action.access.caveat.clone(),
        };
        case.require(&action.access.needs);
        let mut has_half_dice = false;
        if let Some((power, level)) = against.filter(|_| !action.access.routes.is_empty()) {
            let covers = |route: &&Route| route.kinds.iter().any(|kind| same(kind, &power.kind));
            match action.access.routes.iter().rfind(covers) {
                None => {
                    case.doubt = Some(format!("the rules don't cover this against {}", power.name))
                }
                Some(Route { never: Some(rule), .. }) => return Verdict::new(Allowed::No, rule),
                Some(route) if kind == Kind::Unweave && !route.unweaves => {
                    return Verdict::new(
                        Allowed::No,
                        format!("{} cannot unweave {}", action.label, power.name),
                    );
                }
                Some(route) => {
                    case.follow(route, power, level);
                    let exceptions = route.half_dice_unless.as_ref();
                    has_half_dice = exceptions
                        .is_some_and(|full| !full.iter().any(|name| same(name, &power.name)));
                }
            }
        }
        for tailoring in with.iter().filter_map(|modifier| action.tailoring(modifier)) {
            case.require(&tailoring.needs);
        }
        let half = if has_half_dice { "; half dice" } else { "" };
        let (allowed, reason) = match (case.lacking.is_empty(), case.doubt) {
            (false, _) => (Allowed::No, format!("needs {}", list(&case.lacking, "and"))),
            (true, Some(doubt)) => (Allowed::GmCall, doubt),
            (true, None) if case.met.is_empty() => (Allowed::Yes, "needs nothing more".into()),
            (true, None) => (Allowed::Yes, format!("has {}{half}", list(&case.met, "and"))),
        };
        Verdict { has_half_dice, ..Verdict::new(allowed, reason) }
    }
}

/// What a character has and lacks for one action.
struct Case<'a> {
    sheet: &'a Sheet<'a>,
    met: Vec<String>,
    lacking: Vec<String>,
    doubt: Option<String>,
}

impl Case<'_> {
    fn require(&mut self, needs: &[Trait]) {
        for need in needs {
            if self.sheet.has(need) {
                let rating = need.rating.and(self.sheet.dots(&need.name));
                self.met.push(Trait { rating, ..need.clone() }.to_string());
            } else {
                self.lacking.push(need.to_string());
            }
        }
    }

    /// Requires any one of some names. `wanted` is how to say so.
    fn require_one<'n>(&mut self, names: impl IntoIterator<Item = &'n String>, wanted: String) {
        match names.into_iter().find(|name| self.sheet.has_any(name)) {
            Some(name) => self.met.push(name.clone()),
            None => self.lacking.push(wanted),
        }
    }

    fn follow(&mut self, route: &Route, power: &Power, level: u16) {
        self.require(&route.needs);
        if let Some(name) = &route.needs_at_level {
            self.require(&[Trait { name: name.clone(), rating: Some(level) }]);
        }
        self.doubt = route.caveat.clone().or(self.doubt.take());
        let unlisted = Some(format!("the rules list nothing that counters {} {level}", power.name));
        match route.matching {
            None => {}
            Some(Match::SamePower) => {
                self.require(&[Trait { name: power.name.clone(), rating: Some(1) }])
            }
            Some(Match::ListedSpheres) => {
                match power.spheres.iter().rfind(|(levels, _)| levels.contains(&level)) {
                    Some((_, spheres)) => self.require(spheres),
                    None => self.doubt = unlisted,
                }
            }
            Some(Match::FamilySphere) => {
                match power.family.as_ref().filter(|family| !family.spheres.is_empty()) {
                    Some(family) => self.require_one(
                        &family.spheres,
                        format!("a dot in {}", list(&family.spheres, "or")),
                    ),
                    None => self.doubt = unlisted,
                }
            }
            Some(Match::PurchaseOrNumina) => {
                let pairs = power.numina.iter().filter(|(_, levels)| levels.contains(&level));
                let itself = same(&power.kind, "numina").then_some(&power.name);
                let numina: Vec<&String> =
                    itself.into_iter().chain(pairs.map(|(name, _)| name)).collect();
                let purchase = power.family.as_ref();
                let priced =
                    purchase.map(|family| format!("{}, {} xp", family.purchase, family.xp));
                let wanted: Vec<&str> =
                    priced.iter().chain(numina.iter().copied()).map(|name| &**name).collect();
                if wanted.is_empty() {
                    self.doubt = unlisted;
                } else {
                    let names = purchase.map(|family| &family.purchase).into_iter().chain(numina);
                    self.require_one(names, wanted.join(", or "));
                }
            }
        }
    }
}
