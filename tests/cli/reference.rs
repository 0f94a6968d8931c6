//! The tables of the scenario reference come from the descriptions of the settings.
//!
//! After changing a setting, write them again with
//! `UPDATE_REFERENCE=1 cargo test --workspace --test cli reference`.

use retrograde::settings;
use retrograde_show::settings::{Kind, Setting, plain_number};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/scenario-reference.md");
const START: &str = "<!-- settings: ";
const END: &str = "<!-- end -->";

/// The table that lists a setting, and its name there.
fn place(setting: &Setting) -> (&str, &str) {
    match setting.path.split_once('.') {
        Some((section, name)) => (setting.ending.unwrap_or(section), name),
        None => ("scenario", &setting.path),
    }
}

fn row(setting: &Setting) -> String {
    let default = match setting.default.as_deref() {
        None => "required".to_owned(),
        Some("") if setting.unset.is_empty() => "none".to_owned(),
        Some("") => setting.unset.to_owned(),
        Some(_) if setting.kind == Kind::Section => "below".to_owned(),
        Some(_) => format!("`{}`", setting.default_ron().unwrap()),
    };
    let choices: Vec<_> = setting.kind.choices().iter().map(|name| format!("`{name}`")).collect();
    let range = setting.limits.clone().map(|limits| limits.into_inner());
    let range = range.map(|(least, most)| [least, most].map(plain_number).join(" to "));
    let limits = [range.unwrap_or_else(|| choices.join(", ")), setting.unit.to_owned()].join(" ");
    let flag = setting.flag.as_ref().map(|flag| format!("`--{flag}`")).unwrap_or_default();
    let (name, help) = (place(setting).1, setting.help.trim_end_matches('.'));
    format!("| `{name}` | {default} | {} | {flag} | {help} |\n", limits.trim())
}

fn table(name: &str) -> String {
    let rows: String = settings().iter().filter(|it| place(it).0 == name).map(row).collect();
    format!("| Field | Default | Limits | Flag | Meaning |\n|---|---|---|---|---|\n{rows}")
}

#[test]
fn the_reference_describes_every_setting_as_the_code_does() {
    let page = std::fs::read_to_string(PAGE).unwrap();
    let mut pieces = page.split(START);
    let mut fresh = pieces.next().unwrap().to_owned();
    // A swarm's fields are a formation's, the places have a table of their own, and a take has no text.
    let mut listed = vec!["Swarm", "Targets", "Saved"];
    for piece in pieces {
        let (name, after) = (piece.split_once(' ').unwrap().0, piece.split_once(END).unwrap().1);
        fresh += &format!("{START}{name} -->\n{}\n{END}{after}", table(name));
        listed.push(name);
    }
    for (table, name) in settings().iter().map(place) {
        assert!(listed.contains(&table), "the reference has no table `{table}` for `{name}`");
    }
    if std::env::var_os("UPDATE_REFERENCE").is_some() {
        return std::fs::write(PAGE, fresh).unwrap();
    }
    assert!(page == fresh, "the reference is out of date: see the top of {}", file!());
}
