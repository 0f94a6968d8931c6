import {
  CircleCheck,
  CircleX,
  Copy,
  createElement,
  Dices,
  Download,
  Film,
  FolderOpen,
  GraduationCap,
  Info,
  Link,
  LocateFixed,
  Maximize,
  Minus,
  Pause,
  Pencil,
  Play,
  Plus,
  Redo2,
  Rewind,
  RotateCcw,
  RotateCw,
  Trash2,
  TriangleAlert,
  Undo2,
  Volume2,
  VolumeX,
  Wind,
  X,
} from "lucide";

const ICONS = {
  add: Plus,
  anticlockwise: RotateCcw,
  clockwise: RotateCw,
  close: X,
  copy: Copy,
  delete: Trash2,
  dice: Dices,
  fails: CircleX,
  film: Film,
  full: Maximize,
  here: LocateFixed,
  holds: CircleCheck,
  less: Minus,
  lesson: GraduationCap,
  link: Link,
  loud: Volume2,
  muted: VolumeX,
  note: Info,
  nudge: Wind,
  open: FolderOpen,
  pause: Pause,
  play: Play,
  redo: Redo2,
  rename: Pencil,
  reverse: Rewind,
  save: Download,
  undo: Undo2,
  warning: TriangleAlert,
};

export type IconName = keyof typeof ICONS;

export function icon(name: IconName): SVGElement {
  return createElement(ICONS[name], { class: `icon icon-${name}`, "aria-hidden": "true" });
}

/** Puts its icons at the start of each element that names some in `data-icon`. */
export function addIcons() {
  for (const element of document.querySelectorAll<HTMLElement>("[data-icon]")) {
    const names = element.dataset.icon?.split(" ") as IconName[];
    element.prepend(...names.map(icon));
  }
}
