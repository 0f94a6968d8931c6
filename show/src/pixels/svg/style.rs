//! The CSS of a drawing, reduced to what `usvg` understands.
//!
//! `usvg` knows the colours of CSS 3 and no variables. It paints black for any other colour, and
//! ignores all that follows a declaration that it cannot read. A browser would use the colour, or
//! else the last declaration before it that it can read. This module does as a browser does.

use resvg::usvg::roxmltree::{Document, Node};
use simplecss::{AttributeOperator, DeclarationTokenizer, PseudoClass, Selector};

/// The properties whose value is a colour.
const COLOURED: [&str; 7] =
    ["fill", "stroke", "color", "stop-color", "flood-color", "lighting-color", "background-color"];

/// What those may be in place of a colour.
const KEYWORDS: [&str; 5] = ["none", "currentColor", "inherit", "context-fill", "context-stroke"];

/// The longest value that variables may expand to, in bytes, and the most that one value may use.
const LONGEST_EXPANSION: usize = 4096;
const MOST_VARIABLES: usize = 16;

#[derive(Clone)]
pub(super) struct Declaration {
    pub name: String,
    pub value: String,
    is_important: bool,
}

/// The rules of all of a drawing's `style` elements, from the least specific.
pub(super) struct StyleSheet<'a>(Vec<(Selector<'a>, Vec<Declaration>)>);

/// The declarations that apply to one element, with the one that wins last.
#[derive(Default)]
pub(super) struct Style {
    pub declarations: Vec<Declaration>,
    /// Whether it depends on the variables of the elements round it.
    pub uses_variables: bool,
    /// A colour that could not be read, and has no fallback.
    pub unknown_colour: Option<String>,
}

/// The CSS of a drawing's `style` elements, for [`StyleSheet::parse`].
pub(super) fn sheet_text(document: &Document) -> String {
    let sheets = document.descendants().filter(|node| node.has_tag_name("style"));
    let text: String = sheets.flat_map(|it| it.children()).filter_map(|it| it.text()).collect();
    without_comments(&text).replace(":root", "svg")
}

impl<'a> StyleSheet<'a> {
    /// Rules under `@media` and its like are left out, so a drawing has its light colours.
    pub fn parse(text: &'a str) -> Self {
        let mut rules = Vec::new();
        for rule in split_outside_brackets(text, '}') {
            let Some((head, body)) = rule.split_once('{') else { continue };
            // An `@import` has no block, and so ends up in front of the next rule.
            let selectors = head.rsplit(';').next().unwrap_or(head).trim();
            if !selectors.starts_with('@') {
                let body = declarations(body);
                let selectors = selectors.split(',').filter_map(|it| Selector::parse(it.trim()));
                rules.extend(selectors.map(|selector| (selector, body.clone())));
            }
        }
        rules.sort_by_cached_key(|(selector, _)| selector.specificity());
        Self(rules)
    }

    /// The style of an element, including the attributes for which [`is_property`] holds. The
    /// variables that it sets are added to `variables`, which holds those of the elements round it.
    pub fn style_of(&self, element: Node, variables: &mut Vec<Declaration>) -> Style {
        let attributes = element.attributes().filter(|it| it.namespace().is_none());
        let attributes = attributes.filter(|it| is_property(it.name(), it.value()));
        let mut all: Vec<_> =
            attributes.map(|it| Declaration::new(it.name(), it.value())).collect();
        let rules = self.0.iter().filter(|(selector, _)| selector.matches(&Element(element)));
        all.extend(rules.flat_map(|(_, body)| body.iter().cloned()));
        all.extend(declarations(&without_comments(element.attribute("style").unwrap_or_default())));
        all.sort_by_key(|declaration| declaration.is_important);
        variables.extend(all.extract_if(.., |declaration| declaration.name.starts_with("--")));

        let (mut style, mut unread) = (Style::default(), Vec::new());
        for declaration in all {
            style.uses_variables |= declaration.value.contains("var(");
            match declaration.simplified(variables) {
                Some(value) => style.declarations.push(Declaration { value, ..declaration }),
                // A variable that is not set here may be set where a symbol is used.
                None if expanded(&declaration.value, variables).is_none() => {}
                None if COLOURED.contains(&declaration.name.as_str()) => unread.push(declaration),
                None => {}
            }
        }
        unread.retain(|lost| style.declarations.iter().all(|kept| kept.name != lost.name));
        Style { unknown_colour: unread.pop().map(|lost| lost.value), ..style }
    }
}

/// Whether an attribute has to be read as CSS, and so becomes part of its element's style.
pub(super) fn is_property(name: &str, value: &str) -> bool {
    COLOURED.contains(&name) || value.starts_with("var(")
}

impl Declaration {
    fn new(name: &str, value: &str) -> Self {
        let plain = value.trim_end().strip_suffix("!important");
        let (name, value) = (name.trim().to_owned(), plain.unwrap_or(value).trim().to_owned());
        Self { name, value, is_important: plain.is_some() }
    }

    /// Its value in a form that `usvg` reads, if it has one.
    fn simplified(&self, variables: &[Declaration]) -> Option<String> {
        let mut value = expanded(&self.value, variables)?;
        if COLOURED.contains(&self.name.as_str()) {
            value = plain_paint(&value)?;
        }
        let written = format!("{}:{value}", self.name);
        let is_read = DeclarationTokenizer::from(written.as_str()).next()?.value == value;
        is_read.then_some(value)
    }
}

fn declarations(text: &str) -> Vec<Declaration> {
    let pairs = split_outside_brackets(text, ';').filter_map(|pair| pair.split_once(':'));
    pairs.map(|(name, value)| Declaration::new(name, value)).collect()
}

/// `value` with each `var(--name, fallback)` replaced. `None` if one has neither.
fn expanded(value: &str, variables: &[Declaration]) -> Option<String> {
    let mut value = value.to_owned();
    for _ in 0..MOST_VARIABLES {
        let Some((before, rest)) = value.split_once("var(") else { return Some(value) };
        let inside = split_outside_brackets(rest, ')').next()?;
        let (name, fallback) =
            inside.split_once(',').map_or((inside, None), |it| (it.0, Some(it.1)));
        let set = variables.iter().rfind(|variable| variable.name == name.trim());
        let meant = set.map(|variable| variable.value.as_str()).or(fallback)?;
        value = [before, meant.trim(), rest.get(inside.len() + 1..)?].concat();
        if value.len() > LONGEST_EXPANSION {
            break;
        }
    }
    None
}

/// Any colour of CSS as `#rrggbbaa`. Keywords and links to gradients stay as they are.
fn plain_paint(value: &str) -> Option<String> {
    let value = match value.strip_prefix("light-dark(") {
        Some(both) => split_outside_brackets(both, ',').next()?.trim(),
        None => value,
    };
    let keyword = KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(value));
    if keyword.is_some() || value.starts_with("url(") {
        return Some(keyword.unwrap_or(value).to_owned());
    }
    // Only the start, since Inkscape may add an `icc-color()`.
    let (_, colour) = color::parse_color_prefix(value).ok()?;
    let color::Rgba8 { r, g, b, a } = colour.to_alpha_color::<color::Srgb>().to_rgba8();
    Some(format!("#{r:02x}{g:02x}{b:02x}{a:02x}"))
}

/// The parts of `text` between each `separator` that stands outside all brackets, or closes them.
fn split_outside_brackets(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut depth = 0_usize;
    text.split(move |letter| {
        let was_outside = depth == 0;
        match letter {
            '(' | '{' => depth += 1,
            ')' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        // A rule ends at the brace that closes it, and a call at the bracket after its arguments.
        letter == separator && (was_outside || (letter == '}' && depth == 0))
    })
}

fn without_comments(text: &str) -> String {
    let (mut kept, mut rest) = (String::new(), text);
    while let Some((before, comment)) = rest.split_once("/*") {
        kept.push_str(before);
        rest = comment.split_once("*/").map_or("", |(_, after)| after);
    }
    kept + rest
}

/// An element, as selectors see it.
struct Element<'a, 'input>(Node<'a, 'input>);

impl simplecss::Element for Element<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.has_tag_name(name)
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.prev_sibling_element().is_none()
    }
}
