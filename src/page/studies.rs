//! Answering whatever the page is asked: a question, a study of one, a file of claims or a fight.

use std::path::Path;

use serde_json::json;

use super::figures::claim_in_words;
use super::finding::{Finding, Offer};
use super::inquiry::{
    AXIS, BASE, BEST, FILE, FOR, GOAL, Inquiry, LINES, LOG, METRIC, Study, TO, VERSUS,
};
use super::keeping::Kept;
use super::reply::{Asker, charted, check_room, read};
use super::turning::{studies, turned};
use crate::engine::{Effort, Engine, MOST_TRIALS};
use crate::error::bad_input;
use crate::fight::{Encounter, EncounterFile, Plans, RACE_TRIALS, Race};
use crate::question::{Input, Kind, Mistake, Part, Typed, Vary, Voice};
use crate::render::{Block, Document, Records};
use crate::rulebook::{Basis, Fault, Note, Rulebook};
use crate::study::audit::Audit;
use crate::study::claims::{ClaimReader, Claims};
use crate::study::compare::Comparison;
use crate::study::options::Bench;
use crate::study::parity::Parity;
use crate::study::review::idle_keys;
use crate::study::sensitivity::Sensitivity;
use crate::study::solve::{Solution, UNKNOWNS};
use crate::study::survey::Survey;
use crate::study::tune::Tuning;
use crate::text::numbers::count;
use crate::text::words::Word;
use crate::tree::Node;
use crate::view;
use crate::view::changes::idle_in_words;
use crate::view::compare::side_names;
use crate::view::encounter::{race, versus};
use crate::view::tidy::Tidy;

/// The candidates of a tuning that are shown.
const TOP: usize = 5;

impl Asker<'_> {
    pub fn find(&self) -> Result<Finding, Fault> {
        let (Inquiry { study, asks, typed }, mut idle) = (self.inquiry, Vec::new());
        let mut finding = match study {
            Some(Study::Audit) => self.audit()?,
            Some(Study::Tune) => self.tune()?,
            Some(Study::Encounter) => self.fight()?,
            _ => {
                let book = self.shelf.book_for(typed)?;
                idle.extend((typed.get(Part::Set).is_some() || !asks).then(|| idle_keys(&book)));
                self.under(&book)?
            }
        };
        finding.warnings.extend(idle.iter().flatten().map(idle_in_words));
        let is_rolled =
            finding.basis.trials.is_some() || self.runner.settings.engine != Engine::Exact;
        let is_idle = |part: &Part| match *part {
            Part::Shell("threads" | "format" | "roster") => true,
            Part::Shell("trials" | "precision" | "seed") => !is_rolled,
            METRIC | AXIS | LINES if !asks => true,
            _ => *asks && !self.inquiry.takes(*part),
        };
        finding
            .basis
            .notes
            .extend(typed.parts.iter().map(|(part, _)| *part).filter(is_idle).map(Note::Unused));
        finding.basis.voice = Voice::Form;
        if let Some(title) = typed.get(Part::Shell("title")) {
            finding
                .shown
                .iter_mut()
                .chain([&mut finding.whole])
                .for_each(|document| document.retitle(title));
        }
        Ok(finding)
    }

    fn need(&self, part: Part) -> Result<&str, Mistake> {
        self.typed.get(part).ok_or_else(|| Mistake::Unreadable(part, "choose one".into()))
    }

    fn found(&self, document: Document, records: Records, basis: &Basis) -> Finding {
        let is_wanted =
            self.wants_csv || !self.inquiry.asks && self.inquiry.study != Some(Study::Compare);
        Finding {
            csv: if is_wanted { records.into_csv() } else { Vec::new() },
            ..Finding::new(document, basis.clone())
        }
    }

    fn under(&self, book: &Rulebook) -> Result<Finding, Fault> {
        let Inquiry { study, asks, typed } = self.inquiry;
        let base = || self.shelf.filed(self.need(BASE)?);
        let mut finding = match (study, typed.kind) {
            (None, None) => return self.options(book),
            (None, _) => self.answer(book)?,
            (Some(Study::Solve), _) => self.solve(book)?,
            (Some(Study::Parity), _) => self.parity(book)?,
            (Some(Study::Sensitivity), _) => {
                let study = Sensitivity::measure(
                    book,
                    &self.question()?,
                    self.pick()?.as_ref(),
                    &self.runner,
                    true,
                )?;
                self.found(
                    view::sensitivity::document(&study),
                    view::sensitivity::records(&study),
                    &study.basis,
                )
            }
            _ if !asks => return self.survey([&base()?, book]),
            (_, None) => self.bench(&[base()?, book.clone()])?,
            _ => self.comparison([&base()?, book])?,
        };
        let rules = typed.get(Part::Rules).unwrap_or(&book.name);
        let others = [None]
            .into_iter()
            .chain(studies(typed, book).into_iter().map(Some))
            .filter(|other| other != study);
        let lead = |other: Option<Study>| {
            (
                other.map_or("The plain odds", Study::finds).into(),
                turned(self.inquiry, other, book, rules).to_string(),
            )
        };
        finding.further = others.map(lead).collect();
        Ok(finding)
    }

    fn solve(&self, book: &Rulebook) -> Result<Finding, Fault> {
        let name = self.need(FOR)?;
        let is_it = |input: &Input| {
            Input::parse(name, "") == Ok(*input)
                || Part::Number(*input).other_names().contains(&name)
        };
        let known = || UNKNOWNS.map(|input| input.word().into()).into();
        let unknown = UNKNOWNS.into_iter().find(is_it).ok_or_else(|| Mistake::Unknown {
            part: FOR,
            typed: name.into(),
            known: known(),
        })?;
        let goal = self
            .inquiry
            .goal()
            .ok_or(Mistake::Unreadable(GOAL, "give a chance such as 75%, or a number".into()))?;
        let mut solution = Solution::find(
            book,
            &self.typed.question()?,
            unknown,
            &goal.parse()?,
            &self.runner,
            true,
        )?;
        solution.answer.basis.voice = Voice::Form;
        Ok(self.found(
            view::solve::document(&solution),
            view::solve::records(&solution),
            &solution.answer.basis,
        ))
    }

    fn parity(&self, book: &Rulebook) -> Result<Finding, Fault> {
        self.need(TO)?;
        let kind =
            self.typed.kind.map(|kind| if kind == Kind::Counter { Kind::Roll } else { kind });
        let parts = self
            .typed
            .parts
            .iter()
            .filter(|(part, _)| self.inquiry.takes(*part))
            .cloned()
            .collect();
        let to = self.inquiry.reference().unwrap_or_default().parse()?;
        let parity = Parity::find(book, &Typed { kind, parts }.question()?, &to, &self.runner)?;
        Ok(self.found(
            view::parity::document(&parity),
            view::parity::records(&parity),
            &parity.basis,
        ))
    }

    fn survey(&self, books: [&Rulebook; 2]) -> Result<Finding, Fault> {
        let survey = Survey::run(books, &self.runner)?;
        let mut finding = self.found(
            view::survey::document(&survey),
            view::survey::records(&survey),
            &survey.basis,
        );
        let mut shown = finding.whole.clone();
        shown.0[0] = Block::Heading(1, view::survey::in_brief(&survey));
        let tables = shown.0.iter().position(|block| matches!(block, Block::Heading(2, _)));
        finding.rest.0 = shown.0.split_off(tables.unwrap_or(shown.0.len()));
        Ok(Finding { shown: Some(shown), ..finding })
    }

    fn comparison(&self, books: [&Rulebook; 2]) -> Result<Finding, Fault> {
        let question = self.question()?;
        let mut comparison = Comparison::plan(books, &question, &self.runner, true)?;
        comparison.basis.voice = Voice::Form;
        let picked = self
            .pick()?
            .map(|pick| pick.among(&comparison.outlook.metrics, "Figure"))
            .transpose()?;
        let (along, picked) = (self.along(&comparison.swept)?, picked.as_deref());
        let shown = picked.map_or_else(|| view::compare::usual_metrics(&comparison), Vec::from);
        let held = if self.wants_csv { comparison.outlook.metrics.len() } else { shown.len() };
        check_room(comparison.outlook.allowed / 2 * 3 * held)?;
        comparison.run(&self.runner, |lot| {
            lot.iter_mut()
                .filter(|_| !self.wants_csv)
                .for_each(|pair| pair.keep(|metric| shown.contains(metric)));
            Ok(())
        })?;
        let cells = comparison.pairs.iter().flat_map(|pair| &pair.sides);
        let document = match along {
            Some(along) => {
                view::plotted::before_and_after(&comparison, &along, &charted(picked, cells))
            }
            None => view::compare::document(&comparison, picked),
        };
        let tidy = Tidy::asking(&question, self.runner.settings.seed);
        let rows =
            Box::new(comparison.pairs.iter().flat_map(|pair| view::compare::rows(&tidy, pair)));
        Ok(self.found(
            document,
            Records { columns: view::compare::columns(&tidy), rows },
            &comparison.basis,
        ))
    }

    fn bench(&self, books: &[Rulebook; 2]) -> Result<Finding, Fault> {
        use view::options::bench::{comparison_records, document, picked};
        let party = self.shelf.party(self.party.to_vec(), &books[1])?;
        let bench = Bench::of(books, &party, &self.typed.threat()?, &self.runner)?;
        let document = document(&bench, true, picked(&bench, self.pick()?)?.as_ref());
        Ok(self.found(document, comparison_records(&bench), &bench.basis))
    }

    fn settings(&self) -> Vec<String> {
        self.typed.all(Part::Set).map(String::from).collect()
    }

    pub fn claims(&self) -> Result<Claims, Fault> {
        self.claims_in(self.need(FILE)?)
    }

    /// Whatever roster they name is the page's party.
    pub fn claims_in(&self, file: &str) -> Result<Claims, Fault> {
        let (folder, set) = (&self.shelf.folder, self.settings());
        let sheet = |_: &Path| match self.party {
            [] => bad_input!(
                "A claim is about the party, and there is nobody in it yet. Open a roster under Party."
            ),
            party => Ok(Kept::of(party.to_vec()).roster_csv()),
        };
        let reader = ClaimReader {
            rules: self.typed.get(Part::Rules),
            set: &set,
            import: &|path| folder.import(path),
            sheet: &sheet,
        };
        let paper = folder.need(file)?;
        let (mut claims, tree) =
            (reader.read(Path::new(&paper.name), &paper.text, &self.runner)?, paper.tree()?);
        for (claim, node) in claims.all.iter_mut().zip(tree.list_of("claim", Ok)?) {
            claim.says = claim_in_words(node);
        }
        Ok(claims)
    }

    fn audit(&self) -> Result<Finding, Fault> {
        let audit = Audit::run(self.claims()?, &self.runner)?;
        Ok(self.found(view::audit::document(&audit), view::audit::records(&audit), &audit.basis))
    }

    /// A fight can only be simulated, and tuning is exact.
    pub fn tunable(&self, file: &str) -> Result<Claims, Fault> {
        let mut claims = self.claims_in(file)?;
        let fights = claims.all.extract_if(.., |claim| claim.is_of_a_fight());
        let told = fights.map(|claim| {
            Note::Told(format!("\"{}\" is about a fight, so tuning leaves it out", claim.says))
        });
        claims.basis.notes.extend(told);
        if claims.all.is_empty() {
            bad_input!("Every claim is about a fight, and those cannot be tuned.");
        }
        Ok(claims)
    }

    pub fn tuning(&self) -> Result<Tuning, Fault> {
        let mut vary = Vec::new();
        for text in self.typed.all(Part::Vary) {
            Vary::add(&mut vary, text).map_err(Mistake::Garbled)?;
        }
        let claims = self.tunable(self.need(FILE)?)?;
        let base = Tuning::base(&claims, &vary, &self.settings())?;
        for own in &vary {
            // A value may need another key's, so one alone is only held to its own key's range.
            let is_stray = |value: &&String| {
                let setting = Node::from_setting("", &format!("value={value}")).ok();
                let key = base
                    .key_at(&own.path())
                    .filter(|key| key.paths().any(|path| path.len() == own.path().len()));
                key.zip(setting).is_some_and(|(key, setting)| {
                    setting.get("value").is_some_and(|value| key.spec.read(value).is_err())
                })
            };
            if let Some(value) = own.values.iter().find(is_stray) {
                bad_input!(
                    "{value} is not a value that \"{}\" can have. Change the values to try.",
                    own.name()
                );
            }
        }
        Ok(Tuning::search(
            claims,
            base,
            &vary,
            TOP,
            &self.runner.using(Engine::Exact, self.runner.settings.effort),
        )?)
    }

    fn tune(&self) -> Result<Finding, Fault> {
        let (tuning, file) = (self.tuning()?, self.need(FILE)?);
        let held = tuning.present.iter().filter(|verdict| verdict.holds()).count();
        let changing =
            tuning.shown.iter().filter(|shown| !shown.settings.is_empty() && shown.held() > held);
        let offers = changing.map(|shown| Offer {
            words: format!(
                "Meets {} of {}. {}",
                shown.held(),
                tuning.claims.len(),
                view::tune::in_words(shown)
            ),
            edit: json!({ "change": "tune", "file": file, "settings": shown.settings }),
        });
        let finding =
            self.found(view::tune::document(&tuning), view::tune::records(&tuning), &tuning.basis);
        Ok(Finding { offers: offers.collect(), ..finding })
    }

    /// A fight's file, and the rules that the line or else the file gives it.
    pub fn fight_file(&self, part: Part) -> Result<(EncounterFile, Rulebook), Fault> {
        let (folder, name) = (&self.shelf.folder, self.need(part)?);
        let file =
            EncounterFile::parse(Path::new(&folder.need(name)?.name), &folder.need(name)?.text)?;
        let book = match self.typed.get(Part::Rules) {
            Some(name) => self.shelf.filed(name)?,
            None => file.rulebook(&|path| folder.import(path))?,
        };
        Ok((file, book.set(&self.settings())?))
    }

    fn fight(&self) -> Result<Finding, Fault> {
        let mut given =
            [BASE, VERSUS, LOG, BEST].into_iter().filter(|&part| self.typed.get(part).is_some());
        let ((file, book), runner, study) = (self.fight_file(FILE)?, &self.runner, given.next());
        if let Some((one, other)) = study.zip(given.next()) {
            return Err(Mistake::Clash(one, other).into());
        }
        let encounter = file.set_up(&book)?;
        Encounter::trials(runner)?;
        match study {
            Some(BEST) => self.race(&Plans::of(&file, &book, self.need(BEST)?)?),
            Some(LOG) => {
                let (seed, number) = (
                    runner.settings.seed,
                    read(self.typed, LOG.name(), |text| count(text, MOST_TRIALS))?.unwrap_or(1),
                );
                let basis = Basis { trials: Some((1, 1)), ..encounter.basis(&runner.settings) };
                Ok(self.found(
                    view::log::document(&encounter, seed, number),
                    view::log::records(&encounter, seed, number),
                    &basis,
                ))
            }
            Some(VERSUS) => {
                let (other, rules) = self.fight_file(VERSUS)?;
                self.two_fights(
                    [encounter, other.set_up(&rules)?],
                    [self.need(FILE)?, self.need(VERSUS)?].map(String::from),
                )
            }
            Some(_) => {
                let base = self.shelf.filed(self.need(BASE)?)?;
                self.two_fights([file.set_up(&base)?, encounter], [base.caption(), book.caption()])
            }
            None => {
                let [outcomes] = Encounter::play_each([&encounter], runner)?;
                let records = view::encounter::records(&encounter, &outcomes);
                Ok(self.found(
                    view::encounter::document(&encounter, &outcomes),
                    records,
                    &outcomes.basis,
                ))
            }
        }
    }

    fn two_fights(&self, encounters: [Encounter; 2], names: [String; 2]) -> Result<Finding, Fault> {
        let (outcomes, basis) = Encounter::play_both(&encounters, &self.runner)?;
        let subtitle = format!("From {} to {}", names[0], names[1]);
        let document =
            versus::document(&encounters, &outcomes, &side_names(names), [&subtitle, "compare"]);
        Ok(self.found(document, versus::records(&encounters, &outcomes), &basis))
    }

    fn race(&self, plans: &Plans) -> Result<Finding, Fault> {
        let is_told = ["trials", "precision"]
            .into_iter()
            .any(|name| self.typed.get(Part::Shell(name)).is_some());
        let effort =
            if is_told { self.runner.settings.effort } else { Effort::Trials(RACE_TRIALS) };
        let mut found = Race::run(plans, &self.runner.using(Engine::Simulate, effort))?;
        found.basis.notes.insert(Note::Told(race::effort(plans, &found)));
        let (file, best) = (self.need(FILE)?, found.finalists[0].plan);
        let offer = (best != 0).then(|| {
            let tactics: Vec<String> =
                plans.entries_of(best).map(|entry| entry.node.value.to_string()).collect();
            let who = &plans.encounter.combatants[plans.who].name;
            Offer {
                words: format!("{who}: {}.", race::plan_in_words(plans, best)),
                edit: json!({ "change": "tactics", "file": file, "who": who, "tactics": tactics }),
            }
        });
        let finding =
            self.found(race::document(plans, &found), race::records(plans, &found), &found.basis);
        Ok(Finding { offers: Vec::from_iter(offer), ..finding })
    }
}
