// The trial marbles: their falls, where they stick, and the keys that they do not reach.

import type { Board, Target } from "./protocol.ts";
import { box, disc, element, line } from "./svg.ts";

/** The seconds from one marble's release to the next one's. */
const INTERVAL = 0.12;
/** The length of the keys, as a share of the page's width. */
export const KEY_LENGTH = 0.05;
/** The keys that a line of words names. */
const NAMED = 8;

function isMissed({ isWanted, isReached }: Target): boolean {
  return isWanted && !isReached;
}

/** What the trial found, in words. */
export function verdictOf({ targets, stuck }: Board): { words: string; isGood: boolean } {
  const names = targets.filter(isMissed).map(({ name }) => name);
  const more = names.length > NAMED ? ` and ${names.length - NAMED} more` : "";
  const reach =
    names.length > 0
      ? `No trial marble reaches ${names.slice(0, NAMED).join(", ")}${more}.`
      : "Trial marbles reach every key.";
  const words = stuck.length > 0 ? `${reach} Some stick where it is red.` : reach;
  return { words, isGood: names.length === 0 };
}

export class TrialView {
  readonly group = element("g");
  readonly #marbles = element("path", { class: "marbles" });
  #board: Board | undefined;
  #frame = 0;

  show(board: Board) {
    this.#board = board;
    const key = (target: Target) => {
      const state = isMissed(target) ? "missed" : target.isWanted ? "reached" : "unused";
      const area = box(target.left, -KEY_LENGTH * board.size[0], target.right, 0);
      const name = element("title", {}, target.name);
      return element("rect", { ...area, class: `key ${state}` }, name);
    };
    const stuck = board.stuck.map((place) => disc(place, board.marbleRadius));
    this.group.replaceChildren(
      element("path", { class: "falls", d: board.falls.map(line).join("") }),
      element("path", { class: "stuck", d: stuck.join("") }),
      this.#marbles,
      ...board.targets.map(key),
    );
    this.stop();
    this.#tick(performance.now());
  }

  stop() {
    cancelAnimationFrame(this.#frame);
  }

  /** Each marble falls again and again. For someone who asks for less motion, they stand still. */
  #tick(milliseconds: number) {
    if (!this.#board) return;
    const { falls, stepsASecond, marbleRadius } = this.#board;
    const round = INTERVAL * falls.length;
    const marbles = falls.map((fall, index) => {
      const period = round * Math.ceil(fall.length / stepsASecond / round);
      const seconds = (milliseconds / 1000 + index * INTERVAL) % period;
      const place = fall[Math.floor(seconds * stepsASecond)];
      return place ? disc(place, marbleRadius) : "";
    });
    this.#marbles.setAttribute("d", marbles.join(""));
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    this.#frame = requestAnimationFrame((now) => this.#tick(now));
  }
}
