import { build } from "esbuild";

const shared = {
  bundle: true,
  platform: "node",
  target: "node20",
  minify: true,
  mainFields: ["module", "main"],
  logLevel: "warning",
};

await Promise.all([
  build({
    ...shared,
    entryPoints: ["server/src/main.ts"],
    outfile: "dist/cli.js",
    banner: { js: "#!/usr/bin/env node" },
  }),
  build({ ...shared, entryPoints: ["client/src/extension.ts"], outfile: "dist/extension.js", external: ["vscode"] }),
]);
