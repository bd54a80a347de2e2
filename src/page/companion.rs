//! The page's requests, and who answers each.

use serde::Deserialize;
use serde_json::{Value, json};

use super::bookmark::bookmarked;
use super::changes::{Edit, Editor};
use super::form::{FormMaker, SHELL};
use super::keeping::{Kept, forms, shown};
use super::reply::Asker;
use super::shelf::Bookshelf;
use super::values::{Values, settle, typed_from, values_of};
use super::ways::ways;
use crate::engine::{Engine, Progress, Runner, Settings};
use crate::error::{Error, Result};
use crate::party::{Record, Roster};
use crate::question::{Ask, Input, Kind, Mistake, OPTIONS, Part, Typed, Voice};
use crate::report::{cards, screen};
use crate::rulebook::{Fault, PackedBook};
use crate::scene::Tableau;
use crate::text::phrase::capitalised;
use crate::text::words::Word;
use crate::view::fault::worded;

/// A question as an address, a form or an old bookmark gives it.
#[derive(Debug, Deserialize)]
#[serde(untagged)]
enum Asked {
    Line {
        line: String,
    },
    /// `changed` is the field just edited, or `None` on turning to another question.
    Form {
        command: String,
        values: Values,
        changed: Option<String>,
    },
    Bookmark {
        bookmark: Vec<(String, String)>,
    },
}

#[derive(Debug, Deserialize)]
#[serde(tag = "op", rename_all = "kebab-case")]
enum Request {
    /// Comes first, with what the report built into the page.
    Start {
        books: Vec<PackedBook>,
        party: Vec<Record>,
    },
    /// The form of a question, which is quick however long its answer takes.
    Form {
        asked: Asked,
        party: Vec<Record>,
    },
    Answer {
        line: String,
        party: Vec<Record>,
    },
    Csv {
        line: String,
        party: Vec<Record>,
    },
    Edit {
        kept: Kept,
        edit: Edit,
    },
    Ways {
        kept: Kept,
        bearer: usize,
        cleanses: bool,
    },
    Roster {
        kept: Kept,
    },
    Cards {
        kept: Kept,
    },
    Screen {
        rules: String,
    },
}

/// The engine of the odds page. It changes with the page's script, and is no part of the library's promise.
pub struct Companion {
    shelf: Bookshelf,
    exact: Runner,
}

impl Companion {
    /// `onlooker` is told the share of any long work that is done.
    pub fn new(onlooker: impl Fn(f64) + Send + Sync + 'static) -> Result<Companion> {
        let exact = Runner::new(
            Settings::default().engine(Engine::Exact).threads(1),
            Progress::watched_by(onlooker),
        )?;
        Ok(Companion { shelf: Bookshelf::new(Vec::new()), exact })
    }

    /// Answers one request, with `{"done": …}` or `{"problem": …}`.
    pub fn serve(&mut self, request: &str) -> String {
        let request = serde_json::from_str(request).map_err(|why| {
            Error::Input(format!("The page sent what its engine cannot read: {why}."))
        });
        match request.map_err(Fault::from).and_then(|request| self.answer(request)) {
            Ok(done) => json!({ "done": done }),
            Err(fault) => json!({ "problem": problem(&fault) }),
        }
        .to_string()
    }

    fn answer(&mut self, request: Request) -> Result<Value, Fault> {
        let (games, exact) = (&self.shelf.games, &self.exact);
        let roster = |party: &[Record]| Roster::from_records(party, games);
        let text = |bytes: Vec<u8>| Value::from(String::from_utf8_lossy(&bytes));
        Ok(match request {
            Request::Start { books, party } => {
                self.shelf =
                    Bookshelf::new(books.iter().map(PackedBook::unpacked).collect::<Result<_>>()?);
                let games = &self.shelf.games;
                let questions: Vec<_> =
                    Kind::ALL.iter().map(|kind| (kind.word(), kind.entry().menu)).collect();
                let first = [Kind::Counter, Kind::Strip].into_iter().find(|&kind| {
                    self.shelf.own.iter().any(|book| book.usual_action(kind).is_some())
                });
                json!({
                    "questions": questions,
                    "first": first.unwrap_or(Kind::Roll).word(),
                    "games": self.shelf.screened().map(|book| (&book.name, &book.title)).collect::<Vec<_>>(),
                    "forms": forms(games),
                    "kept": Kept::of(party),
                })
            }
            Request::Form { asked, party } => self.form(asked, &party)?,
            Request::Answer { line, party } => {
                let typed = Typed::read(&line, &SHELL)?;
                let book = self.shelf.book_for(&typed)?;
                let asker = Asker::new(&typed, &book, exact)?;
                json!(if typed.kind.is_some() {
                    asker.answer()?
                } else {
                    asker.options(&*self.shelf.party(party, &book)?)?
                })
            }
            Request::Csv { line, party } => {
                let typed = Typed::read(&line, &SHELL)?;
                let book = self.shelf.book_for(&typed)?;
                let asker = Asker::new(&typed, &book, exact)?;
                text(if typed.kind.is_some() {
                    asker.csv()?
                } else {
                    asker.options_csv(&*self.shelf.party(party, &book)?)?
                })
            }
            Request::Edit { kept, edit } => {
                let mut editor = Editor { kept, games, exact, warnings: Vec::new() };
                let said = editor.make(edit)?;
                shown(&editor.kept, &roster(&editor.kept.party)?, said, editor.warnings)
            }
            Request::Ways { kept, bearer, cleanses } => {
                let party = &roster(&kept.party)?;
                ways(&Tableau { scene: &kept.scene, party, games, exact }, bearer, cleanses)?
            }
            Request::Roster { kept } => text(kept.roster_csv()),
            Request::Cards { kept } => cards::page(games, &roster(&kept.party)?, exact)?.into(),
            Request::Screen { rules } => screen::page(self.shelf.named(&rules)?, exact)?.into(),
        })
    }

    /// What a question opens with. Only the dice and the game carry over from the last.
    fn opening(&self, kind: Option<Kind>, last: &Typed, party: &[Record]) -> Typed {
        let Some(kind) = kind else {
            let party = Roster::from_records(party, &self.shelf.games)
                .map_or(Vec::new(), |roster| roster.characters);
            let book = self
                .shelf
                .games
                .iter()
                .max_by_key(|book| party.iter().filter(|who| who.plays(book)).count());
            return Typed {
                kind,
                parts: Vec::from_iter(book.map(|book| (Part::Rules, book.name.clone()))),
            };
        };
        let answers = |name: &&str| {
            self.shelf.named(name).is_ok_and(|book| book.would_answer(&Ask::new(kind, None)))
        };
        let rules = last.get(Part::Rules).filter(answers).map(|name| (Part::Rules, name.into()));
        let number = |&(input, usual): &(Input, u16)| {
            let kept = last.get(input.into()).filter(|_| input == Input::Pool);
            (input.into(), kept.map_or(usual.to_string(), String::from))
        };
        Typed {
            kind: Some(kind),
            parts: rules.into_iter().chain(kind.entry().opening.iter().map(number)).collect(),
        }
    }

    fn form(&self, asked: Asked, party: &[Record]) -> Result<Value, Fault> {
        let typed = match asked {
            Asked::Line { line } => Typed::read(&line, &SHELL)?,
            Asked::Bookmark { bookmark } => bookmarked(&bookmark, &self.shelf),
            Asked::Form { command, values, changed } => {
                let mut typed = typed_from(Typed::command(&command)?, &values, &SHELL);
                let book = self.shelf.book_for(&typed).ok();
                match changed {
                    Some(changed) => settle(&mut typed, &changed, book.as_ref()),
                    None => typed = self.opening(typed.kind, &typed, party),
                }
                typed
            }
        };
        // A question with a mistake in it still has its form, in which to mend it.
        let unset = Typed {
            kind: typed.kind,
            parts: typed.parts.iter().filter(|(part, _)| *part == Part::Rules).cloned().collect(),
        };
        let book = [&typed, &unset]
            .into_iter()
            .find_map(|typed| self.shelf.book_for(typed).ok())
            .unwrap_or_else(|| self.shelf.games[0].clone());
        Ok(json!({
            "line": typed.to_string(),
            "command": typed.kind.map_or(OPTIONS, Kind::word),
            "fields": FormMaker { shelf: &self.shelf, book: &book, typed: &typed, party }.fields(),
            "values": values_of(&typed, &book),
        }))
    }
}

fn problem(fault: &Fault) -> Value {
    let error = worded(fault, Voice::Form);
    let words = capitalised(&error.to_string());
    let kind = match (fault, error) {
        (_, Error::Forbidden(_)) => "refused",
        (Fault::Mistaken(Mistake::Missing(_)), _) => "wanting",
        _ => "wrong",
    };
    json!({ "kind": kind, "words": if words.ends_with(['.', '?']) { words } else { words + "." } })
}
