import { z } from "zod";
import { address, httpUrl, type PathField } from "./fields.js";

export function sharingSection(_path: PathField) {
  return z
    .strictObject({
      service: z.string().default("sidecar"),
      listen: address.optional(),
      alpha: z.number().positive().default(2),
      peers: z.array(z.strictObject({ name: z.string(), url: httpUrl, public_key: z.string() })).default([]),
    })
    .prefault({});
}

export type SharingConfig = z.output<ReturnType<typeof sharingSection>>;
