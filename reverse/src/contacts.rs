//! The lookup's contacts, as a take shows them, for plotting.

use retrograde_core::{Impact, Source, Struck, Take, Vec2};

/// Up to `count` of the lookup's peg contacts, as this take's marbles used them: each is the
/// marble's offset from the peg, and its velocity on leaving. A take that used none gives its
/// other peg contacts.
pub fn lookup_contacts(take: &Take, count: usize) -> Vec<(Vec2, Vec2)> {
    let contact = |impact: Impact| {
        let Struck::Peg(peg) = impact.struck else { return None };
        let flight = take.marbles[impact.marble].state_at(impact.time, take.gravity)?;
        Some((flight.source, (flight.position - take.pegs[peg].centre, flight.velocity)))
    };
    let mut contacts: Vec<_> = take.impacts().into_iter().filter_map(contact).collect();
    if contacts.iter().any(|(source, _)| *source == Source::Lookup) {
        contacts.retain(|(source, _)| *source == Source::Lookup);
    }
    let stride = contacts.len().div_ceil(count.max(1)).max(1);
    contacts.into_iter().step_by(stride).take(count).map(|(_, contact)| contact).collect()
}
