// A process that forwards bytes and checks nothing: the least that any Node gateway can cost.
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { Pool } from "undici";

const [port, upstream = ""] = process.argv.slice(2);
const pool = new Pool(new URL(upstream).origin);
const headers = { "content-type": "application/json" };

createServer({ keepAliveTimeout: 600_000 }, async (request, response) => {
  try {
    const answer = await pool.request({
      method: "POST",
      path: request.url ?? "/",
      headers,
      body: await buffer(request),
    });
    const type = String(answer.headers["content-type"]);
    response.statusCode = answer.statusCode;
    response.setHeader("content-type", type);
    if (type === "text/event-stream") answer.body.on("error", () => response.destroy()).pipe(response);
    else response.end(await answer.body.bytes());
  } catch {
    response.destroy();
  }
}).listen({ port: Number(port), host: "127.0.0.1", backlog: 8192 });
