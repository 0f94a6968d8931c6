// The board editor. Each change is written into the scene's text, and the board is read back from
// that, so Undo, typing and the controls all work on it alike.

import { admit, copyOf, freePathFor } from "../document/files.ts";
import type { Studio } from "../studio.ts";
import { button, chooseFiles, find, messageOf, sentence, withCode } from "../ui/dom.ts";
import { byHandle, type Drag, drawing, moving } from "./drags.ts";
import * as parts from "./parts.ts";
import { distance, partAt } from "./picking.ts";
import type { Board, BoardChange, Fields, Part, Point } from "./protocol.ts";
import { Sketcher } from "./sketcher.ts";
import { verdictOf } from "./trial.ts";
import { BoardView } from "./view.ts";

/** In pixels: how near to a part a mouse and a finger must be, and how far a press may wander. */
const REACH = { mouse: 10, finger: 22 };
const WANDER = 4;
/** How many times larger one press makes a part. */
const GROWTH = 1.25;

export class BoardEditor {
  readonly #studio: Studio;
  readonly #sketcher: Sketcher;
  readonly #dialog = find("board-editor", HTMLDialogElement);
  readonly #snap = find("board-snap", HTMLInputElement);
  readonly #text = find("board-text", HTMLInputElement);
  readonly #view: BoardView;
  #board: Board | undefined;
  #chosen: number | undefined;
  /** Counts the readings of the board, so that one which another has overtaken is not shown. */
  #reading = 0;
  /** Changes that are on their way into the text. */
  #pending = 0;
  /** Whether the board on the screen is behind the text, so that its parts' indexes may be wrong. */
  #isBehind = false;

  constructor(module: WebAssembly.Module, studio: Studio) {
    const svg = this.#dialog.querySelector("svg.sheet");
    if (!(svg instanceof SVGSVGElement)) throw new Error("The board editor has no sheet.");
    this.#studio = studio;
    this.#sketcher = new Sketcher(module);
    this.#view = new BoardView(svg);
    svg.tabIndex = 0;
    svg.onpointerdown = (event) => this.#press(event);
    svg.onkeydown = (event) => this.#key(event);
    // The player's keys mean nothing here. Undo and Download still do.
    this.#dialog.onkeydown = (event) => event.ctrlKey || event.metaKey || event.stopPropagation();
    this.#dialog.onchange = () => this.#show();
    this.#text.onchange = () => this.#reword();
    this.#dialog.onclose = () => {
      this.#sketcher.stop();
      this.#view.trial.stop();
    };
    new ResizeObserver(() => this.#showChosen()).observe(svg);
    const actions: Record<string, () => unknown> = {
      open: () => this.#open(),
      done: () => this.#dialog.close(),
      undo: () => studio.step("undo"),
      redo: () => studio.step("redo"),
      keep: () => this.#start(false),
      clear: () => this.#start(true),
      field: () => this.#add((page, ruler) => parts.background(page, ruler)),
      drawing: () => chooseFiles("image/*,.svgz", false, ([it]) => it && this.#addDrawing(it)),
      words: () => this.#addWords(),
      left: () => this.#turn(parts.TURN_STEP),
      right: () => this.#turn(-parts.TURN_STEP),
      smaller: () => this.#resize(1 / GROWTH),
      larger: () => this.#resize(GROWTH),
      delete: () => this.#delete(),
    };
    for (const [name, action] of Object.entries(actions)) button(`board-${name}`).onclick = action;
  }

  /** Reads the board again, since the document has changed. */
  refresh() {
    const { scene, parts: studioParts } = this.#studio;
    if (!this.#dialog.open || !scene || this.#pending > 0) return;
    button("board-undo").disabled = !studioParts.editor.canUndo;
    button("board-redo").disabled = !studioParts.editor.canRedo;
    const reading = ++this.#reading;
    const settle = (board: Board | undefined, refusal?: string) => {
      if (reading !== this.#reading || this.#pending > 0) return;
      this.#board = board;
      this.#setBehind(false);
      this.#show(refusal);
    };
    this.#setBehind(true);
    this.#sketcher.ask({
      work: scene.work,
      answered: settle,
      refused: (error) => settle(undefined, messageOf(error)),
    });
  }

  #open() {
    this.#board = this.#chosen = undefined;
    this.#dialog.showModal();
    this.#show();
    this.refresh();
  }

  get #tool(): parts.Tool {
    const checked = this.#dialog.querySelector<HTMLInputElement>("[name=board-tool]:checked");
    return (checked?.value ?? "move") as parts.Tool;
  }

  get #ruler(): parts.Ruler {
    return new parts.Ruler(this.#board?.size ?? [100, 100], this.#snap.checked);
  }

  get #part(): Part | undefined {
    return this.#board?.parts?.[this.#chosen ?? -1] ?? undefined;
  }

  #setBehind(isBehind: boolean) {
    this.#isBehind = isBehind;
    this.#dialog.ariaBusy = String(isBehind);
  }

  #show(refusal?: string) {
    const board = this.#board;
    this.#dialog.dataset.state = board ? (board.parts ? "parts" : "whole") : "none";
    find("board-tools", HTMLFieldSetElement).disabled = !board?.parts;
    if (board) {
      this.#view.show(board, this.#snap.checked && board.parts ? this.#ruler.step : undefined);
      this.#judge(board);
    } else this.#say(refusal ?? "", !refusal);
    this.#showChosen();
  }

  #judge(board: Board) {
    const { words, isGood } = verdictOf(board);
    this.#say(board.problem ?? words, isGood && !board.problem);
  }

  #say(words: string, isGood: boolean) {
    const status = find("board-status", HTMLElement);
    status.replaceChildren(...withCode(sentence(words)));
    status.classList.toggle("trouble", !isGood);
  }

  #showChosen() {
    const part = this.#part;
    const handles = part && this.#tool === "move" ? this.#view.handlesOf(part) : [];
    this.#view.choose(part && this.#chosen, handles);
    find("board-chosen", HTMLFieldSetElement).disabled = !part;
    const name = find("board-name", HTMLElement);
    name.textContent = part?.kind ?? "";
    name.hidden = part?.kind === "Words";
    this.#text.hidden = !name.hidden;
    if (document.activeElement !== this.#text) this.#text.value = String(part?.text ?? "");
    const cannotTurn = !part || !parts.pivotOf(part);
    button("board-left").disabled = button("board-right").disabled = cannotTurn;
  }

  /** Writes a change into the text, as one step of Undo. */
  async #apply(change: BoardChange | (() => Promise<BoardChange>)) {
    this.#pending++;
    this.#setBehind(true);
    let failure: unknown;
    await this.#studio.act(async () => {
      try {
        await this.#studio.editBoard(typeof change === "function" ? await change() : change);
      } catch (error) {
        failure = error;
      }
    });
    this.#pending--;
    if (failure === undefined) return this.refresh();
    this.#setBehind(false);
    this.#show();
    this.#say(messageOf(failure), false);
  }

  /** Makes a change, and takes it into the list of parts at once, so that the next builds on it. */
  #change(change: BoardChange) {
    const all = this.#board?.parts;
    if (!all) return;
    if (change.kind === "add") this.#chosen = all.push(change.part) - 1;
    if (change.kind === "remove") all.splice(change.index, 1);
    if (change.kind === "set") {
      const part = all[change.index];
      for (const [path, value] of Object.entries(change.fields)) {
        const owner = (path.startsWith("shape.") ? part?.shape : part) as Part;
        owner[path.replace("shape.", "")] = value;
      }
    }
    void this.#apply(change);
  }

  #start(isEmpty: boolean) {
    if (this.#board) void this.#apply({ kind: "start", ...parts.startFrom(this.#board, isEmpty) });
  }

  #add(make: (page: Point, ruler: parts.Ruler) => Part) {
    if (this.#board) this.#change({ kind: "add", part: make(this.#board.size, this.#ruler) });
  }

  #addWords() {
    find("board-move", HTMLInputElement).checked = true;
    this.#add((page, ruler) => parts.artwork({ text: "HELLO" }, page, ruler));
    this.#showChosen();
    this.#text.select();
    this.#text.focus();
  }

  /** Gives the chosen words the text that was typed. With none they could not be seen or picked. */
  #reword() {
    const text = this.#text.value.trim();
    if (text && this.#part?.kind === "Words") this.#set(() => ({ text }));
  }

  #addDrawing(file: File) {
    const [board, { scene, parts: studioParts }] = [this.#board, this.#studio];
    if (!board?.parts || !scene) return;
    find("board-move", HTMLInputElement).checked = true;
    this.#chosen = board.parts.length;
    void this.#apply(async () => {
      const brought = await admit(studioParts.desk, file);
      const path = await freePathFor(studioParts.desk, scene.work, brought);
      const copy = scene.work.files.get(path) ?? (await copyOf(brought.file));
      const part = parts.artwork({ file: path }, board.size, this.#ruler);
      const change: BoardChange = { kind: "add", part };
      // A file that gives no picture would be a part that cannot be seen or picked.
      const work = { ...scene.work, files: new Map(scene.work.files).set(path, copy) };
      const tried = await new Promise<Board>((answered, refused) =>
        this.#sketcher.ask({ work, change, answered, refused }),
      );
      const shapes = [tried.pictures, tried.pegs, tried.walls].flat();
      if (!shapes.some((it) => it.part === board.parts?.length)) throw tried.problem;
      scene.attach(path, copy);
      return change;
    });
  }

  #set(fieldsOf: (part: Part, ruler: parts.Ruler, page: Point) => Fields) {
    const [part, index] = [this.#part, this.#chosen];
    if (!part || index === undefined || !this.#board) return;
    this.#change({ kind: "set", index, fields: fieldsOf(part, this.#ruler, this.#board.size) });
  }

  #turn(degrees: number) {
    this.#set((part, ruler) => parts.turned(part, degrees, ruler));
  }

  #resize(times: number) {
    this.#set((part, ruler, page) => parts.resized(part, times, ruler, page));
  }

  #delete() {
    const index = this.#part && this.#chosen;
    this.#chosen = undefined;
    if (index !== undefined) this.#change({ kind: "remove", index });
  }

  #key(event: KeyboardEvent) {
    const count = this.#board?.parts?.length ?? 0;
    const shift = (across: number, up: number) =>
      this.#set((part, ruler) => {
        const step = ruler.snaps ? ruler.step : ruler.step / 10;
        return parts.moved(part, [across * step, up * step], ruler);
      });
    const choose = (onwards: number) => {
      this.#chosen = ((this.#chosen ?? -1) + onwards + count) % count;
      this.#showChosen();
    };
    const place = () =>
      this.#add((page, ruler) => {
        const middle = ruler.place([page[0] / 2, page[1] / (this.#tool === "spout" ? 1 : 2)]);
        return parts.made(this.#tool, middle, middle, ruler, page);
      });
    const keys: Record<string, () => unknown> = {
      ArrowLeft: () => shift(-1, 0),
      ArrowRight: () => shift(1, 0),
      ArrowUp: () => shift(0, 1),
      ArrowDown: () => shift(0, -1),
      PageDown: () => choose(1),
      PageUp: () => choose(-1),
      Enter: () => this.#tool !== "move" && place(),
      "[": () => this.#turn(parts.TURN_STEP),
      "]": () => this.#turn(-parts.TURN_STEP),
      "-": () => this.#resize(1 / GROWTH),
      "+": () => this.#resize(GROWTH),
      Delete: () => this.#delete(),
      Backspace: () => this.#delete(),
    };
    const action = keys[event.key];
    if (!action || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }

  /** What a drag from this press would do. With the Move tool, it chooses what is pressed. */
  #dragFrom(event: PointerEvent, board: Board): Drag | undefined {
    const view = this.#view;
    const start = { place: view.placeOf(event), view, ruler: this.#ruler };
    if (this.#tool !== "move") return drawing(start, this.#tool, board.size);
    if (this.#isBehind) return undefined;
    const reach = view.pixel * (event.pointerType === "mouse" ? REACH.mouse : REACH.finger);
    const handles = this.#part ? view.handlesOf(this.#part) : [];
    const handle = handles.find(({ place }) => distance(place, start.place) <= reach);
    if (!handle) this.#chosen = partAt(board, start.place, reach);
    this.#showChosen();
    const [part, index] = [this.#part, this.#chosen];
    if (!part || index === undefined) return undefined;
    return handle ? byHandle(start, index, part, handle) : moving(start, index, part);
  }

  #press(press: PointerEvent) {
    const [view, board, { scene }] = [this.#view, this.#board, this.#studio];
    if (!press.isPrimary || press.button !== 0 || !board?.parts || !scene) return;
    // What was being typed belongs to the part that is chosen now.
    this.#text.blur();
    const drag = this.#dragFrom(press, board);
    if (!drag) return;
    // A press with the Move tool only chooses, until it has gone some way.
    let change = this.#tool === "move" ? undefined : drag(view.placeOf(press));
    const dragging = new AbortController();
    const on = (
      name: `pointer${"move" | "up" | "cancel"}`,
      react: (event: PointerEvent) => void,
    ) => {
      const listener = (event: PointerEvent) => event.pointerId === press.pointerId && react(event);
      view.svg.addEventListener(name, listener, { signal: dragging.signal });
    };
    view.svg.setPointerCapture(press.pointerId);
    on("pointermove", (event) => {
      const gone = distance([event.clientX, event.clientY], [press.clientX, press.clientY]);
      const next = change || gone > WANDER ? drag(view.placeOf(event)) : undefined;
      if (!next || JSON.stringify(next) === JSON.stringify(change)) return;
      change = next;
      if (this.#isBehind) return;
      const answered = (tried: Board) => {
        if (dragging.signal.aborted) return;
        view.trial.show(tried);
        this.#judge(tried);
      };
      // A change that is refused says why once it is made.
      this.#sketcher.ask({ work: scene.work, change, answered, refused: () => {} });
    });
    on("pointerup", () => {
      dragging.abort();
      if (change) this.#change(change);
    });
    on("pointercancel", () => {
      dragging.abort();
      this.#show();
    });
  }
}
