import { setImmediate as nextTurn } from "node:timers/promises";
import { runSlice } from "../base/slices";
import { diagnosing } from "../features/diagnostics";
import { versionsAt } from "../features/versions";
import { toDiagnostic } from "./convert";
import type { Session } from "./session";

const SLICE_MILLISECONDS = 0.5;
const FIRST_SLICE_MILLISECONDS = 50;

/** A message takes this many turns of the event loop from the pipe to its handler, and its answer back again. */
const TURNS_PER_MESSAGE = 5;

async function letMessagesThrough(): Promise<void> {
  for (let turn = 0; turn < TURNS_PER_MESSAGE; turn++) await nextTurn();
}

/**
 * Pushes the findings of the open files with no fixed delay. The work gives way to requests, and is dropped at the next
 * change, so a burst of keystrokes is answered once and nothing stale is sent.
 */
export function publishOnChange(session: Session): void {
  const { connection, documents, analysis } = session;
  const published = new Map<string, string>();
  let changes = 0;

  function* publishing(): Generator<void> {
    documents.flush();
    const open = new Map(documents.all().map(([path, { uri, version }]) => [uri, { path, version }]));
    for (const uri of published.keys()) {
      if (!open.has(uri) && published.delete(uri)) void connection.sendDiagnostics({ uri, diagnostics: [] });
    }
    for (const [uri, { path, version }] of open) {
      yield;
      const file = analysis.workspace.file(path);
      const findings = file ? yield* diagnosing(analysis, file) : [];
      // A request in between may have had the file read again.
      if (analysis.workspace.file(path) !== file) return session.changed();
      const diagnostics = findings.map((finding) => toDiagnostic(session, finding));
      // Clients take a publication as the cue to ask for the versions again.
      const summary = JSON.stringify([version, diagnostics, file && versionsAt(analysis, file, 0)?.origins]);
      if (published.get(uri) === summary) continue;
      published.set(uri, summary);
      void connection.sendDiagnostics({ uri, version, diagnostics });
    }
  }

  async function publish(change: number): Promise<void> {
    const steps = publishing();
    // The first findings matter more than the background scan, which would otherwise get most of the time.
    const milliseconds = published.size > 0 ? SLICE_MILLISECONDS : FIRST_SLICE_MILLISECONDS;
    do await letMessagesThrough();
    while (change === changes && !runSlice(steps, milliseconds));
  }

  session.onChange(() => void publish(++changes).catch((error) => session.tell(error)));
}
