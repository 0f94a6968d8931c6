//! The two fields in which the blocks' masses are typed.

use retrograde_core::blocks::{Number, Pair};
use retrograde_show::blocks::{BlocksScene, Exact};

use super::command::Command;

/// The characters that a field holds.
const LONGEST: usize = 40;

pub(super) struct MassesForm {
    /// The block at the wall first.
    pub fields: [String; 2],
    /// The field that is being typed in.
    pub focus: usize,
    /// Whether that field is selected whole, so that typing replaces it.
    pub selected: bool,
    /// Why the masses were refused.
    pub error: Option<String>,
    scene: BlocksScene,
}

impl MassesForm {
    /// A form that holds the masses of `scene`, with the large one selected.
    pub fn new(scene: &BlocksScene) -> Option<Self> {
        let Pair { small, large } = scene.setup().ok()?.masses();
        let fields = [small, large].map(|mass| mass.to_string());
        Some(Self { fields, focus: 1, selected: true, error: None, scene: scene.clone() })
    }

    /// Obeys a command, and gives the new blocks once masses are entered that can be shown.
    pub fn obey(&mut self, command: Command) -> Option<BlocksScene> {
        match command {
            Command::Typed { character, .. } if character != ' ' => {
                let field = self.edited();
                field.extend((field.len() < LONGEST).then_some(character));
            }
            Command::Erase => _ = self.edited().pop(),
            Command::Focus(field) => self.select(field.unwrap_or(1 - self.focus)),
            Command::Up | Command::Down => self.select(1 - self.focus),
            Command::Skip(_) => self.selected = false,
            Command::Choose(_) => {
                return self.blocks().map_err(|error| self.error = Some(error)).ok();
            }
            _ => {}
        }
        None
    }

    fn select(&mut self, field: usize) {
        self.focus = field;
        self.selected = true;
    }

    fn edited(&mut self) -> &mut String {
        self.error = None;
        let field = &mut self.fields[self.focus];
        if std::mem::take(&mut self.selected) {
            field.clear();
        }
        field
    }

    fn blocks(&self) -> Result<BlocksScene, String> {
        let mass = |text: &str| match text {
            "" => Err("give both masses".to_owned()),
            _ => text.parse::<Number>().map_err(|error| error.to_string()),
        };
        let mut scene = self.scene.clone();
        scene.masses = Some(Exact(Pair::new(mass(&self.fields[0])?, mass(&self.fields[1])?)));
        scene.digits = None;
        scene.film().map_err(|error| error.to_string())?;
        Ok(scene)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn enter(form: &mut MassesForm, keys: &str) -> Option<String> {
        for character in keys.chars() {
            form.obey(match character {
                '\t' => Command::Focus(None),
                '<' => Command::Erase,
                _ => Command::Typed { character, repeat: false },
            });
        }
        Some(form.obey(Command::Choose(None))?.film().unwrap().run().count().to_string())
    }

    #[test]
    fn any_masses_can_be_typed_and_a_refusal_says_why() {
        let mut form = MassesForm::new(&BlocksScene::counting(3)).unwrap();
        assert_eq!(form.fields, ["1", "10000"]);
        // ⌈π / atan √(m/M)⌉ − 1 is 25 for a ratio of 64, and 3 for equal masses.
        assert_eq!(enter(&mut form, "329<\t1/2").as_deref(), Some("25"));
        assert_eq!(enter(&mut form, "\t0.5").as_deref(), Some("3"));
        for (keys, says) in
            [("0", "above zero"), ("1kg", "not a number"), ("<", "both"), ("1e999", "too extreme")]
        {
            assert_eq!(enter(&mut form, &format!("\t\t{keys}")), None);
            assert!(form.error.as_ref().unwrap().contains(says), "{:?}", form.error);
        }
    }
}
