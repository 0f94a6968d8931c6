// The tabs beside or under the picture. They are radio buttons, and the style sheet shows the panel.

import { find } from "./dom.ts";

export type Tab = "gallery" | "scene" | "look" | "sound" | "text" | "audit";

export function currentTab(): Tab {
  return (document.body.dataset.tab ?? "scene") as Tab;
}

export function showTab(tab: Tab) {
  find(`tab-${tab}`, HTMLInputElement).click();
}

export function connectTabs(onChange: () => void) {
  find("tabs", HTMLElement).onchange = ({ target }) => {
    if (target instanceof HTMLInputElement) document.body.dataset.tab = target.value;
    onChange();
  };
  // A narrow page has no room for the gallery beside the picture, so there it is a tab.
  const isTab = () => find("tab-gallery", HTMLElement).offsetParent !== null;
  showTab(isTab() ? "gallery" : "scene");
  addEventListener("resize", () => currentTab() === "gallery" && !isTab() && showTab("scene"));
}
