import { fileURLToPath } from "node:url";

/** The path of a file that ships in the package, such as a worker under `dist/` or weights under `models/`. */
export function packageFile(relativePath: string): string {
  return fileURLToPath(new URL(`../../${relativePath}`, import.meta.url));
}
