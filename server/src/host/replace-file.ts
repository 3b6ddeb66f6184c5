import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  existsSync,
  mkdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";

/** A rename would replace a read-only file, and root may write to one. */
function requireWritable(path: string): void {
  if ((statSync(path).mode & 0o222) === 0) throw new Error("it is read-only");
  accessSync(path, constants.W_OK);
}

function copyAccess(from: string, to: string): void {
  const { mode, uid, gid } = statSync(from);
  try {
    chownSync(to, uid, gid);
  } catch {
    // Only root may give a file away.
  }
  chmodSync(to, mode);
}

/**
 * Writes a file whole or not at all, through any links, and keeps its mode and owner. The write-file-atomic package
 * will not do: it takes a short write, as on a full disk, for a whole one.
 */
export function replaceFile(path: string, text: string): void {
  const exists = existsSync(path);
  const target = exists ? realpathSync(path) : path;
  if (exists) requireWritable(target);
  else mkdirSync(dirname(target), { recursive: true });
  const draft = join(dirname(target), `.cluster-yaml-${process.pid}-${Date.now()}.tmp`);
  try {
    writeFileSync(draft, text, { flag: "wx", flush: true, mode: exists ? 0o600 : 0o666 });
    if (exists) copyAccess(target, draft);
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}
