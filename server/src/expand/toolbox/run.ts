import { basename } from "node:path";
import { parseDocument } from "../../syntax/document";
import { splitDocuments } from "../../syntax/split";
import { unbalancedBlockIn } from "../../syntax/templates/blocks";
import type { Sources } from "../../workspace/sources/sources";
import type { Expansion, Problem } from "../expander";
import { fromTraced, kopsSetup, Renderer, type RenderProblem, type Usage } from "../go-template";
import { cloneTraced, hasUnknownBranch, type Origin, readTraced, type TracedMap, TracedText, traceTo } from "../traced";
import { type Absence, problemOfAbsence } from "./misspelt";
import type { Pairing } from "./pairing";
import { putAt, unknownAt, valuesOf } from "./values";

/** Each missing key costs another render. */
const MOST_MISSING = 40;
const MAIN = "mainTemplate";

interface Attempt {
  text?: TracedText;
  problem?: RenderProblem;
  usage: Usage;
}

function attempt(pairing: Pairing, values: TracedMap, sourceOf: (path: string) => TracedText): Attempt {
  const renderer = new Renderer(pairing.allowsMissing ? { ...kopsSetup(), missingKey: "default" } : kopsSetup());
  const { usage } = renderer;
  const data = fromTraced(values, { input: [] });
  const parts: Array<TracedText | string> = [];
  for (const template of pairing.templates) {
    let problem = renderer.add(MAIN, sourceOf(template));
    for (const snippet of pairing.snippets) problem ??= renderer.add(basename(snippet), sourceOf(snippet));
    const rendered = problem ? { problem } : renderer.render(MAIN, data);
    if (rendered.problem) return { problem: rendered.problem, usage };
    if (parts.length > 0 && !rendered.text.text.startsWith("---")) parts.push("---\n");
    parts.push(rendered.text, rendered.text.text.endsWith("\n") ? "" : "\n");
  }
  return { text: TracedText.concat(parts), usage };
}

/** Goes on past each missing key, with an unknown in its place, so that the rest is still checked. */
function renderAll(
  pairing: Pairing,
  given: TracedMap,
  sourceOf: (path: string) => TracedText,
): Attempt & { absences: Absence[] } {
  const values = cloneTraced(given);
  const absences: Absence[] = [];
  for (;;) {
    const result = attempt(pairing, values, sourceOf);
    const missing = result.usage.keys.filter(({ isFound }) => !isFound);
    const key = result.problem?.missingKey;
    const cause = key && missing.find(({ path }) => path.join() === key.join());
    const canGoOn = cause && !pairing.allowsMissing && absences.length < MOST_MISSING;
    for (const { path, places } of canGoOn ? [cause] : missing) {
      const isFatal = !!canGoOn && !pairing.isGuess;
      for (const place of isFatal ? [...places].slice(-1) : places) absences.push({ path, place, isFatal });
    }
    if (!canGoOn) return { ...result, absences };
    putAt(values, cause.path, unknownAt(cause.path));
  }
}

function problemOf(
  { kind, message, origin, via, missingKey }: RenderProblem,
  pairing: Pairing,
  start: Origin,
): Problem {
  const at = { ...traceTo(origin ?? start), via };
  // With a guess, the snippet, the value or the function may well exist in the real run.
  const mayBeOurs = pairing.isGuess && (missingKey || /^no template|^there is no function/.test(message));
  return kind === "gap" || mayBeOurs
    ? { rule: "expansion/not-checked", at, message: `This template is checked without its values, since ${message}` }
    : { rule: "expansion/failed", at, message: `kOps cannot render this template: ${message}` };
}

const hasSyntaxProblem = (text: string): boolean =>
  splitDocuments(text).some((document) => parseDocument(document).problems.length > 0);

/** What one run of `kops toolbox template` prints. */
export function runToolbox(pairing: Pairing, sources: Sources): Expansion {
  const sourceOf = (path: string): TracedText => TracedText.ofFile(path, sources.text(path) ?? "");
  const nothing = (problems: Problem[]): Expansion => ({
    text: TracedText.EMPTY,
    replaces: [],
    problems,
    isPartial: true,
  });
  const start = { path: pairing.templates[0] ?? "", start: 0, end: 0 };
  const failure = (origin: Origin | undefined, message: string): Problem => ({
    rule: "expansion/failed",
    at: traceTo(origin ?? start),
    message,
  });
  const texts = pairing.templates.map((path) => sourceOf(path).text);
  const { values, problem: unreadable } = valuesOf(pairing, sources);
  if (unreadable)
    return nothing([failure(unreadable.origin, "kOps cannot read these values, since this is not valid YAML.")]);
  const absent = pairing.values.find((path) => sources.text(path) === undefined);
  if (absent)
    return nothing([
      failure(start, `kOps cannot render this template, since its values file ${basename(absent)} cannot be read.`),
    ]);
  // The check of the template's own text reports that.
  if (texts.some((text) => unbalancedBlockIn(text, "go"))) return nothing([]);

  const { text, problem, absences, usage } = renderAll(pairing, values, sourceOf);
  const words = new Set(
    [...texts, ...pairing.snippets.map((path) => sourceOf(path).text)].join(" ").match(/(?<=[."])\w+/g),
  );
  const problems = absences.flatMap((absence) => problemOfAbsence(absence, values, words));
  if (!text) return nothing(problem ? [...problems, problemOf(problem, pairing, start)] : problems);
  const [broken] = hasUnknownBranch(text.text) ? [] : readTraced(text).problems;
  if (!broken) return { text, replaces: [...pairing.templates, ...pairing.snippets], problems, keyUses: usage.keys };
  const message =
    "kOps refuses what the template prints here, since it is not valid YAML. Check the indentation and quotes.";
  return nothing(texts.some(hasSyntaxProblem) ? problems : [...problems, failure(broken.origin, message)]);
}
