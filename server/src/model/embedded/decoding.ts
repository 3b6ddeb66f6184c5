import { gunzipSync } from "node:zlib";
import { tagsIn } from "../../syntax/embedded";
import { memoizeText } from "../../syntax/text";
import type { Holder } from "./holders";

/** Neither is given where the text cannot be known. */
export interface Decoded {
  text?: string;
  fault?: "base64" | "gzip";
}

const LARGEST_UNPACKED = 1_000_000;

const isBase64 = (text: string): boolean => /^[A-Za-z\d+/\s]*(?:=\s*){0,2}$/.test(text);

const unpacked = memoizeText((encoded): Decoded => {
  try {
    return { text: gunzipSync(Buffer.from(encoded, "base64"), { maxOutputLength: LARGEST_UNPACKED }).toString() };
  } catch (error) {
    return error instanceof RangeError ? {} : { fault: "gzip" };
  }
});

/** What the machine gets of a holder's text. */
export function decoded({ content, file }: Holder): Decoded {
  const { text } = content;
  if (!file || !text) return { text };
  const encoding = file.child("isBase64").boolean ? "base64" : file.child("encoding").text;
  if (!encoding) return file.child("isBase64").isWritten && file.child("isBase64").isUnknown ? {} : { text };
  if (!/^(?:gzip\+)?base64$/.test(encoding) || content.isUnknown || tagsIn(text).length > 0) return {};
  if (!isBase64(text)) return { fault: "base64" };
  return encoding === "base64" ? { text: Buffer.from(text, "base64").toString() } : unpacked(text);
}
