//! The system's default output. This is the only file that knows of maudio.

use std::path::Path;

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use retrograde_sound::{Frame, SAMPLE_RATE};

/// Milliseconds of sound that the device asks for at a time.
const PERIOD: u32 = 15;

/// Seconds from a callback until its sound is heard: miniaudio keeps three periods, so two are
/// waiting when it asks for the third.
pub(super) const LATENCY: f64 = 2.0 * PERIOD as f64 / 1000.0;

const _: () = assert!(SAMPLE_RATE == 48_000, "the device is opened at 48 kHz");

/// In order of preference. One that this system lacks fails at once.
const BACKENDS: [Backend; 7] = [
    Backend::Wasapi,
    Backend::DSound,
    Backend::CoreAudio,
    Backend::PulseAudio,
    Backend::Alsa,
    Backend::Sndio,
    Backend::Oss,
];

/// Starts the first output that works. It calls `fill` until it is dropped.
pub(super) fn open(fill: impl Fn(&mut [Frame]) + Clone + Send + 'static) -> Option<Device<f32>> {
    // With no sound card, ALSA prints a page of complaints before it fails.
    let worth_trying =
        |backend: &Backend| *backend != Backend::Alsa || Path::new("/dev/snd").exists();
    BACKENDS.into_iter().filter(worth_trying).find_map(|backend| start(backend, fill.clone()).ok())
}

/// Each back end gets a context of its own: a shared one would settle on the first whose library
/// loads, even if that has no device.
fn start(
    backend: Backend,
    fill: impl Fn(&mut [Frame]) + Send + 'static,
) -> maudio::MaResult<Device<f32>> {
    let context = ContextBuilder::new().preferred_backends([backend]).build()?;
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(2)
        .sample_rate(SampleRate::Sr48000)
        .period_size_millis(PERIOD)
        .with_callback(move |_, samples| fill(samples.as_chunks_mut().0))?;
    device.device_start()?;
    Ok(device)
}
