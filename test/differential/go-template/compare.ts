import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fromTraced, helmSetup, Renderer } from "../../../server/src/expand/go-template";
import { fromPlain, hasUnknown, TracedText } from "../../../server/src/expand/traced";

export interface Case {
  template: string;
  data: unknown;
}

const FAILS = "(fails)";

/** Undefined where we say that we cannot tell. */
function ours({ template, data }: Case) {
  const renderer = new Renderer({ ...helmSetup(), finish: undefined });
  const unparsed = renderer.add("case", TracedText.ofFile("case", template));
  const { text, problem } = unparsed ? { problem: unparsed } : renderer.render("case", fromTraced(fromPlain(data)));
  if (problem) return problem.kind === "failure" ? FAILS : undefined;
  return hasUnknown(text.text) ? undefined : text.text;
}

/** Renders cases in one chart. Helm stops at the first failure, so that case is taken out and the rest run again. */
function helms(cases: Case[]) {
  const chart = mkdtempSync(join(tmpdir(), "differential-"));
  const file = (name) => join(chart, "templates", name);
  try {
    mkdirSync(file(""));
    writeFileSync(join(chart, "Chart.yaml"), "apiVersion: v2\nname: t\nversion: 1.0.0\n");
    cases.forEach(({ template, data }, index) => {
      const json = Buffer.from(JSON.stringify({ data })).toString("base64");
      const call = `include "t/templates/_c${index}.tpl" ("${json}" | b64dec | fromJson).data`;
      writeFileSync(file(`_c${index}.tpl`), template);
      writeFileSync(file(`c${index}.yaml`), `c${index}: "{{ ${call} | b64enc }}"\n`);
    });
    const results = cases.map(() => FAILS);
    for (let left = cases.length; left > 0; left--) {
      const { status, stdout, stderr, error } = spawnSync("helm", ["template", chart], {
        encoding: "utf8",
        maxBuffer: 1e9,
      });
      if (error) throw error;
      for (const [, index, text] of stdout.matchAll(/^c(\d+): "(.*)"$/gm)) {
        results[index] = Buffer.from(text, "base64").toString();
      }
      if (status === 0) break;
      const [, failed] = /templates\/_?c(\d+)\./.exec(stderr) ?? [];
      if (!failed) throw new Error(stderr);
      for (const name of [`_c${failed}.tpl`, `c${failed}.yaml`]) rmSync(file(name));
    }
    return results;
  } finally {
    rmSync(chart, { recursive: true });
  }
}

const BATCH = 200;

/** The cases on which we differ from Helm, and the share to which we give an answer. */
export function compare(cases: Case[]) {
  const answered = cases.map((each) => ({ ...each, ours: ours(each) })).filter((each) => each.ours !== undefined);
  const batches = answered.filter((each) => each.ours === FAILS).map((each) => [each]);
  const passing = answered.filter((each) => each.ours !== FAILS);
  while (passing.length > 0) batches.push(passing.splice(0, BATCH));
  const differences = batches
    .flatMap((batch) => helms(batch).map((helm, index) => ({ ...batch[index], helm })))
    .filter((each) => each.helm !== each.ours)
    .map(({ template, ours, helm }) => JSON.stringify({ template, ours, helm }));
  return { differences, share: answered.length / cases.length };
}
