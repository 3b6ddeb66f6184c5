/** The first hex digits of the SHA-256 of some data as JSON. Users store these, so the result must never change. */
export function digestOf(data: unknown, digits: number): string {
  const { createHash } = require("node:crypto") as typeof import("node:crypto");
  return createHash("sha256").update(JSON.stringify(data)).digest("hex").slice(0, digits);
}
