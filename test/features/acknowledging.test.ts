import { expect, test } from "vitest";
import { quickFixes } from "../../server/src/features/code-actions";
import { oldAcknowledgement } from "../../server/src/rules/yaml/old-acknowledgement";
import { check, checkSilent } from "../support/check";
import { open } from "../support/fixture";
import { kopsCluster } from "../support/manifests";

const cluster = (lines = "") => kopsCluster(`cloudProvider: aws\nkubernetesVersion: 1.32.0${lines}`);
const withBaseline = (now, before) => `#- cluster.yaml\n${now}#- before cluster.yaml\n${before}`;

function acknowledgements(text) {
  const { analysis, file } = open(withBaseline(text, cluster()));
  const range = { start: { line: 0, character: 0 }, end: file.lines.positionAt(text.length) };
  return quickFixes(analysis, file, range).filter(({ title }) => title.startsWith("Acknowledge"));
}

test("each title names its rule", () => {
  const titles = acknowledgements(cluster().replace("1.32.0", "1.34.1")).map(({ title }) => title);
  expect(titles).toContain("Acknowledge this change (kops/version-skip)");
  expect(new Set(titles).size).toBe(titles.length);
});

test("acknowledging another value updates the comment", () => {
  const acknowledged = (text) => acknowledgements(text).find(({ title }) => title.includes("issuer")).changes[0].text;
  const first = acknowledged(cluster("\nserviceAccountIssuerDiscovery:\n  discoveryStore: s3://one"));
  const second = acknowledged(first.replace("s3://one", "s3://two"));
  expect(second.match(/acknowledge/g)).toHaveLength(1);
  expect(acknowledgements(second).filter(({ title }) => title.includes("issuer"))).toEqual([]);
});

const COMMENT = "# cluster-yaml: acknowledge kops/issuer-change 3fa1c29e";

test.each([
  [`\n${COMMENT}\n#! info: already committed\nchannel: stable`],
  [`\nchannel: stable ${COMMENT}\n#! info: already committed`],
])("a committed comment can be removed", (lines) => {
  const committed = cluster(lines.replace(/\n#!.*/, ""));
  check(oldAcknowledgement, withBaseline(cluster(lines), committed)).fix("Remove the comment", () =>
    cluster("\nchannel: stable"),
  );
  checkSilent(oldAcknowledgement, withBaseline(committed, cluster()));
});
