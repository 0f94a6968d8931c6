// The studio.

import { App } from "./app.ts";
import { start } from "./start.ts";

start(App.start);
