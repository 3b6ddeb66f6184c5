import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["test/differential/**/*.differential.ts"], testTimeout: 900_000 },
});
