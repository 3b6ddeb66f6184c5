import { DidChangeConfigurationNotification } from "vscode-languageserver/node";
import { ruleIds } from "../rules";
import { toConfig } from "../workspace/settings/config";
import type { Session } from "./session";

const SECTION = "clusterYaml";

/** Settings that steer the client, not the analysis. */
const CLIENT_KEYS = new Set(["trusted", "trace"]);

type Section = Record<string, unknown> | null | undefined;

const sectionOf = (settings: Section): Section =>
  settings && SECTION in settings ? (settings[SECTION] as Section) : settings;

/** Applies the initialization options, overlaid with the editor's current settings. */
function applySettings(session: Session, current?: Section): void {
  const isStated = ([key, value]: [string, unknown]): boolean => !CLIENT_KEYS.has(key) && value !== null;
  const stated = [sectionOf(session.options), current]
    .flatMap((section) => Object.entries(section ?? {}))
    .filter(isStated);
  try {
    const config = toConfig(Object.fromEntries(stated), `The ${SECTION} settings`, ruleIds);
    session.analysis.workspace.settings.setEditorConfig(config, session.folders);
  } catch (error) {
    session.tell(error);
  }
}

/** Returns the step to take once the client is initialized. */
export function followSettings(session: Session, onApplied: () => void): () => Promise<void> {
  const { connection, capabilities } = session;
  let last = "{}";
  async function refresh(pushed?: Section): Promise<void> {
    const pulled =
      capabilities.workspace?.configuration && ((await connection.workspace.getConfiguration(SECTION)) as Section);
    const current = pulled || (pushed?.[SECTION] as Section);
    if (JSON.stringify(current ?? {}) === last) return;
    last = JSON.stringify(current ?? {});
    applySettings(session, current);
    onApplied();
  }
  applySettings(session);
  connection.onDidChangeConfiguration(({ settings }) =>
    refresh(settings as Section).catch((error) => session.tell(error)),
  );
  return async () => {
    if (capabilities.workspace?.didChangeConfiguration?.dynamicRegistration) {
      void connection.client.register(DidChangeConfigurationNotification.type, { section: SECTION });
    }
    await refresh();
  };
}
