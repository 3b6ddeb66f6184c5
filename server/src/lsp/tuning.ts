import { setFlagsFromString } from "node:v8";
import { once } from "../base/memoize";

/**
 * V8's defaults suit batch work. A server answers in short bursts, where the optimizer's heaviest pass competes with the
 * answer for a core, and a heap that grows between collections is idle memory.
 */
export function tuneForTyping(): void {
  setFlagsFromString("--no-turbo-inlining");
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--heap-growing-percent=40");
}

/** Running a chart at each keystroke makes much short-lived data. Room for it saves a quarter of the time, for 30 MB. */
export const tuneForEditingValues = once(() => setFlagsFromString("--semi-space-growth-factor=2"));
