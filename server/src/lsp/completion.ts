import {
  type CompletionItem,
  CompletionItemKind,
  CompletionItemTag,
  InsertTextFormat,
} from "vscode-languageserver/node";
import { snippetAsText } from "../features/completion/snippets";
import type { Suggestion } from "../features/completion/suggestion";
import { completing } from "../features/through/completion";
import { indented } from "../syntax/edits/render";
import { indentOf, lineAt } from "../syntax/text";
import { completionSupport, toMarkup } from "./convert";
import type { Session } from "./session";

const KINDS = {
  key: CompletionItemKind.Property,
  value: CompletionItemKind.Value,
  snippet: CompletionItemKind.Snippet,
};

export function serveCompletion(session: Session): void {
  const support = completionSupport(session.capabilities);
  let offered: Suggestion[] = [];

  session.connection.onCompletion(async (params, token) => {
    const items = await session.inStepsAt(
      params,
      function* (analysis, file, offset) {
        const { range, suggestions = [] } = (yield* completing(analysis, file, offset)) ?? {};
        offered = suggestions;
        // Editors indent a snippet's later lines themselves, but not those of plain text.
        const indent = indentOf(lineAt(file.text, offset).slice(0, range?.start.character));
        const textOf = (snippet: string): string =>
          support?.snippetSupport ? snippet : snippetAsText(indented(snippet, indent).slice(indent));
        return suggestions.map(
          ({ label, kind, detail, snippet, deprecated }, index): CompletionItem => ({
            label,
            kind: KINDS[kind],
            detail,
            tags: deprecated && support?.tagSupport ? [CompletionItemTag.Deprecated] : undefined,
            sortText: String(index).padStart(4, "0"),
            insertTextFormat: support?.snippetSupport ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
            textEdit: range && { range, newText: textOf(snippet) },
          }),
        );
      },
      token,
    );
    // The user typed on before the answer was ready, so the editor is to ask again.
    return items ?? (session.file(params.textDocument) && { isIncomplete: true, items: [] });
  });

  session.connection.onCompletionResolve((item) => {
    const markdown = offered.find(({ label }) => label === item.label)?.documentation?.();
    return markdown ? { ...item, documentation: toMarkup(markdown, support?.documentationFormat) } : item;
  });
}
