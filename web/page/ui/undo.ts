// Undo and Redo, from the buttons and from the keyboard.

import type { Studio } from "../studio.ts";
import { button, isTypedIn } from "./dom.ts";

/** It returns a function that brings the buttons up to date. */
export function connectUndo(studio: Studio): () => void {
  const [undo, redo] = [button("undo"), button("redo")];
  undo.onclick = () => void studio.step("undo");
  redo.onclick = () => void studio.step("redo");
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const isOurs = (event.ctrlKey || event.metaKey) && (key === "z" || key === "y");
    if (!isOurs || isTypedIn(event.target)) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo).click();
  });
  return () => {
    undo.disabled = !studio.parts.editor.canUndo;
    redo.disabled = !studio.parts.editor.canRedo;
  };
}
