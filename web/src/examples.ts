import type { Isoscope } from "isoscope";

import type { Ask, Run } from "./engine/ask.ts";
import { SIGNED } from "./keys.ts";
import * as audit from "./pages/audit/question.ts";
import * as count from "./pages/count/question.ts";
import * as exchange from "./pages/exchange/question.ts";
import * as ladder from "./pages/ladder/question.ts";
import * as log from "./pages/log/question.ts";
import * as sign from "./pages/sign/question.ts";
import * as points from "./pages/validate/points.ts";
import * as validate from "./pages/validate/question.ts";
import * as volcano from "./pages/volcano/question.ts";

const RUN: Run<unknown> = { where: "browser", workers: 1, clock: () => 0, soFar() {} };

/** What the build works out ahead. The pages import it as `virtual:examples`. */
export async function workExamples(isoscope: Isoscope, ask: Ask) {
  const posedLogarithm = await log.pose(log.OPENING, ask);
  return {
    ...isoscope.params(),
    ...isoscope.curves(),
    volcano: await volcano.work(volcano.OPENING, ask, RUN),
    ladder: await ladder.work(ladder.OPENING, ask),
    validate: await validate.work(validate.OPENING, ask, RUN),
    certificate: await validate.certify(validate.OPENING_KEY, ask),
    points: await points.judge(points.POINTS, ask),
    toyKeys: await validate.toyKeys(ask),
    exchange: await ask("toyExchange", exchange.OPENING),
    count: await count.work(count.OPENING, ask),
    signature: await sign.verify(SIGNED, ask),
    posedLogarithm,
    logarithm: await log.solve({ text: JSON.stringify(log.request(posedLogarithm, log.OPENING.seconds)) }, ask, RUN),
    auditedCurve: await audit.read({ text: audit.OPENING.curve, ...audit.NO_CLAIMS }, ask),
    audit: await audit.audit(audit.OPENING, ask),
  };
}
