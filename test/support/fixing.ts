import { diagnose } from "../../server/src/features/diagnostics";
import { changesOf } from "../../server/src/features/fixes";
import { fixAll } from "../../server/src/features/writing/fix-all";
import { Trial } from "../../server/src/features/writing/trial";

/** A file's text after fix-all. */
export function fixedText(analysis, file, options) {
  const trial = new Trial(analysis);
  fixAll(trial, [file.path], options);
  return trial.changes.find((change) => change.file.path === file.path)?.text ?? file.text;
}

/** A file's text after taking the first quick fix of each chosen finding, whatever errors that uncovers. */
export function afterQuickFixes({ analysis, file }, isChosen) {
  const fix = diagnose(analysis, file).find((finding) => isChosen(finding) && finding.fixes.length > 0)?.fixes[0];
  const text = fix && changesOf(analysis.workspace, fix.edits)?.[0].text;
  return text ? afterQuickFixes({ analysis, file: analysis.workspace.setText(file.path, text) }, isChosen) : file.text;
}
