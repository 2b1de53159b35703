import compressedEngine from "../../generated/engine.wasm.gz";
import workerScript from "../../generated/worker.txt";
import type { Call, Calls, Message, Trouble } from "./types";

interface Waiting {
  resolve: (value: never) => void;
  reject: (trouble: Trouble) => void;
}

async function compile(): Promise<WebAssembly.Module> {
  const stream = new Blob([compressedEngine]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

/** The module is compiled only once, so that a new worker starts quickly. */
const compiled = compile();
const workerAddress = URL.createObjectURL(new Blob([workerScript], { type: "text/javascript" }));

/** A worker that starts when it is first called, and again after it was stopped or has failed. */
export class Engine {
  onProgress?: (fraction: number) => void;
  private worker?: Worker;
  private readonly waiting = new Map<number, Waiting>();
  private lastId = 0;

  /** Rejects with a `Trouble`. */
  call<Name extends keyof Calls>(name: Name, ...args: Parameters<Calls[Name]>): Promise<ReturnType<Calls[Name]>> {
    const call: Call = { id: ++this.lastId, name, args };
    return new Promise((resolve, reject) => {
      this.waiting.set(call.id, { resolve, reject });
      void this.send(call);
    });
  }

  /** A worker is slow to start, so it can be started before it is needed. A failure shows at the first call. */
  warmUp(): void {
    compiled.then((module) => (this.worker ??= this.start(module))).catch(() => {});
  }

  /** Ends the calls that are under way, which then never settle. A busy worker reads no message, so it is ended too. */
  stop(): void {
    if (this.waiting.size > 0) this.end();
  }

  private async send(call: Call): Promise<void> {
    const module = await compiled.catch((error) => this.fail({ cause: "oldBrowser", detail: String(error) }));
    if (!module || !this.waiting.has(call.id)) return;
    try {
      this.worker ??= this.start(module);
      this.worker.postMessage(call);
    } catch (error) {
      this.fail({ cause: "crash", detail: String(error) });
    }
  }

  private start(module: WebAssembly.Module): Worker {
    const worker = new Worker(workerAddress);
    worker.onmessage = (event: MessageEvent<Message>) => this.receive(event.data);
    worker.onerror = (event) => this.fail({ cause: "crash", detail: event.message ?? "" });
    worker.postMessage(module);
    return worker;
  }

  private receive(message: Message): void {
    if (message.kind === "progress") this.onProgress?.(message.fraction);
    else if (message.kind === "crash") this.fail({ cause: "crash", detail: message.detail });
    else {
      const waiting = this.waiting.get(message.id);
      this.waiting.delete(message.id);
      if (message.kind === "value") waiting?.resolve(message.value as never);
      else waiting?.reject(message.failure);
    }
  }

  private fail(trouble: Trouble): undefined {
    for (const { reject } of this.waiting.values()) reject(trouble);
    this.end();
  }

  private end(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.waiting.clear();
  }
}

/** The engine for quick calls. It is never stopped, so every screen can share it. */
export const referee = new Engine();
