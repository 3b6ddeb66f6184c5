import { pathToFileURL } from "node:url";
import { memoize, once } from "../base/memoize";
import { installedText } from "../host/installed";
import type { RuleInfo } from "../rules/engine/rule";

const rulesPage = once(() => {
  const path = require.resolve("#docs/rules.md");
  return { url: pathToFileURL(path).href, lines: installedText(path).split(/\r?\n/) };
});

/** The rule's section of the manual that is installed with the server, so that the link works offline. */
export const ruleLink = memoize(({ id, link }: RuleInfo): string => {
  const { url, lines } = rulesPage();
  const line = lines.indexOf(`## ${id}`) + 1;
  return line > 0 ? `${url}#L${line}` : link;
});
