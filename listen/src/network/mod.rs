//! Basic Pitch, the network that hears notes.
//!
//! It is Spotify's, under the Apache License 2.0, and is described by Bittner, Bosch, Rubinstein,
//! Meseguer-Brocal and Ewert in "A Lightweight Instrument-Agnostic Model for Polyphonic Note
//! Transcription and Multipitch Estimation" (ICASSP 2022). Only its weights are read from its file.
//! Its few layers are run here: a general runtime takes minutes to compile, and rounds differently
//! on each kind of processor.

mod layer;
mod spectrogram;

use rten_onnx::onnx::{GraphProto, ModelProto};

use layer::{Layer, Planes};
use spectrogram::Spectrogram;

use crate::spectrum::KEYS;

/// A file that is not the network's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is not the Basic Pitch network, whose SHA-256 is {}", Network::SHA256)]
pub struct WrongNetwork;

/// The Basic Pitch network, ready to run.
pub struct Network {
    spectrogram: Spectrogram,
    /// Each of these is a hidden layer and then an output layer.
    contours: [Layer; 2],
    held: [Layer; 2],
    struck: [Layer; 2],
}

/// How sure the network is, from 0 to 1, of each key in each frame of a window.
pub(crate) struct Activations {
    /// That a note begins.
    pub struck: Vec<[f32; KEYS]>,
    /// That one sounds.
    pub held: Vec<[f32; KEYS]>,
}

impl Network {
    /// The name of its file.
    pub const FILE: &str = "nmp.onnx";
    /// The hash of that file.
    pub const SHA256: &str = "2c3c1d144bfa61ad236e92e169c13535c880469a12a047d4e73451f2c059a0ec";
    /// The size of that file.
    pub const BYTES: u64 = 230_444;

    /// Reads the weights from the bytes of that very file, and refuses any other.
    pub fn load(bytes: &[u8]) -> Result<Self, WrongNetwork> {
        let hash: String =
            hmac_sha256::Hash::hash(bytes).map(|byte| format!("{byte:02x}")).concat();
        let model = (hash == Self::SHA256).then(|| ModelProto::parse_buf(bytes).ok()).flatten();
        model.and_then(|model| Self::of(&Graph(model.graph?))).ok_or(WrongNetwork)
    }

    /// The hash has fixed the file, so its nodes are known by their places in it.
    fn of(graph: &Graph) -> Option<Self> {
        Some(Self {
            spectrogram: Spectrogram {
                filters: [graph.layer(6)?, graph.layer(10)?],
                low_pass: graph.layer(17)?,
                gains: graph.input(185, 1)?.1,
                scale: graph.input(211, 1)?.1[0],
                shift: graph.input(212, 1)?.1[0],
            },
            contours: [graph.layer(231)?, graph.layer(233)?],
            held: [graph.layer(238)?, graph.layer(240)?],
            struck: [graph.layer(230)?, graph.layer(245)?],
        })
    }

    /// Listens to one window. Its input has three bins to a key, which a stride of 3 makes one.
    pub(crate) fn run(&self, samples: &[f32]) -> Activations {
        let relu = |planes: Planes| planes.map(|value| value.max(0.0));
        let sigmoid = |planes: Planes| planes.map(|value| 1.0 / (1.0 + libm::expf(-value)));
        let harmonics = self.spectrogram.of(samples);
        let contours = relu(self.contours[0].apply(&harmonics, 1, 19));
        let contours = sigmoid(self.contours[1].apply(&contours, 1, 2));
        let held = sigmoid(self.held[1].apply(&relu(self.held[0].apply(&contours, 3, 2)), 1, 1));
        let attacks = relu(self.struck[0].apply(&harmonics, 3, 1));
        let both = Planes { values: [held.values.as_slice(), &attacks.values].concat(), ..attacks };
        let struck = sigmoid(self.struck[1].apply(&both, 1, 1));
        let [struck, held] = [struck, held].map(|plane| plane.values.as_chunks().0.to_vec());
        Activations { struck, held }
    }
}

struct Graph(GraphProto);

impl Graph {
    /// The shape and the values of a constant that goes into a node.
    fn input(&self, node: usize, input: usize) -> Option<(Vec<usize>, Vec<f32>)> {
        let name = self.0.node.get(node)?.input.get(input)?;
        let tensor = self.0.initializer.iter().find(|it| it.name.as_ref() == Some(name))?;
        let bytes = tensor.raw_data.as_ref()?.borrow();
        let values = bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
        Some((tensor.dims.iter().map(|&size| size as usize).collect(), values))
    }

    fn layer(&self, node: usize) -> Option<Layer> {
        let (shape, weights) = self.input(node, 1)?;
        Some(Layer { shape: shape.try_into().ok()?, weights, biases: self.input(node, 2)?.1 })
    }
}
