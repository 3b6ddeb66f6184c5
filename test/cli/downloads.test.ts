import { once } from "node:events";
import { chmodSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { stringify } from "yaml";
import { pull } from "../crds/pull";
import { folderWith } from "../support/built";
import { crd } from "../support/crds";

/** A server on loopback that answers every request with a CRD, refuses tunnels, and records both. */
async function serve(answer = (response) => response.end(stringify(crd()))) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    answer(response);
  });
  server.on("connect", (request, socket) => {
    requests.push(request);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  return { host: `127.0.0.1:${server.address().port}`, requests };
}

test("HTTP_PROXY and HTTPS_PROXY are used, unless NO_PROXY names the host", async () => {
  const [mirror, proxy] = [await serve(), await serve()];
  const from = (scheme, env) => pull(folderWith(), ["aws", `--mirror=${scheme}://${mirror.host}`], env);
  const through = `http://${proxy.host}`;
  expect(await from("http", { HTTP_PROXY: through })).toMatchObject({ status: 0, stderr: "" });
  expect(await from("https", { HTTPS_PROXY: through })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("403"),
  });
  expect(proxy.requests.map(({ method }) => method)).toEqual(["GET", "CONNECT"]);
  expect(mirror.requests).toEqual([]);
  await from("http", { HTTP_PROXY: through, NO_PROXY: "127.0.0.1" });
  expect([mirror.requests.length, proxy.requests.length]).toEqual([1, 2]);
});

test("a mirror's password goes to the mirror alone, and is never printed", async () => {
  const storage = await serve((response) => response.writeHead(404).end());
  const mirror = await serve((response) => response.writeHead(302, { location: `http://${storage.host}/a` }).end());
  const { stderr } = await pull(folderWith(), ["aws", `--mirror=http://ops:CANARY%2F1@${mirror.host}`]);
  expect(mirror.requests[0].headers.authorization).toBe(`Basic ${btoa("ops:CANARY/1")}`);
  expect(storage.requests[0].headers.authorization).toBeUndefined();
  expect(stderr).toContain(`Cannot download http://${mirror.host}/`);
  expect(stderr).not.toContain("CANARY");
});

test.each([
  "--mirror=http://ops:CANARY/1@HOST",
  "--mirror=ops:CANARY@HOST",
  "--miror=http://ops:CANARY@HOST",
  "http://ops:CANARY@HOST",
])("nor is it where the argument is refused: %s", async (argument) => {
  const { host } = await serve();
  const { status, stderr } = await pull(folderWith(), ["aws", argument.replace("HOST", host)]);
  expect(status).toBe(2);
  expect(stderr).not.toContain("CANARY");
});

test("all of kubectl's error is shown", async () => {
  const folder = folderWith({
    kubectl: "#!/bin/sh\necho 'no program sign-in' >&2\necho 'See the manual.' >&2\nexit 1\n",
  });
  chmodSync(join(folder, "kubectl"), 0o755);
  expect((await pull(folder, [], { PATH: folder })).stderr).toMatch(/no program sign-in\s+See the manual/);
});
