// Makes a video frame by frame: workers draw and mix, WebCodecs encodes, Mediabunny packs.
// The page loads this file only when it is needed.

import {
  type AudioCodec,
  AudioSample,
  AudioSampleSource,
  BufferTarget,
  canEncodeAudio,
  canEncodeVideo,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  type VideoCodec,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
} from "mediabunny";
import { Engine, type Show } from "../engine/engine.ts";
import type { SolidView } from "../solid/view.ts";
import { h264Codecs } from "./h264.ts";

/** The share of a frame by which rounding may lengthen a film, and earn it no further frame. */
const SLIVER = 1e-6;
/** Bits for each pixel of each frame. Small bright things on a still ground need no more. */
const BITS_PER_PIXEL = 0.1;
const LEAST_BITRATE = 1_000_000;
const AUDIO_BITRATE = 192_000;
/** The file is put together in memory, and browsers refuse a buffer of 2 GB. */
const MOST_BYTES = 1_500_000_000;
/** Each painter holds a copy of the take, and more than these only wait for the encoder. */
const MOST_PAINTERS = 4;

const BT709 = { primaries: "bt709", transfer: "bt709", matrix: "bt709", fullRange: false } as const;

export interface Plan {
  width: number;
  height: number;
  fps: number;
  sampleRate: number;
  /** What draws the scene, if it is in 3D. */
  solid: SolidView | undefined;
}

export interface Format {
  name: "MP4" | "WebM";
  video: VideoCodec;
  /** The profile and the level, where Mediabunny's own choice will not do. */
  fullCodecString?: string;
  audio: AudioCodec;
}

function bitrate({ width, height, fps }: Plan): number {
  return Math.round(Math.max(LEAST_BITRATE, BITS_PER_PIXEL * width * height * fps));
}

/** The formats that this browser can make of a plan, the best first. */
export async function formatsFor(plan: Plan): Promise<Format[]> {
  const frame = { width: plan.width, height: plan.height, bitrate: bitrate(plan) };
  const encodable = async (fullCodecString: string) =>
    (await canEncodeVideo("avc", { ...frame, fullCodecString })) ? [fullCodecString] : [];
  const [avc, vpx, opus] = await Promise.all([
    Promise.all(h264Codecs(plan, frame.bitrate).map(encodable)),
    getFirstEncodableVideoCodec(["vp9", "vp8"], frame),
    canEncodeAudio("opus"),
  ]);
  const formats: Format[] = [];
  const [fullCodecString] = avc.flat();
  if (fullCodecString) formats.push({ name: "MP4", video: "avc", fullCodecString, audio: "aac" });
  if (vpx && opus) formats.push({ name: "WebM", video: vpx, audio: "opus" });
  return formats;
}

/** It throws the signal's reason if that is aborted. */
export async function makeVideo(
  module: WebAssembly.Module,
  show: Show,
  plan: Plan,
  format: Format,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<Blob> {
  const { width, height, fps, sampleRate } = plan;
  if ((show.facts.duration * bitrate(plan)) / 8 > MOST_BYTES) {
    throw new Error(
      `This video could pass ${MOST_BYTES / 1e9} GB, which is too much for a browser. ` +
        "Choose a smaller size or a clip, or export it with the retrograde command.",
    );
  }
  const sound = { numberOfChannels: 2, sampleRate, bitrate: AUDIO_BITRATE };
  if (format.audio === "aac" && !(await canEncodeAudio("aac", sound))) {
    (await import("@mediabunny/aac-encoder")).registerAacEncoder();
  }

  const container =
    format.name === "MP4"
      ? new Mp4OutputFormat({ fastStart: "in-memory" })
      : new WebMOutputFormat();
  const output = new Output({ format: container, target: new BufferTarget() });
  const { video: codec, fullCodecString } = format;
  const exactly = fullCodecString ? { fullCodecString } : {};
  const video = new VideoSampleSource({
    codec,
    bitrate: bitrate(plan),
    onEncodedPacket: markAsBt709,
    ...exactly,
  });
  const audio = new AudioSampleSource({ codec: format.audio, bitrate: AUDIO_BITRATE });
  output.addVideoTrack(video, { frameRate: fps });
  output.addAudioTrack(audio);

  const frames = Math.max(1, Math.ceil(show.facts.duration * fps - SLIVER));
  const allSamples = Math.round((frames / fps) * sampleRate);
  const count = Math.min(Math.max(navigator.hardwareConcurrency - 1, 1), MOST_PAINTERS);
  const mixer = new Engine(module);
  const painters = Array.from({ length: count }, () => new Engine(module));
  const stop = () => {
    for (const engine of [mixer, ...painters]) engine.stop(signal.reason);
  };
  signal.addEventListener("abort", stop);

  /** Frames that are being drawn, in order. Each painter has one in hand and one waiting. */
  const drawing: Promise<{ bytes: ArrayBuffer }>[] = [];
  const order = (frame: number) => {
    const painter = frame < frames ? painters[frame % count] : undefined;
    const time = frame / fps;
    const file = painter && plan.solid?.picture(time, width, height);
    const drawn = painter?.ask("videoFrame", { time, width, height }, { file });
    // A frame that is never waited for, after a cancel, must not be reported as a fault.
    drawn?.catch(() => {});
    if (drawn) drawing.push(drawn);
  };

  try {
    signal.throwIfAborted();
    await Promise.all([output.start(), ...[mixer, ...painters].map((engine) => engine.load(show))]);
    await mixer.ask("play", { from: 0, speed: 1 });
    for (let frame = 0; frame < 2 * count; frame++) order(frame);

    for (let frame = 0, samples = 0; frame < frames; frame++) {
      while (samples < Math.min(allSamples, ((frame + 1) / fps) * sampleRate)) {
        signal.throwIfAborted();
        const length = Math.min(sampleRate, allSamples - samples);
        const { bytes: data } = await mixer.ask("samples", { count: length });
        const timestamp = samples / sampleRate;
        const layout = { format: "f32-planar", numberOfChannels: 2, sampleRate } as const;
        await addOnce(audio, new AudioSample({ data, timestamp, ...layout }));
        samples += length;
      }
      const pixels = (await drawing.shift())?.bytes;
      signal.throwIfAborted();
      if (!pixels) break;
      order(frame + 2 * count);
      const shape = { format: "I420", codedWidth: width, codedHeight: height } as const;
      const timing = { timestamp: frame / fps, duration: 1 / fps };
      await addOnce(video, new VideoSample(pixels, { ...shape, ...timing, colorSpace: BT709 }));
      onProgress((frame + 1) / frames);
    }
    await output.finalize();
    return new Blob([output.target.buffer ?? ""], { type: container.mimeType });
  } catch (error) {
    await output.cancel();
    throw error;
  } finally {
    signal.removeEventListener("abort", stop);
    stop();
  }
}

/** Firefox's encoder does not pass on what the frames say of their colours. */
function markAsBt709({ data }: { data: Uint8Array }, meta: EncodedVideoChunkMetadata | undefined) {
  if (meta?.decoderConfig) meta.decoderConfig.colorSpace = BT709;
  // A key frame of VP9's profile 0 has these bytes, and then three bits for its colour space.
  const [first = 0, ...sync] = data.subarray(0, 4);
  if (first >> 2 === 0b100000 && sync.join() === "73,131,66")
    data[4] = ((data[4] ?? 0) & 0x1f) | 0x40;
}

/** Hands a sample to its encoder, waiting if that is behind, and frees it. */
async function addOnce<Sample extends { close(): void }>(
  source: { add(sample: Sample): Promise<void> },
  sample: Sample,
) {
  try {
    await source.add(sample);
  } finally {
    sample.close();
  }
}
