import { z } from "zod";
import { address, httpUrl, type PathField } from "./fields.js";

export function storeSection(path: PathField) {
  return z
    .string()
    .regex(/^(sqlite:|postgres(ql)?:\/\/)./, "expected sqlite:FILE or postgres://...")
    .transform((url) => (url.startsWith("sqlite:") ? `sqlite:${path.parse(url.slice("sqlite:".length))}` : url))
    .prefault("sqlite:data/sidecar.db");
}

export const adminSection = z
  .strictObject({ listen: address.prefault("127.0.0.1:8788"), token: z.string().optional() })
  .prefault({});

export function auditSection(path: PathField) {
  return z.strictObject({ retention_days: z.number().positive().default(30), file: path.optional() }).prefault({});
}

export const tracingSection = z.strictObject({ endpoint: httpUrl.optional() }).prefault({});

export type AdminConfig = z.output<typeof adminSection>;
export type AuditConfig = z.output<ReturnType<typeof auditSection>>;
export type TracingConfig = z.output<typeof tracingSection>;
