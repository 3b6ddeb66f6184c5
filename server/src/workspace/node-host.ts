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

function git(folder: string, args: string[], input = ""): Promise<GitResult> {
  const options = { cwd: folder, encoding: "buffer", maxBuffer: 2 ** 30, timeout: GIT_TIMEOUT_SECONDS * 1000 } as const;
  return new Promise((resolve, reject) => {
    const child = execFile("git", args, options, (error, output, errors) => {
      if (error?.killed)
        reject(new UserError(`git gave no answer within ${GIT_TIMEOUT_SECONDS} seconds in ${folder}.`));
      const status = error ? (typeof error.code === "number" ? error.code : undefined) : 0;
      resolve({ status, output, errors: errors.toString().trim() });
    });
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
      const stats = statSync(path);
      return { type: typeOf(stats), realPath: realpathSync.native(path), stamp: `${stats.mtimeMs} ${stats.size}` };
    }),

  git,
};
