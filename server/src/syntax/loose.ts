import { parseAllDocuments } from "yaml";

export const isRecord = (data: unknown): data is Record<string, unknown> =>
  typeof data === "object" && data !== null && !Array.isArray(data);

/** Readers for users' data that nothing has validated: what is not of the expected type counts as empty. */
export const asRecord = (data: unknown): Record<string, unknown> => (isRecord(data) ? data : {});

export const asList = (data: unknown): unknown[] => (Array.isArray(data) ? data : []);

export const asText = (data: unknown): string | undefined => (typeof data === "string" ? data : undefined);

/** The documents of a text with every scalar a string, as far as they can be read: it may be half typed. */
export function looseDocuments(text: string): unknown[] {
  return parseAllDocuments(text, { schema: "failsafe", uniqueKeys: false, logLevel: "silent" }).flatMap((document) => {
    try {
      return [document.toJS()];
    } catch {
      // An alias has no anchor.
      return [];
    }
  });
}
