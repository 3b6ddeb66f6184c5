import { spawnSync } from "node:child_process";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { BIN, folderWith, repositoryWith, run } from "../support/built";
import { object } from "../support/manifests";

const PADDING = "# A line that makes the file longer than one block.\n".repeat(100);
const TEXT = object("cluster.x-k8s.io/v1beta1", "MachineDeployment", 'replicas: "1"') + PADDING;
const KILL_BEFORE_RENAME = 'require("node:fs").renameSync = () => process.kill(process.pid, "SIGKILL");';
const EDIT_AFTER_READ = `
  const fs = require("node:fs");
  const { readFileSync } = fs;
  fs.readFileSync = (path, ...rest) => {
    const content = readFileSync(path, ...rest);
    if (String(path).endsWith("a.yaml") && !content.includes("# theirs")) fs.appendFileSync(path, "# theirs\\n");
    return content;
  };`;

const read = (folder, name = "a.yaml") => readFileSync(join(folder, name), "utf8");

describe.each([
  ["check", "--fix"],
  ["migrate", "--write"],
])("%s %s", (...command) => {
  test("leaves a file that someone changes while it is being worked on", () => {
    const folder = folderWith({ "a.yaml": TEXT, "edit.cjs": EDIT_AFTER_READ });
    const { status, stderr } = spawnSync(process.execPath, ["-r", "./edit.cjs", BIN, ...command], { cwd: folder });
    expect([status, read(folder)]).toEqual([2, `${TEXT}# theirs\n`]);
    expect(String(stderr)).toContain("has changed since it was read");
  });

  test("replaces the file behind a link with a new one of the same mode and byte order mark", () => {
    const folder = folderWith({ "real/a.txt": `\uFEFF${TEXT}` });
    const real = join(folder, "real/a.txt");
    chmodSync(real, 0o664);
    symlinkSync("real/a.txt", join(folder, "a.yaml"));
    const before = statSync(real);
    run(folder, command);
    expect(lstatSync(join(folder, "a.yaml")).isSymbolicLink()).toBe(true);
    expect(read(folder)).toMatch(/^\uFEFFapiVersion/);
    expect(read(folder)).not.toContain(TEXT);
    expect(statSync(real).mode).toBe(before.mode);
    expect(statSync(real).ino).not.toBe(before.ino);
    expect(readdirSync(join(folder, "real"))).toEqual(["a.txt"]);
  });

  test("leaves the file whole when only part of the new text fits on the disk", () => {
    const folder = folderWith({ "a.yaml": TEXT });
    const limited = ["-c", 'ulimit -f 2; exec "$@"', "sh", process.execPath, BIN, ...command];
    const { status, stderr } = spawnSync("sh", limited, { cwd: folder, encoding: "utf8" });
    expect([status, read(folder), readdirSync(folder)]).toEqual([2, TEXT, ["a.yaml"]]);
    expect(stderr).toMatch(/Cannot write .*a\.yaml/);
  });

  test("leaves the file whole when it is killed", () => {
    const folder = folderWith({ "a.yaml": TEXT, "kill.cjs": KILL_BEFORE_RENAME });
    const { signal } = run(folder, command, { env: { ...process.env, NODE_OPTIONS: "--require ./kill.cjs" } });
    expect([signal, read(folder)]).toEqual(["SIGKILL", TEXT]);
  });

  test("refuses a read-only file, and changes the others", () => {
    const folder = folderWith({ "a.yaml": TEXT, "b.yaml": TEXT });
    chmodSync(join(folder, "a.yaml"), 0o444);
    const { status, stderr } = run(folder, command);
    expect([status, read(folder), read(folder, "b.yaml") === TEXT]).toEqual([2, TEXT, false]);
    expect(stderr).toContain("a.yaml: it is read-only.");
  });

  test.each(["latin1", "utf16le"] as const)("refuses a file in %s", (encoding) => {
    const bytes = Buffer.from(`${encoding === "utf16le" ? "\uFEFF" : ""}${TEXT}# café\n`, encoding);
    const folder = folderWith({ "a.yaml": bytes });
    const { status, stderr } = run(folder, command);
    expect([status, readFileSync(join(folder, "a.yaml")).equals(bytes)]).toEqual([2, true]);
    expect(stderr).toContain("a.yaml: it is not UTF-8 text");
  });
});

describe("a template that may not change", () => {
  const template = object(
    "controlplane.cluster.x-k8s.io/v1beta1",
    "KubeadmControlPlaneTemplate",
    `# cluster-yaml: kubernetes=1.33
template:
  spec:
    kubeadmConfigSpec:
      clusterConfiguration:
        apiServer:
          extraArgs: { cloud-provider: external, v: "2" }`,
  );

  test.each([[[]], [["--no-baseline"]], [["--unsafe"]]])("is left once it is committed, with %j", (flags) => {
    const folder = repositoryWith({ "a.yaml": template });
    run(folder, ["check", "--fix", ...flags]);
    expect(read(folder)).toBe(template);
  });

  test("has its fix reported as held back, with the reason", () => {
    const { stdout } = run(repositoryWith({ "a.yaml": template }), ["check"]);
    expect(stdout).toMatch(/not safe here: it would bring a new error, cluster-api\/immutable-/);
  });

  test("is fixed before that", () => {
    const folder = folderWith({ "a.yaml": template });
    run(folder, ["check", "--fix"]);
    expect(read(folder)).toContain('{ v: "2" }');
  });
});
