import { spawnSync } from "node:child_process";

// The examples are faulty on purpose, so findings (exit 1) are the expected outcome.
const { status } = spawnSync(process.execPath, ["dist/cli.js", "check", "examples"], { stdio: "inherit" });
process.exitCode = status === 1 ? 0 : 1;
