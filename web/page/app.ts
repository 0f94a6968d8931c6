// Joins the parts of the page to the studio.

import { BoardEditor } from "./board/dialog.ts";
import { Controls } from "./controls/panels.ts";
import { Library } from "./document/library.ts";
import { type OpenScene, textOf } from "./document/open-scene.ts";
import { Editor } from "./editor/editor.ts";
import { help } from "./editor/help.ts";
import { Engine, Stopped, type Work } from "./engine/engine.ts";
import type { Catalogue, Control } from "./engine/protocol.ts";
import { Lab } from "./lab/lab.ts";
import { Opener } from "./opening.ts";
import { Player } from "./play/player.ts";
import { connectSolidView } from "./solid/switch.ts";
import { Solution, type Solved, type Status, type Watcher } from "./solving/solution.ts";
import { type Listener, Studio } from "./studio.ts";
import { AuditPanel } from "./ui/audit.ts";
import { Caption } from "./ui/caption.ts";
import { button, find, messageOf } from "./ui/dom.ts";
import { showFiles } from "./ui/files.ts";
import { connectGallery } from "./ui/gallery.ts";
import { connectMyScenes } from "./ui/my-scenes.ts";
import { clearNotices, complain, showProgress, showWarnings } from "./ui/notices.ts";
import { Problem } from "./ui/problem.ts";
import { connectSaving } from "./ui/saving.ts";
import { connectTabs, currentTab, showTab } from "./ui/tabs.ts";
import { connectTransport } from "./ui/transport.ts";
import { connectUndo } from "./ui/undo.ts";

/** The least width of a page, in pixels, on which the blocks' whole picture can be read. */
const WHOLE_BENCH = 760;

export class App implements Listener, Watcher {
  readonly #player: Player;
  readonly #studio: Studio;
  readonly #opener: Opener;
  readonly #audit: AuditPanel;
  readonly #boardEditor: BoardEditor;
  readonly #lab: Lab;
  readonly #controls: Controls;
  readonly #caption: Caption;
  readonly #problem: Problem;
  readonly #showUndo: () => void;
  /** What is on the screen, which may be of an earlier text. */
  #shown: Solved | undefined;
  #status: Status = { kind: "working", share: 0 };
  #isActing = false;
  /** Whether the next show is a new one to watch from its start. */
  #restarts = false;

  static async start(module: WebAssembly.Module) {
    const desk = new Engine(module);
    const [library, catalogue] = await Promise.all([Library.open(), desk.ask("catalogue", {})]);
    await new App(module, desk, library, catalogue.value).#opener.first();
  }

  private constructor(
    module: WebAssembly.Module,
    desk: Engine,
    library: Library,
    catalogue: Catalogue,
  ) {
    const { gallery, settings, sampleRate } = catalogue;
    const editor = new Editor(find("editor", HTMLElement), help(settings));
    const solution = new Solution(module, this);
    const studio = new Studio({ desk, library, editor, solution }, this);
    const opener = new Opener(studio, catalogue);
    const player = new Player(module, find("picture", HTMLCanvasElement), sampleRate, complain);
    const songTime = () => Math.max(0, player.time - (this.#shown?.show.facts.songStart ?? 0));
    this.#studio = studio;
    this.#opener = opener;
    this.#player = player;
    this.#audit = new AuditPanel(module);
    this.#boardEditor = new BoardEditor(module, studio);
    this.#lab = new Lab(module, player, find("instruments", HTMLElement));
    this.#controls = new Controls(studio, songTime);
    this.#caption = new Caption(studio);
    this.#problem = new Problem(studio, this.#controls);
    this.#showUndo = connectUndo(studio);

    connectGallery(gallery, opener);
    connectMyScenes(studio, opener, () => this.#caption.showName());
    connectTransport(player);
    connectSolidView(player);
    connectTabs(() => {
      this.#auditIfSeen();
      this.#measureIfSeen();
    });
    connectSaving(module, studio, player, sampleRate);
    button("busy-cancel").onclick = () => solution.cancel();
    addEventListener("hashchange", () => void opener.link());
    addEventListener("focus", () => void opener.catchUp());
  }

  opened(scene: OpenScene) {
    this.#shown = undefined;
    this.#restarts = true;
    this.#player.unload();
    this.#measureIfSeen();
    this.#controls.show([]);
    // A board that is half drawn gives no controls, and must still be open to the editor.
    button("board-open").hidden = scene.contents.isTake;
    this.#problem.reset();
    showWarnings([]);
    document.body.classList.toggle("is-take", scene.contents.isTake);
    find("scene-summary", HTMLElement).textContent = "";
    this.#showDocument();
  }

  changed(_: OpenScene, control: Control | undefined) {
    // A change of style is judged on the frame that is showing, and typing on the bar that is.
    this.#restarts ||= control
      ? control.section === "scene" || control.section === "experiment"
      : this.#player.time >= this.#player.duration;
    this.#problem.changedBy(control);
    if (!control) this.#controls.forgetRefusal();
    this.#showDocument();
  }

  refused(error: unknown, control: Control | undefined) {
    if (error instanceof Stopped) return;
    if (!control) complain(error);
    else if (!this.#controls.refuse(control, error))
      complain(`${control.label}: ${messageOf(error)}`);
  }

  acting(isActing: boolean) {
    this.#isActing = isActing;
    // A complaint about the link or the files of a first visit stays while the first tune opens.
    if (isActing && this.#studio.scene) clearNotices("error");
    this.#showBusy();
  }

  read({ project }: Work, controls: Control[]) {
    this.#studio.controls = controls;
    this.#studio.scene?.describe({ lastGoodText: textOf(project) });
    this.#controls.show(controls);
    button("board-open").hidden = !controls.some(({ id }) => id === "board");
    button("save-proof").hidden = !controls.some(({ id }) => id === "digits");
  }

  async solved(solved: Solved, isLatest: boolean) {
    const { scene } = this.#studio;
    const { facts } = solved.show;
    const [isFirst, isCutOff] = [!this.#shown, this.#player.time > facts.duration];
    void this.#lab.open(undefined);
    const picture = await this.#player.load(solved.show);
    if (scene !== this.#studio.scene) return;
    this.#shown = solved;
    scene?.describe({ picture });
    // The whole frame of the blocks is too fine for a small screen.
    if (isFirst && !facts.isTake && innerWidth < WHOLE_BENCH && currentTab() !== "text")
      showTab("lab");
    this.#measureIfSeen();
    if (isFirst || (isLatest && this.#restarts) || isCutOff) {
      const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
      this.#player.set({ playing: !isCalm, reversed: false }, isFirst ? facts.opening : 0);
    }
    this.#restarts &&= !isLatest;
    find("scene-summary", HTMLElement).textContent = facts.summary;
    find("picture", HTMLElement).ariaLabel = facts.summary;
    showWarnings(facts.warnings);
    button("save-take").hidden = !facts.isTake;
  }

  status(status: Status) {
    const isNews = status.kind !== "working" || this.#status.kind !== "working";
    this.#status = status;
    this.#showBusy();
    if (!isNews) return;
    this.#problem.show(status);
    this.#auditIfSeen();
  }

  #showDocument() {
    this.#showUndo();
    this.#boardEditor.refresh();
    // Neither changes the scene, but as an action they are finished before the next one.
    void this.#studio.act(() => Promise.all([this.#caption.update(), showFiles(this.#studio)]));
  }

  #showBusy() {
    const status = this.#status;
    showProgress(status.kind === "working" ? status.share : this.#isActing ? 0 : undefined);
    button("busy-cancel").hidden = status.kind !== "working";
    if (this.#studio.scene) document.body.dataset.ready = "true";
  }

  #measureIfSeen() {
    this.#lab.open(currentTab() === "lab" ? this.#shown?.show : undefined).catch(complain);
  }

  #auditIfSeen() {
    if (this.#status.kind !== "solved") this.#audit.clear();
    else if (currentTab() === "audit") void this.#audit.audit(this.#status.solved);
  }
}
