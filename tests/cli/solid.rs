//! The 3D scene, read back as any glTF program would, and Blender.

use serde_json::Value;

use crate::harness::Sandbox;

const TUNE: &str = r#"(ending: Tune(voices: ["(C3:1/2 G C4 E)x6"]), look: (title: "Solid"),
    export: (size: (96, 54), quality: Draft))"#;

struct Glb {
    json: Value,
    binary: Vec<u8>,
}

impl Glb {
    fn read(file: &[u8]) -> Self {
        let length = u32::from_le_bytes(file[12..16].try_into().unwrap()) as usize;
        let (json, rest) = file[20..].split_at(length);
        Self { json: serde_json::from_slice(json).unwrap(), binary: rest[8..].to_vec() }
    }

    fn item(&self, list: &str, index: &Value) -> &Value {
        &self.json[list][index.as_u64().unwrap() as usize]
    }

    fn floats(&self, accessor: &Value) -> Vec<f64> {
        let view = self.item("bufferViews", &self.item("accessors", accessor)["bufferView"]);
        let [start, length] =
            ["byteOffset", "byteLength"].map(|it| view[it].as_u64().unwrap() as usize);
        let words = self.binary[start..][..length].as_chunks().0.iter();
        words.map(|&word| f32::from_le_bytes(word).into()).collect()
    }

    /// A node's translation or scale at a time.
    fn sample(&self, node: usize, path: &str, time: f64) -> [f64; 3] {
        let animation = &self.json["animations"][0];
        let mut channels = animation["channels"].as_array().unwrap().iter();
        let Some(channel) =
            channels.find(|it| it["target"]["node"] == node && it["target"]["path"] == path)
        else {
            return serde_json::from_value(self.json["nodes"][node][path].clone()).unwrap();
        };
        let sampler = &animation["samplers"][channel["sampler"].as_u64().unwrap() as usize];
        let (times, values) = (self.floats(&sampler["input"]), self.floats(&sampler["output"]));
        let next = times.partition_point(|&key| key <= time).clamp(1, times.len() - 1);
        let share = ((time - times[next - 1]) / (times[next] - times[next - 1])).clamp(0.0, 1.0);
        [0, 1, 2].map(|axis| {
            values[3 * (next - 1) + axis] * (1.0 - share) + values[3 * next + axis] * share
        })
    }
}

#[test]
fn every_marble_is_where_its_take_says_even_between_frames() {
    for machine in ["board", "box", "solo"] {
        let sandbox = Sandbox::new();
        sandbox.write("a.ron", TUNE);
        sandbox.expect(0, &["solve", "a.ron", "--machine", machine, "-o", "a.json"]);
        sandbox.expect(0, &["render", "a.json", "--fps", "60", "-o", "a.glb"]);
        assert_eq!(sandbox.names(), ["a.glb", "a.json", "a.ron", "a.wav"]);
        let take: retrograde::Take = serde_json::from_slice(&sandbox.read("a.json")).unwrap();
        let glb = Glb::read(&sandbox.read("a.glb"));
        let [start, metres] = ["start", "metres_per_unit"]
            .map(|it| glb.json["asset"]["extras"][it].as_f64().unwrap());
        let nodes = glb.json["nodes"].as_array().unwrap();
        let is_marble = |&node: &usize| nodes[node]["name"].as_str().unwrap().starts_with("marble");
        let marbles: Vec<_> = (0..nodes.len()).filter(is_marble).collect();

        let mut compared = 0;
        for time in (1..40).map(|step| 0.173 * f64::from(step)) {
            let shown = marbles.iter().filter(|&&node| glb.sample(node, "scale", time)[0] > 0.0);
            let places: Vec<_> = shown.map(|&node| glb.sample(node, "translation", time)).collect();
            for marble in take
                .marbles
                .iter()
                .filter(|it| (it.release() + 0.1..it.end).contains(&(start + time)))
            {
                let meant = marble.state_at(start + time, take.gravity).unwrap().position;
                let gaps = places
                    .iter()
                    .map(|[x, y, _]| (x / metres - meant.x).hypot(y / metres - meant.y));
                let gap = gaps.fold(f64::INFINITY, f64::min) / take.marble_radius;
                assert!(gap < 0.05, "{machine}: {gap} radii at {time} s");
                compared += 1;
            }
        }
        assert!(compared > 20, "{machine}: {compared}");
    }
}

#[test]
fn the_sound_beside_a_scene_never_replaces_its_soundtrack() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ron", TUNE);
    sandbox.expect(0, &["render", "a.ron", "-o", "song.wav"]);
    let recording = sandbox.read("song.wav");
    sandbox.expect(2, &["render", "song.wav", "-o", "song.glb"]);
    assert!(sandbox.read("song.wav") == recording);
}

#[test]
fn with_no_blender_the_error_says_where_to_get_it() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&["render", "starter", "--blender", "-o", "a.png"]);
    let output = command.env("BLENDER", sandbox.path("none")).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("blender.org/download"));
    assert_eq!(sandbox.names(), [""; 0]);
}

#[cfg(unix)]
#[test]
#[ignore = "needs Blender and ffmpeg"]
fn a_film_from_blender_goes_on_after_an_interruption_and_has_sound() {
    use std::process::{Command, Stdio};

    let sandbox = Sandbox::new();
    sandbox.write("a.ron", TUNE);
    let args =
        ["render", "a.ron", "--blender", "--from", "3", "--to", "5", "--fps", "6", "-o", "a b.mp4"];
    let mut first = sandbox.command(&args).stderr(Stdio::piped()).spawn().unwrap();
    let frame = sandbox.path("a b.mp4.blender-frames/000000.png");
    while !frame.exists() {
        assert!(first.try_wait().unwrap().is_none(), "{:?}", first.wait_with_output());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    Command::new("kill").args(["-INT", &first.id().to_string()]).status().unwrap();
    let said = first.wait_with_output().unwrap().stderr;
    assert!(String::from_utf8_lossy(&said).contains("the same command goes on"));

    // If the first frame is not rendered again, the film opens on this.
    image::RgbImage::from_pixel(96, 54, image::Rgb([0, 255, 0])).save(&frame).unwrap();
    sandbox.expect(0, &args);
    assert_eq!(sandbox.names(), ["a b.mp4", "a.ron"]);
    let decoded = |format: &str| {
        let mut ffmpeg = Command::new("ffmpeg");
        ffmpeg.arg("-i").arg(sandbox.path("a b.mp4")).args(format.split(' ')).arg("-");
        ffmpeg.output().unwrap().stdout
    };
    let pixels = decoded("-f rawvideo -pix_fmt rgb24");
    let frames: Vec<_> = pixels.chunks(96 * 54 * 3).collect();
    let green = |frame: &[u8]| frame.chunks(3).filter(|it| it[1] > 200 && it[0] < 60).count();
    assert_eq!(frames.len(), 12);
    assert!(
        green(frames[0]) > 4000 && green(frames[11]) < 400 && frames[11].iter().any(|&it| it > 150)
    );
    assert!(decoded("-f s8").iter().any(|&sample| (sample as i8).unsigned_abs() > 8));

    sandbox.expect(0, &["render", "a.ron", "--to", "1", "-o", "a.blend"]);
    assert!(sandbox.read("a.blend").len() > 50_000);
}
