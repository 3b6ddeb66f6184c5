import { expect, test } from "vitest";
import { snippetAsText } from "../../../server/src/features/completion/snippets";
import { starterSuggestions } from "../../../server/src/features/completion/starters";
import { findingsOf } from "../../support/check";
import { completionAt } from "../../support/editing";
import { kopsCluster } from "../../support/manifests";

test.each(starterSuggestions())("$label is free of findings", ({ label }) => {
  const text = snippetAsText(completionAt("$0").accept(label));
  expect(text).toMatch(/^apiVersion: /);
  expect(findingsOf(`${text}\n`).map(({ message }) => message)).toEqual([]);
});

const clusters = starterSuggestions().filter(({ label }) => label.startsWith("Cluster API cluster"));

test("each main provider has a plain cluster and one from a class", () => {
  const providers = ["AWS", "Azure", "GCP", "vSphere", "OpenStack", "Hetzner", "Proxmox", "Docker"];
  const plain = providers.map((title) => `Cluster API cluster on ${title}`);
  expect(clusters.map(({ label }) => label)).toEqual([...plain, ...plain.map((label) => `${label}, from a class`)]);
});

test.each(clusters)("$label has linked names", ({ snippet }) => {
  const names = /\$\{\d+:(prod|standard|workers)\}/g;
  expect(new Set(snippet.match(names)).size).toBe(snippet.includes("kind: ClusterClass") ? 3 : 2);
  const renamed = snippetAsText(snippet.replaceAll(names, (_, name) => name.slice(0, 3)));
  expect(renamed).not.toMatch(/(?:[nN]ame:|class:|-) .*\b(?:prod|workers)\b|name: standard/);
  expect(findingsOf(`${renamed}\n`).map(({ message }) => message)).toEqual([]);
});

test("they are offered in an empty document only", () => {
  expect(completionAt(`${kopsCluster("channel: a")}---\n$0`).labels).toContain("kOps instance group");
  expect(completionAt(`${kopsCluster("channel: a")}$0`).labels).not.toContain("kOps instance group");
});
