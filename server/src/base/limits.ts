/** Bounds on the work that one file can cause, each far above real use. See docs/limits.md. */
export const LIMITS = {
  fileSize: 10_000_000,
  entries: 250_000,
  documents: 20_000,
  nesting: 100,
  aliasedText: 1_000_000,
  aliasedTextInFile: 3_000_000,
  findings: 1000,
  configSize: 100_000,
  wildcards: 4,
} as const;

export type Limit = keyof typeof LIMITS;

const UNITS: Record<Limit, string> = {
  fileSize: "bytes in a file",
  entries: "lines and commas in a file",
  documents: "documents in a file",
  nesting: "levels of nesting",
  aliasedText: "characters of alias expansion in a document",
  aliasedTextInFile: "characters of alias expansion in a file",
  findings: "findings in a file",
  configSize: "characters in a config file",
  wildcards: "wildcards in one name of a pattern",
};

export const describeLimit = (limit: Limit): string =>
  `the limit of ${String(LIMITS[limit]).replaceAll(/\B(?=(?:\d{3})+$)/g, ",")} ${UNITS[limit]}`;

/** The limit that a file passes before any of it is parsed. Each key or item takes a line or a comma. */
export function limitPassedBy(text: string): Limit | undefined {
  if (text.length > LIMITS.fileSize) return "fileSize";
  if (text.length <= LIMITS.entries) return undefined;
  let entries = 1;
  for (const sign of "\n,") {
    for (let at = text.indexOf(sign); at >= 0; at = text.indexOf(sign, at + 1)) {
      if (++entries > LIMITS.entries) return "entries";
    }
  }
  return undefined;
}

/** Stops the work on a document. `offset` is how far that had come. */
export class LimitPassed extends Error {
  constructor(
    readonly limit: Limit,
    readonly offset = 0,
  ) {
    super(describeLimit(limit));
  }
}
