//! The flags that set a scenario's fields. Each comes from the description of its setting.

use std::ffi::OsString;

use clap::builder::{PossibleValue, TypedValueParser, ValueParser};
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint};
use retrograde::{OverrideError, Overrides, settings};
use retrograde_show::settings::{Group, Kind, Setting};

/// The overrides that the flags ask for. Those of the look and the sound are offered if `STYLED`.
pub struct Flags<const STYLED: bool>(pub Overrides);

/// The first setting that has each flag.
fn flagged(is_styled: bool) -> Vec<(&'static str, &'static Setting)> {
    let mut found: Vec<(&str, &Setting)> = Vec::new();
    for setting in settings().iter().filter(|it| is_styled || !only_styles(it)) {
        let is_new = |flag: &&str| found.iter().all(|(known, _)| known != flag);
        found.extend(setting.flag.as_deref().filter(is_new).map(|flag| (flag, setting)));
    }
    found.sort_by_key(|(_, setting)| HEADINGS.iter().position(|it| *it == heading(setting)));
    found
}

/// Whether a setting leaves the marbles' paths alone. The frame's size and a soundtrack do not.
fn only_styles(setting: &Setting) -> bool {
    ["look", "sound", "export"].contains(&setting.section())
        && !["size", "soundtrack", "soundtrack_start"].contains(&setting.name())
}

const HEADINGS: [&str; 6] = ["Scene", "Look", "Sound", "Export", "Solving", "Controls"];

fn heading(setting: &Setting) -> &'static str {
    match setting.section() {
        "look" => "Look",
        "sound" => "Sound",
        "export" => "Export",
        _ if setting.group == Group::Experiment => "Controls",
        "solver" => "Solving",
        _ => "Scene",
    }
}

fn argument(flag: &'static str, setting: &'static Setting) -> Arg {
    let default = match setting.default.as_deref() {
        Some("" | "false") | None => setting.unset.replace('`', ""),
        Some(size) if matches!(setting.kind, Kind::Pair(_)) => size.replace(", ", "x"),
        Some(default) if setting.kind.choices().is_empty() => default.to_owned(),
        Some(choice) => dashed(choice),
    };
    let default = if default.is_empty() { default } else { format!(" [default: {default}]") };
    let help = setting.help.trim_end_matches('.').replace('`', "") + &default;
    let arg = Arg::new(flag).long(flag).help(help).help_heading(heading(setting));
    let arg =
        if flag.contains("colour") { arg.alias(flag.replace("colour", "color")) } else { arg };
    let arg = match setting.kind {
        Kind::Switch => return arg.action(ArgAction::SetTrue),
        Kind::List(_) | Kind::Levels | Kind::TrackPictures | Kind::Lines => {
            arg.action(ArgAction::Append)
        }
        Kind::File | Kind::Background => arg.value_hint(ValueHint::FilePath),
        _ => arg,
    };
    let arg = arg.allow_hyphen_values(setting.kind.choices().is_empty());
    arg.value_name(placeholder(setting)).value_parser(Typed(setting))
}

fn placeholder(setting: &Setting) -> &'static str {
    match &setting.kind {
        Kind::Whole => "N",
        Kind::Number if setting.unit == "seconds" => "TIME",
        Kind::Number => "X",
        Kind::Words => "WORDS",
        Kind::File => "FILE",
        Kind::Colour => "COLOUR",
        Kind::Choice(_) => "NAME",
        Kind::List(_) if !setting.usual.is_empty() => "N",
        Kind::List(item) if **item == Kind::Whole => "1,3-5",
        Kind::List(_) => "A,B",
        Kind::Pair(_) => "WxH",
        Kind::Levels => "1=2,3=0.5",
        Kind::TrackPictures => "1=FILE,2=EMOJI",
        Kind::Lines => "5-8 WORDS",
        Kind::Section => "1:00-1:15",
        _ => "WHAT",
    }
}

/// `GreenScreen` as `green-screen`.
fn dashed(name: &str) -> String {
    let letters = name.char_indices().flat_map(|(at, letter)| {
        (at > 0 && letter.is_uppercase()).then_some('-').into_iter().chain(letter.to_lowercase())
    });
    letters.collect()
}

/// Tells clap a setting's choices, for the help and for completion. [`Overrides`] reads the value.
#[derive(Clone)]
struct Typed(&'static Setting);

impl TypedValueParser for Typed {
    type Value = OsString;

    fn parse_ref(
        &self,
        _: &Command,
        _: Option<&Arg>,
        value: &std::ffi::OsStr,
    ) -> Result<OsString, clap::Error> {
        Ok(value.to_owned())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let names = Some(self.0.kind.choices()).filter(|names| !names.is_empty())?;
        Some(Box::new(names.into_iter().map(|name| PossibleValue::new(dashed(name)))))
    }
}

impl<const STYLED: bool> clap::Args for Flags<STYLED> {
    fn augment_args(command: Command) -> Command {
        let all = flagged(STYLED);
        let with_conflicts = |&(flag, setting): &(&'static str, &'static Setting)| {
            let replaced = all.iter().filter(|(_, it)| setting.replaces.contains(&&*it.path));
            argument(flag, setting).conflicts_with_all(replaced.map(|(flag, _)| flag))
        };
        let set = Arg::new("set")
            .long("set")
            .value_name("FIELD=VALUE")
            .value_parser(ValueParser::string())
            .action(ArgAction::Append)
            .help("Set any field of a scenario, as in look.trail=0.5 or physics.gravity=30");
        command.args(all.iter().map(with_conflicts)).arg(set)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const STYLED: bool> clap::FromArgMatches for Flags<STYLED> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        read(matches, STYLED).map(Self).map_err(|error| {
            let message = match error {
                OverrideError::Value(name, advice) if !name.contains('.') => {
                    format!("invalid value for --{name}: {advice}")
                }
                other => other.to_string(),
            };
            clap::Error::raw(ErrorKind::ValueValidation, message)
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

fn read(matches: &ArgMatches, is_styled: bool) -> Result<Overrides, OverrideError> {
    let mut overrides = Overrides::default();
    for field in matches.get_many::<String>("set").into_iter().flatten() {
        let (path, value) = field.split_once('=').unwrap_or((field, "true"));
        overrides.set(path.trim(), value)?;
    }
    for (flag, setting) in flagged(is_styled) {
        let values: Vec<OsString> = match setting.kind {
            Kind::Switch => matches.get_flag(flag).then(|| "true".into()).into_iter().collect(),
            _ => matches.get_many(flag).into_iter().flatten().cloned().collect(),
        };
        if !values.is_empty() {
            let between = if setting.kind == Kind::Lines { "\n" } else { "," };
            overrides.set(flag, values.join(between.as_ref()))?;
        }
    }
    Ok(overrides)
}
