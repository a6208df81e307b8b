import { cpSync, existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { messageOf, SidecarError } from "../../base/errors.js";
import { packageFile } from "../../base/package-files.js";

export const initCommand = new Command("init")
  .description("write a commented config, policies and an empty vault; files that exist are kept")
  .argument("[folder]", "where to write them", ".")
  .action((folder: string) => {
    const within = (name: string) => readdirSync(packageFile(name)).map((file) => join(name, file));
    try {
      for (const file of ["sidecar.yaml", ...within("policies")]) {
        const target = join(folder, file);
        const existing = [target, target.replace(/yaml$/, "yml")].find((path) => existsSync(path));
        if (!existing) cpSync(packageFile(file), target);
        console.log(existing ? `kept   ${existing}` : `wrote  ${target}`);
      }
      // For editors. They describe this release, so they are always brought up to date.
      cpSync(packageFile("schemas"), join(folder, "schemas"), { recursive: true });
      mkdirSync(join(folder, "vault"), { recursive: true });
    } catch (error) {
      throw new SidecarError("invalid_input", `Cannot write in ${folder}: ${messageOf(error)}`);
    }
    console.log(`\nPut the code and documents to protect in ${join(folder, "vault")}, then run: sidecar serve`);
  });
