import { doesNotMatch } from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, renameSync } from "node:fs";
import { join, resolve } from "node:path";
import { DEAD_FIELD, documented, exampleRepository, write } from "./scene.mjs";

const folder = exampleRepository();
const [init, file] = [join(folder, "../init.lua"), join(folder, "cluster.yaml.tmpl")];
write(init, documented("lua"));
renameSync(join(folder, "cluster.yaml"), file);
execFileSync(
  ".tools/nvim/bin/nvim",
  ["--clean", "--headless", "-n", "-l", resolve("test/editors/nvim.lua"), init, file, DEAD_FIELD],
  {
    stdio: "inherit",
  },
);
doesNotMatch(readFileSync(file, "utf8"), new RegExp(DEAD_FIELD));
