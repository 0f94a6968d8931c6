// The bar under the picture, and the keys that do the same.

import type { Player } from "../play/player.ts";
import { lackedToSound } from "../support.ts";
import { button, clock, find, isTypedIn } from "./dom.ts";
import { notify } from "./notices.ts";

/** Seconds that an arrow key skips. */
const SKIP = 5;

export function connectTransport(player: Player) {
  const [play, reverse, sound] = [button("play"), button("reverse"), button("sound")];
  const scrubber = find("scrubber", HTMLInputElement);
  const rate = find("rate", HTMLSelectElement);
  const isInviting = () => sound.classList.contains("inviting");
  const skip = (seconds: number) => player.set({}, player.time + seconds);

  play.onclick = () => (player.motion.playing ? player.set({ playing: false }) : player.play());
  find("picture", HTMLElement).onclick = () => (isInviting() ? sound : play).click();
  reverse.onclick = () => player.play(!player.motion.reversed);
  rate.onchange = () => player.set({ rate: Number(rate.value) });
  sound.onclick = () => {
    sound.classList.remove("inviting");
    const lacked = lackedToSound();
    if (lacked) notify("note", lacked);
    else if (player.motion.audible) player.set({ audible: false });
    else void player.unmute();
  };
  button("full").hidden = !document.fullscreenEnabled;
  button("full").onclick = () =>
    void (document.fullscreenElement
      ? document.exitFullscreen()
      : find("stage", HTMLElement).requestFullscreen());

  // Dragging holds the playhead, and letting go carries on.
  scrubber.oninput = () => player.set({}, scrubber.valueAsNumber);
  scrubber.onpointerdown = () => {
    const { playing } = player.motion;
    const drag = new AbortController();
    const release = () => {
      drag.abort();
      player.set({ playing });
    };
    player.set({ playing: false });
    addEventListener("pointerup", release, { signal: drag.signal });
    addEventListener("pointercancel", release, { signal: drag.signal });
  };

  const keys: Record<string, () => void> = {
    " ": () => play.click(),
    k: () => play.click(),
    r: () => reverse.click(),
    m: () => sound.click(),
    n: () => document.getElementById("nudge")?.click(),
    "[": () => document.getElementById("step-back")?.click(),
    "]": () => document.getElementById("step-on")?.click(),
    f: () => button("full").click(),
    arrowleft: () => skip(-SKIP),
    arrowright: () => skip(SKIP),
    home: () => skip(-player.duration),
    end: () => skip(player.duration),
  };
  // After a click, Space is still the player's. After Tab, it is the focused button's.
  let isPointing = false;
  addEventListener("pointerdown", () => {
    isPointing = true;
  });
  addEventListener("keydown", (event) => {
    isPointing &&= event.key !== "Tab";
    const action = keys[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey || isTaken(event, isPointing))
      return;
    event.preventDefault();
    // Some browsers press a button when Space is let go, whatever was done when it went down.
    if (event.key === " " && isPointing && event.target instanceof HTMLElement) event.target.blur();
    action();
  });

  const readout = find("time", HTMLElement);
  player.watch(() => {
    const { time, duration, motion } = player;
    scrubber.max = String(duration);
    scrubber.value = String(time);
    scrubber.style.setProperty("--share", `${(100 * time) / duration || 0}%`);
    const words = `${clock(time)} / ${clock(duration)}`;
    if (readout.textContent !== words) {
      readout.textContent = words;
      scrubber.ariaValueText = `${clock(time)} of ${clock(duration)}`;
    }
    update(play, "aria-label", motion.playing ? "Pause" : "Play");
    update(reverse, "aria-pressed", String(motion.reversed));
    update(sound, "aria-pressed", String(motion.audible));
  });
}

function update(element: HTMLElement, attribute: string, value: string) {
  if (element.getAttribute(attribute) !== value) element.setAttribute(attribute, value);
}

/** Whether the element that has the focus has a use of its own for a key. */
function isTaken({ target, key }: KeyboardEvent, isPointing: boolean): boolean {
  if (!(target instanceof Element) || target.id === "scrubber") return false;
  if (isTypedIn(target) || target.closest("dialog")) return true;
  if (key === " ") return !isPointing && target.matches("button, input, select, summary, a");
  return key.length > 1 && target.matches("input, select");
}
