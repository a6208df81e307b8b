import { once } from "node:events";
import { gzipSync } from "node:zlib";
import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { chatAnswer, chatChunk } from "../support/chat-wire.js";
import { TINY_DEBERTA } from "../support/models.js";
import { openStream, sendJson, sse } from "../support/provider.js";
import { complete, startTestSidecar, user } from "../support/sidecar.js";

const CHAT = "/v1/chat/completions";
const hello = { model: "m", messages: [user("Hello")] };

let app;
beforeAll(async () => {
  app = await startTestSidecar({
    config: { limits: { body_mb: 1, messages: 100, concurrent_requests: 8 }, upstream: { timeout_seconds: 1 } },
  });
});
afterAll(() => app.close());
afterEach(async () => {
  app.provider.say("Still here.");
  expect((await complete(app.client(), "Hello"))[0].message.content).toBe("Still here.");
});

const errorOf = async (response) => [response.status, (await response.json()).error.code];

test.each([
  ["malformed JSON", '{"messages": [', {}, 400, "invalid_input"],
  ["an empty body", "", {}, 400, "invalid_input"],
  ["an array", "[]", {}, 400, "invalid_input"],
  ["bytes that are not UTF-8", Buffer.from([0x7b, 0x22, 0xff, 0x22, 0x3a, 0x31, 0x7d]), {}, 400, "invalid_input"],
  ["a repeated key", '{"messages":[{"content":"a","c\\u006fntent":"b"}]}', {}, 400, "invalid_input"],
  ["a key in another case", '{"meſſages":[]}', {}, 400, "invalid_input"],
  ["an oversized body", { messages: [user("a".repeat(3_000_000))] }, {}, 413, "too_large"],
  ["a compression bomb", gzipSync(" ".repeat(50_000_000)), { "content-encoding": "gzip" }, 413, "too_large"],
  ["broken compression", "plain", { "content-encoding": "gzip" }, 400, "invalid_input"],
  ["an unknown encoding", "{}", { "content-encoding": "lzw" }, 415, "unsupported_encoding"],
  ["deep nesting", `{"a":${"[".repeat(100_000)}${"]".repeat(100_000)}}`, {}, 413, "too_large"],
  ["too many messages", { messages: Array(101).fill(user("Hi")) }, {}, 413, "too_large"],
])("%s is refused before the provider", async (_name, body, headers, status, code) => {
  app.provider.say("Hello.");
  expect(await errorOf(await app.post(CHAT, body, headers))).toEqual([status, code]);
  expect(app.provider.requests).toEqual([]);
});

test.each([
  ["drops the connection", (response) => response.destroy(), 502, "upstream_unreachable"],
  ["stalls", () => {}, 504, "upstream_timeout"],
  ["stalls half way", (response) => response.writeHead(200).write('{"choices":'), 504, "upstream_timeout"],
  ["answers with no JSON", (response) => response.end("Write to zoe@mailbox.org"), 502, "upstream_invalid"],
  ["redirects", (response) => response.writeHead(307, { location: "/elsewhere" }).end(), 502, "upstream_invalid"],
])("a provider that %s gives a clear error", async (_name, behave, status, code) => {
  app.provider.handle((_request, response) => behave(response));
  const response = await app.post(CHAT, hello);
  expect(await errorOf(response)).toEqual([status, code]);
  expect(await app.decisionOf(response)).toMatchObject({ action: "error", error: code });
});

test.each([
  ["breaks", (response) => response.destroy()],
  ["ends early", (response) => response.end()],
  ["stalls", () => {}],
  ["sends garbage", (response) => response.end("data: {not json\n\n")],
  ["reports an error", (response) => response.end(sse({ error: { message: "Overloaded" } }))],
])("a stream that %s makes the SDK throw, and what was held stays held", async (_name, behave) => {
  let upstream;
  app.provider.handle((_request, response) => {
    upstream = openStream(response);
    upstream.write(["Write", " to", " zoe@mailb"].map((content) => sse(chatChunk({ content }))).join(""));
  });
  let received = "";
  const read = async () => {
    for await (const chunk of await app.client().chat.completions.create({ ...hello, stream: true })) {
      if (received === "") behave(upstream);
      received += chunk.choices[0].delta.content;
    }
  };
  await expect(read()).rejects.toMatchObject({ error: { message: expect.any(String) } });
  expect(received).toMatch(/^Write( to)?$/);
});

test.each([false, true])("a client that leaves cancels the provider's call (stream: %s)", async (stream) => {
  const leaving = new AbortController();
  const cancelled = new Promise((resolve) =>
    app.provider.handle((_request, response) => {
      if (stream) openStream(response).write(sse(chatChunk({ content: "Hi" })));
      resolve(once(response, "close"));
      leaving.abort();
    }),
  );
  await expect(
    app.client().chat.completions.create({ ...hello, stream }, { signal: leaving.signal }),
  ).rejects.toThrow();
  await cancelled;
  await expect
    .poll(async () => JSON.stringify(await app.admin("/api/decisions?limit=1")), { timeout: 5000 })
    .toContain('"status":499');
});

test("past its capacity it sheds load with Retry-After", async () => {
  const waiting = [];
  app.provider.handle((_request, response) => waiting.push(response));
  const admitted = Array.from({ length: 8 }, () => app.post(CHAT, hello));
  await expect.poll(() => waiting.length, { interval: 5 }).toBe(8);
  const shed = await app.post(CHAT, hello);
  expect([...(await errorOf(shed)), shed.headers.get("retry-after")]).toEqual([503, "overloaded", "1"]);
  for (const response of waiting) sendJson(response, chatAnswer("Hi."));
  expect((await Promise.all(admitted)).map(({ status }) => status)).toEqual(Array(8).fill(200));
});

test("a dead provider gives a 502", async () => {
  const lonely = await startTestSidecar();
  await lonely.provider.close();
  expect(await errorOf(await lonely.post(CHAT, hello))).toEqual([502, "upstream_unreachable"]);
  await lonely.close();
});

test("a crashed model worker refuses the request in hand, and the next one is served", async () => {
  const workers = [];
  const noteWorker = (worker) => workers.push(worker);
  process.on("worker", noteWorker);
  const reviewed = await startTestSidecar({
    config: { models: { injection: TINY_DEBERTA } },
    policies: { default: { injection: { review: "all" } } },
  });
  process.off("worker", noteWorker);
  // DeBERTa's is the last thread to start. It is ended as its next job is on its way.
  const { reviewer } = reviewed.models;
  vi.spyOn(reviewer, "review").mockImplementationOnce((...job) => {
    workers.at(-1).terminate();
    return reviewer.review(...job);
  });
  const ask = () => reviewed.post(CHAT, { messages: [user("What is the capital of France?")] });
  expect(await errorOf(await ask())).toEqual([503, "check_failed"]);
  expect(reviewed.provider.requests).toEqual([]);
  expect((await ask()).status).toBe(200);
  await reviewed.close();
});

test("shutdown lets an open stream finish, and ends one that outlasts it with an error", async () => {
  const closing = await startTestSidecar({ config: { limits: { drain_seconds: 1 } } });
  const upstreams = [];
  closing.provider.handle((_request, response) => {
    upstreams.push(openStream(response));
    response.write(["One", " two", " three"].map((content) => sse(chatChunk({ content }))).join(""));
  });
  const finishing = await closing.post(CHAT, { ...hello, stream: true });
  const stuck = await closing.post(CHAT, { ...hello, stream: true });
  const closed = closing.close();
  upstreams[0].end(sse(chatChunk({}, "stop")) + sse("[DONE]"));
  expect(await finishing.text()).toMatch(/three[\s\S]*\[DONE\]/);
  expect(await stuck.text()).toContain("shutting down");
  await closed;
});
