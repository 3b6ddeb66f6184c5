import { applySplices, memoizeText, tagsIn } from "../api";

interface Toml {
  data?: Record<string, unknown>;
  /** The offset of the line that does not parse. */
  faultAt?: number;
}

export const readToml = memoizeText((text): Toml => {
  const { parse, TomlError } = require("smol-toml") as typeof import("smol-toml");
  // Digits are valid as a value, as a key and inside a string.
  const masks = tagsIn(text).map((tag, index) => ({
    ...tag,
    text: String(index).padStart(tag.end - tag.start, "9"),
  }));
  try {
    return { data: parse(applySplices(text, masks), { integersAsBigInt: true }) };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    return { faultAt: text.split("\n", error.line - 1).reduce((sum, line) => sum + line.length + 1, 0) };
  }
});
