import { parentPort, workerData } from "node:worker_threads";
import { BYTES } from "../fingerprint/bits.js";
import { CodeIndex } from "../fingerprint/code-index.js";

export type IndexRequest =
  | { readonly ids: Float64Array; readonly codes: Uint8Array }
  | { readonly query: Uint8Array; readonly radius: number; readonly oldestId: number; readonly limit: number };

/** The newest matches, and how many there are in all. */
export interface IndexReply {
  readonly newest: readonly { readonly id: number; readonly distance: number }[];
  readonly total: number;
}

const index = new CodeIndex(workerData);

parentPort?.on("message", (request: IndexRequest) => parentPort?.postMessage(answer(request)));

function answer(request: IndexRequest): IndexReply {
  if ("codes" in request) {
    request.ids.forEach((id, row) => {
      index.add(id, request.codes.subarray(row * BYTES, (row + 1) * BYTES));
    });
    return { newest: [], total: 0 };
  }
  const { ids, distances } = index.search(request.query, request.radius);
  const kept = ids.map((id, row) => ({ id, distance: distances[row] ?? 0 })).filter(({ id }) => id >= request.oldestId);
  return { newest: kept.sort((a, b) => b.id - a.id).slice(0, request.limit), total: kept.length };
}
