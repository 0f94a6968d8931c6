// Wraps a long line under its own indent, so that the scenario's shape still shows.

import { type Extension, RangeSetBuilder } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

/** Columns by which the rest of a line stands in from its start, and the most that it may. */
const HANG = 2;
const DEEPEST = 14;

function indents({ state: { doc }, viewport }: EditorView) {
  const builder = new RangeSetBuilder<Decoration>();
  for (let at = viewport.from; at <= viewport.to; at = doc.lineAt(at).to + 1) {
    const { from, text } = doc.lineAt(at);
    const columns = Math.min(text.length - text.trimStart().length + HANG, DEEPEST);
    const style = `padding-left: ${columns + 1}ch; text-indent: -${columns}ch`;
    builder.add(from, from, Decoration.line({ attributes: { style } }));
  }
  return builder.finish();
}

export const wrapping: Extension = [EditorView.lineWrapping, EditorView.decorations.of(indents)];
