import { resolve } from "node:path";
import type { TextDocumentContentChangeEvent } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import type { Workspace } from "../workspace/workspace";

/** A buffer that is not a file gets a path of its own, far from all others. */
export function pathOf(uri: string): string {
  const parsed = URI.parse(uri);
  return parsed.scheme === "file" ? parsed.fsPath : resolve("/", `${parsed.scheme}:`, encodeURIComponent(uri));
}

/** The editor's buffers. Edits reach the workspace only when something is asked, so a burst of them is parsed once. */
export class OpenDocuments {
  private readonly byPath = new Map<string, TextDocument>();
  private readonly edited = new Set<string>();
  private lastEdited: string | undefined;

  constructor(private readonly workspace: Workspace) {}

  open(uri: string, version: number, text: string): void {
    this.byPath.set(pathOf(uri), TextDocument.create(uri, "yaml", version, text));
    this.edited.add(pathOf(uri));
    this.lastEdited = pathOf(uri);
  }

  change(uri: string, version: number, changes: TextDocumentContentChangeEvent[]): void {
    const document = this.byPath.get(pathOf(uri));
    if (!document) return;
    TextDocument.update(document, changes, version);
    this.edited.add(pathOf(uri));
    this.lastEdited = pathOf(uri);
  }

  close(uri: string): void {
    this.byPath.delete(pathOf(uri));
    this.edited.delete(pathOf(uri));
  }

  has(path: string): boolean {
    return this.byPath.has(path);
  }

  /** The one that was last opened or edited comes first. */
  all(): Array<[path: string, document: TextDocument]> {
    return [...this.byPath].sort(([a], [b]) => Number(b === this.lastEdited) - Number(a === this.lastEdited));
  }

  /** As the client spelled it, if it has the file open. */
  uriOf(path: string): string {
    return this.byPath.get(path)?.uri ?? URI.file(path).toString();
  }

  /** Null for a file that is not open, whose text is the one on disk. */
  versionOf(path: string): number | null {
    return this.byPath.get(path)?.version ?? null;
  }

  flush(): void {
    for (const path of this.edited) {
      // Deleted before the text is set, so that a text that throws does not fail every later request too.
      this.edited.delete(path);
      this.workspace.setText(path, this.byPath.get(path)?.getText() ?? "");
    }
  }
}
