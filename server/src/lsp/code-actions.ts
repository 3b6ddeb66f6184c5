import type { CodeAction as LspCodeAction } from "vscode-languageserver/node";
import { type CodeAction, fixAllAction, isFixAllQuick, quickFixes } from "../features/code-actions";
import { migrationActions } from "../features/migration/actions";
import { upgradeFixes } from "../features/upgrade/actions";
import { toDiagnostic, toWorkspaceEdit } from "./convert";
import { lensActions } from "./lenses";
import type { Session } from "./session";

export const CODE_ACTION_KINDS: Array<CodeAction["kind"]> = ["quickfix", "source.fixAll", "refactor.rewrite"];

function toCodeAction(session: Session, action: CodeAction): LspCodeAction {
  const { title, kind, changes, diagnostic, isPreferred, declined } = action;
  const diagnostics = diagnostic && [toDiagnostic(session, diagnostic)];
  if (declined) {
    const canDisable = session.capabilities.textDocument?.codeAction?.disabledSupport;
    return canDisable
      ? { title, kind, diagnostics, disabled: { reason: `Not safe here: ${declined}.` } }
      : { title: `${title} (not safe here: ${declined})`, kind, diagnostics };
  }
  return { title, kind, diagnostics, isPreferred, edit: toWorkspaceEdit(session, changes) };
}

export function serveCodeActions(session: Session): void {
  session.connection.onCodeAction(async ({ textDocument, range, context: { only } }) => {
    const file = session.file(textDocument);
    if (!file) return [];
    const isAskedFor = (kind: string): boolean => only?.some((asked) => `${kind}.`.startsWith(`${asked}.`)) ?? false;
    const fixes = !only || isAskedFor("quickfix") ? quickFixes(session.analysis, file, range) : [];
    // Editors ask at every cursor move, so the whole file is fixed unasked only beside a finding.
    const wantsFixAll = only ? isAskedFor("source.fixAll") : fixes.length > 0 && isFixAllQuick(session.analysis, file);
    const wantsRewrites = isAskedFor("refactor.rewrite");
    const rewrites = !only || wantsRewrites ? migrationActions(session.analysis, file, range, wantsRewrites) : [];
    const forUpgrade = !only || isAskedFor("quickfix") ? upgradeFixes(session.analysis, file, range.start.line) : [];
    const actions = [
      ...fixes,
      ...forUpgrade,
      ...rewrites,
      ...(wantsFixAll ? fixAllAction(session.analysis, file) : []),
    ];
    // Edits name the versions of their documents, which may change while the lenses are worked out.
    const edits = actions.map((action) => toCodeAction(session, action));
    return [...edits, ...(only ? [] : await lensActions(session, file, range.start.line))];
  });
}
