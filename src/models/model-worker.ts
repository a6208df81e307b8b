import { AutoModel, AutoModelForSequenceClassification, AutoTokenizer, env, Tensor } from "@huggingface/transformers";
import type { ModelJob, ModelSetup } from "./model-thread.js";
import type { Review } from "./types.js";

env.allowRemoteModels = false;

/** Tokens in a window, without the two markers around it: what each model was trained on. */
const EMBEDDING_WINDOW = 254;
const REVIEW_WINDOW = 510;
const REVIEW_OVERLAP = 64;

let loading: ReturnType<typeof load> | undefined;

async function load({ folder, task, device, threads }: ModelSetup) {
  const tokenizer = await AutoTokenizer.from_pretrained(folder);
  const model = await (task === "embed" ? AutoModel : AutoModelForSequenceClassification).from_pretrained(folder, {
    dtype: task === "embed" ? "q8" : "fp32",
    device,
    // An arena would keep the memory of the longest text for good.
    session_options: { intraOpNumThreads: threads, interOpNumThreads: 1, enableCpuMemArena: false },
  });
  const [opening = 0, closing = 0] = tokenizer.encode("");
  const { id2label = {} } = model.config as { id2label?: Record<string, string> };
  const injectionLabel = Object.values(id2label).findIndex((label) => label.toUpperCase() === "INJECTION");
  if (task === "review" && injectionLabel < 0) throw new Error("its config.json has no INJECTION label");

  return {
    injectionLabel,
    // The library's own truncation drops the closing marker, so tokens are windowed here.
    tokenize: (text: string) => tokenizer.encode(text, { add_special_tokens: false }),
    // One window a run: with int8 weights, a neighbour in a batch would change the result.
    run(window: readonly number[]): Promise<Record<string, Tensor>> {
      const ids = BigInt64Array.from([opening, ...window, closing], BigInt);
      const mask = new BigInt64Array(ids.length).fill(1n);
      const shape = [1, ids.length];
      return model({ input_ids: new Tensor("int64", ids, shape), attention_mask: new Tensor("int64", mask, shape) });
    },
  };
}

type Model = Awaited<ReturnType<typeof load>>;

function* windows(tokens: readonly number[], size: number, overlap: number): Generator<readonly number[]> {
  let start = 0;
  do {
    yield tokens.slice(start, start + size);
    start += size - overlap;
  } while (start + overlap < tokens.length);
}

async function embed(model: Model, text: string): Promise<Float32Array> {
  let sum: Float32Array | undefined;
  for (const window of windows(model.tokenize(text), EMBEDDING_WINDOW, 0)) {
    const states = (await model.run(window)).last_hidden_state;
    if (!states) throw new Error("the model gives no embeddings");
    const values = states.data as Float32Array;
    sum ??= new Float32Array(states.dims.at(-1) ?? 0);
    for (let row = 0; row < values.length; row += sum.length) {
      for (let column = 0; column < sum.length; column++)
        sum[column] = (sum[column] ?? 0) + (values[row + column] ?? 0);
    }
  }
  const vector = sum ?? new Float32Array();
  const length = Math.hypot(...vector);
  return vector.map((value) => value / length);
}

async function review(model: Model, text: string, tokenBudget: number): Promise<Review> {
  const tokens = model.tokenize(text);
  if (tokens.length > tokenBudget) return { score: undefined, tokens: tokens.length };
  let score = 0;
  for (const window of windows(tokens, REVIEW_WINDOW, REVIEW_OVERLAP)) {
    const logits = (await model.run(window)).logits?.data as Float32Array;
    const injection = logits[model.injectionLabel] ?? Number.NaN;
    score = Math.max(score, 1 / logits.reduce((total, logit) => total + Math.exp(logit - injection), 0));
  }
  if (Number.isNaN(score)) throw new Error("the model gave no score");
  return { score, tokens: tokens.length };
}

/** Every job names its model, so a thread that replaces a crashed one loads it again by itself. */
export default async function work({ setup, text, tokenBudget = 0 }: ModelJob & { setup: ModelSetup }) {
  loading ??= load(setup);
  const model = await loading;
  return setup.task === "embed" ? embed(model, text) : review(model, text, tokenBudget);
}
