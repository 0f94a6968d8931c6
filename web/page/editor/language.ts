// RON for the editor: its colours, its indenting and its comments.

import { StreamLanguage, type StringStream } from "@codemirror/language";

interface State {
  /** What ends the string or the comment that the last line left open. */
  awaited: '"' | "*/" | undefined;
  /** How many brackets are open. */
  depth: number;
}

/** Bar lines stand out from a tune's notes, so that a bar is easy to find. */
function inString(stream: StringStream, state: State): string {
  if (stream.start === stream.pos && stream.eat("|")) return "separator";
  stream.match(/^([^"\\|]|\\.?)*/);
  if (stream.eat('"')) state.awaited = undefined;
  return "string";
}

function inComment(stream: StringStream, state: State): string {
  if (stream.match(/^.*?\*\//)) state.awaited = undefined;
  else stream.skipToEnd();
  return "comment";
}

function token(stream: StringStream, state: State): string | null {
  if (!state.awaited) {
    if (stream.eat('"')) state.awaited = '"';
    else if (stream.match("/*")) state.awaited = "*/";
  }
  if (state.awaited) return (state.awaited === '"' ? inString : inComment)(stream, state);
  if (stream.eatSpace()) return null;
  if (stream.match(/^\/\/.*/)) return "comment";
  if (stream.match(/^[-+]?\.?\d[\w.]*([-+]\d+)?/)) return "number";
  if (stream.match(/^\w+(?=\s*:)/)) return "propertyName";
  if (stream.match(/^(true|false)\b/)) return "bool";
  if (stream.match(/^[A-Z]\w*/)) return "typeName";
  if (stream.match(/^\w+/)) return "variableName";
  const sign = stream.next() ?? "";
  if ("([{".includes(sign)) state.depth++;
  if (")]}".includes(sign)) state.depth = Math.max(0, state.depth - 1);
  return "punctuation";
}

export const ron = StreamLanguage.define<State>({
  startState: () => ({ awaited: undefined, depth: 0 }),
  token,
  mergeTokens: false,
  indent: ({ depth, awaited }, next, { unit }) =>
    awaited ? null : unit * Math.max(0, depth - Number(/^[)\]}]/.test(next))),
  languageData: { commentTokens: { line: "//" }, closeBrackets: { brackets: ["(", "[", '"'] } },
});
