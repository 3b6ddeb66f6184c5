import { createAnalysis } from "../../server/src/features/analysis";
import { GitIgnored } from "../../server/src/workspace/index/ignored";
import { listFolder, loadFound, rootFolder } from "../../server/src/workspace/index/scan";
import { memoryHost } from "./memory-host";

export const ROOT = "/repo";

/** A template tag that removes the indentation of its first line. */
export function yaml(strings, ...values) {
  const indent = /^\n( *)/.exec(strings[0])?.[1] ?? "";
  const pieces = strings.map((piece) => piece.replaceAll(`\n${indent}`, "\n"));
  return String.raw({ raw: pieces }, ...values)
    .replace(/^\n/, "")
    .replace(/ +$/, "");
}

const HEADER = /^#- (before )?(\S.*)$/;
const MARK = /^(\s*#\s*)(\^+|!) (error|warning|info)(?:: (.*))?$/;

/**
 * Reads an annotated text.
 *
 *     #- prod/cluster.yaml            starts a file (the default is cluster.yaml)
 *     #- before prod/cluster.yaml     starts that file's baseline
 *     #    ^^^^ error: some words     a finding on just these columns of the line above, with these words in its message
 *     #! warning: some words          a finding that starts anywhere on the line above
 *     $0                              the cursor
 */
export function parseFixture(fixture) {
  const sections = [];
  for (const line of fixture.split(/(?<=\n)/)) {
    const header = HEADER.exec(line.trimEnd());
    if (header || sections.length === 0) {
      sections.push({
        path: `${ROOT}/${header?.[2] ?? "cluster.yaml"}`,
        isBaseline: !!header?.[1],
        lines: [],
        marks: [],
      });
    }
    const { lines, marks } = sections.at(-1);
    const [, lead, carets, severity, words = ""] = MARK.exec(line.trimEnd()) ?? [];
    const columns = carets?.startsWith("^") ? [lead.length, lead.length + carets.length] : undefined;
    if (carets) marks.push({ line: lines.length - 1, columns, severity, words });
    else if (!header) lines.push(line);
  }
  return sections.map(({ lines, ...section }) => {
    const text = lines.join("");
    return { ...section, text: text.replace("$0", ""), offset: text.indexOf("$0") };
  });
}

/** A workspace in memory. Options: `rules`, `onProblem`, and the versions `kops`, `clusterApi` and `kubernetes`. */
export function open(fixture, { rules, onProblem, ...versions } = {}) {
  const sections = parseFixture(fixture);
  const files = sections.filter(({ isBaseline }) => !isBaseline);
  const pins = Object.entries(versions).map(([tool, version]) => [tool, version && { version, origin: "the test" }]);
  const analysis = createAnalysis({
    host: memoryHost(new Map(files.map(({ path, text }) => [path, text]))),
    pins: Object.fromEntries(pins),
    rules,
    onProblem:
      onProblem ??
      ((problem) => {
        throw problem;
      }),
  });
  const { workspace } = analysis;
  const pending = [rootFolder(workspace, ROOT)];
  for (const folder of pending) {
    const listing = listFolder(workspace, folder, new GitIgnored(workspace.host));
    pending.push(...listing.folders);
    for (const path of listing.files) loadFound(workspace, path);
  }
  for (const { path, text } of sections.filter(({ isBaseline }) => isBaseline)) workspace.setBaseline(path, text);
  const focus = files.find(({ offset }) => offset >= 0) ?? files[0];
  return { analysis, files, file: workspace.setText(focus.path, focus.text), offset: focus.offset };
}
