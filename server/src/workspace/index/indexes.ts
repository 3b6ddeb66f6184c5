import type { SettingsStore } from "../settings/settings";
import type { ObjectIndex } from "./object-index";

/** What rules run on: the files as written, a scratch copy of them, or the objects that they expand to. */
export interface Indexes {
  readonly current: ObjectIndex;
  readonly baseline: ObjectIndex;
  readonly settings: SettingsStore;
}
