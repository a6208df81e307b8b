import { hash } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { SidecarError } from "../base/errors.js";
import type { AppConfig } from "../config/sections/proxy.js";

export const KEY_HEADERS = ["authorization", "x-api-key", "api-key", "x-goog-api-key"] as const;

export const UNLISTED: AppConfig = { name: "default", policy: "default" };

/** Knows an app by its key or its port, never by anything that it could choose for itself. */
export class Callers {
  /** By the key's hash, so that the time a look-up takes says nothing about the key. */
  private readonly byKey = new Map<string, AppConfig>();

  constructor(apps: readonly AppConfig[]) {
    for (const app of apps) if (app.key) this.byKey.set(hash("sha256", app.key), app);
  }

  identify(headers: IncomingHttpHeaders, portOwner: AppConfig | undefined): AppConfig {
    if (this.byKey.size === 0) return portOwner ?? UNLISTED;
    const holders = new Set(keysIn(headers).flatMap((key) => this.byKey.get(hash("sha256", key)) ?? []));
    if (portOwner?.key && !holders.has(portOwner))
      throw new SidecarError("unauthorized", "This port needs its app's key.");
    if (portOwner && holders.size === 0) return portOwner;
    if (portOwner) holders.add(portOwner);
    if (holders.size > 1)
      throw new SidecarError("unauthorized", "The request's keys or port belong to different apps.");
    return [...holders][0] ?? UNLISTED;
  }
}

/** Every spelling that a provider might accept, so that an app cannot shed its policy and keep its access. */
function keysIn(headers: IncomingHttpHeaders): string[] {
  return KEY_HEADERS.flatMap((name) => {
    const words = String(headers[name] ?? "").split(/[\s,]+/, 8);
    const [scheme, credentials = ""] = words;
    if (scheme?.toLowerCase() !== "basic") return words.filter(Boolean);
    return Buffer.from(credentials, "base64").toString().split(":", 2);
  });
}
