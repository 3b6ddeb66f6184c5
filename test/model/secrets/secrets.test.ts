import { expect, test } from "vitest";
import { diagnose } from "../../../server/src/features/diagnostics";
import { excerptOf } from "../../../server/src/features/excerpts";
import { defineRule, kops, manualFix, quote } from "../../../server/src/rules/api";
import { open } from "../../support/fixture";
import { kopsCluster } from "../../support/manifests";

const careless = (say, more = {}) =>
  defineRule({
    id: "test/careless",
    severity: "warning",
    summary: "",
    why: "",
    link: "",
    appliesTo: kops("Cluster"),
    check(cluster, { report }) {
      const at = cluster.get("spec.hooks[0].manifest");
      const message = say(at, cluster);
      report({ at, message, fixes: [manualFix(message)], related: [{ at, message }], ...more });
    },
  });

function wordsOf(rule) {
  const spec =
    "channel: stable\nhooks:\n- manifest: run swapoff S3cretWord\negressProxy:\n  httpProxy: {password: other}";
  const { analysis, file } = open(kopsCluster(spec), { rules: [rule] });
  const [{ message, fixes, related }] = diagnose(analysis, file);
  return [message, fixes[0].title, related[0].message];
}

test.each([
  [(at) => `Not ${quote(at.string)}.`, 'Not "…".'],
  [(at) => `Not ${at.string}.`, "Not …."],
  [(at) => `Not ${quote(at.string.split(" ")[1])}.`, 'Not "…".'],
  [(at) => `Do not run ${at.string.split(" ")[2]}.`, "Do not run …."],
  [(_, cluster) => `Not ${quote(cluster.get("spec.egressProxy.httpProxy.password").string)}.`, 'Not "…".'],
  [(_, cluster) => `Not ${quote(cluster.get("spec.channel").string)}.`, 'Not "stable".'],
])("a rule that forgets cannot leak: %s", (say, expected) => {
  expect(wordsOf(careless(say))).toEqual([expected, expected, expected]);
});

test("a rule can vouch for a name", () => {
  expect(wordsOf(careless(() => 'It runs "swapoff".', { names: ["swapoff"] }))[0]).toBe('It runs "swapoff".');
});

function lastLineOf(text) {
  const { file } = open(text);
  const end = file.text.trimEnd().length;
  return excerptOf(file, { start: end - 1, end })?.text.trim();
}

test.each([
  ["kubernetesVersion: 1.32.1 # why", "kubernetesVersion: 1.32.1 …"],
  [
    "egressProxy: {httpProxy: {port: 80, password: a b, x: z}}",
    "egressProxy: {httpProxy: {port: 80, password: …, x: …}}",
  ],
  ["configBase: https://a:b@example.com/c", "configBase: https://…@example.com/c"],
  ["a line: that: is broken", undefined],
])("a frame shows %j as %j", (line, expected) => {
  expect(lastLineOf(kopsCluster(line))).toBe(expected);
});

test("a frame shows no value where no schema applies", () => {
  expect(lastLineOf("#- values.yaml\nregion: a\n")).toBeUndefined();
  expect(lastLineOf(`${kopsCluster("channel: a")}---\nregion: a\n`) ?? "").not.toContain(": a");
});
