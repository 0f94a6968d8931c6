//! `retrograde blocks`: count the colliding blocks, and verify their reversal.

use std::path::{Path, PathBuf};

use retrograde::Report;
use retrograde_core::blocks::{Approximation, BlockRun, Count, Number, Pair, Setup};
use retrograde_show::blocks::{
    BlocksScene, CollisionRange, Exact, Log, LogError, collision_number,
};
use retrograde_show::save_atomically;
use retrograde_show::settings::parse_whole;

use super::check::print_report;
use super::destination::Destination;
use super::failure::Failure;
use super::output::print;
use super::progress::{spin, watch, watch_harmless};

const EXAMPLES: &str = "\
Examples:
  retrograde blocks --digits 1000                       Count, with proof
  retrograde blocks --digits 7 --verify                 Step there and back, to the bit
  retrograde blocks --digits 7 --verify --method f64    Floats miss the start
  retrograde blocks --digits 4 --time-step 0.01         A fixed time step miscounts
  retrograde blocks --masses 0.5,1e20 --velocities 2,-1 --json
  retrograde blocks --digits 11 --log first.csv --range 1..1000

To watch them: retrograde play blocks-3, or blocks-6, or there-and-back";

/// The time step when only the method is named, in model time.
const USUAL_TIME_STEP: f64 = 0.001;

/// Count the colliding blocks, and verify that they retrace their run
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Use the masses that count out this many digits of π [default: 3]
    #[arg(long, value_name = "N", conflicts_with = "masses", allow_negative_numbers = true)]
    #[arg(value_parser = parse_whole::<u32>)]
    digits: Option<u32>,

    /// Any positive masses, the block at the wall first; read exactly, as 0.5, 1e20 or 1/3
    #[arg(long, value_name = "m,M", value_parser = pair, allow_hyphen_values = true)]
    masses: Option<Pair<Number>>,

    /// Velocities at the start, positive away from the wall [default: 0,-1]
    #[arg(long, value_name = "v,V", value_parser = pair, allow_hyphen_values = true)]
    velocities: Option<Pair<Number>>,

    /// Distances from the wall at the start [default: 1,2]
    #[arg(long, value_name = "x,X", value_parser = pair, allow_hyphen_values = true)]
    positions: Option<Pair<Number>>,

    /// Run forwards, negate the velocities, run again, and compare with the start
    #[arg(long)]
    verify: bool,

    /// How to run the blocks, beside the proved count [default: exact]
    #[arg(long, value_enum, ignore_case = true)]
    method: Option<Method>,

    /// The model time of one step; implies --method time-step [default: 0.001]
    #[arg(long, value_name = "DT", value_parser = float, allow_negative_numbers = true)]
    time_step: Option<f64>,

    /// Also print the state just after this collision, counted from 1
    #[arg(long, value_name = "N", value_parser = collision_number, allow_negative_numbers = true)]
    collision: Option<Count>,

    /// Write each exact collision as a row of CSV; - is standard output
    #[arg(long, value_name = "FILE.csv")]
    log: Option<PathBuf>,

    /// The collisions to log, both ends included: 100..200, ..200 or 100..
    #[arg(long, value_name = "A..B", requires = "log")]
    range: Option<CollisionRange>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Method {
    /// Verify collision by collision in whole numbers, or by powers if there are too many
    Exact,
    /// Verify by powers of the collision map
    Powers,
    /// Step from collision to collision in floats
    F64,
    /// Step by a fixed time in floats
    TimeStep,
}

fn pair(text: &str) -> Result<Pair<Number>, String> {
    let number = |text: &str| text.parse::<Number>().map_err(|error| error.to_string());
    match text.split(',').collect::<Vec<_>>()[..] {
        [small, large] => Ok(Pair::new(number(small)?, number(large)?)),
        _ => Err("give two numbers with one comma between them, as in 0.5,10000".into()),
    }
}

fn float(text: &str) -> Result<f64, retrograde_core::blocks::NumberError> {
    Ok(text.parse::<Number>()?.reading().to_f64())
}

impl Args {
    fn setup(&self) -> Result<Setup, Failure> {
        let mut scene = BlocksScene::default();
        (scene.digits, scene.masses) = (self.digits, self.masses.clone().map(Exact));
        scene.velocities = self.velocities.clone().map_or(scene.velocities, Exact);
        scene.positions = self.positions.clone().map_or(scene.positions, Exact);
        scene.setup().map_err(Failure::bad_input)
    }

    fn approximation(&self) -> Result<Option<Approximation>, Failure> {
        match (self.method, self.time_step) {
            (Some(Method::TimeStep), None) => Ok(Some(Approximation::TimeStep(USUAL_TIME_STEP))),
            (Some(Method::TimeStep) | None, Some(step)) => Ok(Some(Approximation::TimeStep(step))),
            (_, Some(_)) => {
                Err(Failure::bad_input("--time-step goes only with --method time-step"))
            }
            (method, None) => Ok((method == Some(Method::F64)).then_some(Approximation::Events)),
        }
    }

    fn logs_to_output(&self) -> bool {
        self.log.as_deref() == Some(Path::new("-"))
    }
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let approximation = args.approximation()?;
    if args.logs_to_output()
        && (args.json || args.verify || approximation.is_some() || args.collision.is_some())
    {
        return Err(Failure::bad_input("--log - leaves no room for other results: log to a file"));
    }
    if let Some(path) = &args.log {
        Destination::choose(path, "csv", &[])?;
    }
    let setup = args.setup()?;
    let run = spin("Counting", || BlockRun::new(setup));
    let mut report = spin("Reading the end", || Report::of_blocks(&run));
    if let Some(number) = &args.collision {
        let missing =
            || LogError::PastTheEnd { wanted: number.clone(), count: run.count().clone() };
        report
            .add_collision(&run.collision(number).ok_or_else(missing).map_err(Failure::bad_input)?);
    }
    let log = args.log.as_ref().map(|_| Log::new(&run, args.range.as_ref())).transpose();
    let log = log.map_err(|error| match error {
        LogError::NeedsRange => Failure::bad_input(format!("{error}, as in --range 1..1000")),
        _ => Failure::bad_input(error),
    })?;
    if let Some(approximation) = approximation {
        let trial =
            watch("Stepping", |progress| run.approximate(approximation, args.verify, progress))?;
        report.add_trial(&run, approximation, &trial.map_err(Failure::bad_input)?);
    }
    // Only now that no input can be refused may an earlier log be replaced.
    if let Some((log, path)) = log.zip(args.log.as_ref()) {
        if args.logs_to_output() {
            return print(|out| log.write(out, &Default::default()));
        }
        watch("Logging", |progress| save_atomically(path, |out| log.write(out, progress)))?
            .map_err(|error| Failure::unmet(format!("{}: {error}", path.display())))?;
    }
    if args.verify && approximation.is_none() {
        let by_powers = args.method == Some(Method::Powers);
        watch_harmless("There and back", |progress| {
            report.verify_blocks(&run, by_powers, progress)
        })
        .map_err(Failure::unmet)?;
    }
    print_report(&report, args.json)?;
    if report.is_lawful() { Ok(()) } else { Err(Failure::unmet(report.faults().join("; "))) }
}
