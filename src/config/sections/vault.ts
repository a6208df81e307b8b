import { z } from "zod";
import type { PathField } from "./fields.js";

const globs = z.array(z.string().min(1));

/** Lets a folder's name stand for the longer form, while errors still name the key inside it. */
const orFolder = (key: string) => (value: unknown) => (typeof value === "string" ? { [key]: value } : value);

export function vaultSection(path: PathField) {
  const source = z.strictObject({
    path,
    name: z.string().min(1).optional().describe("Leads its files' names in findings. By default, the folder's name."),
    include: globs.min(1).default(["**"]),
    exclude: globs.default([]),
    gitignore: z.boolean().default(true),
  });
  const vault = z.strictObject({
    folder: path.optional().describe("Files to protect, and YAML files of terms and entries."),
    sources: z
      .array(z.preprocess(orFolder("path"), source))
      .default([])
      .describe("Repositories and document folders."),
    max_file_kb: z.int().positive().max(65_536).default(1024).describe("Larger files are skipped and listed."),
  });
  return z.preprocess(orFolder("folder"), vault).optional();
}

export type VaultConfig = z.output<ReturnType<typeof vaultSection>>;
