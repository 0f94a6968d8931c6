// Completion and help in the editor, from the descriptions of the settings.

import {
  autocompletion,
  type Completion,
  type CompletionContext,
  snippetCompletion,
} from "@codemirror/autocomplete";
import { ensureSyntaxTree } from "@codemirror/language";
import type { EditorState, Extension } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import type { Setting } from "../engine/protocol.ts";
import { make, withCode } from "../ui/dom.ts";

/** Milliseconds that reading a long text may take, after which no help is given. */
const PATIENCE = 50;

/** One pair of brackets that is open. */
interface Level {
  /** The name before them, such as `Tune`. */
  kind: string | undefined;
  isList: boolean;
  /** The field whose value is being written, if any is. */
  field: string | undefined;
  written: string[];
}

/** The brackets that are open at a place, from the outermost. None within a string or a comment. */
function levelsAt(state: EditorState, place: number): Level[] {
  const levels: Level[] = [];
  let kind: string | undefined;
  const cursor = ensureSyntaxTree(state, place, PATIENCE)?.cursor();
  while (cursor?.next() && cursor.from < place) {
    const [text, level] = [state.sliceDoc(cursor.from, cursor.to), levels.at(-1)];
    if (cursor.name === "string" || cursor.name === "comment") {
      if (cursor.to >= place) return [];
    } else if (cursor.name === "propertyName" && level) {
      level.field = text;
      level.written.push(british(text));
    } else if ("([{".includes(text)) {
      levels.push({ kind, isList: text !== "(", field: undefined, written: [] });
    } else if (")]}".includes(text)) {
      levels.pop();
    } else if (text === "," && level) {
      level.field = undefined;
    }
    kind = cursor.name === "typeName" ? text : undefined;
  }
  return levels;
}

function british(name: string): string {
  return name.replace("color", "colour");
}

/** The setting whose value the innermost level is in the middle of, or one of its fields' name. */
function pathOf(levels: Level[], ...more: string[]): string {
  return british([...levels.flatMap(({ field }) => field ?? []), ...more].join("."));
}

function describe({ help, default: usual, unset, limits, unit, choices }: Setting): HTMLElement {
  const facts = [
    choices.length > 2 && `One of ${choices.join(", ")}.`,
    limits && `From ${limits[0]} to ${limits[1]}${unit && ` (${unit})`}.`,
    unset ? `By default ${unset}.` : usual && usual !== "None" && `By default \`${usual}\`.`,
  ];
  const small = make("small", {}, ...withCode(facts.filter(Boolean).join(" ")));
  return make("div", { className: "setting-help" }, make("p", {}, ...withCode(help)), small);
}

export function help(settings: Setting[]): Extension {
  const within = (levels: Level[]) =>
    settings.filter(({ ending }) => ending === null || ending === levels[1]?.kind);
  const endings = [...new Set(settings.flatMap(({ ending }) => ending ?? []))];

  const fields = (levels: Level[]): Completion[] =>
    within(levels).flatMap((setting) => {
      const name = setting.path.split(".").at(-1) ?? "";
      if (setting.path !== pathOf(levels, name) || levels.at(-1)?.written.includes(name)) return [];
      const [open = "", close = ""] = setting.brackets;
      const completion = { label: name, info: () => describe(setting) };
      return snippetCompletion(`${name}: ${open}#{}${close.replace("}", "\\}")}`, completion);
    });

  const values = (levels: Level[]): Completion[] => {
    const path = pathOf(levels);
    if (path === "ending")
      return endings.map((label) => snippetCompletion(`${label}(#{})`, { label }));
    const choices = within(levels).find((setting) => setting.path === path)?.choices ?? [];
    return choices.map((label) => ({ label }));
  };

  const complete = (context: CompletionContext) => {
    const from = context.matchBefore(/\w+/)?.from ?? context.pos;
    const levels = levelsAt(context.state, context.pos);
    const level = levels.at(-1);
    const isAsked = context.explicit || from < context.pos || context.matchBefore(/: /);
    if (!level || !isAsked) return null;
    const options = level.field || level.isList ? values(levels) : fields(levels);
    return { from, options, validFor: /^\w*$/ };
  };

  const hover = hoverTooltip(({ state }, place) => {
    const word = state.wordAt(place);
    if (!word || !/^\s*:/.test(state.sliceDoc(word.to, word.to + 4))) return null;
    const levels = levelsAt(state, word.to);
    const setting = within(levels).find(({ path }) => path === pathOf(levels));
    if (!setting) return null;
    return {
      pos: word.from,
      end: word.to,
      above: true,
      create: () => ({ dom: describe(setting) }),
    };
  });

  return [autocompletion({ override: [complete], icons: false }), hover];
}
