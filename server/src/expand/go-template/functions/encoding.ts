import { type Call, defineFunction as define, type Functions, type Result, type TemplateFunction } from "../function";
import { textOfBytes } from "./bytes";

const BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
const VALID_BASE64 = /^[A-Za-z\d+/]*={0,2}$/;
const VALID_BASE32 = /^[A-Z2-7]*(?:=|={3,4}|={6})?$/;

const hash = (algorithm: string): TemplateFunction =>
  define(["string"], (text) => {
    const { createHash } = require("node:crypto") as typeof import("node:crypto");
    return createHash(algorithm).update(text).digest("hex");
  });

function adler32(text: string): string {
  let [low, high] = [1, 0];
  for (const byte of Buffer.from(text)) {
    low = (low + byte) % 65521;
    high = (high + low) % 65521;
  }
  return String(high * 65536 + low);
}

const bitsOf = (numbers: Iterable<number>, width: number): string =>
  Array.from(numbers, (number) => number.toString(2).padStart(width, "0")).join("");

function toBase32(text: string): string {
  const groups = bitsOf(Buffer.from(text), 8).match(/.{1,5}/g) ?? [];
  const letters = groups.map((group) => BASE32[Number.parseInt(group.padEnd(5, "0"), 2)]).join("");
  return letters.padEnd(Math.ceil(letters.length / 8) * 8, "=");
}

function fromBase32(text: string): Buffer {
  const numbers = Array.from(text.replaceAll("=", ""), (letter) => BASE32.indexOf(letter));
  return Buffer.from((bitsOf(numbers, 5).match(/.{8}/g) ?? []).map((bits) => Number.parseInt(bits, 2)));
}

/** For bad input sprig gives the text of Go's error, which is unknown to us. */
function decoded(text: string, valid: RegExp, unit: number, decode: (text: string) => Buffer, call: Call): Result {
  const content = text.replaceAll(/[\r\n]/g, "");
  return valid.test(content) && content.length % unit === 0 ? textOfBytes(decode(content), call) : call.unknown(true);
}

export const encodingFunctions = (): Functions => ({
  sha1sum: hash("sha1"),
  sha256sum: hash("sha256"),
  sha512sum: hash("sha512"),
  adler32sum: define(["string"], adler32),
  b64enc: define(["string"], (text) => Buffer.from(text).toString("base64")),
  b64dec: define(["string"], (text, call) =>
    decoded(text, VALID_BASE64, 4, (clean) => Buffer.from(clean, "base64"), call),
  ),
  b32enc: define(["string"], toBase32),
  b32dec: define(["string"], (text, call) => decoded(text, VALID_BASE32, 8, fromBase32, call)),
});
