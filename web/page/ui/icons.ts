import {
  CircleCheck,
  CircleX,
  createElement,
  Dices,
  Download,
  Film,
  FolderOpen,
  Link,
  LocateFixed,
  Maximize,
  Pause,
  Play,
  Plus,
  Rewind,
  Undo2,
  Volume2,
  VolumeX,
  Wind,
  X,
} from "lucide";

const ICONS = {
  add: Plus,
  close: X,
  dice: Dices,
  fails: CircleX,
  film: Film,
  full: Maximize,
  here: LocateFixed,
  holds: CircleCheck,
  link: Link,
  loud: Volume2,
  muted: VolumeX,
  nudge: Wind,
  open: FolderOpen,
  pause: Pause,
  play: Play,
  reverse: Rewind,
  save: Download,
  undo: Undo2,
};

export function icon(name: keyof typeof ICONS): SVGElement {
  return createElement(ICONS[name], { class: `icon icon-${name}`, "aria-hidden": "true" });
}

/** Puts its icons at the start of each element that names some in `data-icon`. */
export function addIcons() {
  for (const element of document.querySelectorAll<HTMLElement>("[data-icon]")) {
    const names = element.dataset.icon?.split(" ") as (keyof typeof ICONS)[];
    element.prepend(...names.map(icon));
  }
}
