//! What a board needs of an SVG's markup, and `usvg` does not keep: names, and the `viewBox`.

use std::collections::BTreeMap;
use std::ops::Range;

use retrograde_core::Vec2;
use retrograde_show::pixels::svg::usvg::roxmltree::Node;
use retrograde_show::pixels::svg::{self, SvgError};

/// Where Inkscape, Illustrator and Affinity keep the name that a user gives to an object.
const LABELS: [&str; 3] = ["label", "data-name", "id"];

/// What an element's name makes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Spout,
    /// Named in the plural: if it is a group, each of its members is a spout.
    Spouts,
}

/// An SVG file, changed so that every spout has an id and the drawing's units are its `viewBox`'s.
pub(super) struct Marked {
    pub text: String,
    /// The upper left corner of the `viewBox`.
    pub origin: Vec2,
    roles: BTreeMap<String, Role>,
}

impl Marked {
    pub fn new(text: &str) -> Result<Self, SvgError> {
        let document = svg::document(text)?;
        let (root, text) = (document.root_element(), document.input_text());
        let mut edits: Vec<(Range<usize>, String)> = Vec::new();
        let origin = view_origin(root);
        if origin.is_some() {
            // A size in another shape than the viewBox's would add margins to the page.
            let sizes = root.attributes().filter(|it| ["width", "height"].contains(&it.name()));
            edits.extend(sizes.map(|size| (size.range(), String::new())));
        }
        let mut roles = BTreeMap::new();
        for node in root.descendants().skip(1) {
            let Some((label, role)) = role_of(node) else { continue };
            let id = node.attributes().find(|it| it.name() == "id" && it.namespace().is_none());
            let id = id.map(|id| id.value().to_owned()).unwrap_or_else(|| {
                let id = format!("spout-labelled-at-{label}");
                edits.push((label..label, format!("id='{id}' ")));
                id
            });
            roles.insert(id, role);
        }

        // An entity that is used twice gives the same edit twice.
        edits.sort_by_key(|(range, _)| range.start);
        edits.dedup();
        let (mut changed, mut copied) = (String::new(), 0);
        for (range, new) in edits {
            changed.extend([&text[copied..range.start], &new]);
            copied = range.end;
        }
        changed.push_str(&text[copied..]);
        Ok(Self { text: changed, origin: origin.unwrap_or_default(), roles })
    }

    /// The role of the element that has this id.
    pub fn role(&self, id: &str) -> Option<Role> {
        self.roles.get(id).copied()
    }
}

fn view_origin(root: Node) -> Option<Vec2> {
    let words = root.attribute("viewBox")?.split(|it: char| it == ',' || it.is_whitespace());
    let numbers: Vec<f64> = words.filter_map(|word| word.parse().ok()).collect();
    let [x, y, width, height] = numbers[..] else { return None };
    (width > 0.0 && height > 0.0).then(|| Vec2::new(x, y))
}

/// The role that an element's name gives it, and the byte at which that attribute starts.
fn role_of(node: Node) -> Option<(usize, Role)> {
    node.attributes().filter(|it| LABELS.contains(&it.name())).find_map(|label| {
        let name = label.value().trim_start().to_lowercase();
        let is_plural = name.strip_prefix("spout")?.starts_with('s');
        Some((label.range().start, if is_plural { Role::Spouts } else { Role::Spout }))
    })
}
