const LONGEST_QUOTE = 80;

export const abridged = (text: string): string =>
  text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;

/** A user's value for a message: quoted if text, on one line, and cut if long. */
export function quote(value: string | number | boolean | null | undefined): string {
  if (typeof value !== "string") return String(value);
  return JSON.stringify(abridged(value));
}

/** "a, b or c". */
export function listed(words: ReadonlyArray<string | number>, conjunction: "and" | "or" = "or"): string {
  return words.length < 2 ? words.join("") : `${words.slice(0, -1).join(", ")} ${conjunction} ${words.at(-1)}`;
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const didYouMean = (likely: string | undefined): string => (likely ? ` Did you mean ${quote(likely)}?` : "");

export const sentences = (...parts: Array<string | false | undefined>): string => parts.filter(Boolean).join(" ");
