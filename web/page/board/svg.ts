// SVG elements for things on the page. On the page y points up, and in SVG it points down.

import type { Point } from "./protocol.ts";

export function element<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number> = {},
  ...children: (Node | string)[]
): SVGElementTagNameMap[Tag] {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

export function box(left: number, bottom: number, right: number, top: number) {
  return { x: left, y: -top, width: right - left, height: top - bottom };
}

/** Path data for straight lines through some places. */
export function line(points: Point[]): string {
  return points.map(([x, y], index) => `${index ? "L" : "M"}${x} ${-y}`).join("");
}

/** Path data for a disc. */
export function disc([x, y]: Point, radius: number): string {
  const half = (across: number) => `a${radius} ${radius} 0 1 0 ${across} 0`;
  return `M${x - radius} ${-y}${half(2 * radius)}${half(-2 * radius)}`;
}
