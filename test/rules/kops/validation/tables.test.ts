import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { describe, expect, test } from "vitest";
import { table } from "../../../../server/src/catalog/data";
import { formats } from "../../../../server/src/catalog/formats";
import { bundledSchema } from "../../../../server/src/catalog/kinds";
import { addressesOf } from "../../../../server/src/catalog/places";
import { shapeAt } from "../../../../server/src/catalog/shape";
import { type Constraint, checkRows } from "../../../../server/src/rules/constraints/constraint-rule";
import { kopsValidationRules } from "../../../../server/src/rules/kops/validation";
import { vocabulary } from "../../../../server/src/rules/kops/validation/tables";
import { parsePath } from "../../../../server/src/syntax/path";
import { findingsOf } from "../../../support/check";
import { examples } from "./table-examples";

const names = readdirSync("schemas/kops/constraints").map((file) => basename(file, ".json"));
const knownFormats = { ...formats, ...vocabulary.formats };

const isField = (kind, pattern) =>
  shapeAt(
    bundledSchema("kops.k8s.io/v1alpha2", kind).shape,
    parsePath(pattern).map((step) => (step === "[]" ? 0 : step)),
  ) !== undefined;

/** Whether the subject of a condition is a fact, or a field as seen from a row's place. */
function exists(subject, { kind, pattern }) {
  if (subject.startsWith("$")) return subject.slice(1) in vocabulary.facts;
  if (subject.startsWith("cluster:")) return isField("Cluster", subject.slice("cluster:".length));
  return isField(kind, subject.startsWith("./") ? pattern.replace(/[^.]+$/, subject.slice(2)) : subject);
}

describe.each(names)("%s", (name) => {
  const rule = kopsValidationRules.find(({ id }) => id === `kops/${name}`);
  const rows = table<Constraint[]>(`kops/constraints/${name}`).map(
    (row, index) => [`${index}: ${String(row.at)}`, row, index] as const,
  );

  test.each(rows)("row %s names only what exists", (_, row) => {
    const subjects = Object.keys({ ...row.when, ...row.needs });
    for (const address of [row.at].flat().flatMap((field) => addressesOf("kops", field))) {
      expect([address.pattern, ...subjects].filter((subject) => !exists(subject, address))).toEqual([]);
    }
    expect([row.format, row.keyFormat].filter((format) => format && !(format in knownFormats))).toEqual([]);
  });

  test.each(rows)("row %s fires, alone and in its rule", (_, row, index) => {
    const { text, kops } = examples[name][index];
    const messagesOf = (only) =>
      findingsOf(text, { kops, kubernetes: text.includes("kubernetesVersion") ? undefined : kops, rules: [only] }).map(
        ({ message }) => message,
      );
    const alone = messagesOf({ ...rule, check: checkRows(() => [row], vocabulary) });
    expect(alone).not.toEqual([]);
    expect(messagesOf(rule)).toEqual(expect.arrayContaining(alone));
  });
});

test.each([
  ["access-range", ["pl-1", "::/0", "10.0.0.0/8"], ["10.0.0.1", ""]],
  ["subnet-ipv6", ["/64#1f", "/0#0", "2001:db8::/64"], ["/64", "/64#1F", "10.0.0.0/24", "2001:db8::1/64"]],
  ["aws-zone", ["us-gov-west-1a", "ap-southeast-2c"], ["a", "us-west-2-lax-1a"]],
  ["store", ["s3://a", "/srv/state", "file:///srv", "memfs://a"], ["s3://", "gcs://a", "https://a/b"]],
  ["undotted-bucket", ["s3://oidc/prod.example.com", "gs://a.b"], ["s3://a.b"]],
  ["policy-arn", ["arn:aws-us-gov:iam::aws:policy/a"], ["arn:aws:iam:policy/a"]],
  ["private-range", ["10.0.0.0/8", "172.31.0.0/16"], ["172.32.0.0/16"]],
  ["port-range", ["80", "30000-32767", "30000+2767"], ["2-1", "1-65536", "1:2"]],
  ["ipv4-detection", ["first-found", "can-reach=1.1.1.1", "skip-interface=eth.*, ens[0-9]"], ["interface", "a=b=c"]],
  ["containerd-version", ["v1.7", "2.0.0-rc.1"], ["1.3", "1.7.x"]],
  ["percentage", ["0%", "150%"], ["2", "1.5%", "-1%"]],
  ["instance-lifetime", ["0s", "24h"], ["1h"]],
  ["karpenter-image", ["ami-1", "ssm:/a/b", "ubuntu", "1/ubuntu/noble"], ["ssm:", "a/", "s3://a"]],
  ["taint", ["a", "a=b=c", "a:NoSchedule", "a=:NoExecute"], ["a:b:NoSchedule"]],
])("the format %s", (name, good, bad) => {
  expect([...good, ...bad].filter((text) => knownFormats[name].accepts(text))).toEqual(good);
});
