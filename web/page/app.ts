// Joins the parts of the page to the studio.

import { Controls } from "./controls/panels.ts";
import { Engine, Refused } from "./engine/engine.ts";
import type { Catalogue, Control } from "./engine/protocol.ts";
import { ExportDialog } from "./export/dialog.ts";
import { scenarioIn } from "./link.ts";
import { Player } from "./play/player.ts";
import type { Solved, Work } from "./solver.ts";
import { Store } from "./store.ts";
import { type Listener, type Origin, Studio } from "./studio.ts";
import { AuditPanel } from "./ui/audit.ts";
import { find, messageOf } from "./ui/dom.ts";
import { Editor } from "./ui/editor.ts";
import { connectGallery, markCard } from "./ui/gallery.ts";
import { clearNotices, notify, showProgress, showWarnings } from "./ui/notices.ts";
import { Prover } from "./ui/prover.ts";
import { saveScenario, saveTake, share } from "./ui/saving.ts";
import { connectTabs, currentTab, showTab } from "./ui/tabs.ts";
import { connectTransport } from "./ui/transport.ts";

const button = (id: string) => find(id, HTMLButtonElement);
const complain = (error: unknown) => void notify("error", messageOf(error));

export class App implements Listener {
  readonly #catalogue: Catalogue;
  readonly #player: Player;
  readonly #studio: Studio;
  readonly #audit: AuditPanel;
  readonly #store = new Store((message) => notify("warning", message));
  readonly #controls = new Controls(
    (control, value) => void this.#studio.edit(control, value),
    () => Math.max(0, this.#player.time - (this.#studio.current?.show.facts.songStart ?? 0)),
  );
  readonly #editor = new Editor(
    (text) => this.#store.keepDraft(text),
    (text) => void this.#studio.write(text),
  );

  static async start(module: WebAssembly.Module) {
    const desk = new Engine(module);
    await new App(module, desk, (await desk.ask("catalogue", {})).value).#openFirst();
  }

  private constructor(module: WebAssembly.Module, desk: Engine, catalogue: Catalogue) {
    const { gallery, sampleRate } = catalogue;
    this.#catalogue = catalogue;
    this.#player = new Player(module, find("picture", HTMLCanvasElement), sampleRate, complain);
    this.#studio = new Studio(module, desk, this.#player, this);
    this.#audit = new AuditPanel(module);
    const exporter = new ExportDialog(module, sampleRate);

    connectGallery(gallery, this.#studio);
    connectTransport(this.#player);
    connectTabs(() => this.#auditIfSeen());
    const withScene = (id: string, action: (solved: Solved) => void) => {
      button(id).onclick = () => this.#studio.current && action(this.#studio.current);
    };
    withScene("share", (solved) => void share(solved));
    withScene("save-scenario", (solved) => void saveScenario(solved, this.#editor.text, desk));
    withScene("save-take", saveTake);
    const prover = new Prover(module);
    withScene("save-proof", (solved) => void prover.save(solved));
    withScene("make-video", ({ show }) => {
      this.#player.set({ playing: false });
      exporter.open(show);
    });
    button("undo").onclick = () => void this.#studio.undo();
    button("busy-cancel").onclick = () => this.#studio.cancel();
    addEventListener("hashchange", () => void this.#openLink());
  }

  busy(share: number | undefined) {
    showProgress(share);
  }

  opened({ project }: Work, controls: Control[], origin: Origin) {
    clearNotices("error");
    this.#showControls(controls, origin);
    if (origin !== "text") this.#editor.show(project.text);
    else this.#editor.accept();
    if (this.#editor.text === (project.text ?? "")) this.#store.keepDraft(undefined);
  }

  shown(solved: Solved, origin: Origin) {
    const { facts } = solved.show;
    if (origin === "scene") {
      const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
      this.#player.set({ playing: !isCalm, reversed: false }, facts.opening);
    }
    document.title = `${facts.title} · Retrograde`;
    find("scene-title", HTMLElement).textContent = facts.title;
    find("scene-summary", HTMLElement).textContent = facts.summary;
    find("picture", HTMLElement).ariaLabel = `${facts.title}: ${facts.summary}`;
    showWarnings(facts.warnings);
    markCard(solved.project.name);
    button("save-take").hidden = !facts.isTake;
    button("save-proof").hidden = !solved.controls.some(({ id }) => id === "digits");
    button("undo").disabled = !this.#studio.canUndo;
    button("share").disabled = button("make-video").disabled = false;
    document.body.dataset.ready = "true";
    this.#store.keep(solved);
    this.#auditIfSeen();
  }

  failed(error: unknown, work: Work | undefined, origin: Origin) {
    const current = this.#studio.current;
    const text = work?.project.text ?? undefined;
    if (current) this.#showControls(current.controls, "control");
    button("undo").disabled = !this.#studio.canUndo;
    if (origin === "text" && text !== undefined) return this.#editor.refuse(text, error);
    complain(error);
    // A scenario with a mistake is left in the editor, where it can be mended.
    if (origin === "scene" && text !== undefined && error instanceof Refused && error.span) {
      this.#editor.show(text);
      showTab("text");
      this.#editor.refuse(text, error);
    } else if (current && work) {
      this.#editor.show(current.project.text);
    }
  }

  #showControls(controls: Control[], origin: Origin) {
    this.#controls.show(controls, origin === "control");
    const nudge = controls.find(({ id }) => id === "nudge");
    const choice = nudge?.widget.kind === "choice" ? nudge.widget : undefined;
    // The first option is none, and the second is the usual nudge.
    const next = choice?.value ? null : (choice?.options[1]?.value ?? null);
    button("nudge").disabled = !nudge;
    button("nudge").ariaPressed = String(Boolean(choice?.value));
    button("nudge").onclick = () => nudge && void this.#studio.edit(nudge, next);
  }

  #auditIfSeen() {
    const solved = this.#studio.current;
    if (solved && currentTab() === "audit") void this.#audit.audit(solved);
  }

  /** A link's scene, or else the work of the last visit, or else the gallery's first tune. */
  async #openFirst() {
    const { work, draft } = await this.#store.read();
    if (location.hash !== "") {
      if (work) this.#studio.remember(work);
      if (await this.#openLink()) return;
    }
    // Opening a scene clears the complaints, but one about the link or the old work must stay.
    const complaint = () => document.querySelector(".notice.error");
    let kept = complaint();
    if (!work || !(await this.#studio.resume(work))) {
      kept = complaint();
      await this.#openTune();
    } else if (draft !== undefined) {
      this.#editor.show(draft);
      this.#store.keepDraft(draft);
      await this.#studio.write(draft);
    }
    if (kept) find("notices", HTMLElement).append(kept);
  }

  /** The first tune was solved when the studio was built, so that it starts at once. */
  async #openTune() {
    const name = this.#catalogue.gallery[0]?.name ?? "";
    const response = await fetch(`gallery/${name}.json`).catch(() => undefined);
    await this.#studio.openBundled(name, response?.ok ? await response.blob() : undefined);
  }

  async #openLink(): Promise<boolean> {
    const { hash, pathname, search } = location;
    // Without the link, a reload comes back to the work as it has since been changed.
    history.replaceState(null, "", pathname + search);
    const scenario = await scenarioIn(hash, this.#catalogue.scenarioBytes).catch(complain);
    return scenario ? this.#studio.openFiles([scenario]) : false;
  }
}
