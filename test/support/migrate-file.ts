import { migrateParts } from "../../server/src/features/migration/file";

/** One file with its core and kubeadm objects at v1beta2, without the trial that the command makes. */
export function migrateFile(analysis, file) {
  const parts = migrateParts(analysis, file);
  const text = parts.length > 0 ? parts.map(({ document }) => document.text).join("") : file.text;
  return { text, notes: parts.flatMap(({ notes }) => notes) };
}
