// Runs the lesson: each step asks for a prediction, runs its scene, and says what happened.

import { Engine, type Show, Stopped } from "../engine/engine.ts";
import { Lab } from "../lab/lab.ts";
import { hairMenu, numberIn } from "../lab/twins.ts";
import { Player } from "../play/player.ts";
import { Solver } from "../solving/solver.ts";
import { button, find, make } from "../ui/dom.ts";
import { clearNotices, complain, showProgress } from "../ui/notices.ts";
import { segments } from "../ui/segments.ts";
import { connectTransport } from "../ui/transport.ts";
import { explain } from "../ui/verdict.ts";
import { type Measured, type Outcome, STEPS, type Step } from "./steps.ts";

const part = (id: string) => find(id, HTMLElement);

export class Lesson {
  readonly #solver: Solver;
  readonly #auditor: Engine;
  readonly #player: Player;
  readonly #lab: Lab;
  /** Aborted when another step is opened, or this one is run again. */
  #job = new AbortController();
  #onEnd = () => {};

  static async start(module: WebAssembly.Module) {
    const auditor = new Engine(module);
    const lesson = new Lesson(
      module,
      auditor,
      (await auditor.ask("catalogue", {})).value.sampleRate,
    );
    addEventListener("hashchange", () => lesson.#open());
    lesson.#open();
  }

  private constructor(module: WebAssembly.Module, auditor: Engine, sampleRate: number) {
    const player = new Player(module, find("picture", HTMLCanvasElement), sampleRate, complain);
    this.#auditor = auditor;
    this.#player = player;
    this.#lab = new Lab(module, player, part("instruments"));
    this.#solver = new Solver(module);
    this.#solver.onProgress = showProgress;
    connectTransport(player);
    player.watch(() => player.duration > 0 && player.time >= player.duration && this.#onEnd());
  }

  #open() {
    const index = Math.max(
      0,
      STEPS.findIndex(({ id }) => `#${id}` === location.hash),
    );
    const [step, next] = [STEPS[index], STEPS[index + 1]];
    if (!step) return;
    const link = ({ id, title }: Step, at: number) =>
      make(
        "a",
        { href: `#${id}`, title, ariaLabel: title, ariaCurrent: at === index ? "step" : null },
        `${at + 1}`,
      );
    part("steps").replaceChildren(...STEPS.map(link));
    document.title = `${step.title} · Retrograde`;
    for (const id of ["title", "setting", "question"] as const) part(id).textContent = step[id];
    const onwards = {
      href: next ? `#${next.id}` : "./",
      textContent: next ? `Next: ${next.title}` : "Open the studio",
    };
    Object.assign(part("next"), onwards);
    document.body.dataset.step = step.id;
    scrollTo(0, 0);

    const signal = this.#begin("asking");
    this.#solver.cancel();
    this.#player.unload();
    const ready = this.#prepare(step, signal);
    ready.catch(report);
    this.#ask(step, (guess, hair) => this.#run(step, ready, guess, hair).catch(report));
  }

  /** Drops whatever was under way. */
  #begin(state: "asking" | "running"): AbortSignal {
    if (state === "asking") {
      this.#job.abort(new Stopped());
      this.#job = new AbortController();
    }
    this.#onEnd = () => {};
    clearNotices("error");
    void this.#lab.open(undefined);
    this.#lab.hold([]);
    part("findings").replaceChildren();
    document.body.dataset.state = state;
    return this.#job.signal;
  }

  /** Solves a step's scene while the pupil thinks, and shows how it begins. */
  async #prepare({ scene, shows }: Step, signal: AbortSignal): Promise<Show> {
    showProgress(0);
    const isTall = innerHeight > innerWidth;
    const text = `Scenario(${scene}, export: (size: ${isTall ? "(1080, 1350)" : "(1920, 1080)"}))`;
    const work = { project: { name: "lesson.ron", text, restyle: null }, files: new Map() };
    const show = await this.#solver.solve(work, () => {});
    signal.throwIfAborted();
    await this.#player.load(show);
    signal.throwIfAborted();
    this.#player.showPart(shows === "blocks" ? "track" : undefined);
    showProgress(undefined);
    return show;
  }

  #ask({ predict, shows }: Step, run: (guess: number, hair: number) => unknown) {
    const [form, hair] = [find("prediction", HTMLFormElement), hairMenu()];
    const typed = make("input", {
      type: "text",
      id: "guess",
      inputMode: "decimal",
      autocomplete: "off",
    });
    let guess: number | undefined;
    const predicted = (value: number | undefined) => {
      guess = value;
      button("run").disabled = guess === undefined;
    };
    typed.oninput = () => predicted(numberIn(typed.value));
    const choice = (label: string, at: number) => ({ value: String(at), label, detail: "" });
    part("answers").replaceChildren(
      ...(shows === "twins" ? [make("label", {}, "The hair", hair)] : []),
      typeof predict === "string"
        ? make("label", {}, `Your guess, in ${predict}`, typed)
        : segments("guess", predict.map(choice), "", (value) => predicted(Number(value))),
    );
    predicted(undefined);
    form.onsubmit = (event) => {
      event.preventDefault();
      if (guess !== undefined) run(guess, Number(hair.value));
    };
  }

  async #run(step: Step, ready: Promise<Show>, guess: number, hair: number) {
    const [signal, { shows }, player] = [this.#begin("running"), step, this.#player];
    const show = await ready;
    signal.throwIfAborted();
    const run: Measured = { figures: {}, hair };
    if (shows === "twins") {
      this.#lab.hold([this.#lab.twins]);
      part("run-area").scrollIntoView({ block: "nearest" });
      run.twins = await this.#lab.twins.run(show, hair, guess);
    } else {
      const watched = new Promise<void>((resolve) => {
        this.#onEnd = resolve;
      });
      player.set({ playing: true, reversed: false }, show.facts.opening);
      await this.#lab.open(show, shows === "blocks" || shows === "bins" ? [shows] : []);
      part("stage").scrollIntoView({ block: "nearest" });
      if (shows === "bins") run.bins = (await player.painter.ask("bins", {})).value;
      const auditing = [
        this.#auditor.load(show),
        this.#auditor.ask("audit", { project: null }),
      ] as const;
      const [, { value: verdict }] = await Promise.all([...auditing, watched]);
      run.figures = verdict.figures;
      signal.throwIfAborted();
      if (shows === "audit") part("findings").replaceChildren(...explain(verdict));
    }
    tell(step, guess, step.tell(run));
  }
}

function tell({ predict }: Step, guess: number, { answer, words }: Outcome) {
  const said =
    typeof predict === "string"
      ? `${guess.toLocaleString("en")} ${predict}`
      : `“${predict[guess]}”`;
  const isWrongChoice = typeof predict !== "string" && guess !== answer;
  const verdict =
    guess === answer
      ? ", and you were right."
      : isWrongChoice
        ? `. The answer was “${predict[answer]}”.`
        : ".";
  part("guessed").textContent = `You said ${said}${verdict}`;
  part("told").replaceChildren(...words.map((paragraph) => make("p", {}, paragraph)));
  document.body.dataset.state = "told";
  part("outcome").scrollIntoView({ block: "nearest" });
}

function report(error: unknown) {
  if (error instanceof Stopped) return;
  showProgress(undefined);
  complain(error);
}
