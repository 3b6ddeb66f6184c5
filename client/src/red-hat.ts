import { type Diagnostic, extensions, type Uri, workspace } from "vscode";

/** What Red Hat's YAML extension reports without any schema. */
const SHARED_RULES = ["yaml/syntax", "yaml/duplicate-key"];

function isValidatedByRedHat(uri: Uri): boolean {
  const document = workspace.textDocuments.find((open) => open.uri.toString() === uri.toString());
  return (
    document?.languageId === "yaml" &&
    extensions.getExtension("redhat.vscode-yaml") !== undefined &&
    workspace.getConfiguration("yaml", document).get("validate", true)
  );
}

const ruleOf = ({ code }: Diagnostic): string => String(typeof code === "object" ? code.value : code);

export function withoutRepeats(uri: Uri, diagnostics: Diagnostic[]): Diagnostic[] {
  return isValidatedByRedHat(uri) ? diagnostics.filter((found) => !SHARED_RULES.includes(ruleOf(found))) : diagnostics;
}
