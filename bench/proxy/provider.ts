// A process that answers as a model provider would, with the answer that belongs to the prompt.
import { createServer, type ServerResponse } from "node:http";
import { text as readText } from "node:stream/consumers";
import { loadPairs, serialIn, tokensOf } from "./traffic.ts";

const [port, data] = process.argv.slice(2);
const answers = loadPairs(data || undefined).map(({ response }) => response);
const escaped = answers.map((answer) => JSON.stringify(answer).slice(1, -1));
const HEAD = '{"id":"chatcmpl-mock","created":1700000000,"model":"mock"';
const USAGE = '"usage":{"prompt_tokens":100,"completion_tokens":300,"total_tokens":400}';

function chunk(delta: object, finish: string | null = null): string {
  const choice = JSON.stringify({ index: 0, delta, finish_reason: finish });
  return `data: ${HEAD},"object":"chat.completion.chunk","choices":[${choice}]}\n\n`;
}

const chunkLists: string[][] = [];

function stream(response: ServerResponse, row: number, pauseMs: number, mostChunks: number): void {
  chunkLists[row] ??= tokensOf(answers[row] ?? "").map((content) => chunk({ content }));
  const chunks = chunkLists[row].slice(0, mostChunks);
  const ending = `${chunk({}, "stop")}data: [DONE]\n\n`;
  response.writeHead(200, { "content-type": "text/event-stream" }).write(chunk({ role: "assistant", content: "" }));
  if (pauseMs === 0) return void response.end(chunks.join("") + ending);
  let next = 0;
  const timer = setInterval(() => {
    if (next < chunks.length) response.write(chunks[next++]);
    else response.end(ending);
  }, pauseMs);
  response.on("close", () => clearInterval(timer));
}

createServer({ keepAliveTimeout: 600_000 }, async (request, response) => {
  const body = await readText(request).catch(() => "");
  const serial = serialIn(body);
  const row = serial % answers.length;
  if (body.endsWith('"stream":true}')) {
    const { pause_ms = 0, max_tokens = Number.POSITIVE_INFINITY } = JSON.parse(body);
    return stream(response, row, pause_ms, max_tokens);
  }
  const message = `{"role":"assistant","content":"${escaped[row]} (answer ${serial})"}`;
  const choices = `[{"index":0,"message":${message},"finish_reason":"stop"}]`;
  response.setHeader("content-type", "application/json");
  response.end(`${HEAD},"object":"chat.completion","choices":${choices},${USAGE}}`);
}).listen({ port: Number(port), host: "127.0.0.1", backlog: 8192 });
