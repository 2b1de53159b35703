// Runs the engine off the page's thread. The first message is the compiled module, and each later one is a call.

import * as engine from "../../generated/engine.js";
import type { Call, Calls, Failure, Message } from "./types";

function respond(message: Message): void {
  postMessage(message);
}

function reportProgress(fraction: number): void {
  respond({ kind: "progress", fraction });
}

const calls: Calls = { ...engine };

function answer({ id, name, args }: Call): Message {
  try {
    return { kind: "value", id, value: Reflect.apply(calls[name], undefined, args) };
  } catch (thrown) {
    // The engine refuses with plain data. An `Error` is a trap, as when memory runs out.
    if (thrown instanceof Error) return { kind: "crash", detail: String(thrown) };
    return { kind: "failure", id, failure: thrown as Failure };
  }
}

Object.assign(globalThis, { reportProgress });
addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | Call>) => {
  if ("id" in data) respond(answer(data));
  else engine.initSync({ module: data });
});
