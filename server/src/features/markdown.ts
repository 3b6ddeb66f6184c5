/** Text from a manifest or a user's CRD, as Markdown that shows just that text. */
export const escaped = (text: string): string => text.replaceAll(/[!-/:-@[-`{-~]/g, "\\$&").replaceAll(/\s+/g, " ");

/** A code span that no backtick or line break in the text can end. */
export function code(value: string | number | boolean): string {
  const text = String(value).replaceAll(/\s+/g, " ") || '""';
  const fence = "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0) + 1);
  return text.includes("`") ? `${fence} ${text} ${fence}` : `${fence}${text}${fence}`;
}

const SPAN_OR_MARKUP = /(`+) ?(.+?) ?\1|\\([!-~])|\*\*|\[([^\]]+)\]\((\S+)\)/g;

const plainProse = (markdown: string): string =>
  markdown.replaceAll(SPAN_OR_MARKUP, (_, _fence, span?: string, character?: string, label?: string, url?: string) =>
    label ? `${label}: ${url}` : (span ?? character ?? ""),
  );

/** For terminals, and clients that show no Markdown. A fenced block is indented, and otherwise left as it is. */
export const plainText = (markdown: string): string =>
  markdown
    .split(/^```yaml\n(.*?)\n```$/ms)
    .map((part, index) => (index % 2 === 0 ? plainProse(part) : part.replaceAll(/^(?=.)/gm, "    ")))
    .join("");
