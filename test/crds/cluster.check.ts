import { execFileSync, spawn, spawnSync } from "node:child_process";
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { findingsFrom, folderWith, writeFiles } from "../support/built";
import { acmeCluster, crd } from "../support/crds";
import { startEditor } from "../support/editor";
import { pull, storeOf } from "./pull";

function start(command, flags) {
  const child = spawn(
    command,
    Object.entries(flags).map(([name, value]) => `--${name}=${String(value)}`),
    { stdio: "ignore" },
  );
  const exited = once(child, "exit");
  const stop = () => {
    child.kill("SIGKILL");
    return exited;
  };
  onTestFinished(stop);
  return stop;
}

/** The ports are fixed, since run.sh gives the tests a network of their own. */
async function startCluster() {
  const folder = folderWith();
  const token = randomUUID();
  const kubeconfig = {
    "current-context": "test",
    contexts: [{ name: "test", context: { cluster: "test", user: "test" } }],
    clusters: [
      { name: "test", cluster: { server: "https://127.0.0.1:16443", "certificate-authority": "apiserver.crt" } },
    ],
    users: [{ name: "test", user: { token } }],
  };
  const key = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ type: "pkcs1", format: "pem" });
  writeFiles(folder, { kubeconfig: JSON.stringify(kubeconfig), key, tokens: `${token},test,1,system:masters\n` });
  const etcd = "http://127.0.0.1:12379";
  start("etcd", {
    "data-dir": join(folder, "etcd"),
    "listen-client-urls": etcd,
    "advertise-client-urls": etcd,
    "listen-peer-urls": "http://127.0.0.1:12380",
  });
  const stop = start("kube-apiserver", {
    "etcd-servers": etcd,
    "bind-address": "127.0.0.1",
    "advertise-address": "127.0.0.1",
    "endpoint-reconciler-type": "none",
    "secure-port": 16443,
    "cert-dir": folder,
    "token-auth-file": join(folder, "tokens"),
    "service-account-issuer": "test",
    "service-account-key-file": join(folder, "key"),
    "service-account-signing-key-file": join(folder, "key"),
  });
  const env = { PATH: process.env.PATH, HOME: folder, KUBECONFIG: join(folder, "kubeconfig") };
  await vi.waitUntil(() => spawnSync("kubectl", ["get", "--raw=/readyz"], { env }).status === 0, {
    timeout: 150_000,
    interval: 500,
  });
  const apply = (definition) =>
    execFileSync("kubectl", ["apply", "--filename=-"], { env, input: JSON.stringify(definition) });
  return { env, apply, stop };
}

test("CRDs come from a real API server, on the command line and in the editor", async () => {
  const { env, apply, stop } = await startCluster();
  const manifest = acmeCluster("zoen: a\nsize: 12");
  const folder = folderWith({ "a.yaml": manifest });
  apply(crd({ group: "example.com" }));
  expect(await pull(folder, [], env)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no Cluster API CRDs"),
  });

  apply(crd());
  expect(await pull(folder, ["--context", "test"], env)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Stored 1 CRD"),
  });
  expect(findingsFrom(folder, "a.yaml").map(({ message }) => message)).toEqual([
    expect.stringContaining("size must stay below ten"),
    expect.stringContaining('Did you mean "zone"'),
  ]);

  vi.stubEnv("KUBECONFIG", env.KUBECONFIG).stubEnv("HOME", env.HOME);
  const command = { command: "clusterYaml.pullCrds" };
  const other = folderWith();
  const untrusted = await startEditor(other, { initializationOptions: { trusted: false } });
  await expect(untrusted.connection.sendRequest("workspace/executeCommand", command)).rejects.toThrow(
    "trusted workspace",
  );
  expect(existsSync(join(other, ".cluster-yaml"))).toBe(false);
  const editor = await startEditor(other);
  const finding = (rule) => editor.diagnostics("a.yaml", (all) => all.some(({ code }) => code === rule));
  await editor.open("a.yaml", manifest);
  await finding("schema/unknown-kind");
  await editor.connection.sendRequest("workspace/executeCommand", command);
  await finding("schema/unknown-key");

  const before = storeOf(folder);
  await stop();
  expect(await pull(folder, [], env)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("kubectl could not list"),
  });
  expect(storeOf(folder)).toEqual(before);
});
