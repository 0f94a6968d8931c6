// Plays the Rust mixer's samples through Web Audio, a little ahead of the ear.

import { type Engine, Stopped } from "../engine/engine.ts";

/** Seconds of sound asked for at a time. */
const CHUNK = 0.2;
/** Seconds of sound kept queued: enough to outlast a hidden tab's timers, which run once a second. */
const AHEAD = 2;
/** Seconds between asking for sound and its start, in which the mixer gets going. */
const LEAD = 0.12;

interface Stream {
  /** The playback time of the first sample, and the moment of the context at which it sounds. */
  from: number;
  at: number;
  speed: number;
  output: GainNode;
}

export class Speaker {
  readonly #mixer: Engine;
  readonly #sampleRate: number;
  readonly #onError: (error: unknown) => void;
  #context: AudioContext | undefined;
  #stream: Stream | undefined;

  constructor(mixer: Engine, sampleRate: number, onError: (error: unknown) => void) {
    this.#mixer = mixer;
    this.#sampleRate = sampleRate;
    this.#onError = onError;
  }

  /** Opens the audio device. Browsers allow that only after a click or a key. */
  async wake() {
    this.#context ??= new AudioContext({ sampleRate: this.#sampleRate });
    await this.#context.resume();
  }

  /** Carries on from the playback time that is on the screen now. */
  start(time: number, speed: number) {
    this.stop();
    const context = this.#context;
    if (context?.state !== "running") return;
    const at = Math.ceil((context.currentTime + LEAD) * this.#sampleRate) / this.#sampleRate;
    const from = time + (at - (heardMoment(context) ?? context.currentTime)) * speed;
    const stream = { from, at, speed, output: new GainNode(context) };
    stream.output.connect(context.destination);
    this.#stream = stream;
    this.#feed(context, stream).catch((error) => {
      if (!(error instanceof Stopped)) this.#onError(error);
    });
  }

  stop() {
    const output = this.#stream?.output;
    this.#stream = undefined;
    if (!output) return;
    // A short fade, since a cut clicks.
    output.gain.setTargetAtTime(0, output.context.currentTime, 0.008);
    setTimeout(() => output.disconnect(), 100);
  }

  /** The playback time that is being heard, if any is. */
  heard(): number | undefined {
    const stream = this.#stream;
    const moment = this.#context && heardMoment(this.#context);
    if (!stream || moment === undefined) return undefined;
    return stream.from + (moment - stream.at) * stream.speed;
  }

  async #feed(context: AudioContext, stream: Stream) {
    const count = Math.round(CHUNK * this.#sampleRate);
    await this.#mixer.ask("play", { from: stream.from, speed: stream.speed });
    for (let made = 0; this.#stream === stream; ) {
      const due = stream.at + made / this.#sampleRate;
      if (due > context.currentTime + AHEAD) {
        await new Promise((resolve) => setTimeout(resolve, 1000 * CHUNK));
        continue;
      }
      const { bytes } = await this.#mixer.ask("samples", { count });
      made += count;
      // Sound that comes late is cut, and not delayed, so that it stays with the picture.
      const late = Math.max(0, context.currentTime - due);
      if (late >= CHUNK || this.#stream !== stream) continue;
      const buffer = context.createBuffer(2, count, this.#sampleRate);
      buffer.copyToChannel(new Float32Array(bytes, 0, count), 0);
      buffer.copyToChannel(new Float32Array(bytes, bytes.byteLength / 2, count), 1);
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(stream.output);
      source.start(due + late, late);
    }
  }
}

/** The moment of a context that is leaving the loudspeaker now, after the device's own delay. */
function heardMoment(context: AudioContext): number | undefined {
  const { contextTime, performanceTime } = context.getOutputTimestamp();
  if (context.state !== "running" || !contextTime || !performanceTime) return undefined;
  return contextTime + (performance.now() - performanceTime) / 1000;
}
