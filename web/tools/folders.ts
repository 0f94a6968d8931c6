import { join, resolve } from "node:path";

export const WEB = resolve(import.meta.dirname, "..");
export const ROOT = resolve(WEB, "..");
export const DIST = join(WEB, "dist");
/** The browser's build has other flags than the command's, so it has a folder of its own. */
export const TARGET = join(ROOT, "target", "web");
/** The files that are fetched only when a scene needs them, as they are kept between builds. */
export const SITE = join(TARGET, "site");
export const MODELS = process.env.RETROGRADE_MODELS || join(ROOT, "target", "models");
