import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { memoize } from "../base/memoize";
import { isInstalled } from "../host/installed";
import type { RuleInfo } from "../rules/engine/rule";

/** The rule's page of the manual that is installed with the server, so that the link works offline. */
export const ruleLink = memoize(({ id, link }: RuleInfo): string => {
  const page = join(dirname(require.resolve("#docs/rules.md")), "rules", `${id}.md`);
  return isInstalled(page) ? pathToFileURL(page).href : link;
});
