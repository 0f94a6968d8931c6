import { serve } from "./page.ts";

console.log(`The studio is at ${(await serve()).address} (Ctrl+C stops it)`);
