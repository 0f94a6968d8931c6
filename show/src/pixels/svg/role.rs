//! The names that mean something in a drawing.

use resvg::usvg;
use resvg::usvg::roxmltree::Node;

/// Where Inkscape, Illustrator and Affinity keep the name that a user gives to an object.
const LABELS: [&str; 3] = ["label", "data-name", "id"];

/// What an element's name makes it on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// Its name begins with `spout`, or it is a member of a group whose name begins with `spouts`.
    Spout,
    /// Its name begins with `solid`: marbles bounce off it.
    Solid,
    /// Its name begins with `art`: marbles ignore it. An `Artboard` is only a drawing program's page.
    Art,
}

impl Role {
    /// The role of a node of a [`Drawing`](super::Drawing), if it has one.
    pub fn of(node: &usvg::Node) -> Option<Self> {
        [Self::Spout, Self::Solid, Self::Art].into_iter().find(|role| node.id() == role.id())
    }

    /// The id of the group that wraps an element of this role.
    pub(super) fn id(self) -> &'static str {
        match self {
            Self::Spout => "role:spout",
            Self::Solid => "role:solid",
            Self::Art => "role:art",
        }
    }

    /// The role that an element's name gives it.
    pub(super) fn of_element(element: Node) -> Option<Self> {
        let is_named = |node: Node, start: &str| {
            let mut labels = node.attributes().filter(|it| LABELS.contains(&it.name()));
            labels.any(|label| label.value().trim_start().to_lowercase().starts_with(start))
        };
        let holds_spouts = |node: Node| node.has_tag_name("g") && is_named(node, "spouts");
        let parent = element.parent_element()?;
        // A group may stand only where other groups do.
        let may_wrap = ["svg", "g", "a", "defs", "symbol"].contains(&parent.tag_name().name());
        let is_spout = holds_spouts(parent) || is_named(element, "spout") && !holds_spouts(element);
        let is_art = is_named(element, "art") && !is_named(element, "artboard");
        let named = [
            (is_spout, Self::Spout),
            (is_named(element, "solid"), Self::Solid),
            (is_art, Self::Art),
        ];
        named.into_iter().find_map(|(is_so, role)| (may_wrap && is_so).then_some(role))
    }
}
