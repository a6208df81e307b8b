import { defineConfig } from "vitest/config";

export default defineConfig({
  // Generous, because the first test to need MiniLM downloads it.
  test: { include: ["test/**/*.test.ts"], testTimeout: 60_000, hookTimeout: 180_000 },
});
