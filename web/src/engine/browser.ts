import type { Engine, Where } from "./ask.ts";
import { Problem } from "./problem.ts";
import type { Message } from "./worker.ts";

const idle: Worker[] = [];
const MOST_WORKERS = 8;

/** A server spreads one request over its own threads. */
export const workersIn = (where: Where) =>
  where === "server" ? 1 : Math.min(MOST_WORKERS, Math.max(2, navigator.hardwareConcurrency));

/** A job has a worker to itself, and is cancelled by ending that. */
export const inBrowser: Engine = (route, request, signal, onProgress) =>
  new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const worker = idle.pop() ?? new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const release = (reusable: boolean) => {
      signal.removeEventListener("abort", abort);
      worker.onmessage = worker.onerror = null;
      if (reusable) idle.push(worker);
      else worker.terminate();
    };
    const abort = () => {
      release(false);
      reject(signal.reason);
    };
    signal.addEventListener("abort", abort);
    worker.onerror = () => {
      release(false);
      reject(new Problem("internal", "the core could not be loaded; check your connection and try again"));
    };
    worker.onmessage = ({ data }: MessageEvent<Message>) => {
      if ("progress" in data) return onProgress(data.progress);
      release("reply" in data || data.problem[0] !== "internal");
      if ("reply" in data) resolve(data.reply);
      else reject(new Problem(...data.problem));
    };
    worker.postMessage([route, request]);
  });
