import {
  defineFileRule,
  EXPLAINED,
  layoutOf,
  lineAt,
  OTHER_LINE_BREAK,
  type Report,
  reasonOf,
  type Span,
  splice,
  unsafeFix,
} from "../api";

const NO_BREAK_SPACE = "\u00A0";

/** The slips that operators make most, told by the look of the line. */
function explain(at: Span, code: string): Pick<Report, "message" | "fixes"> | undefined {
  const line = at.document.text.slice(at.start, at.end);
  const mend = (title: string, text: string): Report["fixes"] => [unsafeFix(title, splice(at, text))];
  if (code === "TAB_AS_INDENT") {
    const spaces = line.replace(/^\s+/, (indent) => indent.replaceAll("\t", " ".repeat(layoutOf(at.document).step)));
    return { message: "YAML does not allow tabs in indentation.", fixes: mend("Indent with spaces", spaces) };
  }
  if (code === "CARRIAGE_RETURN") {
    const { text } = at.document;
    return {
      message: "Not checked: the lines end in a carriage return alone. Save the file with LF or CRLF.",
      fixes: [unsafeFix("End the lines with LF", splice({ ...at, end: text.length }, text.replaceAll("\r", "\n")))],
    };
  }
  if (lineAt(at.document.text, at.start).search(OTHER_LINE_BREAK) >= 0) {
    return {
      message:
        "This line holds an invisible line separator or carriage return, at which kOps and kubectl start a new line. Remove it.",
    };
  }
  if (line.startsWith("```"))
    return { message: "This is a Markdown code fence, which YAML does not know. Remove the line." };
  if (/^\/[/*]/.test(line))
    return { message: "JSON has no comments, and those of YAML start with #. Remove the comment." };
  if (line.includes(NO_BREAK_SPACE)) {
    const message = "This line has a no-break space, as text pasted from a web page may. YAML needs an ordinary one.";
    return { message, fixes: mend("Use ordinary spaces", line.replaceAll(NO_BREAK_SPACE, " ")) };
  }
  if (/^[\w./-]+:[^\s/]/.test(line)) {
    return { message: "A colon needs a space after it.", fixes: mend("Add the space", line.replace(":", ": ")) };
  }
  if (/^[\w./-]+$/.test(line)) return { message: "A key needs a colon.", fixes: mend("Add the colon", `${line}:`) };
  if (/^-[\w"']/.test(line)) {
    return { message: "A dash needs a space after it.", fixes: mend("Add the space", line.replace("-", "- ")) };
  }
  const [, head, text] = /^((?:- +)*[\w./-]+: +)([^\s"'[{][^#]*: [^#]*)$/.exec(line) ?? [];
  if (head && text) {
    const fixes = mend("Quote the value", head + JSON.stringify(text));
    return { message: "A value that holds a colon and a space needs quotes.", fixes };
  }
  if (code === "BLOCK_AS_IMPLICIT_KEY") return { message: "The line after this one is indented too far." };
  return code === "BAD_INDENT" ? { message: "This line is not indented like the lines around it." } : undefined;
}

export const syntax = defineFileRule({
  id: "yaml/syntax",
  severity: "error",
  summary: "The text is not valid YAML, or is refused by the YAML reader of kOps and kubectl.",
  why: "No tool can read the document. The first broken line of each document is reported, and the rest is still checked. Go's reader is stricter than YAML 1.2 about tabs, control characters, escapes, anchor names, and unquoted text in brackets such as `[::/0]`.",
  link: "https://yaml.org/spec/1.1/",
  example: {
    verbatim: true,
    bad: "apiVersion: kops.k8s.io/v1alpha2\nkind: Cluster\nspec:\n  sshAccess: [10.0.0.0/8\n",
    good: "apiVersion: kops.k8s.io/v1alpha2\nkind: Cluster\nspec:\n  sshAccess: [10.0.0.0/8]\n",
  },

  checkFile(file, { report }) {
    for (const { document } of file.parts) {
      for (const { start, end, code, message, mend } of document.problems) {
        if (code === "LIMIT") continue;
        const at = { path: file.path, document, start, end };
        if (code === EXPLAINED) {
          const fixes = mend && [unsafeFix(mend.title, splice({ ...at, start: mend.start, end: mend.end }, mend.text))];
          report({ at, message, fixes });
          continue;
        }
        report({
          at,
          ...(explain(at, code) ?? { message: `This is not valid YAML: ${reasonOf({ code, message })}.` }),
        });
      }
    }
  },
});
