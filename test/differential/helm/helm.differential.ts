import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { helmTemplateExpander } from "../../../server/src/expand/helm";
import { createAnalysis } from "../../../server/src/features/analysis";
import { nodeHost } from "../../../server/src/host/node-host";
import { CHARTS, generatedCharts } from "./charts";

const objectsIn = (text) =>
  parseAllDocuments(text)
    .flatMap((document) => document.toJS() ?? [])
    .sort((a, b) => a.metadata.name.localeCompare(b.metadata.name));

function compare(files) {
  const folder = mkdtempSync(join(tmpdir(), "chart-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  const values = Object.keys(files).flatMap((name) => (name.startsWith("given") ? join(folder, name) : []));
  const real = spawnSync("helm", ["template", folder, ...values.flatMap((file) => ["-f", file])], { encoding: "utf8" });
  expect(real.error).toBeUndefined();
  const expanders = { files: [helmTemplateExpander([folder], { values })], objects: [] };
  const [{ expansion }] = createAnalysis({
    host: nodeHost,
    onProblem: expect.unreachable,
    expanders,
  }).expansions.madeFrom();
  expect(expansion.problems.map(({ rule }) => rule)).toEqual(real.status === 0 ? [] : ["expansion/failed"]);
  expect(objectsIn(expansion.text.text)).toEqual(objectsIn(real.stdout));
}

test.each(Object.entries(CHARTS))("%s", (_, files) => compare(files));

test.each(generatedCharts(1, 30))("generated values %#", compare);
