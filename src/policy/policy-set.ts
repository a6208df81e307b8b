import { messageOf, SidecarError } from "../base/errors.js";
import type { Log } from "../base/log.js";
import { packageFile } from "../base/package-files.js";
import { buildPolicy, readPolicies } from "./policy-files.js";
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
  private timer: NodeJS.Timeout | undefined;

  constructor(
    readonly folder: string,
    private policies: ReadonlyMap<string, Policy>,
  ) {}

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
    let previous = "";
    const poll = async () => {
      try {
        const next = await loadPolicies(this.folder);
        const seen = next.signature();
        // A change counts once it reads the same twice, so a half-written file is not taken for a weaker policy.
        const steady = seen === previous;
        previous = seen;
        if (seen === this.signature()) this.reloadError = undefined;
        else if (steady) {
          accept(next);
          this.adopt(next);
          log.info({ revisions: seen }, "policies reloaded");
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
    this.policies = next.policies;
    this.loadedAt = next.loadedAt;
    this.reloadError = undefined;
  }

  private signature(): string {
    return this.list()
      .map(({ name, revision }) => `${name}@${revision}`)
      .join(" ");
  }
}

/** Without a folder, gives the policies that ship in the package. */
export async function loadPolicies(folder = packageFile("policies")): Promise<PolicySet> {
  return new PolicySet(folder, new Map([["default", defaultPolicy()], ...(await readPolicies(folder))]));
}

/** The built-in defaults, with `overrides` written as in a policy file. */
export function defaultPolicy(overrides: unknown = {}): Policy {
  return buildPolicy("default", overrides);
}
