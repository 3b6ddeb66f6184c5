import { isAbsolute, relative, sep } from "node:path";
import { createColors } from "picocolors";
import { memoize } from "../base/memoize";
import { clearProgress } from "./progress";

export const EXIT = { clean: 0, findings: 1, failure: 2 } as const;

export const colors = createColors(
  process.stdout.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== "dumb",
);

/** Users' text with its control characters made visible, so that it cannot steer the terminal. */
export const printable = (text: string): string =>
  text.replaceAll(/(?!\t)[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, "\uFFFD");

/** From the working directory where the file is under it, with forward slashes. */
export const displayPath = memoize((path: string): string => {
  const near = relative(process.cwd(), path);
  return (near.startsWith(`..${sep}`) || isAbsolute(near) ? path : near).replaceAll(sep, "/");
});

export function complain(message: string): void {
  clearProgress();
  process.stderr.write(`cluster-yaml: ${printable(message)}\n`);
}
