//! Writes a drawing again as plain SVG, and measures how much it draws.
//!
//! In the plain text, every element carries its own style, there are no entities, and the page has
//! the units of the `viewBox`. `usvg` keeps no labels, and no ids within a clone, so an element
//! whose name gives it a [`Role`] is wrapped in a group that says so, and its clones become copies.

use std::collections::{BTreeSet, HashMap};

use resvg::usvg::roxmltree::{Attribute, Document, NS_XML_URI, Node, NodeId};
use retrograde_core::Vec2;

use super::style::{self, Declaration, StyleSheet};
use super::{Role, SvgError};
use crate::pixels::limits::SVG_DEPTH;
use crate::text::escaped;

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";

/// The bytes that an element counts for beyond its text, so that tiny ones are not free.
const ELEMENT_COST: usize = 32;

/// About the fewest bytes that a path spends on each of its corners.
const CORNER_BYTES: usize = 8;

/// A drawing as plain SVG.
#[derive(Default)]
pub(super) struct Plain {
    pub text: String,
    /// The upper left corner of the `viewBox`.
    pub origin: Vec2,
    /// The bytes that it would take with every clone, marker, pattern and clip written out each
    /// time that it is used. The time and memory that it needs grow as this does.
    pub cost: usize,
    pub warnings: BTreeSet<String>,
}

/// Writes a drawing, and stops as soon as its cost passes `most_cost`.
pub(super) fn write(document: &Document, most_cost: usize) -> Result<Plain, SvgError> {
    let (root, sheet) = (document.root_element(), style::sheet_text(document));
    let ids = document.descendants().rev().filter_map(|it| Some((own(it, "id")?, it)));
    let origin = view_origin(root);
    let mut writer = Writer {
        sheet: StyleSheet::parse(&sheet),
        by_id: ids.collect(),
        // A size in another shape than the viewBox's would add margins to the page.
        drops_size: origin.is_some() && own(root, "preserveAspectRatio") != Some("none"),
        most_cost,
        plain: Plain { origin: origin.unwrap_or_default(), ..Plain::default() },
        open: Vec::new(),
        variables: Vec::new(),
    };
    writer.element(root, false)?;
    Ok(writer.plain)
}

struct Writer<'a> {
    sheet: StyleSheet<'a>,
    by_id: HashMap<&'a str, Node<'a, 'a>>,
    drops_size: bool,
    most_cost: usize,
    plain: Plain,
    /// The elements that are being written, from the outermost, and the CSS variables that they set.
    open: Vec<NodeId>,
    variables: Vec<Declaration>,
}

/// What an element held, with all that is within it.
#[derive(Default)]
struct Contents {
    elements: usize,
    corners: usize,
    /// Whether a clone of it must be a copy: it has a role, or uses a CSS variable.
    needs_copying: bool,
}

impl Contents {
    fn add(&mut self, other: &Self) {
        self.elements += other.elements;
        self.corners += other.corners;
        self.needs_copying |= other.needs_copying;
    }
}

impl<'a> Writer<'a> {
    fn element(&mut self, element: Node<'a, 'a>, is_copy: bool) -> Result<Contents, SvgError> {
        let is_svg = element.tag_name().namespace().is_none_or(|namespace| namespace == SVG);
        let tag = match element.tag_name().name() {
            "style" | "metadata" => return Ok(Contents::default()),
            _ if !is_svg || self.open.contains(&element.id()) => return Ok(Contents::default()),
            "symbol" if is_copy => "svg",
            tag => tag,
        };
        if self.open.len() >= SVG_DEPTH as usize {
            return Err(SvgError::TooLarge);
        }
        self.warn_if_unsupported(element);
        let (start, variables) = (self.plain.text.len(), self.variables.len());
        let style = self.sheet.style_of(element, &mut self.variables);
        // A symbol's variables are set by each clone of it, and those are written as copies.
        let is_template = || {
            let is_kept_for_clones =
                |it: Node| it.has_tag_name("symbol") || it.has_tag_name("defs");
            style.uses_variables && element.ancestors().any(is_kept_for_clones)
        };
        if let Some(colour) = style.unknown_colour.as_ref().filter(|_| !is_template()) {
            let warning =
                format!("`{colour:.40}` is no colour that can be read; write it as #rrggbb");
            self.plain.warnings.insert(warning);
        }
        self.open.push(element.id());

        let role = Role::of_element(element);
        let outline = own(element, "d").or(own(element, "points")).unwrap_or_default();
        let mut contents = Contents {
            elements: 1,
            corners: outline.len() / CORNER_BYTES,
            needs_copying: role.is_some() || style.uses_variables,
        };
        let copy = self.cloned(element, &mut contents)?;
        let tag = if copy.is_some() { "g" } else { tag };
        if let Some(role) = role {
            self.push(&["<g id=\"", role.id(), "\">"]);
        }
        self.start_tag(tag, element, &style.declarations);
        let unpaid = self.plain.text.len() - start;
        // An embedded picture is counted in pixels too, and is often written once and used twice.
        self.pay(ELEMENT_COST + if tag == "image" { unpaid / 4 } else { unpaid })?;
        self.push(&[&copy.unwrap_or_default()]);
        for child in element.children() {
            if child.is_element() {
                contents.add(&self.element(child, false)?);
            } else if let Some(text) = child.text().filter(|_| child.is_text()) {
                self.push(&[&escaped(text)]);
                self.pay(text.len())?;
            }
        }
        self.push(&["</", tag, ">", if role.is_some() { "</g>" } else { "" }]);

        let attributes = element.attributes().map(|it| (it.name(), it.value()));
        let attributes = attributes.filter(|(name, value)| !style::is_property(name, value));
        let properties = style.declarations.iter().map(|it| (it.name.as_str(), it.value.as_str()));
        for (name, value) in attributes.chain(properties) {
            self.pay_for_link(name, value, &contents)?;
        }
        self.open.pop();
        self.variables.truncate(variables);
        Ok(contents)
    }

    fn start_tag(&mut self, tag: &str, element: Node, style: &[Declaration]) {
        self.push(&["<", tag]);
        let drops_size = self.drops_size && element.parent_element().is_none();
        let is_kept = |attribute: &Attribute| match (attribute.namespace(), attribute.name()) {
            // Browsers ignore `requiredFeatures`, and draw.io hides a notice behind it.
            (None, "style" | "class" | "requiredFeatures") => false,
            (None, "width" | "height") => !drops_size,
            (None, name) => !style::is_property(name, attribute.value()),
            (Some(XLINK), "href") => own(element, "href").is_none(),
            (namespace, name) => (namespace, name) == (Some(NS_XML_URI), "space"),
        };
        for attribute in element.attributes().filter(is_kept) {
            let prefix = if attribute.namespace() == Some(NS_XML_URI) { " xml:" } else { " " };
            self.push(&[prefix, attribute.name(), "=\"", &escaped(attribute.value()), "\""]);
        }
        if !style.is_empty() {
            self.push(&[" style=\""]);
            style
                .iter()
                .for_each(|it| self.push(&[&escaped(&it.name), ":", &escaped(&it.value), ";"]));
            self.push(&["\""]);
        }
        self.push(&[">"]);
    }

    /// Pays for what a `use` element draws, and gives the text that replaces it, if it needs one.
    fn cloned(
        &mut self,
        element: Node<'a, 'a>,
        contents: &mut Contents,
    ) -> Result<Option<String>, SvgError> {
        let link = own(element, "href").or(element.attribute((XLINK, "href")));
        let original = link.and_then(|link| self.by_id.get(link.trim().strip_prefix('#')?));
        let Some(&original) = original.filter(|_| element.has_tag_name("use")) else {
            return Ok(None);
        };
        let start = self.plain.text.len();
        self.push(&["<svg overflow=\"visible\""]);
        for name in ["x", "y", "width", "height"] {
            own(element, name).inspect(|it| self.push(&[" ", name, "=\"", &escaped(it), "\""]));
        }
        self.push(&[">"]);
        let copied = self.element(original, true)?;
        self.push(&["</svg>"]);
        contents.add(&copied);
        let copy = self.plain.text.split_off(start);
        let is_clip = element.parent().is_some_and(|parent| parent.has_tag_name("clipPath"));
        Ok((copied.needs_copying && !is_clip).then_some(copy))
    }

    /// Pays for each time that a pattern, marker, clip, mask or filter is drawn for `contents`.
    fn pay_for_link(
        &mut self,
        name: &str,
        value: &str,
        contents: &Contents,
    ) -> Result<(), SvgError> {
        let link = value.trim_start().strip_prefix("url(").and_then(|it| it.split(')').next());
        let id = link.and_then(|it| it.trim_matches(['"', '\'', ' ']).strip_prefix('#'));
        let linked = id.and_then(|id| self.by_id.get(id)).copied();
        let Some(linked) = linked.filter(|it| !it.tag_name().name().ends_with("Gradient")) else {
            return Ok(());
        };
        let (start, cost) = (self.plain.text.len(), self.plain.cost);
        self.element(linked, false)?;
        self.plain.text.truncate(start);
        let further_times = match name {
            "marker" | "marker-mid" => contents.corners,
            "clip-path" | "mask" | "filter" => 0,
            _ => contents.elements - 1,
        };
        self.pay((self.plain.cost - cost).saturating_mul(further_times))
    }

    fn warn_if_unsupported(&mut self, element: Node) {
        let has_fallback = element.parent().is_some_and(|parent| parent.has_tag_name("switch"));
        let has_words = || {
            element
                .descendants()
                .any(|it| it.is_text() && it.text().is_some_and(|it| !it.trim().is_empty()))
        };
        if matches!(element.tag_name().name(), "flowRoot" | "foreignObject")
            && !has_fallback
            && has_words()
        {
            let warning =
                "its flowed text is no part of SVG, and is left out; convert it to text or paths";
            self.plain.warnings.insert(warning.to_owned());
        }
    }

    fn push(&mut self, pieces: &[&str]) {
        self.plain.text.extend(pieces.iter().copied());
    }

    fn pay(&mut self, cost: usize) -> Result<(), SvgError> {
        self.plain.cost = self.plain.cost.saturating_add(cost);
        if self.plain.cost > self.most_cost { Err(SvgError::TooLarge) } else { Ok(()) }
    }
}

/// The value of an attribute that has no prefix.
fn own<'a>(element: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let mut attributes = element.attributes();
    attributes.find(|it| it.name() == name && it.namespace().is_none()).map(|it| it.value())
}

fn view_origin(root: Node) -> Option<Vec2> {
    let words = root.attribute("viewBox")?.split(|it: char| it == ',' || it.is_whitespace());
    let numbers: Vec<f64> = words.filter_map(|word| word.parse().ok()).collect();
    let [x, y, width, height] = numbers[..] else { return None };
    (width > 0.0 && height > 0.0).then(|| Vec2::new(x, y))
}
