import { credentialsIn, judge, mayQuote } from "../../model/secrets/policy";
import { type Span, spanOf } from "../../syntax/location";
import type { Value } from "../../syntax/value";
import type { Written } from "./written";

const unquoted = ({ document, start, end }: Span): string =>
  document.text.slice(start, end).replace(/^(["'])(.*)\1$/, "$2");

/**
 * The text at an origin that a report may show: its whole scalar, or else the marked part. It must have reached a
 * public field unchanged, and must not be named or look like a secret where it is written.
 */
export function vouchedAt({ span, value }: Written, applied: Value | undefined): Span | undefined {
  if (!applied || !mayQuote(applied) || (value && judge(value).isSecretPlace)) return undefined;
  if (credentialsIn(value?.text ?? "").length > 0) return undefined;
  const hasArrived = (candidate: Span): boolean => {
    const text = unquoted(candidate);
    return text !== "" && (text === applied.key || applied.text?.includes(text) === true);
  };
  const whole = value?.node?.kind === "scalar" ? [spanOf(value, { on: "value" })] : [];
  return [...whole, span].find(hasArrived);
}
