/** How to fix a refused request, as data, for a program that names a request's fields in its own way. */
export interface Advice {
  /** What is wrong, in words that name no field. */
  cause: string;
  action: "set" | "add" | "remove";
  field: string;
  /** The value to set the field to. */
  value?: string;
}

/** A refusal, with the fields of the HTTP API's problems. */
export class IsoscopeError extends Error {
  override readonly name = "IsoscopeError";

  constructor(
    /** The error's code, such as `not_prime`. It is stable between versions. */
    readonly code: string,
    /** What went wrong and how to fix it, for people. */
    readonly detail: string,
    /** A JSON pointer to the request's field; empty for the request as a whole. */
    readonly pointer: string,
    /** The error's cause and its fix as data, where the fix is a change to one field. */
    readonly advice?: Advice,
  ) {
    super(detail);
  }
}

export function toError(json: string): IsoscopeError {
  const { code, detail, pointer, advice } = JSON.parse(json) as IsoscopeError;
  return new IsoscopeError(code, detail, pointer, advice);
}
