import type { Finding } from "../base/finding.js";
import type { InjectionDetector } from "../detectors/injection/injection-detector.js";
import type { Reviewer } from "../models/types.js";
import type { Vault } from "../vault/vault.js";
import type { Inspection } from "./inbound/inspection.js";
import { VerdictCache } from "./inbound/verdict-cache.js";
import { AnswerGuard } from "./outbound/answer-guard.js";
import type { Ruling } from "./outbound/ruling.js";

/** The one scanning path. The proxy, the command line, the library and the console all call it. */
export class Guard {
  private readonly verdicts: VerdictCache;

  constructor(
    detector: InjectionDetector,
    readonly reviewer: Reviewer,
    private readonly vault: Vault,
  ) {
    this.verdicts = new VerdictCache(detector, reviewer);
  }

  inspect(inspection: Inspection): Promise<void> {
    return inspection.run(this.verdicts, this.vault);
  }

  /** Hardened if the inspection's ledger says so by now. */
  guardAnswer(inspection: Inspection, onRuling?: (finding: Finding, ruling: Ruling) => void): AnswerGuard {
    return new AnswerGuard(inspection, this.vault, onRuling);
  }
}
