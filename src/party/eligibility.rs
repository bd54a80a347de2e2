//! Deciding whether one character may use one action against one power.
//!
//! A setting that is read with `read_if(trace, |_| false)` is recorded as one that could change the
//! answer, but is not cited under it.

use super::character_sheet::CharacterSheet;
use super::verdict::{EligibilityReason, EligibilityVerdict, MissingRequirement};
use crate::question::Kind;
use crate::rulebook::keys::{RequiredMatch, Trait};
use crate::rulebook::{Action, Power, PowerRule, Trace};
use crate::text::names::same_name;

impl CharacterSheet<'_> {
    /// Decides whether the character may use an action of their splat with some modifiers.
    ///
    /// `against` is the power that is faced and its level, if one is named.
    pub fn check_eligibility(
        &self,
        action: &Action,
        kind: Kind,
        against: Option<(&Power, u16)>,
        modifier_ids: &[String],
        trace: &mut Trace,
    ) -> EligibilityVerdict {
        if action.rules_for(kind).is_none() {
            return EligibilityReason::Refused(action.refusal(kind).into()).into();
        }
        let access = &action.access;
        let mut check = RequirementCheck::new(self, trace);
        let caveat = access.caveat.read(check.trace);
        check.note_caveat(caveat.as_deref());

        let needs = access.needs.read(check.trace);
        check.require_all(needs);
        if !check.missing.is_empty() && access.power_rules.is_empty() {
            let missing = needs.iter().filter(|needed| !self.has_trait(needed, trace));
            return EligibilityReason::NotLearnt(missing.cloned().collect()).into();
        }

        if let Some((power, level)) = against
            && !access.power_rules.is_empty()
        {
            match self.book.rule_against(action, kind, power, check.trace) {
                Ok(Some(rule)) => {
                    check.apply_power_rule(rule, power, level, modifier_ids);
                    if kind == Kind::Counter {
                        let is_able = check.missing.is_empty();
                        check.is_free = *rule.is_free.read_if(check.trace, |_| is_able);
                    }
                }
                Ok(None) => check.note_uncovered_power(action, power),
                Err(prohibition) => return EligibilityReason::Prohibited(prohibition).into(),
            }
        }

        for id in modifier_ids {
            if let Some(overrides) = action.modifier_override(id) {
                let needs = overrides.needs.read(check.trace);
                check.require_all(needs);
            }
        }
        check.into_verdict()
    }

    /// Whether the character has the traits that a rule asks for against its weakest power.
    fn meets_easiest_case(&self, rule: &PowerRule, trace: &mut Trace) -> bool {
        let level_trait = rule.needs_at_level.read_if(trace, |_| false);
        let mut needs = rule.needs.read_if(trace, |_| false).clone();
        if let Some(name) = level_trait {
            needs.push(Trait {
                name: name.clone(),
                rating: None,
            });
        }
        let is_forbidden = rule.never.read_if(trace, |_| false).is_some();
        !is_forbidden && needs.iter().all(|needed| self.has_trait(needed, trace))
    }
}

/// What a character has and lacks for one action, gathered one requirement at a time.
struct RequirementCheck<'a> {
    sheet: &'a CharacterSheet<'a>,
    trace: &'a mut Trace,
    /// The traits that were required, and that the character has.
    met: Vec<Trait>,
    missing: Vec<MissingRequirement>,
    /// Why the GM must decide even if nothing is missing. A later reason replaces an earlier one.
    gm_call: Option<EligibilityReason>,
    // These become the fields of the same names in `EligibilityVerdict`.
    has_half_dice: bool,
    is_free: bool,
    can_guard: Option<String>,
    is_unlearnt: bool,
}

impl<'a> RequirementCheck<'a> {
    fn new(sheet: &'a CharacterSheet<'a>, trace: &'a mut Trace) -> RequirementCheck<'a> {
        RequirementCheck {
            sheet,
            trace,
            met: Vec::new(),
            missing: Vec::new(),
            gm_call: None,
            has_half_dice: false,
            is_free: false,
            can_guard: None,
            is_unlearnt: false,
        }
    }

    fn into_verdict(self) -> EligibilityVerdict {
        let reason = if !self.missing.is_empty() {
            EligibilityReason::Lacks(self.missing)
        } else if let Some(reason) = self.gm_call {
            reason
        } else {
            EligibilityReason::MeetsRequirements(self.met)
        };
        EligibilityVerdict {
            reason,
            has_half_dice: self.has_half_dice,
            is_free: self.is_free,
            can_guard: self.can_guard,
            is_unlearnt: self.is_unlearnt,
        }
    }

    fn note_caveat(&mut self, caveat: Option<&str>) {
        if let Some(caveat) = caveat {
            self.gm_call = Some(EligibilityReason::Caveat(caveat.into()));
        }
    }

    fn note_unlisted_requirements(&mut self, power: &Power, level: u16) {
        let reason = EligibilityReason::RequirementsNotListed(power.name.clone(), level);
        self.gm_call = Some(reason);
    }

    /// Leaves it to the GM, since none of the action's rules is about this power.
    fn note_uncovered_power(&mut self, action: &Action, power: &Power) {
        self.gm_call = Some(EligibilityReason::PowerNotCovered(power.name.clone()));
        let mut rules = action.access.power_rules.iter();
        self.is_unlearnt = !rules.any(|rule| self.sheet.meets_easiest_case(rule, self.trace));
    }

    fn require_all(&mut self, needs: &[Trait]) {
        for needed in needs {
            self.require(needed.clone());
        }
    }

    fn require(&mut self, mut needed: Trait) {
        let dots = self.sheet.dots(&needed.name, self.trace);
        if dots.unwrap_or(0) < needed.dots() {
            self.missing.push(MissingRequirement::Trait(needed));
            return;
        }
        // Where a rating was asked for, the verdict gives the character's own.
        if needed.rating.is_some() {
            needed.rating = dots;
        }
        self.met.push(needed);
    }

    fn require_dots(&mut self, name: &str, dots: u16) {
        self.require(Trait {
            name: name.into(),
            rating: Some(dots),
        });
    }

    /// Counts as met the first of `names` that the character has a dot in. Returns whether there
    /// is one.
    fn meet_any<'n>(&mut self, names: impl IntoIterator<Item = &'n String>) -> bool {
        for name in names {
            if self.sheet.dots(name, self.trace).unwrap_or(0) > 0 {
                self.met.push(Trait {
                    name: name.clone(),
                    rating: None,
                });
                return true;
            }
        }
        false
    }

    /// Applies the action's rule for powers of this kind.
    fn apply_power_rule(
        &mut self,
        rule: &PowerRule,
        power: &Power,
        level: u16,
        modifier_ids: &[String],
    ) {
        let needs = rule.needs.read(self.trace);
        self.require_all(needs);
        if let Some(name) = rule.needs_at_level.read(self.trace) {
            self.require_dots(name, level);
        }
        let rule_caveat = rule.caveat.read(self.trace);
        self.note_caveat(rule_caveat.as_deref());

        match rule.required_match.read(self.trace) {
            None => {}
            Some(RequiredMatch::SamePower) => self.require_dots(&power.name, 1),
            Some(RequiredMatch::ListedSpheres) => self.require_listed_spheres(power, level),
            Some(RequiredMatch::FamilySphere) => self.require_family_sphere(power, level),
            Some(RequiredMatch::PurchaseOrNumina) => self.require_purchase_or_numina(power, level),
        }
        if self.is_for_another(modifier_ids) {
            self.can_guard = self.require_dots_to_guard(rule);
        }
        let power_caveat = power.caveat.read(self.trace);
        self.note_caveat(power_caveat.as_deref());

        // Half dice bear on the answer only for a character who gets to roll.
        let is_able = self.missing.is_empty();
        if let Some(exceptions) = rule.half_dice_unless.read_if(self.trace, |_| is_able) {
            self.has_half_dice = !exceptions.iter().any(|name| same_name(name, &power.name));
        }
    }

    /// Requires every Sphere that the power lists for this level.
    fn require_listed_spheres(&mut self, power: &Power, level: u16) {
        let spheres_by_level = power.spheres.read(self.trace);
        match spheres_by_level
            .iter()
            .rfind(|(levels, _)| levels.contains(&level))
        {
            Some((_, spheres)) => self.require_all(spheres),
            None => self.note_unlisted_requirements(power, level),
        }
    }

    /// Requires a dot in any one Sphere of the power's family.
    fn require_family_sphere(&mut self, power: &Power, level: u16) {
        let spheres = match self.sheet.book.powers.family(power, self.trace) {
            Some(family) => family.spheres.read(self.trace).as_slice(),
            None => &[],
        };
        if spheres.is_empty() {
            self.note_unlisted_requirements(power, level);
        } else if !self.meet_any(spheres) {
            self.missing
                .push(MissingRequirement::DotInAny(spheres.to_vec()));
        }
    }

    /// Requires the purchase against the power's family, or any of the Numina that match the power.
    fn require_purchase_or_numina(&mut self, power: &Power, level: u16) {
        let numina = self.matching_numina(power, level);
        let family = self.sheet.book.powers.family(power, self.trace);
        let purchase = family.map(|family| family.purchase.read(self.trace));
        if purchase.is_none() && numina.is_empty() {
            self.note_unlisted_requirements(power, level);
            return;
        }
        if self.meet_any(purchase) || self.meet_any(numina.iter().copied()) {
            return;
        }
        let price = family.map(|family| *family.xp.read(self.trace));
        let priced_purchase = purchase.cloned().zip(price);
        let numina = numina.into_iter().cloned().collect();
        self.missing
            .push(MissingRequirement::Purchase(priced_purchase, numina));
    }

    /// Returns the Numina that match a power at this level. One of the Numina matches itself.
    fn matching_numina<'p>(&mut self, power: &'p Power, level: u16) -> Vec<&'p String> {
        let listed = power.numina.read(self.trace);
        let mut numina = Vec::new();
        if same_name(power.kind.read(self.trace), "numina") {
            numina.push(&power.name);
        }
        for (name, levels) in listed {
            if levels.contains(&level) {
                numina.push(name);
            }
        }
        numina
    }

    /// Whether the modifiers include the one for countering on another's behalf.
    fn is_for_another(&mut self, modifier_ids: &[String]) -> bool {
        let setting = &self.sheet.book.counter.for_another;
        match setting.read_if(self.trace, |_| false) {
            Some(for_another) => modifier_ids.iter().any(|id| same_name(id, for_another)),
            None => false,
        }
    }

    /// Returns whom the character's dots let them guard, if the rule limits that. With too few
    /// dots to guard anyone, the dots that are needed are noted as missing.
    fn require_dots_to_guard(&mut self, rule: &PowerRule) -> Option<String> {
        let trait_name = rule.needs_at_level.read(self.trace).as_ref()?;
        let bands = rule.guards.read(self.trace);
        let dots = self.sheet.dots(trait_name, self.trace).unwrap_or(0);
        if let Some(whom) = guarded_with(bands, dots) {
            return Some(whom);
        }

        let listed_dots = bands.iter().flat_map(|(band, _)| band).copied();
        match listed_dots.clone().filter(|&listed| listed > dots).min() {
            Some(needed_dots) => {
                self.raise_missing_rating(trait_name, needed_dots);
                None
            }
            // More dots than any that are listed do as much as the most that are.
            None => guarded_with(bands, listed_dots.max()?),
        }
    }

    /// Notes a rating as missing. If the trait is missing already, the higher rating is kept.
    fn raise_missing_rating(&mut self, name: &str, dots: u16) {
        for requirement in &mut self.missing {
            if let MissingRequirement::Trait(needed) = requirement
                && needed.name == name
            {
                needed.rating = needed.rating.max(Some(dots));
                return;
            }
        }
        self.missing.push(MissingRequirement::Trait(Trait {
            name: name.into(),
            rating: Some(dots),
        }));
    }
}

/// Returns whom exactly so many dots can guard. The last band that lists them wins.
fn guarded_with(bands: &[(Vec<u16>, String)], dots: u16) -> Option<String> {
    let (_, whom) = bands.iter().rfind(|(band, _)| band.contains(&dots))?;
    Some(whom.clone())
}
