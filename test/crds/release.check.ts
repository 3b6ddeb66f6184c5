import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { stringify } from "yaml";
import { findingsFrom, folderWith } from "../support/built";
import { acmeCluster, crd } from "../support/crds";
import { pull, storeOf } from "./pull";

const AWS = "/kubernetes-sigs/cluster-api-provider-aws/releases";
const components = (field) =>
  `kind: Namespace\n---\n${stringify(crd({ kind: "AWSCluster", field }))}---\nkind: Secret\ndata: \${CREDENTIALS}\n`;

/** Serves AWS v1.0.0 as the latest release, by a redirect as GitHub does, and leaves other paths to `otherwise`. */
async function mirror(otherwise) {
  const server = createServer(({ url }, response) => {
    const asset = `${AWS}/download/v1.0.0/infrastructure-components.yaml`;
    if (url.startsWith(`${AWS}/latest/`)) response.writeHead(302, { location: asset }).end();
    else if (url === asset) response.end(components("zone"));
    else otherwise(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  return `--mirror=http://127.0.0.1:${server.address().port}`;
}

test("a release is stored, used, and replaced by the next pull", async () => {
  const folder = folderWith({ "a.yaml": acmeCluster("zone: a", "AWSCluster") });
  const from = await mirror((response) => response.end(components("area")));
  expect(await pull(folder, ["aws", from])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Stored 1 CRD"),
  });
  expect(storeOf(folder)["aws.yaml"]).not.toContain("CREDENTIALS");
  expect(findingsFrom(folder, "a.yaml")).toEqual([]);
  await pull(folder, ["aws@v2.0.0", from]);
  expect(findingsFrom(folder, "a.yaml")).toMatchObject([{ rule: "schema/unknown-key", severity: "error" }]);
});

test.each([
  ["answered 404", (response) => response.writeHead(404).end()],
  ["no Cluster API CRDs", (response) => response.end("<html>Sign in</html>")],
  ["not valid YAML", (response) => response.end(components("area").replace("spec:", "spec: [\n"))],
  [
    "Cannot download",
    (response) =>
      response.writeHead(200, { "content-length": 99_999 }).write(components("area"), () => response.destroy()),
  ],
])("a pull of which a part fails changes nothing: %s", async (reason, answer) => {
  const folder = folderWith();
  const from = await mirror(answer);
  await pull(folder, ["aws", from]);
  const before = storeOf(folder);
  expect(await pull(folder, ["aws", "gcp", from])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(reason),
  });
  expect(storeOf(folder)).toEqual(before);
});

test.each([
  [["openstak"], 'Did you mean "openstack"'],
  [["aws@../../other"], "not a known provider"],
  [[], "kubectl is not on the PATH"],
])("%j is refused", async (args, reason) => {
  const folder = folderWith();
  expect(await pull(folder, args, { PATH: folder })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(reason),
  });
});
