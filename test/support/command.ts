import { execFile } from "node:child_process";
import { packageFile } from "../../src/base/package-files.js";

export const SIDECAR = packageFile("dist/cli/main.js");

/** Runs the built `sidecar` command to its end. */
export function sidecar(cwd, args, input = "") {
  return new Promise((resolve) => {
    const child = execFile(process.execPath, [SIDECAR, ...args], { cwd }, (error, stdout, stderr) =>
      resolve({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
    child.stdin.end(input);
  });
}
