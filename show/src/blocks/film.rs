//! The blocks at each second of playback.

use retrograde_core::blocks::{BlockRun, Collision, Count, Number, Pair, Reading, State, WayBack};

use super::pace::Pace;
use super::{BlocksScene, FilmError, MAX_FILM_DIGITS};

/// How long the blocks stand while their velocities are turned round, in seconds.
const TURN_SECONDS: f64 = 1.5;

/// A run of the blocks, paced for watching. Every moment is a pure function of its time, and costs
/// the same however many collisions come before it.
#[derive(Clone, Debug)]
pub struct Film {
    run: BlockRun,
    pace: Pace,
    /// The run from the turn on, if the blocks turn round.
    back: Option<WayBack>,
    classroom: bool,
    /// The model time of the middle of the burst.
    middle: Number,
    /// The width of the burst, in model time.
    width: f64,
    /// The angle between two mirrors of the unfolded wedge.
    wedge: f64,
    collisions: f64,
    /// The leads of the first and last collisions.
    ends: [f64; 2],
}

/// What a film shows at one time.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moment {
    /// The state. On the way back it is as [`WayBack`] gives it, with the signs of the way out.
    pub state: State,
    /// Whether the velocities have been turned round.
    pub returning: bool,
    /// The model time from the middle of the burst of collisions, in widths of the burst.
    pub lead: f64,
    /// How many times slower time passes than at the start.
    pub slowness: f64,
}

impl BlocksScene {
    /// Counts the collisions and paces them. It takes about a millisecond.
    pub fn film(&self) -> Result<Film, FilmError> {
        Film::new(self)
    }
}

impl Film {
    fn new(scene: &BlocksScene) -> Result<Self, FilmError> {
        let setup = scene.setup()?;
        let ratio = setup.mass_ratio().to_f64();
        if ratio.log10().abs() >= f64::from(2 * MAX_FILM_DIGITS) {
            return Err(FilmError::TooExtreme);
        }
        let run = BlockRun::new(setup);
        let (middle, width) = match run.setup().burst() {
            Some((middle, width)) if !run.count().is_zero() => (middle, width.to_f64()),
            _ => (0.into(), drifting_time(&run)),
        };
        let start = -(middle.reading() / width.into()).to_f64();
        let lead =
            |number| run.collision(number).map_or(start, |hit| lead_of(&hit.state, ratio, width));
        let ends = [lead(&Count::ONE), lead(run.count())];
        let collisions = Reading::from(run.count()).to_f64();
        let pace = Pace::new(start, ends[1], collisions, scene.slow_motion, scene.seconds);
        if !(width.is_normal() && pace.duration().is_normal() && ends[0].is_finite()) {
            return Err(FilmError::TooExtreme);
        }
        let (classroom, wedge) = (scene.classroom, ratio.sqrt().recip().atan());
        let mut film =
            Self { run, pace, back: None, classroom, middle, width, wedge, collisions, ends };
        if scene.there_and_back {
            let turn = film.model_time(film.pace.duration());
            film.back = Some(film.run.turn_round(turn).ok_or(FilmError::TooExtreme)?);
        }
        Ok(film)
    }

    /// The run that is shown.
    pub fn run(&self) -> &BlockRun {
        &self.run
    }

    /// Whether it is to be drawn with large labels, and no panels.
    pub fn is_for_classroom(&self) -> bool {
        self.classroom
    }

    /// The angle between two mirrors of the unfolded wedge, in radians.
    pub fn wedge(&self) -> f64 {
        self.wedge
    }

    /// The length in seconds. The film starts at zero, and stands still before and after.
    pub fn duration(&self) -> f64 {
        let out = self.pace.duration();
        if self.back.is_some() { 2.0 * out + TURN_SECONDS } else { out }
    }

    /// The time on the way out at which the blocks are where they are at `time`, and whether
    /// `time` is on the way back.
    fn outward(&self, time: f64) -> (f64, bool) {
        let returning = self.is_returning(time);
        (if returning { self.duration() - time } else { time }, returning)
    }

    /// Whether the velocities have been turned round by this time.
    pub fn is_returning(&self, time: f64) -> bool {
        self.back.is_some() && time > 0.5 * self.duration()
    }

    /// What is shown at a time.
    pub fn moment(&self, time: f64) -> Moment {
        let (time, returning) = self.outward(time);
        let (lead, model_time) = (self.pace.lead_at(time), self.model_time(time));
        let state = match self.back.as_ref().filter(|_| returning) {
            Some(back) => back.state_at(&model_time),
            None => self.run.state_at(&model_time),
        };
        Moment { state, returning, lead, slowness: self.pace.slowness(lead) }
    }

    /// The model time that is shown at a time on the way out.
    fn model_time(&self, time: f64) -> Number {
        match Number::from_f64(self.pace.lead_at(time) * self.width) {
            Some(offset) if time > 0.0 => &self.middle + &offset,
            _ => 0.into(),
        }
    }

    /// When a collision is shown, on the way out or back, and its exact moment. Past a dozen
    /// digits, many collisions share one such time.
    pub fn moment_of(&self, collision: Collision, returning: bool) -> (f64, Moment) {
        let lead = lead_of(&collision.state, self.run.setup().mass_ratio().to_f64(), self.width);
        let back = self.back.as_ref().filter(|_| returning).and_then(|it| it.undoing(&collision));
        let (time, returning) = (self.pace.time_at(lead), back.is_some());
        let state = back.unwrap_or(collision.state);
        let moment = Moment { state, returning, lead, slowness: self.pace.slowness(lead) };
        (if returning { self.duration() - time } else { time }, moment)
    }

    /// How many collisions have been shown by a time, those on the way back included. It never
    /// falls. It is quick, and approximate as a float is: [`Self::moment`] has the proved count.
    pub fn collisions_by(&self, time: f64) -> f64 {
        self.collisions_between(0.0, time)
    }

    /// How many collisions are shown from one time to a later one. The last few are told apart
    /// even when the count before them is too long for a float.
    pub fn collisions_between(&self, from: f64, to: f64) -> f64 {
        let [(runs_before, more_before), (runs, more)] = [from, to].map(|time| self.place(time));
        (runs - runs_before) * self.collisions + (more - more_before)
    }

    /// The collisions by a time, as a number of whole runs and the few more or fewer than that.
    fn place(&self, time: f64) -> (f64, f64) {
        let (time, returning) = self.outward(time);
        let lead = self.pace.lead_at(time);
        // The line of sight from the wedge's corner turns by one mirror for each collision.
        let mirrors = |near: f64, far: f64| {
            let turned = 1f64.atan2(near) - 1f64.atan2(far);
            ((turned / self.wedge).floor() + 1.0).clamp(0.0, self.collisions)
        };
        let (runs, more) = if lead < 0.0 {
            (0.0, mirrors(-lead, -self.ends[0]))
        } else {
            (1.0, -mirrors(lead, self.ends[1]))
        };
        if returning { (2.0 - runs, -more) } else { (runs, more) }
    }
}

/// A state's lead, from its positions and velocities: its model time has too few figures.
fn lead_of(state: &State, ratio: f64, width: f64) -> f64 {
    let (x, v) = (state.positions.map(|x| x.to_f64()), state.velocities.map(|v| v.to_f64()));
    let weighted = Pair::new(v.small / (1.0 + ratio), v.large / (1.0 + ratio.recip()));
    let speed_squared = v.small * weighted.small + v.large * weighted.large;
    (x.small * weighted.small + x.large * weighted.large) / speed_squared / width
}

/// For blocks that never collide: the time that the faster takes to double its distance.
fn drifting_time(run: &BlockRun) -> f64 {
    let start = run.end();
    let time = start.positions.large.to_f64() / start.velocities.large.to_f64();
    if time.is_finite() { time } else { 1.0 }
}
