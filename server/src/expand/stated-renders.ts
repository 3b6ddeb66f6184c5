import { distinctBy } from "../base/groups";
import type { Render } from "../workspace/settings/settings";
import type { Sources } from "../workspace/sources/sources";

/** The entries of `renders` in the settings of any lead. A config file that has some is itself a lead. */
export function statedRenders(sources: Sources): Render[] {
  const settings = new Set(sources.leads().map((path) => sources.settingsFor(path)));
  const renders = [...settings].flatMap((one) => one.renders);
  return distinctBy(renders, (render) => JSON.stringify(render));
}
