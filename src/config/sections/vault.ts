import type { z } from "zod";
import type { PathField } from "./fields.js";

export function vaultSection(path: PathField) {
  return path.optional();
}

export type VaultConfig = z.output<ReturnType<typeof vaultSection>>;
