// The button that turns the 3D view on and off, and the gestures that move its camera.

import type { Player } from "../play/player.ts";
import { button, find } from "../ui/dom.ts";
import { complain, notify } from "../ui/notices.ts";
import type { SolidView } from "./view.ts";

const NO_WEBGL =
  "This browser has no WebGL 2, so the picture stays flat. Turn on its graphics acceleration, or " +
  "download the scene and write a .glb with the retrograde command.";

/** Radians for a drag across the picture, and the limits that keep the camera before the board. */
const DRAG = 2.4;
const LIMITS = { round: [-0.8, 0.8], above: [-0.2, 0.9], distance: [0.2, 1.6] } as const;
/** Pixels that a click may slip by. */
const SLIP = 4;

export function connectSolidView(player: Player) {
  const [toggle, picture] = [button("solid"), find("picture", HTMLElement)];
  let view: SolidView | undefined;
  const turn = async (isOn: boolean) => {
    if (isOn && !view) {
      const context = document.createElement("canvas").getContext("webgl2");
      if (!context) return void notify("error", NO_WEBGL);
      view = new (await import("./view.ts")).SolidView(context);
      notify("note", "Drag the picture to look round it. A double click goes back.");
    }
    await player.showIn(isOn ? view : undefined);
    toggle.ariaPressed = String(isOn);
    picture.classList.toggle("orbits", isOn);
  };
  toggle.onclick = async () => {
    toggle.disabled = true;
    await turn(toggle.ariaPressed !== "true").catch(complain);
    toggle.disabled = false;
  };

  const move = (name: keyof typeof LIMITS, change: (now: number) => number) => {
    const orbit = player.solid?.orbit;
    if (orbit)
      orbit[name] = Math.min(Math.max(change(orbit[name]), LIMITS[name][0]), LIMITS[name][1]);
  };
  /** Where each finger or the mouse is, while it is down. */
  const down = new Map<number, { x: number; y: number }>();
  let dragged = 0;
  picture.onpointerdown = ({ pointerId, x, y }) => {
    if (down.set(pointerId, { x, y }).size === 1) dragged = 0;
    if (player.solid) picture.setPointerCapture(pointerId);
  };
  picture.onpointerup = picture.onpointercancel = ({ pointerId }) => down.delete(pointerId);
  picture.onpointermove = ({ pointerId, x, y }) => {
    const last = down.get(pointerId);
    if (!last || !player.solid) return;
    const other = [...down.values()].find((it) => it !== last);
    if (other) {
      const gap = (from: typeof last) => Math.hypot(from.x - other.x, from.y - other.y) || 1;
      move("distance", (now) => (now * gap(last)) / gap({ x, y }));
    } else {
      move("round", (now) => now - (DRAG * (x - last.x)) / picture.clientWidth);
      move("above", (now) => now + (DRAG * (y - last.y)) / picture.clientWidth);
    }
    dragged += Math.hypot(x - last.x, y - last.y);
    down.set(pointerId, { x, y });
  };
  picture.onwheel = (event) => {
    if (player.solid) event.preventDefault();
    move("distance", (now) => now * Math.exp(Math.sign(event.deltaY) * 0.08));
  };
  picture.ondblclick = () =>
    Object.assign(player.solid?.orbit ?? {}, { round: 0, above: 0, distance: 1 });
  // The end of a drag is not a click, which would pause.
  picture.addEventListener(
    "click",
    (event) => dragged > SLIP && event.stopImmediatePropagation(),
    true,
  );
}
