//! Findings, as a table for people and as JSON.

use std::fmt::{self, Display};

use serde_json::{Map, Value};

use super::Finding;

/// The column at which a table's values start.
const LABEL_WIDTH: usize = 21;

/// What a check found. It displays as a table.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    rows: Vec<(String, Option<String>)>,
    json: Map<String, Value>,
    pub(super) faults: Vec<String>,
    pub(super) findings: Vec<Finding>,
    pub(super) does_not_prove: &'static str,
}

impl Report {
    /// Whether nothing is wrong.
    pub fn is_lawful(&self) -> bool {
        self.faults.is_empty()
    }

    /// Each thing that is wrong, in words.
    pub fn faults(&self) -> &[String] {
        &self.faults
    }

    /// What was checked, in plain words.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// What even a lawful verdict does not say.
    pub fn does_not_prove(&self) -> &'static str {
        self.does_not_prove
    }

    /// The table's labels and values. A heading has no value.
    pub fn rows(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.rows.iter().map(|(label, value)| (label.as_str(), value.as_deref()))
    }

    /// The figures, as the fields of one JSON object.
    pub fn json(&self) -> &Map<String, Value> {
        &self.json
    }

    pub(super) fn heading(&mut self, heading: String) {
        self.rows.push((heading, None));
    }

    pub(super) fn line(&mut self, label: &str, value: impl Display) {
        self.rows.push((label.to_owned(), Some(value.to_string())));
    }

    pub(super) fn fields(&mut self, fields: Value) {
        if let Value::Object(fields) = fields {
            self.json.extend(fields);
        }
    }
}

impl Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.rows().try_for_each(|row| match row {
            (label, Some(value)) => writeln!(out, "{label:<LABEL_WIDTH$}{value}"),
            (heading, None) => writeln!(out, "\n{heading}"),
        })
    }
}
