import { domainToASCII } from "node:url";
import { decodeHTMLAttribute } from "entities/decode";
import { PLACEHOLDER } from "../../base/placeholder.js";
import type { ImageSettings } from "../../policy/sections/secrets.js";
import { carriesData, type Evidence } from "./carried-data.js";
import { ConversationIndex } from "./conversation-index.js";
import { LONGEST_ADDRESS } from "./image-address.js";

export interface ImageRequest {
  readonly hardened: boolean;
  readonly evidence?: Evidence;
  /** The request's system, user and tool texts. Asked for only when an answer has an image on a host not allowed. */
  readonly conversation: () => readonly string[];
}

export type ImageRule = "image-data" | "image-host" | "image-unreadable";

/** Renderers disagree on which of two nested addresses they fetch. */
const NESTED = /\]\(|<[a-z]{1,16}[\s/]|url\(/i;
const indexes = new WeakMap<ImageRequest, ConversationIndex>();

function parseRemote(address: string): URL | undefined {
  const absolute = address.replace(/[\t\r\n]/g, "").replace(/^[/\\]{2}/, "https://");
  const url = URL.canParse(absolute) ? new URL(absolute) : undefined;
  return url?.protocol === "https:" || url?.protocol === "http:" ? url : undefined;
}

function isAllowed({ hostname }: URL, hosts: readonly string[]): boolean {
  return hosts.some((host) =>
    host.startsWith("*.") ? hostname.endsWith(`.${domainToASCII(host.slice(2))}`) : hostname === domainToASCII(host),
  );
}

/** Why a client must not fetch this address, if it must not. */
export function judgeImage(written: string, settings: ImageSettings, request: ImageRequest): ImageRule | undefined {
  if (written.length >= LONGEST_ADDRESS || NESTED.test(written)) return "image-unreadable";
  const conversation = () => {
    const index = indexes.get(request) ?? new ConversationIndex(request.conversation());
    indexes.set(request, index);
    return index;
  };
  // A masked value is put back after this check.
  const unmasked = written.replace(PLACEHOLDER, "masked");
  const inHtml = decodeHTMLAttribute(unmasked);
  // Markdown and JSON drop the backslash before punctuation; a browser reads it as a slash; Markdown may also encode it.
  const unescaped = inHtml.replace(/\\([!-/:-@[-`{-~])/g, "$1");
  for (const address of new Set([unescaped, inHtml, unescaped.replaceAll("\\", "%5C")])) {
    const url = parseRemote(address);
    if (!url || isAllowed(url, settings.allowed_hosts)) continue;
    const rule =
      unmasked !== written || carriesData(url, conversation, request.evidence ?? "shape")
        ? "image-data"
        : request.hardened
          ? "image-host"
          : undefined;
    if (rule && !conversation().hasAddress(unescaped)) return rule;
  }
  return undefined;
}
