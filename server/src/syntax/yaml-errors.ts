/** For these codes the parser's message repeats the text, which may be a secret. */
const OWN_WORDS: Record<string, string> = {
  BAD_ALIAS: "No anchor of this name comes before this alias in its document",
  BAD_COLLECTION_TYPE: "The tag does not fit the value",
  BAD_DIRECTIVE: "A line that starts with % is a directive, and this one is not known",
  BAD_DQ_ESCAPE: "Invalid escape sequence between double quotes",
  TAG_RESOLVE_FAILED: "A value that starts with ! is a tag, and this one is not known",
};

/** The parser's reason for an error, without the text that it is about and without a full stop. */
export function reasonOf({ code, message }: { code: string; message: string }): string {
  const [reason = ""] = message.split(code === "UNEXPECTED_TOKEN" ? /:\s/ : ":\n");
  return OWN_WORDS[code] ?? reason.replace(/\.$/, "");
}
