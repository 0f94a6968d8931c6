//! Reads a saved take, and prints where every marble is at one moment, as CSV.
//!
//! `cargo run --release --example read_take -- take.json 7.5`

use retrograde_core::Take;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = std::env::args().skip(1);
    let (path, time) = args.next().zip(args.next()).ok_or("usage: read_take TAKE.json SECONDS")?;
    let time: f64 = time.parse()?;

    let take: Take = serde_json::from_slice(&std::fs::read(path)?)?;
    take.validate()?;
    for fault in take.audit().faults() {
        eprintln!("not lawful: {fault}");
    }

    println!("marble,x,y,target");
    for (index, marble) in take.marbles.iter().enumerate().filter(|(_, marble)| time <= marble.end)
    {
        if let Some(state) = marble.state_at(time, take.gravity) {
            println!("{index},{},{},{}", state.position.x, state.position.y, marble.target);
        }
    }
    Ok(())
}
