import { source } from "#source";

import { IsoscopeError, toError } from "./error.js";

/** What wasm-bindgen writes for either build of the WebAssembly module. */
type Glue = typeof import("./generated/simd/module.js");
type Export = (...parameters: unknown[]) => unknown;

/** The module's functions. Each throws a refusal as an `IsoscopeError`. */
export type Module = Omit<Glue, "default" | "initSync" | "__wbg_reset_state"> & {
  /** The number of the current instance. It changes when an instance breaks. */
  instanceNumber(): number;
  memory(): WebAssembly.Memory;
};

export async function start(glue: Glue, url: URL): Promise<Module> {
  await glue.default({ module_or_path: source(url) });
  const instance = new Instance(glue);
  const exports = Object.entries(glue) as [string, Export][];
  const guarded = exports.map(([name, call]) => [name, (...parameters: unknown[]) => instance.run(call, parameters)]);
  return {
    ...(Object.fromEntries(guarded) as Module),
    Operation: glue.Operation,
    GroupOperation: glue.GroupOperation,
    // It is called millions of times, so it is spared the lists of parameters.
    compute(operation, slot, other) {
      instance.enter();
      try {
        return glue.compute(operation, slot, other);
      } catch (failure) {
        throw instance.fail(failure);
      } finally {
        instance.leave();
      }
    },
    instanceNumber: () => instance.number,
    memory: () => instance.memory(),
  };
}

/**
 * A trap, or any exception that unwinds through the module, skips Rust's clean-up and leaves its stack and heap in an
 * unknown state. So that instance gives no further answer, and the next call starts a new one.
 */
class Instance {
  /** Calls under way. A progress listener may ask a question of its own. */
  private depth = 0;
  private isBroken = false;
  private cause: unknown;

  number = 0;

  constructor(private readonly glue: Glue) {}

  enter() {
    if (this.isBroken && this.depth === 0) {
      this.glue.__wbg_reset_state();
      this.isBroken = false;
    }
    if (this.isBroken) throw this.breakage();
    this.depth++;
  }

  leave() {
    this.depth--;
  }

  /** What a call that has failed throws. */
  fail(failure: unknown): unknown {
    if (!this.isBroken) {
      // The module throws a refusal as its JSON, after it has returned.
      if (typeof failure === "string") return toError(failure);
      this.isBroken = true;
      this.cause = failure;
      this.number++;
    }
    // The private keys that the calls held were never dropped.
    if (this.depth === 1) new Uint8Array(this.memory().buffer).fill(0);
    return this.breakage();
  }

  run(call: Export, parameters: unknown[]): unknown {
    const watched = parameters.map((value) => (typeof value === "function" ? this.watched(value as Export) : value));
    this.enter();
    try {
      return call(...watched);
    } catch (failure) {
      throw this.fail(failure);
    } finally {
      this.leave();
    }
  }

  /** A module that has started gives its exports again. */
  memory(): WebAssembly.Memory {
    return this.glue.initSync(undefined as never).memory;
  }

  /** A listener that ends the call around it, if a question of its own has trapped. */
  private watched(listener: Export): Export {
    return (...parameters) => {
      const result = listener(...parameters);
      if (this.isBroken) throw this.breakage();
      return result;
    };
  }

  private breakage(): unknown {
    if (!(this.cause instanceof WebAssembly.RuntimeError)) return this.cause;
    const detail = `the WebAssembly module stopped (${this.cause.message}), from a lack of memory or a bug in Isoscope`;
    return Object.assign(new IsoscopeError("internal", detail, ""), { cause: this.cause });
  }
}
