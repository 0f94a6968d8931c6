//! How a surface takes the light, as glTF's metallic-roughness model has it.

use serde_json::{Value, json};

use crate::draw::{Material, Rgba};

#[derive(Clone, Copy)]
pub(crate) struct Finish {
    colour: Rgba,
    metal: f64,
    roughness: f64,
    /// How brightly it shines by itself, in multiples of its colour.
    glow: f64,
    has_clear_parts: bool,
}

impl Finish {
    /// Paint, from a gloss at a `roughness` of 0 to chalk at 1.
    pub fn paint(colour: Rgba, roughness: f64) -> Self {
        Self { colour, metal: 0.0, roughness, glow: 0.0, has_clear_parts: false }
    }

    pub fn metal(colour: Rgba, roughness: f64) -> Self {
        Self { metal: 1.0, ..Self::paint(colour, roughness) }
    }

    /// What stands for one of the flat picture's materials. Glass is lit from within, as it is there.
    pub fn of(material: Material, colour: Rgba) -> Self {
        match material {
            Material::Glass => Self::paint(colour, 0.06).glowing(0.45),
            Material::Metal => Self::metal(colour, 0.16).glowing(0.06),
            Material::Glaze => Self::paint(colour, 0.12).glowing(0.1),
            Material::Lamp => Self::paint(colour, 0.3).glowing(3.0),
            Material::Ink => Self::paint(colour, 0.7).glowing(0.3),
        }
    }

    pub fn glowing(self, glow: f64) -> Self {
        Self { glow, ..self }
    }

    /// For a picture that shows what is behind it where it is clear.
    pub fn cut_out(self) -> Self {
        Self { has_clear_parts: true, ..self }
    }

    pub(super) fn described(self, name: &str, texture: Option<usize>) -> Value {
        let [red, green, blue, _] = self.colour.0.map(|part| linear(part.into()));
        let mut material = json!({
            "name": name,
            "pbrMetallicRoughness": {
                "baseColorFactor": [red, green, blue, 1],
                "metallicFactor": self.metal,
                "roughnessFactor": self.roughness,
            },
            "emissiveFactor": ([red, green, blue].map(|part| part * self.glow.min(1.0))),
            "alphaMode": if self.has_clear_parts { "MASK" } else { "OPAQUE" },
        });
        if self.glow > 1.0 {
            material["extensions"] =
                json!({ "KHR_materials_emissive_strength": { "emissiveStrength": self.glow } });
        }
        if let Some(index) = texture {
            material["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": index });
            material["emissiveTexture"] = json!({ "index": index });
        }
        material
    }
}

/// One part of an sRGB colour, as a share of full light.
fn linear(part: f64) -> f64 {
    let light = if part <= 0.04045 { part / 12.92 } else { libm::pow((part + 0.055) / 1.055, 2.4) };
    light.clamp(0.0, 1.0)
}
