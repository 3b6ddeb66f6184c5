import { expect, test } from "vitest";
import { parse } from "yaml";
import { cluster, clusterEdit, expectHazards, hazards, on } from "./support";

const INTERNAL = "https://api.internal.prod.example.com";
const BUCKET = "https://oidc.s3.eu-west-1.amazonaws.com/prod";
const STAGE = "Start the staged migration: keep the current issuer and accept the new one";
const store = (discoveryStore = "s3://oidc/prod", rest = {}) => ({
  serviceAccountIssuerDiscovery: { discoveryStore, ...rest },
});
const pinned = (serviceAccountIssuer, ...others) => ({
  kubeAPIServer: { serviceAccountIssuer, additionalServiceAccountIssuers: others.length > 0 ? others : undefined },
});
const open = { masterPublicName: "api.example.com", kubernetesApiAccess: ["0.0.0.0/0"] };
const service = { serviceAccountIssuerDiscovery: { discoveryService: { url: "https://d.example.com/x" } } };

test.each([
  [{}, store(), "discoveryStore", INTERNAL, BUCKET],
  [store(), {}, "discoveryStore", BUCKET, INTERNAL],
  [store(), store("gs://oidc/prod/"), "discoveryStore", BUCKET, "https://storage.googleapis.com/oidc/prod"],
  [{}, service, "url", INTERNAL, "https://d.example.com/x"],
  [pinned("https://a"), pinned("https://b"), "serviceAccountIssuer", "https://a", "https://b"],
  [pinned("https://a"), pinned("https://b", "https://a"), "serviceAccountIssuer", "https://a", "https://b"],
  [{ ...store(), ...pinned(INTERNAL) }, store(), "serviceAccountIssuer", INTERNAL, BUCKET],
  [open, { ...open, kubeAPIServer: { anonymousAuth: true } }, "anonymousAuth", INTERNAL, "https://api.example.com"],
])("stages the move from %j to %j", (old, now, field, from, to) => {
  const result = hazards(clusterEdit(old, now));
  expect(result.found).toContain(`warning issuer-change ${field}`);
  expect(result.message).toContain(`from ${from} to ${to}`);
  expect(parse(result.fixed(STAGE)).spec.kubeAPIServer).toMatchObject(pinned(from, to).kubeAPIServer);
  expect(hazards(clusterEdit(old, parse(result.fixed("Revert the change of issuer")).spec)).found).not.toContain(
    `warning issuer-change ${field}`,
  );
});

test("reverts a new discovery block whole", () => {
  const result = hazards(clusterEdit({}, store("s3://oidc/prod", { enableAWSOIDCProvider: true })));
  expect(result.fixed("Revert the change of issuer")).toBe(cluster());
});

test("offers only the pin where kOps cannot stage", () => {
  const { titles } = expectHazards(
    clusterEdit({}, store(), on("1.24.1")),
    "warning issuer-change discoveryStore",
    "1.24",
  );
  expect(titles).toEqual(["Keep the current issuer by pinning it", "Revert the change of issuer"]);
});

test.each([
  ["a new cluster", cluster(store())],
  ["other options", clusterEdit(store(), store("s3://oidc/prod/", { additionalAudiences: ["x"] }))],
  ["a pin to the old issuer", clusterEdit({}, { ...store(), ...pinned(INTERNAL) })],
  ["a pin in another region", clusterEdit({}, pinned("https://oidc.s3.us-east-2.amazonaws.com/prod"), store())],
  ["a placeholder", clusterEdit({}, store("{{ .store }}"))],
  ["Kubernetes without an issuer", clusterEdit({}, store(), on("1.19.9"))],
])("is silent for %s", (_name, fixture) => {
  expectHazards(fixture, []);
});

test("leads through the swap and the last step, one baseline at a time", () => {
  const [first, second] = [pinned(INTERNAL, BUCKET), pinned(BUCKET, INTERNAL)];
  const note = "info issuer-migration additionalServiceAccountIssuers[0]";
  expect(expectHazards(clusterEdit({}, { ...store(), ...first }), note).titles).toEqual([]);
  expect(hazards(clusterEdit(first, first, store())).titles).toEqual(["Swap the two issuers"]);
  expect(expectHazards(clusterEdit(first, second, store()), note).titles).toEqual([]);
  const last = hazards(clusterEdit(second, second, store()));
  expect(last.fixed("Finish the migration: stop accepting the old issuer")).toBe(
    cluster({ ...store(), ...pinned(BUCKET) }),
  );
  expectHazards(clusterEdit(second, pinned(BUCKET), store()), []);
});

test("a custom internal name stops being the issuer in kOps 1.26", () => {
  const custom = { ...on("1.25.1"), masterInternalName: "master.example.com" };
  expectHazards(cluster(custom), "warning internal-name-issuer masterInternalName", "1.26");
  expectHazards(cluster(custom), [], "1.25");
  expectHazards(cluster({ ...custom, ...store() }), [], "1.26");
  expectHazards(cluster({ ...custom, masterInternalName: "api.internal.prod.example.com" }), [], "1.26");
  expectHazards(clusterEdit({}, pinned("https://master.example.com"), custom), [], "1.26");
  expect(hazards(clusterEdit({}, on("1.26.1"), custom)).found).toEqual(["warning issuer-change masterInternalName"]);
});
