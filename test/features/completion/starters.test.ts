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

test("they are offered in an empty document only", () => {
  expect(completionAt(`${kopsCluster("channel: a")}---\n$0`).labels).toContain("kOps instance group");
  expect(completionAt(`${kopsCluster("channel: a")}$0`).labels).not.toContain("kOps instance group");
});
