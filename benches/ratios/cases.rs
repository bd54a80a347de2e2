//! Times the simulator on some questions, each beside a plain loop that gives the same answer.

use std::hint::black_box;

use spellodds::{Error, Input, Kind, Question, Rulebook, Settings};

use crate::plain_loops;
use crate::timer::BenchTimer;

/// The names of the ways in which a case is run.
pub const ONE_THREAD: &str = "one thread";
const TWO_THREADS: &str = "two threads";
const PORTABLE: &str = "portable";
const PLAIN_LOOP: &str = "plain loop";

/// How far a plain loop's answer may be from ours: six standard deviations of its smallest run.
const TOLERANCE: f64 = 0.02;

/// A question, and a plain loop that answers it too.
pub struct BenchCase {
    name: &'static str,
    rules: Rulebook,
    question: Question,
    cell_count: u64,
    /// The metric of the question's last cell that the plain loop gives.
    metric: &'static str,
    /// Takes a number of trials.
    plain_loop: fn(u64) -> f64,
}

impl BenchCase {
    fn answer(&self, settings: &Settings) -> f64 {
        let answer = self
            .question
            .answer(&self.rules, settings)
            .expect("the question is allowed");
        let last_cell = answer.cells().last().expect("the question has a cell");
        last_cell.value(self.metric).expect("the metric applies")
    }

    /// Checks that the plain loop and the simulator agree, and then times both.
    pub fn time(&self, timer: &mut BenchTimer) {
        let is_sweep = self.cell_count > 1;
        let trials = if is_sweep { 10_000_000 } else { 100_000_000 };
        let plain_trials = if is_sweep { 25_000 } else { 2_000_000 };
        let one_thread = Settings::default().trials(trials).threads(1);
        let run_plain_loop = || (self.plain_loop)(plain_trials);

        let gap = (self.answer(&one_thread) - run_plain_loop()).abs();
        assert!(gap < TOLERANCE, "{}", self.name);

        timer.time(
            self.name,
            PLAIN_LOOP,
            plain_trials * self.cell_count,
            run_plain_loop,
        );
        let mut time_simulator = |name, settings: Settings| {
            timer.time(self.name, name, trials * self.cell_count, || {
                self.answer(&settings)
            });
        };
        time_simulator(ONE_THREAD, one_thread.clone());
        // A case or two are enough to show what threads and the instruction set do.
        if self.name == "roll" || self.name == "sweep" {
            time_simulator(TWO_THREADS, one_thread.clone().threads(2));
        }
        if self.name == "roll" {
            time_simulator(PORTABLE, one_thread.portable());
        }
    }
}

pub fn all_cases() -> Result<Vec<BenchCase>, Error> {
    let mut cases = plain_roll_cases()?;
    cases.extend(magic_cases()?);
    cases.extend(special_dice_cases()?);
    Ok(cases)
}

fn six_dice(kind: Kind) -> Question {
    Question::new(kind).input(Input::Pool, [6])
}

fn plain_roll_cases() -> Result<Vec<BenchCase>, Error> {
    let sweep = Question::new(Kind::Roll)
        .input(Input::Pool, 1..=15)
        .input(Input::Difficulty, 3..=10);
    Ok(vec![
        BenchCase {
            name: "roll",
            rules: Rulebook::load("v20")?,
            question: six_dice(Kind::Roll).input(Input::Difficulty, [8]),
            cell_count: 1,
            metric: "at_least[1]",
            plain_loop: |trials| plain_loops::one_roll::<false>(trials, black_box(6), black_box(8)),
        },
        BenchCase {
            name: "sweep",
            rules: Rulebook::load("v20")?,
            question: sweep.clone(),
            cell_count: 15 * 8,
            metric: "at_least[1]",
            plain_loop: plain_loops::sweep,
        },
        BenchCase {
            name: "only botch",
            rules: Rulebook::load("v20")?,
            question: sweep.only("botch")?,
            cell_count: 15 * 8,
            metric: "botch",
            plain_loop: plain_loops::botch_sweep,
        },
    ])
}

fn magic_cases() -> Result<Vec<BenchCase>, Error> {
    let mut strip = six_dice(Kind::Strip).input(Input::Casts, [3]);
    for effect in [
        "Stone Skin:6",
        "Shield:4",
        "Blur:stored",
        "Hex:area:harmful",
    ] {
        strip = strip.effect(effect.parse()?);
    }
    Ok(vec![
        BenchCase {
            name: "unweave",
            rules: Rulebook::load("modern-nights")?,
            question: six_dice(Kind::Unweave)
                .input(Input::Willpower, [5])
                .input(Input::Spell, [5]),
            cell_count: 1,
            metric: "success",
            plain_loop: plain_loops::unweave,
        },
        BenchCase {
            name: "counter",
            rules: Rulebook::load("modern-nights")?,
            question: six_dice(Kind::Counter).input(Input::CasterPool, [5]),
            cell_count: 1,
            metric: "stopped",
            plain_loop: plain_loops::counter,
        },
        BenchCase {
            name: "strip",
            rules: Rulebook::load("scarterra")?,
            question: strip,
            cell_count: 1,
            metric: "stripped[Shield]",
            plain_loop: plain_loops::strip,
        },
    ])
}

fn special_dice_cases() -> Result<Vec<BenchCase>, Error> {
    let chronicles = Rulebook::load("chronicles")?;
    Ok(vec![
        BenchCase {
            name: "ten-again",
            rules: Rulebook::load("v20")?.set(&["dice.again=10"])?,
            question: six_dice(Kind::Roll).input(Input::Difficulty, [8]),
            cell_count: 1,
            metric: "at_least[1]",
            plain_loop: |trials| plain_loops::one_roll::<true>(trials, black_box(6), black_box(8)),
        },
        BenchCase {
            name: "rote",
            rules: chronicles.clone(),
            question: six_dice(Kind::Roll).with("rote"),
            cell_count: 1,
            metric: "at_least[3]",
            plain_loop: plain_loops::rerolled::<6>,
        },
        BenchCase {
            name: "reroll two",
            rules: chronicles.set(&["dice.reroll=failures", "dice.reroll-limit=2"])?,
            question: six_dice(Kind::Roll),
            cell_count: 1,
            metric: "at_least[3]",
            plain_loop: plain_loops::rerolled::<2>,
        },
        BenchCase {
            name: "double 9s",
            rules: Rulebook::load("exalted")?,
            question: six_dice(Kind::Roll).with("double-9s"),
            cell_count: 1,
            metric: "at_least[3]",
            plain_loop: plain_loops::double_nines,
        },
        BenchCase {
            name: "hunger",
            rules: Rulebook::load("v5")?,
            question: six_dice(Kind::Roll).input(Input::Hunger, [2]),
            cell_count: 1,
            metric: "messy_critical[3]",
            plain_loop: plain_loops::hunger,
        },
    ])
}

pub fn print_summary(cases: &[BenchCase], timer: &BenchTimer) {
    println!("\nNanoseconds for a trial of a cell, and the speed-up");
    for case in cases {
        print_speed_up(case.name, ONE_THREAD, PLAIN_LOOP, timer);
        print_speed_up(case.name, PORTABLE, PLAIN_LOOP, timer);
        print_speed_up(case.name, TWO_THREADS, ONE_THREAD, timer);
    }
    for (case, base) in [("rote", "ten-again"), ("rote", "roll"), ("hunger", "roll")] {
        if let Some(case_time) = timer.median(case, ONE_THREAD)
            && let Some(base_time) = timer.median(base, ONE_THREAD)
        {
            let ratio = base_time / case_time;
            println!("{case} runs at {ratio:.2} of the speed of {base}");
        }
    }
}

/// Compares two ways of running a case, if both were run.
fn print_speed_up(case: &str, fast: &str, slow: &str, timer: &BenchTimer) {
    if let Some(fast_time) = timer.median(case, fast)
        && let Some(slow_time) = timer.median(case, slow)
    {
        let speed_up = slow_time / fast_time;
        println!("{case:10} {fast:12}{fast_time:7.3}   {slow:11}{slow_time:8.3} {speed_up:7.2}x");
    }
}
