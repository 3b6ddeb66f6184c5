// Measures edits to what gets expanded: a chart's values, and a class with many Clusters. It needs `helm` on the PATH.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { afterEdits, median, OURS, openIn, prepared, ROUNDS, timed } from "./client.mjs";
import { classWith, cluster, clusterOfClass, controlPlane, deployment, healthCheck } from "./cluster-api.mjs";
import { folderWith, printHeader, printRow } from "./command.mjs";
import { times } from "./workloads.mjs";

const pool = (index) => `  pool-${index}:\n    replicas: 3\n    machine:\n      rootVolume:\n        size: 100\n`;

const VALUES = `machine:
  iamInstanceProfile: nodes.cluster-api-provider-aws.sigs.k8s.io
  instanceType: m6i.large
  unknownKey: 1
pools:
${times(4, pool).join("")}`;

const machine = (own) => `{{- include "machine" (list $ ${own}) | nindent 6 }}`;

const CHART = {
  "Chart.yaml": "apiVersion: v2\nname: cluster\nversion: 1.0.0\n",
  "values.yaml": VALUES,
  "templates/_helpers.tpl": `{{- define "machine" -}}
{{ mergeOverwrite (deepCopy (first .).Values.machine) (last . | toYaml | fromYaml) | toYaml }}
{{- end }}
`,
  "templates/cluster.yaml": cluster(),
  "templates/control-plane.yaml": controlPlane(machine("dict")),
  "templates/pools.yaml": `{{- range $name, $pool := .Values.pools }}
---
${deployment("{{ $name }}", "{{ $pool.replicas }}", machine("$pool.machine"))}---
${healthCheck("{{ $name }}")}{{- end }}
`,
};

/** Every other edit makes a volume's size negative, which only the rendered object can show to be wrong. */
async function measureChart() {
  const folder = folderWith(CHART);
  const client = await openIn(OURS, { folder, path: join(folder, "values.yaml"), text: VALUES });
  const line = VALUES.split("\n").findIndex((text) => text.includes("size:"));
  const place = { line, character: "        size: ".length };
  const [ours, helm] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    const isFaulty = round % 2 === 0;
    const diagnosed = client.publishedUntil(
      ({ uri, diagnostics }) =>
        uri.endsWith("/values.yaml") && diagnostics.some(({ range }) => range.start.line === line) === isFaulty,
    );
    ours.push(await timed(() => (client.write(place, `${isFaulty ? "-" : ""}${101 + round}`), diagnosed)));
    helm.push(await timed(() => execFileSync("helm", ["template", folder])));
  }
  client.stop();
  rmSync(folder, { recursive: true });
  printHeader("A chart of 20 objects", "cluster-yaml", "helm template", "times lower");
  printRow("value edit to diagnostics, ms", median(ours), median(helm), median(helm) / median(ours));
}

/** The hovers are spread over the time in which the Clusters are expanded again. */
async function measureClass(clusters) {
  const { text, places } = prepared(classWith(10), "maxProperties");
  const others = times(clusters, (index) => [`clusters/c${index}.yaml`, clusterOfClass(`c${index}`)]);
  const folder = folderWith({ "class.yaml": text, ...Object.fromEntries(others) });
  const client = await openIn(OURS, { folder, path: join(folder, "class.yaml"), text });
  await pause(2000);
  const [answers, hovers] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    answers.push(await afterEdits(client, places, 1));
    for (let hover = 0; hover < 10; hover++) {
      await pause(50);
      hovers.push(await timed(() => client.ask("textDocument/hover", { ...places[0], character: 10 })));
    }
  }
  client.stop();
  rmSync(folder, { recursive: true });
  printHeader(`${clusters} Clusters on one class`, "median", "slowest");
  printRow("class edit to first diagnostics, ms", median(answers), Math.max(...answers));
  printRow("hover meanwhile, ms", median(hovers), Math.max(...hovers));
}

await measureChart();
await measureClass(200);
