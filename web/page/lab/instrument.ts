// What the instruments have in common.

import { download, make } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";

export interface Instrument {
  readonly element: HTMLElement;
  /** Called before each frame of the page, while it can be seen. */
  tick(): void;
  close?(): void;
}

type Cell = string | number;

/** A button that downloads rows as CSV. */
export function csvButton(label: string, name: string, rows: () => Cell[][]): HTMLButtonElement {
  // A spreadsheet would run a heading that begins like a formula.
  const text = (cell: string) => `"${cell.replace(/^[=+\-@\t\r]/, "'$&").replaceAll('"', '""')}"`;
  const line = (row: Cell[]) => row.map((it) => (typeof it === "string" ? text(it) : it)).join(",");
  const onclick = () => download(name, new Blob(rows().map((row) => `${line(row)}\r\n`)));
  return make("button", { type: "button", className: "csv", onclick }, icon("save"), label);
}

/** A number to so many figures, as a reader would write it: 0.25, 1,200 or 3.1 × 10⁻⁹. */
export function figure(value: number, figures = 2): string {
  if (value === 0 || (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e6)) {
    return value.toLocaleString("en", { maximumSignificantDigits: figures }).replace("-", "−");
  }
  const [lead = "", exponent = ""] = value.toExponential(figures - 1).split("e");
  return `${Number(lead) === 1 ? "" : `${Number(lead)}\u00a0×\u00a0`}${powerOfTen(Number(exponent))}`;
}

export function powerOfTen(exponent: number): string {
  const raised = [...String(exponent)].map((sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(sign)] ?? "⁻");
  return `10${raised.join("")}`;
}

/** Gives a canvas a pixel for each of the screen's, and a pen that measures in the page's. */
export function penFor(canvas: HTMLCanvasElement): CanvasRenderingContext2D | null {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const pen = canvas.getContext("2d");
  pen?.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}

/** One of the style sheet's colours. */
export function ink(name: "ink" | "dim" | "edge" | "accent" | "twin" | "good"): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}
