//! The lookup's peg contacts, sorted by state: which states falling marbles are ever in, and which
//! paths pass through each.

use retrograde_core::Vec2;

/// Cells across the angle round a peg, the closing speed and the sliding speed.
const CELLS: [usize; 3] = [12, 20, 40];

/// The share of contacts that lie in viable cells. The rest are the thin fringe, where a backward
/// path is likely to gain energy and be lost. A wider share is slower to search, and makes falls
/// quicker than chance.
const VIABLE_SHARE: f64 = 0.93;

/// The share of contacts that are slower than the table's edge.
const COVERED_SHARE: f64 = 0.999;

/// A contact in backward time: the peg's normal, and the velocity that closes on it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    pub normal: Vec2,
    pub closing: Vec2,
}

#[derive(Debug)]
pub(crate) struct Viability {
    per_speed: f64,
    least_count: usize,
    /// Cell `i` holds `steps[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    steps: Vec<u32>,
}

impl Viability {
    /// Sorts `contacts`, each with the index of the lookup's step that leaves it.
    pub fn new(contacts: &[(Contact, u32)]) -> Self {
        let mut speeds: Vec<_> =
            contacts.iter().map(|(contact, _)| contact.closing.norm()).collect();
        let edge = (COVERED_SHARE * speeds.len() as f64) as usize;
        let fastest = if speeds.is_empty() {
            1.0
        } else {
            *speeds.select_nth_unstable_by(edge, f64::total_cmp).1
        };
        let mut table = Self {
            per_speed: fastest.recip(),
            least_count: 1,
            starts: Vec::new(),
            steps: Vec::new(),
        };
        let mut cells = vec![Vec::new(); CELLS.iter().product()];
        for (contact, step) in contacts {
            if let Some(cell) = table.cell(contact) {
                cells[cell].push(*step);
            }
        }
        for cell in &cells {
            table.starts.push(table.steps.len() as u32);
            table.steps.extend(cell);
        }
        table.starts.push(table.steps.len() as u32);

        let mut counts: Vec<_> = cells.iter().map(Vec::len).collect();
        counts.sort_unstable();
        let mut fringe = (1.0 - VIABLE_SHARE) * contacts.len() as f64;
        let first_kept = counts.into_iter().find(|&count| {
            fringe -= count as f64;
            fringe < 0.0
        });
        Self { least_count: first_kept.unwrap_or(1), ..table }
    }

    /// Whether falling marbles are ever this fast.
    #[inline]
    pub fn covers(&self, velocity: Vec2) -> bool {
        velocity.norm() * self.per_speed < 1.0
    }

    /// A contact and its mirror image share a cell.
    #[inline]
    fn cell(&self, Contact { normal, closing }: &Contact) -> Option<usize> {
        let sideways = normal.x.abs() / (normal.x.abs() + normal.y.abs());
        let round = 0.5 * if normal.y < 0.0 { 2.0 - sideways } else { sideways };
        let inward = -closing.dot(normal) * self.per_speed;
        let sliding = closing.perp(normal) * normal.x.signum() * self.per_speed;
        (inward < 1.0 && sliding.abs() < 1.0).then(|| {
            let along =
                |share: f64, cells: usize| ((share * cells as f64) as u32 as usize).min(cells - 1);
            (along(round, CELLS[0]) * CELLS[1] + along(inward, CELLS[1])) * CELLS[2]
                + along(0.5 + 0.5 * sliding, CELLS[2])
        })
    }

    /// The lookup's steps that leave a contact like this one, or `None` if it is not viable.
    #[inline]
    pub fn alike(&self, contact: &Contact) -> Option<&[u32]> {
        let cell = self.cell(contact)?;
        let steps = &self.steps[self.starts[cell] as usize..self.starts[cell + 1] as usize];
        (steps.len() >= self.least_count).then_some(steps)
    }
}
