// What the pages ask of the core, wherever it runs.

import type { Isoscope, Output } from "isoscope";

import { QUESTIONS } from "../../../wasm/dist/generated/routes.js";
import { readClaimedCurve, readCurve } from "../pages/audit/curveText.ts";
import { realExchange, toyExchange } from "../pages/exchange/question.ts";
import { screenLadder } from "../pages/ladder/question.ts";
import { explainLogarithm } from "../pages/log/parts.ts";
import { poseLogarithm } from "../pages/log/question.ts";
import { mergePoints, walkStint } from "../pages/log/stints.ts";
import { screenSearch } from "../pages/search/question.ts";
import { signMessage } from "../pages/sign/question.ts";
import { readKeys } from "../pages/validate/keyList.ts";
import { judgePoints } from "../pages/validate/points.ts";
import { readSignatures } from "../pages/validate/signatureList.ts";
import { isPrivateKey, screenCurves } from "../screen.ts";

/** Work that has no path on a server, mostly since it may see private keys. */
const LOCAL = {
  toyExchange,
  realExchange,
  signMessage,
  poseLogarithm,
  explainLogarithm,
  walkStint,
  mergePoints,
  readKeys,
  judgePoints,
  readSignatures,
  readCurve,
  readClaimedCurve,
  screenCurves,
  screenLadder,
  screenSearch,
  isPrivateKey,
};

type Local = typeof LOCAL;
type Methods = Omit<Isoscope, keyof Local> & {
  [Name in keyof Local]: (request: Parameters<Local[Name]>[1]) => ReturnType<Local[Name]>;
};
export type ServedRoute = keyof typeof QUESTIONS;
export type Route = ServedRoute | keyof Local;
export type RequestOf<R extends Route> = Parameters<Methods[R]>[0];
export type AnswerOf<R extends Route> = ReturnType<Methods[R]>;
export type Progress = Output<"Progress">;
export type Listener = (progress: Progress) => void;

export type Ask = <R extends Route>(route: R, request: RequestOf<R>, onProgress?: Listener) => Promise<AnswerOf<R>>;

export type Where = "browser" | "server";

/** One run of a page's job. */
export interface Run<Result> {
  where: Where;
  /** How many questions it is worth asking at once. */
  workers: number;
  /** The time that the core has taken so far. */
  clock: () => number;
  /** Gives the part of the result that is known, which is also shown if the run does not come to its end. */
  soFar: (result: Result) => void;
}

export interface Reply {
  answer: unknown;
  where: Where;
  backend: string;
  milliseconds: number;
}

export type Engine = (route: Route, request: unknown, signal: AbortSignal, onProgress: Listener) => Promise<Reply>;

export const isServed = (route: Route): route is ServedRoute => Object.hasOwn(QUESTIONS, route);

/** Relative, since a proxy may serve the app from any folder. */
export const pathOf = (route: ServedRoute) => `.${QUESTIONS[route]}`;

export function call<R extends Route>(isoscope: Isoscope, route: R, request: RequestOf<R>, onProgress?: Listener) {
  const name: Route = route;
  const answer = isServed(name)
    ? isoscope[name](request as never, onProgress && { onProgress })
    : LOCAL[name](isoscope, request as never);
  return answer as AnswerOf<R>;
}
