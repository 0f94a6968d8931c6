// Plays the Rust mixer's samples through Web Audio, a little ahead of the ear.

import { type Engine, Stopped } from "../engine/engine.ts";

/** Seconds of sound asked for at a time. */
const CHUNK = 0.2;
/** Seconds of sound kept queued: enough to outlast a hidden tab's timers, which run once a second. */
const AHEAD = 2;
/** Seconds between asking for sound and its start, in which the mixer gets going. */
const LEAD = 0.12;
/** Seconds for which a running context's time may stand still between its steps. */
const LONGEST_STEP = 0.025;

interface Stream {
  /** The playback time of the first sample, and the moment of the context at which it sounds. */
  from: number;
  at: number;
  speed: number;
  /** The seconds after which it starts again, if it loops. */
  lap: number | undefined;
  output: GainNode;
}

export class Speaker {
  readonly #mixer: Engine;
  readonly #sampleRate: number;
  readonly #onError: (error: unknown) => void;
  #context: AudioContext | undefined;
  #stream: Stream | undefined;
  /** The context's time less the page's, in seconds. */
  #skew = Number.NEGATIVE_INFINITY;

  constructor(mixer: Engine, sampleRate: number, onError: (error: unknown) => void) {
    this.#mixer = mixer;
    this.#sampleRate = sampleRate;
    this.#onError = onError;
  }

  get isAwake(): boolean {
    return this.#context?.state === "running";
  }

  /** Opens the audio device. Browsers allow that only after a click or a key. */
  async wake() {
    // On an iPhone the silent switch mutes a page, unless it says that it is a player.
    const { audioSession } = navigator as { audioSession?: { type: string } };
    if (audioSession) audioSession.type = "playback";
    this.#context ??= new AudioContext({ sampleRate: this.#sampleRate });
    await this.#context.resume();
  }

  /** Carries on from the playback time that is on the screen now. */
  start(time: number, speed: number, lap: number | undefined) {
    this.stop();
    const context = this.#context;
    if (context?.state !== "running") return;
    const at = Math.ceil((context.currentTime + LEAD) * this.#sampleRate) / this.#sampleRate;
    const from = time + (at - this.#heardMoment(context)) * speed;
    const stream = { from, at, speed, lap, output: new GainNode(context) };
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
    if (!stream || !this.#context || !this.isAwake) return undefined;
    return stream.from + (this.#heardMoment(this.#context) - stream.at) * stream.speed;
  }

  /**
   * The moment of the context that is leaving the loudspeaker now. `getOutputTimestamp` would say
   * so too, but in Safari it can stand still, and in Firefox it leaves out the device's delay.
   */
  #heardMoment({ currentTime, outputLatency }: AudioContext): number {
    // The context's time moves in steps, between which the page's clock keeps the picture smooth.
    const now = performance.now() / 1000;
    const smooth = Math.max(now + this.#skew, currentTime);
    const moment = Math.min(smooth, currentTime + LONGEST_STEP);
    this.#skew = moment - now;
    return moment - (outputLatency || 0);
  }

  /** Sets the mixer going, and returns the number of samples to the end of the lap. */
  async #play(from: number, { speed, lap }: Stream): Promise<number> {
    await this.#mixer.ask("play", { from, speed });
    if (!lap) return Number.POSITIVE_INFINITY;
    return Math.max(1, Math.round((((speed > 0 ? lap : 0) - from) / speed) * this.#sampleRate));
  }

  async #feed(context: AudioContext, stream: Stream) {
    const { speed, lap } = stream;
    // How many samples are left before a loop starts again.
    let left = await this.#play(lap ? (stream.from + lap) % lap : stream.from, stream);
    for (let made = 0; this.#stream === stream; ) {
      if (lap && left === 0) {
        left = await this.#play(speed > 0 ? 0 : lap, stream);
        continue;
      }
      const count = Math.min(Math.round(CHUNK * this.#sampleRate), left);
      const due = stream.at + made / this.#sampleRate;
      if (due > context.currentTime + AHEAD) {
        await new Promise((resolve) => setTimeout(resolve, 1000 * CHUNK));
        continue;
      }
      const { bytes } = await this.#mixer.ask("samples", { count });
      made += count;
      left -= count;
      // Sound that comes late is cut, and not delayed, so that it stays with the picture.
      const late = Math.max(0, context.currentTime - due);
      if (late * this.#sampleRate >= count || this.#stream !== stream) continue;
      const buffer = context.createBuffer(2, count, this.#sampleRate);
      buffer.copyToChannel(new Float32Array(bytes, 0, count), 0);
      buffer.copyToChannel(new Float32Array(bytes, bytes.byteLength / 2, count), 1);
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(stream.output);
      source.start(due + late, late);
    }
  }
}
