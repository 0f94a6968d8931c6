// Names an H.264 stream to the encoder. Mediabunny picks a level by the frame's size alone, which
// is too low at 60 frames a second.

/** From table A-1 of ITU-T H.264: the most macroblocks a second and a frame, and megabits a second. */
const LEVELS = [
  { level: 31, rate: 108_000, frame: 3600, megabits: 14 },
  { level: 32, rate: 216_000, frame: 5120, megabits: 20 },
  { level: 40, rate: 245_760, frame: 8192, megabits: 20 },
  { level: 42, rate: 522_240, frame: 8704, megabits: 50 },
  { level: 50, rate: 589_824, frame: 22_080, megabits: 135 },
  { level: 51, rate: 983_040, frame: 36_864, megabits: 240 },
  { level: 52, rate: 2_073_600, frame: 36_864, megabits: 240 },
  { level: 60, rate: 4_177_920, frame: 139_264, megabits: 240 },
  { level: 61, rate: 8_355_840, frame: 139_264, megabits: 480 },
  { level: 62, rate: 16_711_680, frame: 139_264, megabits: 800 },
];

const [HIGH, CONSTRAINED_BASELINE] = ["6400", "4240"];

/** The codec strings of the lowest level that a video fits, the best profile first. */
export function h264Codecs(video: { width: number; height: number; fps: number }, bitrate: number) {
  const [across, down] = [Math.ceil(video.width / 16), Math.ceil(video.height / 16)];
  const fitting = LEVELS.find(
    ({ rate, frame, megabits }) =>
      across * down * video.fps <= rate &&
      across * down <= frame &&
      Math.max(across, down) ** 2 <= 8 * frame &&
      bitrate <= megabits * 1e6,
  );
  if (!fitting) return [];
  // Safari's encoder stalls on the High profile, as Mediabunny's source notes.
  const isSafari = navigator.vendor?.startsWith("Apple");
  const profiles = isSafari ? [CONSTRAINED_BASELINE] : [HIGH, CONSTRAINED_BASELINE];
  return profiles.map((profile) => `avc1.${profile}${fitting.level.toString(16)}`);
}
