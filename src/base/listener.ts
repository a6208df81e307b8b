import { once } from "node:events";
import type { AddressInfo, Server } from "node:net";
import { messageOf, SidecarError } from "./errors.js";

export interface Address {
  readonly host: string;
  readonly port: number;
}

export interface Listener {
  /** Such as `http://127.0.0.1:8787`, with the real port when 0 was asked for. */
  readonly url: string;
  close(): Promise<void>;
}

/** Binds a server and returns its `host:port`. `setting` names the config key to change if that fails. */
export async function bind(server: Server, address: Address, setting: string): Promise<string> {
  try {
    await once(server.listen({ ...address, backlog: 4096 }), "listening");
  } catch (error) {
    throw new SidecarError("invalid_config", `Cannot listen on the address in "${setting}": ${messageOf(error)}`);
  }
  const { port } = server.address() as AddressInfo;
  return `${address.host.includes(":") ? `[${address.host}]` : address.host}:${port}`;
}
