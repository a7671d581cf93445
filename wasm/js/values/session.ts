// What the classes share: the tape that carries arguments and results, and the slots of the module's objects.

import { IsoscopeError } from "../error.js";
import type { GroupOperation, Operation } from "../generated/simd/module.js";
import type { Module } from "../module.js";
import { withProgress } from "../progress.js";
import type { AskOptions } from "../types.js";

/** An element's words as the module holds them, each in two halves. A point's start with a word that is 0 for the zero. */
export type Limbs = readonly number[];

export type GroupName = keyof typeof GroupOperation;
/** What the tape takes: an integer, or a value's words. */
export type Argument = bigint | { readonly limbs: Limbs };

type Listener = Parameters<Module["compute_observed"]>[3];

/** An object's place in the module. The module keeps only recent objects, so `fill` must be able to make it again. */
export class Handle {
  slot = -1;
  /** Tells this use of the slot from others. */
  ticket = 0;

  constructor(
    private readonly slots: Slots,
    public fill: (slot: number) => void,
  ) {}

  /** Its slot. It may use the tape, so call it before writing arguments. */
  get(): number {
    if (!this.slots.holds(this)) this.slots.admit(this);
    return this.slot;
  }
}

/** A slot is reused only when half as many uses as there are slots have gone by since its own last one. */
class Slots {
  private readonly tickets: Float64Array;
  private readonly lastUses: Float64Array;
  private clock: number;
  private hand = 0;

  constructor(
    private readonly session: Session,
    private readonly count: number,
  ) {
    this.tickets = new Float64Array(count);
    this.lastUses = new Float64Array(count);
    this.clock = count;
  }

  holds({ slot, ticket }: Handle): boolean {
    this.session.revive();
    if (this.tickets[slot] !== ticket) return false;
    this.lastUses[slot] = ++this.clock;
    return true;
  }

  admit(handle: Handle) {
    do this.hand = (this.hand + 1) % this.count;
    while (this.clock - (this.lastUses[this.hand] ?? 0) < this.count / 2);
    const [slot, ticket] = [this.hand, ++this.clock];
    this.lastUses[slot] = ticket;
    this.tickets[slot] = 0;
    handle.fill(slot);
    this.tickets[slot] = ticket;
    handle.slot = slot;
    handle.ticket = ticket;
  }

  clear() {
    this.tickets.fill(0);
  }
}

export class Session {
  readonly fields = new Slots(this, 64);
  readonly curves = new Slots(this, 4096);
  /** A long chain takes a hundred kilobytes. */
  readonly isogenies = new Slots(this, 256);
  readonly operations: typeof Operation;
  private instance = -1;
  private halves = new Int32Array();
  private words = new BigUint64Array();
  /** The tape's address, in bytes. */
  private address = 0;
  /** The tape's capacity, in halves of words, like `position`. */
  private capacity = 0;
  private position = 0;

  constructor(readonly module: Module) {
    this.operations = module.Operation;
  }

  /** After a trap, the new instance has none of our objects. */
  revive() {
    if (this.instance === this.module.instanceNumber()) return;
    for (const slots of [this.fields, this.curves, this.isogenies]) slots.clear();
    this.reserve(1024);
    this.view();
    this.instance = this.module.instanceNumber();
  }

  private view() {
    const { buffer } = this.module.memory();
    this.halves = new Int32Array(buffer);
    this.words = new BigUint64Array(buffer);
  }

  private reserve(capacity: number) {
    this.capacity = capacity;
    this.locate(this.module.reserve_tape(capacity / 2));
  }

  /** Memory that has grown leaves the old views empty. */
  private locate(address: number) {
    this.address = address;
    if (this.halves.length === 0) this.view();
  }

  /** The index of the next `count` halves, for writing. */
  private claim(count: number): number {
    this.position += count;
    if (this.position > this.capacity) this.reserve(2 * this.position);
    return (this.address >>> 2) + this.position - count;
  }

  private advance(count: number): number {
    this.position += count;
    return (this.address >>> 2) + this.position - count;
  }

  /** Goes to the start of the tape, for writing arguments. */
  start(): this {
    this.position = 0;
    this.locate(this.address);
    return this;
  }

  /** Goes to the start of the tape, for reading what a call other than `run` has written. */
  rewind(): this {
    this.address = this.module.reserve_tape(0);
    return this.start();
  }

  putLimbs(limbs: Limbs): this {
    const start = this.claim(limbs.length);
    const { halves } = this;
    for (let index = 0; index < limbs.length; index++) halves[start + index] = limbs[index] ?? 0;
    return this;
  }

  putWord(word: number): this {
    return this.putLimbs([word % 2 ** 32, word / 2 ** 32]);
  }

  putInteger(value: bigint): this {
    const header = this.claim(2) - (this.address >>> 2);
    let count = 0;
    for (let rest = value < 0n ? -value : value; rest > 0n; rest >>= 64n, count++) {
      if (count === MAX_WORDS) throw refusal("limit_exceeded", `an integer may have at most ${64 * MAX_WORDS} bits`);
      const index = this.claim(2);
      this.words[index >>> 1] = rest;
    }
    this.halves[(this.address >>> 2) + header] = 2 * count + (value < 0n ? 1 : 0);
    this.halves[(this.address >>> 2) + header + 1] = 0;
    return this;
  }

  /** Runs an operation on what has been written, and goes to the start of its results. */
  run(operation: Operation, slot: number, other = 0, options?: AskOptions): this {
    const { module } = this;
    this.address = options?.onProgress
      ? withProgress(options, (listener) => module.compute_observed(operation, slot, other, listener as Listener))
      : module.compute(operation, slot, other);
    return this.start();
  }

  /** Writes the arguments, runs an operation of the group on them, and goes to the start of its results. */
  call(name: GroupName, slot: number, other: number, values: readonly Argument[] = [], options?: AskOptions): this {
    const { module } = this;
    this.revive();
    this.start();
    for (const value of values) {
      if (typeof value === "bigint") this.putInteger(value);
      else this.putLimbs(value.limbs);
    }
    const compute = (listener?: unknown) =>
      module.compute_in_group(module.GroupOperation[name], slot, other, listener as Listener);
    this.address = options?.onProgress ? withProgress(options, compute) : compute();
    return this.start();
  }

  word(): number {
    return this.halves[this.advance(2)] ?? 0;
  }

  flag(): boolean {
    return this.word() === 1;
  }

  limbs(count: number): Limbs {
    const start = this.advance(count);
    const limbs = new Array<number>(count);
    for (let index = 0; index < count; index++) limbs[index] = this.halves[start + index] ?? 0;
    return limbs;
  }

  /** The limbs of a point whose coordinates have `count` each. */
  pointLimbs(count: number): Limbs {
    return this.limbs(this.halves[this.advance(0)] === 1 ? 2 + 2 * count : 2);
  }

  integer(): bigint {
    const header = this.word();
    const count = header >>> 1;
    const start = this.advance(2 * count) >>> 1;
    let value = count > 0 ? (this.words[start + count - 1] ?? 0n) : 0n;
    for (let index = count - 2; index >= 0; index--) value = (value << 64n) | (this.words[start + index] ?? 0n);
    return header % 2 ? -value : value;
  }

  list<T>(read: () => T): T[] {
    const items = [];
    for (let count = this.word(); count > 0; count--) items.push(read());
    return items;
  }
}

/** Room for the product of two orders. */
const MAX_WORDS = 289;

export const refusal = (code: string, detail: string) => new IsoscopeError(code, detail, "");

/** A `number` that is not a safe integer has already lost digits. */
export function integer(name: string, value: unknown): bigint {
  if (typeof value === "bigint") return value;
  if (Number.isSafeInteger(value)) return BigInt(value as number);
  throw refusal("invalid_request", `${name} must be a bigint, or a number that is a safe integer`);
}

/** An argument that the module takes as 32 bits. */
export function small(name: string, value: unknown): number {
  const number = integer(name, value);
  if (number >= 0n && number < 2n ** 32n) return Number(number);
  throw refusal(number < 0n ? "invalid_request" : "limit_exceeded", `${name} must be from 0 to ${2 ** 32 - 1}`);
}

/** An integer that may be left out, as the tape takes it. */
export const optional = (name: string, value: unknown) => (value === undefined ? [0n] : [1n, integer(name, value)]);

export function seedOf(seed: unknown): bigint[] {
  const written = optional("a seed", seed);
  if (written.every((value) => value === BigInt.asUintN(64, value))) return written;
  throw refusal("invalid_request", "a seed must be from 0 to 2^64 - 1");
}

export const haveSameLimbs = (a: Limbs, b: Limbs) => a.length === b.length && a.every((half, i) => half === b[i]);
