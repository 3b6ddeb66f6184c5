import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { memoize } from "../base/memoize";
import { isInstalled } from "../host/installed";
import type { RuleInfo } from "../rules/engine/rule";

const installedPage = memoize((id: string): string | undefined => {
  const page = join(dirname(require.resolve("#docs/rules.md")), "rules", `${id}.md`);
  return isInstalled(page) ? pathToFileURL(page).href : undefined;
});

/** The rule's page of the manual that is installed with the server, so that the link works offline. A check has its heading there. */
export function ruleLink({ id, link }: RuleInfo, check = id): string {
  const page = installedPage(id);
  if (!page) return link;
  return check === id ? page : `${page}#${check.toLowerCase().replaceAll(/[^\w-]/g, "")}`;
}
