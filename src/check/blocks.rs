//! What a report says of the blocks.

use std::fmt::Display;

use retrograde_core::blocks::{
    Approximation, Arithmetic, BlockRun, Collision, CollisionCounts, Pair, Reading, Reversal, Trial,
};
use serde_json::{Value, json};

use super::findings;
use super::report::Report;

impl Report {
    /// The set-up, the proved count and how the run ends.
    pub fn of_blocks(run: &BlockRun) -> Self {
        let (setup, end, mut report) = (run.setup(), run.end(), Self::default());
        let estimate = Reading::from(run.count()) / setup.mass_ratio().sqrt();
        report.line("Masses", both(&setup.masses()));
        report.line("Start velocities", both(&setup.velocities()));
        report.line("Start positions", both(&setup.positions()));
        report.tally("Collisions", &end.tally);
        report.line("N / √(M/m)", estimate);
        report.line("Final velocities", both(&end.velocities));
        report.line("Energy", setup.energy());
        report.line("Final momentum", end.momentum);
        report.line("Model time", format!("{} at the last collision", end.time));
        report.fields(tally_fields(&end.tally, end.velocities.map(|velocity| velocity.to_f64())));
        report.fields(json!({
            "masses": strings(&setup.masses()),
            "velocities": strings(&setup.velocities()),
            "positions": strings(&setup.positions()),
            "count_over_root_ratio": estimate.to_string(),
            "energy": setup.energy().to_string(),
            "momentum": end.momentum.to_string(),
            "model_time": end.time.to_string(),
        }));
        report
    }

    /// Adds the state just after one collision.
    pub fn add_collision(&mut self, Collision { contact, state, .. }: &Collision) {
        self.heading(format!("Just after collision {}", state.tally.total()));
        self.line("Contact", contact.name());
        self.line("Model time", state.time);
        self.line("Positions", both(&state.positions));
        self.line("Velocities", both(&state.velocities));
        self.line("Momentum", state.momentum);
        self.fields(json!({ "collision": {
            "number": state.tally.total().to_string(),
            "contact": contact.name(),
            "time": state.time.to_string(),
            "positions": strings(&state.positions),
            "velocities": strings(&state.velocities),
            "momentum": state.momentum.to_string(),
        }}));
    }

    /// Adds a run there and back, which is a fault unless it holds.
    pub fn add_reversal(&mut self, reversal: &Reversal) {
        self.findings = findings::of_blocks(reversal);
        self.does_not_prove = findings::BLOCKS_DO_NOT_PROVE;
        if !reversal.holds() {
            self.faults.push("the blocks did not retrace their run".to_owned());
        }
        let (name, how) = match &reversal.arithmetic {
            Arithmetic::Grid { bits } => {
                ("steps", format!("collision by collision, in {bits}-bit whole numbers"))
            }
            Arithmetic::Powers { .. } => {
                ("powers", "by powers of the collision map, not by stepping".into())
            }
            _ => ("fractions", "collision by collision, in exact fractions".into()),
        };
        let verdict = |holds, yes: &str| if holds { yes.to_owned() } else { "NO".to_owned() };
        self.heading(format!("There and back, {how}"));
        self.line("Model time", format!("{} each way", reversal.model_time.reading()));
        self.line("Collisions out", reversal.forward.total());
        self.line("Collisions back", reversal.reverse.total());
        self.line("As proved", verdict(reversal.matches_proof, "yes"));
        self.line("Mirrored order", verdict(reversal.mirrored, "yes"));
        let exactly = match &reversal.arithmetic {
            Arithmetic::Powers { miss } => {
                format!(
                    "yes: each collision undoes itself, and rounded powers land within {miss:.2}"
                )
            }
            _ => "yes, exactly".into(),
        };
        self.line("Back at the start", verdict(reversal.returned_exactly, &exactly));
        self.fields(json!({
            "verified_by": name,
            "reverse_collisions": reversal.reverse.total().to_string(),
            "reversal_time": reversal.model_time.reading().to_string(),
            "matches_proof": reversal.matches_proof,
            "lawful": reversal.holds(),
            "mirrored": reversal.mirrored,
            "returned_exactly": reversal.returned_exactly,
        }));
    }

    /// Adds what floats made of the same run.
    pub fn add_trial(&mut self, run: &BlockRun, approximation: Approximation, trial: &Trial) {
        let (name, how) = match approximation {
            Approximation::TimeStep(step) => {
                ("time-step", format!("by time steps of {}", Reading::from(step)))
            }
            _ => ("f64", "from collision to collision".into()),
        };
        let (counted, proved) = (trial.tally.total(), run.count());
        self.heading(format!("In f64, {how}"));
        self.tally("Collisions", &trial.tally);
        self.line(
            "As proved",
            match counted.cmp(proved) {
                std::cmp::Ordering::Equal => "yes".into(),
                std::cmp::Ordering::Less => format!("no, {} too few", proved - counted),
                std::cmp::Ordering::Greater => format!("no, {} too many", counted - proved),
            },
        );
        self.line(
            "Final velocities",
            both(&trial.velocities.map(|&velocity| Reading::from(velocity))),
        );
        let mut fields = tally_fields(&trial.tally, trial.velocities);
        fields["method"] = name.into();
        if let Some(back) = &trial.back {
            let exactly =
                back.position_miss == Pair::default() && back.velocity_miss == Pair::default();
            let rough =
                |miss: Pair<f64>| both(&miss.map(|&miss| format!("{:.3}", Reading::from(miss))));
            self.line("Collisions back", back.tally.total());
            self.line("Back at the start", if exactly { "yes, exactly" } else { "no" });
            self.line("  positions off by", rough(back.position_miss));
            self.line("  velocities off by", rough(back.velocity_miss));
            fields["position_miss"] = numbers(back.position_miss);
            fields["velocity_miss"] = numbers(back.velocity_miss);
            self.fields(json!({
                "verified_by": name,
                "reverse_collisions": back.tally.total().to_string(),
                "returned_exactly": exactly,
            }));
        }
        self.fields(json!({ "approximation": fields }));
    }

    fn tally(&mut self, label: &str, tally: &CollisionCounts) {
        self.line(label, tally.total());
        self.line("  with the wall", &tally.wall);
        self.line("  between blocks", &tally.block);
    }
}

fn tally_fields(tally: &CollisionCounts, velocities: Pair<f64>) -> Value {
    json!({
        "collisions": tally.total().to_string(),
        "wall": tally.wall.to_string(),
        "block": tally.block.to_string(),
        "final_velocities": numbers(velocities),
    })
}

fn both(pair: &Pair<impl Display>) -> String {
    format!("{}, {}", pair.small, pair.large)
}

fn strings(pair: &Pair<impl Display>) -> Value {
    json!([pair.small.to_string(), pair.large.to_string()])
}

fn numbers(pair: Pair<f64>) -> Value {
    json!([pair.small, pair.large])
}
