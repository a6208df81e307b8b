import { isDeepStrictEqual } from "node:util";
import { messageOf, SidecarError } from "../base/errors.js";
import type { Log } from "../base/log.js";
import { packageFile } from "../base/package-files.js";
import { buildPolicy, type PolicyText, parsePolicies, readPolicyTexts } from "./policy-files.js";
import type { Policy } from "./schema.js";

const POLL_MS = 500;

export interface ReloadError {
  readonly time: string;
  readonly message: string;
}

/** The live policies. A reload replaces all of them at once, or none. */
export class PolicySet {
  loadedAt = new Date().toISOString();
  /** Why the files on disk are not in force. Cleared by the next good reload. */
  reloadError: ReloadError | undefined;
  private policies: ReadonlyMap<string, Policy>;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    readonly folder: string,
    private texts: readonly PolicyText[],
  ) {
    this.policies = parsePolicies(texts);
  }

  has(name: string): boolean {
    return this.policies.has(name);
  }

  get(name: string): Policy {
    const policy = this.policies.get(name);
    if (policy) return policy;
    const known = [...this.policies.keys()].join(", ");
    throw new SidecarError("invalid_input", `No policy named "${name}" in ${this.folder}. There are: ${known}.`);
  }

  list(): Policy[] {
    return [...this.policies.values()];
  }

  /**
   * Rereads the folder twice a second, which sees what file events miss: Kubernetes' symlink swap, network mounts
   * and replaced folders. `accept` throws to reject a set that the running process cannot honour.
   */
  watch(log: Log, accept: (next: PolicySet) => void): void {
    let previous = this.texts;
    const poll = async () => {
      try {
        const texts = await readPolicyTexts(this.folder);
        // A change counts once it reads the same twice, so a half-written file is not taken for a weaker policy.
        const isSteady = isDeepStrictEqual(texts, previous);
        previous = texts;
        if (isDeepStrictEqual(texts, this.texts)) this.reloadError = undefined;
        else if (isSteady) {
          const next = new PolicySet(this.folder, texts);
          accept(next);
          this.adopt(next);
          log.info({ revisions: this.list().map(({ name, revision }) => `${name}@${revision}`) }, "policies reloaded");
        }
      } catch (error) {
        const message = messageOf(error);
        if (message !== this.reloadError?.message) {
          this.reloadError = { time: new Date().toISOString(), message };
          log.error(`Keeping the last good policies. ${message}`);
        }
      }
      this.timer?.refresh();
    };
    this.timer = setTimeout(poll, POLL_MS).unref();
  }

  close(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private adopt(next: PolicySet): void {
    // A save on a full disk leaves an empty file, and a lost mount none. Either would put the defaults in force.
    for (const { name, path, text } of this.texts) {
      const nextText = next.texts.find((file) => file.name === name)?.text;
      if (text.trim() !== "" && next.has(name) && !nextText?.trim()) {
        throw new SidecarError(
          "invalid_config",
          `${path} is empty or gone. For the built-in defaults, write {} in it.`,
        );
      }
    }
    this.texts = next.texts;
    this.policies = next.policies;
    this.loadedAt = next.loadedAt;
    this.reloadError = undefined;
  }
}

/** Without a folder, gives the policies that ship in the package. */
export async function loadPolicies(folder = packageFile("policies")): Promise<PolicySet> {
  return new PolicySet(folder, await readPolicyTexts(folder));
}

/** The built-in defaults, with `overrides` written as in a policy file. */
export function defaultPolicy(overrides: unknown = {}): Policy {
  return buildPolicy("default", overrides);
}
