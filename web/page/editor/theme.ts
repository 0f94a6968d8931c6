// The editor's looks. They are here because CodeMirror's own would win over a style sheet's.

import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "#858da8" },
  { tag: tags.string, color: "#9fe3b9" },
  { tag: [tags.number, tags.bool], color: "#ffa98a" },
  { tag: tags.typeName, color: "var(--accent)" },
  { tag: tags.propertyName, color: "#8fcbff" },
  { tag: tags.separator, color: "var(--accent)" },
  { tag: tags.punctuation, color: "var(--dim)" },
]);

const looks = EditorView.theme(
  {
    "&": { height: "100%", fontSize: "var(--code-size)" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
    ".cm-content": { padding: "10px 0", caretColor: "var(--accent)" },
    ".cm-gutters": { border: "0", color: "#737b96", background: "var(--ground)" },
    ".cm-gutters, .cm-gutter": { flexShrink: "0" },
    ".cm-lineNumbers .cm-gutterElement": { minWidth: "30px", padding: "0 0 0 6px" },
    ".cm-gutter-lint": { width: "12px" },
    ".cm-gutter-lint .cm-gutterElement": { padding: "0.55em 0 0 4px" },
    ".cm-lint-marker": { width: "7px", height: "7px" },
    ".cm-activeLine, .cm-activeLineGutter": { background: "none" },
    "&.cm-focused .cm-activeLine": { background: "#ffffff08" },
    "&.cm-focused .cm-activeLineGutter": { color: "var(--ink)" },
    "&.cm-focused .cm-matchingBracket": { background: "#ffb54738" },
    ".cm-lintRange-error": {
      background: "#ff858530",
      textDecoration: "underline wavy var(--bad)",
      textUnderlineOffset: "3px",
    },
    ".cm-tooltip": {
      maxWidth: "min(380px, 92vw)",
      border: "1px solid #3a4055",
      borderRadius: "8px",
      background: "var(--raised)",
      boxShadow: "0 8px 30px #000a",
      fontSize: "13px",
    },
    ".cm-tooltip.cm-completionInfo": { width: "260px", padding: "0", whiteSpace: "normal" },
    ".cm-diagnostic, .setting-help": { padding: "8px 12px" },
    ".cm-diagnostic-error": { border: "0", color: "var(--bad)" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul": { padding: "4px", fontFamily: "var(--mono)" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "4px 8px", borderRadius: "5px" },
    ".cm-tooltip-autocomplete ul li[aria-selected]": {
      color: "var(--accent)",
      background: "var(--accent-wash)",
    },
  },
  { dark: true },
);

export const theme = [looks, syntaxHighlighting(colours)];
