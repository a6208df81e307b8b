import { z } from "zod";
import { address, httpUrl, type PathField } from "./fields.js";

/** Below this a fingerprint is all noise. From about 20 it has none. */
export const alpha = z.number().min(0.1);

/** A name that is shown in alerts and logs. */
export const label = z.string().regex(/^[^\p{C}]{1,64}$/u, "expected 1 to 64 printable characters");

const publicKey = z.string().regex(/^[A-Za-z0-9+/]{42}[AEIMQUYcgkosw048]=$/, {
  error: "expected the key that `sidecar identity` prints at that peer",
});

export function sharingSection(path: PathField) {
  const peer = z.strictObject({ name: label, url: httpUrl.optional(), public_key: publicKey });
  const tls = z
    .strictObject({ cert: path.optional(), key: path.optional(), ca: path.optional() })
    .refine(({ cert, key }) => !cert === !key, "cert and key go together");
  return z
    .strictObject({
      service: label.default("sidecar"),
      region: label.optional(),
      listen: address.optional(),
      tls: tls.prefault({}),
      key_file: path.optional(),
      alpha: alpha.default(2),
      peers: z.array(peer).default([]),
      webhook: z.strictObject({ url: httpUrl, headers: z.record(z.string(), z.string()).default({}) }).optional(),
      expiry_days: z.number().positive().max(3650).default(30),
      history_days: z.number().positive().max(3650).default(30),
      history_entries: z.int().min(1).max(20_000_000).default(1_000_000),
      false_alert_rate: z.number().min(1e-4).max(1).default(0.01),
      set_aside_share: z.number().positive().max(1).default(0.02),
      live_threats_per_peer: z.int().min(1).max(100_000).default(2_000),
      rate_per_minute: z.int().positive().default(6_000),
    })
    .superRefine(({ peers }, context) => {
      for (const [index, peer] of peers.entries()) {
        for (const field of ["name", "public_key"] as const) {
          if (peers.findIndex((other) => other[field] === peer[field]) < index) {
            context.addIssue({ code: "custom", message: "used twice", path: ["peers", index, field] });
          }
        }
      }
    })
    .prefault({});
}

export type SharingConfig = z.output<ReturnType<typeof sharingSection>>;
export type PeerConfig = SharingConfig["peers"][number];
