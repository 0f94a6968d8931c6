// The guided lesson.

import { Lesson } from "./lesson/lesson.ts";
import { start } from "./start.ts";

start(Lesson.start);
