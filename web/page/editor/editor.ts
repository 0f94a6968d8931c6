// The scenario's text, in CodeMirror. Its history is the studio's one Undo, for controls too.

import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import * as commands from "@codemirror/commands";
import { bracketMatching, indentUnit } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { type ChangeSpec, EditorState, type Extension, Transaction } from "@codemirror/state";
import * as view from "@codemirror/view";
import { ron } from "./language.ts";
import { theme } from "./theme.ts";
import { wrapping } from "./wrapping.ts";

/** How many steps can be undone. */
const STEPS = 200;
const SAVED_FIELDS = { history: commands.historyField };

/** Changes of one `run`, such as the letters typed into one control, are one step of Undo. */
export interface Joining {
  run: string;
}

export class Editor {
  /** The user has changed the text: by typing, or else by Undo or Redo. */
  onEdit = (_isTyping: boolean) => {};
  readonly #view: view.EditorView;
  readonly #extensions: Extension;
  #run: string | undefined;

  constructor(parent: HTMLElement, help: Extension) {
    this.#extensions = [
      commands.history({ minDepth: STEPS }),
      [view.lineNumbers(), lintGutter(), view.highlightActiveLineGutter()],
      [view.highlightActiveLine(), view.highlightSpecialChars(), wrapping],
      [ron, theme, help, bracketMatching(), closeBrackets(), indentUnit.of("    ")],
      view.keymap.of([
        { key: "Tab", run: acceptCompletion },
        ...closeBracketsKeymap,
        ...commands.defaultKeymap,
        ...commands.historyKeymap,
      ]),
      view.EditorView.contentAttributes.of({ id: "text", "aria-label": "The scenario, in RON" }),
      view.tooltips({ parent: document.body }),
    ];
    const dispatchTransactions = (transactions: readonly Transaction[]) => {
      this.#view.update(transactions);
      const edit = transactions.find((transaction) => transaction.docChanged);
      if (!edit) return;
      this.#run = undefined;
      this.onEdit(!edit.isUserEvent("undo") && !edit.isUserEvent("redo"));
    };
    this.#view = new view.EditorView({ parent, dispatchTransactions });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  get canUndo(): boolean {
    return commands.undoDepth(this.#view.state) > 0;
  }

  get canRedo(): boolean {
    return commands.redoDepth(this.#view.state) > 0;
  }

  undo() {
    commands.undo(this.#view);
  }

  redo() {
    commands.redo(this.#view);
  }

  /** What `load` takes. */
  save(): { text: string; history: object } {
    const { doc, ...history } = this.#view.state.toJSON(SAVED_FIELDS);
    return { text: doc, history };
  }

  load(doc: string, history: object | null) {
    const config = { extensions: this.#extensions };
    this.#run = undefined;
    this.#view.setState(
      history
        ? EditorState.fromJSON({ ...history, doc }, config, SAVED_FIELDS)
        : EditorState.create({ doc, ...config }),
    );
  }

  /** Changes the text for a control, with no call of `onEdit`. False if it is the same. */
  replace(text: string, joining?: Joining): boolean {
    if (text === this.text) return false;
    const joins = joining !== undefined && joining.run === this.#run;
    this.#run = joining?.run;
    const annotations = [
      // CodeMirror joins a change of this name to the last, however long ago that was.
      Transaction.userEvent.of(joins ? "input.type.compose" : "input.control"),
      ...(joins ? [] : [commands.isolateHistory.of(joining ? "before" : "full")]),
    ];
    const changes = difference(this.text, text);
    this.#view.update([this.#view.state.update({ changes, annotations })]);
    return true;
  }

  /** Marks a mistake, or none. It returns the number of its line. */
  mark(mistake?: { span: [number, number]; message: string }): number | undefined {
    const { state } = this.#view;
    const diagnostics: Diagnostic[] = [];
    if (mistake) {
      const [from = 0, to = 0] = mistake.span.map((at) => Math.min(at, state.doc.length));
      diagnostics.push({ from, to, message: mistake.message, severity: "error" });
    }
    this.#view.dispatch(setDiagnostics(state, diagnostics));
    return diagnostics[0] && state.doc.lineAt(diagnostics[0].from).number;
  }

  select(span: [number, number]) {
    const [anchor = 0, head = 0] = span.map((at) => Math.min(at, this.#view.state.doc.length));
    const effects = view.EditorView.scrollIntoView(anchor, { y: "center" });
    this.#view.focus();
    this.#view.dispatch({ selection: { anchor, head }, effects });
  }
}

/** The one change that makes a text of another, and leaves their common start and end alone. */
function difference(before: string, after: string): ChangeSpec {
  const shortest = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shortest && before[start] === after[start]) start++;
  while (start + end < shortest && before.at(-1 - end) === after.at(-1 - end)) end++;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}
