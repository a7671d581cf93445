import type { Values } from "../link.ts";
import { type Link, usePublished } from "../useLink.ts";
import { type Answered, type Job, type Work, current, useWork } from "./useWork.ts";

export interface Screened<Name extends string> {
  /** The inputs as they may go into a request, a link or a command. */
  inputs: Values<Name>;
  /** The inputs that may be secret, and so may not go on at all. */
  secret: Name[];
}

export type Screen<Name extends string> = Job<{ inputs: Values<Name>; unshared: string[] }, Screened<Name>>;

/** Runs `job` on a form's inputs, once `screen` has read them in the browser. Only then do they enter the link. */
export function useScreenedWork<Name extends string, Result>(
  link: Pick<Link<NoInfer<Name>>, "publish" | "missing" | "unshared">,
  screen: Screen<Name>,
  job: Job<Values<Name>, Result>,
  inputs: Values<Name>,
  example?: Answered<Values<Name>, Result>,
): Work<Values<Name>, Result> & { secret: Name[] } {
  const screening = useWork(screen, link.missing.length > 0 ? undefined : { inputs, unshared: link.unshared }, {
    isLocal: true,
    example: example && {
      inputs: { inputs: example.inputs, unshared: [] },
      result: { inputs: example.inputs, secret: [] },
    },
  });
  // While the next inputs are screened, these are the last ones, so that their picture stays.
  const { inputs: screened, secret = [] } = screening.last?.result ?? {};
  const work = useWork(job, screened, { example, isLocal: secret.length > 0, startsAtOnce: true });
  const isCurrent = current(screening) !== undefined;
  const forms = Object.entries(screened ?? {}).filter(([name]) => !secret.includes(name as Name));
  usePublished(link, isCurrent ? (Object.fromEntries(forms) as Partial<Values<Name>>) : undefined);
  return { ...(isCurrent ? work : { ...screening, last: work.last, interim: undefined, part: undefined }), secret };
}
