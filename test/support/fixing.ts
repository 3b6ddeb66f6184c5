import { fixAll } from "../../server/src/features/writing/fix-all";
import { Trial } from "../../server/src/features/writing/trial";

/** A file's text after fix-all. */
export function fixedText(analysis, file, options) {
  const trial = new Trial(analysis);
  fixAll(trial, [file.path], options);
  return trial.changes.find((change) => change.file.path === file.path)?.text ?? file.text;
}
