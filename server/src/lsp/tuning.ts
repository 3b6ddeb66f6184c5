import { once } from "../catalog/memoize";

/**
 * V8's defaults suit batch work such as the first check and the scan. Typing is answered in short bursts, where the
 * optimizer's heaviest pass competes with the answer for a core, and a heap that grows between collections is idle memory.
 */
export const tuneForTyping = once(() => {
  const { setFlagsFromString } = require("node:v8") as typeof import("node:v8");
  setFlagsFromString("--no-turbo-inlining");
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--heap-growing-percent=40");
});
