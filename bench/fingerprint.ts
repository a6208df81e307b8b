import { parseArgs } from "node:util";
import { reportAlerts } from "./fingerprint/alerts.js";
import { calibrate } from "./fingerprint/calibrate.js";
import { readCorpus } from "./fingerprint/corpus.js";
import { openEmbeddings } from "./fingerprint/embeddings.js";
import { reportLeakage } from "./fingerprint/leakage.js";
import { reportMatching } from "./fingerprint/matching.js";
import { reportAccuracyAtOne } from "./fingerprint/ranking.js";
import { prepareSamples } from "./fingerprint/samples.js";
import { reportSearch } from "./fingerprint/search.js";
import { reportStorage } from "./fingerprint/storage.js";

const { values } = parseArgs({
  options: {
    data: { type: "string" },
    cache: { type: "string" },
    python: { type: "string", default: "python3" },
    plot: { type: "string" },
    only: { type: "string", multiple: true },
    calibrate: { type: "boolean" },
  },
});
if (!values.data) {
  console.error(`Usage: npm run bench:fingerprint -- --data FOLDER [options]
  --data FOLDER  holds fingerprint/{attack,general}-pairs.jsonl and injection/{train,train-extra,dev}.jsonl
  --cache FILE   keeps embeddings between runs
  --python PATH  a Python with faiss-cpu
  --plot FILE    where to write the curve over alpha, as SVG
  --only PART    matching, alerts, ranking, leakage, search or storage
  --calibrate    rewrites models/fingerprint instead, which changes the profile`);
  process.exit(1);
}

const corpus = await readCorpus(values.data);
const embeddings = await openEmbeddings(values.cache);
const wanted = (part: string) => values.only?.includes(part) ?? true;
if (values.calibrate) await calibrate(corpus, embeddings);
else {
  console.error("Embedding about 30,000 texts. Without a cache this takes some minutes.");
  const samples = await prepareSamples(corpus, embeddings);
  if (wanted("matching")) reportMatching(samples, values.plot);
  if (wanted("alerts")) await reportAlerts(samples);
  if (wanted("ranking")) reportAccuracyAtOne(samples);
  if (wanted("leakage")) await reportLeakage(samples, corpus);
  if (wanted("search")) reportSearch(samples, values.python);
  if (wanted("storage")) await reportStorage();
}
await embeddings.close();
