// A process of its own, so that its growth is the index's alone: the codes, the ids, the thread and any garbage.
import { randomBytes } from "node:crypto";
import { BYTES } from "../../dist/fingerprint/bits.js";
import { openStore } from "../../dist/store/store.js";
import { HistoryIndex } from "../../dist/threats/history-index.js";

const [file, capacity] = process.argv.slice(2);
const store = await openStore(`sqlite:${file}`);
const before = { bytes: process.memoryUsage.rss(), cpu: process.cpuUsage() };
const index = new HistoryIndex(Number(capacity));
while (await index.loadMore(store));
await index.search(randomBytes(BYTES), 125, 1);
const { user, system } = process.cpuUsage(before.cpu);
const bytes = process.memoryUsage.rss() - before.bytes;
console.log(JSON.stringify({ size: index.size, bytes, seconds: (user + system) / 1e6 }));
await Promise.all([index.close(), store.close()]);
