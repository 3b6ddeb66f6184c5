import { derivedFrom, TracedText } from "../../traced";
import type { Call, Result } from "../function";
import type { StringValue } from "../values";

/** Our strings hold only whole characters, so other bytes are unknown. */
export function textOfBytes(bytes: Buffer, call: Call): Result {
  const text = bytes.toString();
  return bytes.equals(Buffer.from(text)) ? text : call.unknown(true);
}

export const byteLength = ({ text }: StringValue): number => Buffer.byteLength(text.text);

/** A part of a string. It no longer stands for the value as a whole. */
export function partOf({ text }: StringValue, from: number, to: number): TracedText {
  if (from === 0 && to >= text.length) return text;
  const part = text.slice(from, to);
  return part.segments.length > 1 ? part : TracedText.of(part.text, derivedFrom(part.segments[0]?.trace));
}

/** Go counts a string's offsets in bytes. */
export function sliceBytes(value: StringValue, from: number, to: number, call: Call): Result {
  if (byteLength(value) === value.text.length) return partOf(value, from, to);
  return textOfBytes(Buffer.from(value.text.text).subarray(from, to), call);
}
