// The tabs beside or under the picture. They are radio buttons, and the style sheet shows the panel.

import { find } from "./dom.ts";

export type Tab = "gallery" | "scene" | "look" | "sound" | "text" | "lab" | "audit";

export function currentTab(): Tab {
  return (document.body.dataset.tab ?? "scene") as Tab;
}

/** A narrow page has no room for the gallery beside the picture, so there it is a tab. */
function isTab(tab: Tab): boolean {
  return find(`tab-${tab}`, HTMLElement).offsetParent !== null;
}

export function showTab(tab: Tab) {
  if (isTab(tab)) find(`tab-${tab}`, HTMLInputElement).click();
}

export function connectTabs(onChange: () => void) {
  find("tabs", HTMLElement).onchange = ({ target }) => {
    if (target instanceof HTMLInputElement) document.body.dataset.tab = target.value;
    onChange();
  };
  showTab(isTab("gallery") ? "gallery" : "scene");
  addEventListener(
    "resize",
    () => currentTab() === "gallery" && !isTab("gallery") && showTab("scene"),
  );
}
