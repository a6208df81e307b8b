import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

// Lets `npm start` and `npm test` work on a fresh clone. Installing builds too, through the prepare script.
execSync(existsSync("node_modules/typescript") ? "npm run --silent build" : "npm ci --include=dev", {
  stdio: "inherit",
});
