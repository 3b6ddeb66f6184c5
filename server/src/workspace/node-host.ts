import { execFile } from "node:child_process";
import { type Dirent, readdirSync, readFileSync, realpathSync, type Stats, statSync } from "node:fs";
import { type FolderEntry, type GitResult, type Host, UserError } from "./host";

const GIT_TIMEOUT_SECONDS = 30;
const BOM = "\uFEFF";
const utf8 = new TextDecoder("utf-8", { fatal: true });

const REASONS: Record<string, string> = {
  EACCES: "permission denied",
  EISDIR: "it is a folder",
  ELOOP: "its symbolic links form a loop",
  ENOSPC: "the disk is full",
  EROFS: "the file system is read-only",
  ERR_ENCODING_INVALID_ENCODED_DATA: "it is not UTF-8 text; save it as UTF-8",
};

/** Runs a file operation; undefined if the path does not exist. */
function attempt<T>(verb: string, path: string, operation: () => T): T | undefined {
  try {
    return operation();
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    if (verb === "read" && (code === "ENOENT" || code === "ENOTDIR")) return undefined;
    throw new UserError(`Cannot ${verb} ${path}: ${REASONS[code] ?? message}.`);
  }
}

const typeOf = (entry: Dirent | Stats): Exclude<FolderEntry["type"], "link"> =>
  entry.isFile() ? "file" : entry.isDirectory() ? "folder" : "other";

/** A git hook exports these for its own repository, which need not be the one that holds a file. */
const WITHOUT_HOOK_SETTINGS = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };

export function runGit(folder: string, args: string[], input = "", seconds = GIT_TIMEOUT_SECONDS): Promise<GitResult> {
  const env = { ...process.env, ...WITHOUT_HOOK_SETTINGS, GIT_TERMINAL_PROMPT: "0" };
  const limits = { maxBuffer: 2 ** 30, timeout: seconds * 1000, killSignal: "SIGKILL" } as const;
  return new Promise((resolve, reject) => {
    const child = execFile(
      "git",
      args,
      { cwd: folder, env, encoding: "buffer", ...limits },
      (error, output, errors) => {
        const status = error ? error.code : 0;
        if (typeof status === "number" || status === "ENOENT") {
          resolve({ status: status === "ENOENT" ? undefined : status, output, errors: errors.toString().trim() });
        } else {
          const fault = error?.killed
            ? `gave no answer within ${seconds} seconds`
            : `failed (${status ?? error?.signal})`;
          reject(new UserError(`Cannot read the baseline in ${folder}: git ${fault}.`));
        }
      },
    );
    // Git may exit without reading; its status tells the rest.
    child.stdin?.on("error", () => {}).end(input);
  });
}

export const decodeText = (bytes: Uint8Array, name: string): string =>
  attempt("read", name, () => utf8.decode(bytes)) ?? "";

export const nodeHost: Host = {
  readText: (path) => attempt("read", path, () => utf8.decode(readFileSync(path))),

  writeText(path, text) {
    const { sync: writeAtomically } = require("write-file-atomic") as typeof import("write-file-atomic");
    // Reading drops a byte order mark, so writing puts it back.
    attempt("write", path, () => writeAtomically(path, readFileSync(path, "utf8").startsWith(BOM) ? BOM + text : text));
  },

  list: (folder) =>
    (attempt("read", folder, () => readdirSync(folder, { withFileTypes: true })) ?? []).map((entry) => ({
      name: entry.name,
      type: entry.isSymbolicLink() ? "link" : typeOf(entry),
    })),

  inspect: (path) =>
    attempt("read", path, () => {
      const stats = statSync(path, { throwIfNoEntry: false });
      return (
        stats && {
          type: typeOf(stats),
          stamp: `${stats.mtimeMs} ${stats.ctimeMs} ${stats.size} ${stats.ino}`,
          // Costlier than the rest, and seldom wanted.
          get realPath() {
            return attempt("read", path, () => realpathSync.native(path)) ?? path;
          },
        }
      );
    }),

  git: runGit,
};
