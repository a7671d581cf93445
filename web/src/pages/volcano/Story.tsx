// What has just happened, made from the data in the picture. A term is explained at the step where it first appears.

import type { ComponentChildren } from "preact";

import { Fp, M, Num } from "../../parts/maths.tsx";
import { counted, listed } from "../../text.ts";
import { Verdict } from "./Verdict.tsx";
import type { Answers } from "./question.ts";
import { type Scene, type Vertex, type WalkAnswer, at, decisiveWalks, ofElement, ofPair, whereIs } from "./scene.ts";
import { stepCount } from "./views.ts";

interface Props {
  answers: Answers;
  /** The volcano, whichever picture is shown. */
  mountain?: Scene;
  step: number;
  onEnd: () => void;
}

const DIRECTIONS = { up: "up", down: "down", horizontal: "along the crater" };

export function Story({ answers, mountain, step, onEnd }: Props) {
  const { walk, path } = answers;
  const last = stepCount(answers);
  return (
    <>
      {step === last && <Verdict answers={answers} />}
      {step === 0 && <Start answers={answers} mountain={mountain} />}
      {step > 0 && walk && <Moves walk={walk} mountain={walk.supersingular ? undefined : mountain} step={step} />}
      {step > 0 && path?.steps && (
        <p>
          Step {step} is an isogeny of degree {at(path.steps, step - 1).degree}, to{" "}
          <J j={ofElement(at(path.steps, step - 1).j_invariant).j} />.
        </p>
      )}
      {step < last && (
        <button type="button" class="plain" onClick={onEnd}>
          Skip to the {path ? "end" : "verdict"}
        </button>
      )}
    </>
  );
}

const J = ({ j }: { j: string }) => (
  <>
    <M>j</M> = <Num value={j} most={9} />
  </>
);

function Start({ answers, mountain }: Pick<Props, "answers" | "mountain">) {
  const { volcano, walk, path, degree } = answers;
  const start = mountain?.vertices[0];
  const isLone = volcano.edges.length === 0;
  return (
    <>
      <p>
        A dot is a curve, named by a number: its <em>j-invariant</em>.{" "}
        {(!isLone || stepCount(answers) > 0) && (
          <>
            A line is an <em>isogeny</em>, a map between two curves{!path && ` that is ${degree} to 1`}.{" "}
          </>
        )}
        Yours is <J j={ofElement(at(volcano.vertices, 0).j_invariant).j} />
        {start && !walk?.supersingular && <Level vertex={start} depth={volcano.depth} />}.
      </p>
      {walk && stepCount(answers) > 0 && <Plan walk={walk} isOnFloor={!!start && start.level === volcano.depth} />}
    </>
  );
}

function Level({ vertex, depth }: { vertex: Vertex; depth: number }) {
  const { level = 0 } = vertex;
  const meaning =
    depth === 0 ? (
      <>
        this volcano has one level, so its top, the <em>crater</em>, is also its bottom, the <em>floor</em>
      </>
    ) : level === 0 ? (
      "that is the volcano’s top"
    ) : level === depth ? (
      <>
        that is the volcano’s last level, {counted(level, "step")} below its top, the <em>crater</em>
      </>
    ) : (
      <>
        {counted(level, "step")} below the top, the <em>crater</em>
      </>
    );
  return (
    <>
      , {whereIs(vertex, depth)}: {meaning}
    </>
  );
}

function Plan({ walk, isOnFloor }: { walk: WalkAnswer; isOnFloor: boolean }) {
  const firsts = new Set(walk.walks.map((steps) => String(steps[0]?.j_invariant))).size;
  const leaving =
    walk.walks.length === 1
      ? "One walk leaves it, and never turns back."
      : [
          "Its three isogenies all lead to one curve, so the three walks go together.",
          "Three walks leave it, two of them together, and never turn back.",
          "Three walks leave it by its three isogenies, and never turn back.",
        ][firsts - 1];
  return (
    <p>
      {leaving}{" "}
      {isOnFloor && walk.walks.length > 1 && (
        <>
          Not all three are defined over <Fp />, and the card lists only those that are.{" "}
        </>
      )}
      {walk.supersingular
        ? `On a volcano, ${walk.walks.length === 1 ? "it" : "one"} would come to a dead end within ${counted(walk.walks[0]?.length ?? 0, "step")}.`
        : "A dead end will prove the curve ordinary."}
    </p>
  );
}

function Moves({ walk, mountain, step }: { walk: WalkAnswer; mountain?: Scene; step: number }) {
  const walks = decisiveWalks(walk);
  const invariantAt = (index: number, step: number) =>
    ofPair(walks[index]?.[step - 1]?.j_invariant ?? [walk.j_invariant, "0"]);
  const vertexAt = (index: number, step: number) => mountain?.vertices[mountain.walks[index]?.[step] ?? -1];
  const way = (index: number) => `${invariantAt(index, step - 1).j} ${invariantAt(index, step).j}`;
  const going = [...walks.keys()].filter((index) => at(walks, index).length >= step);
  const groups = [...new Set(going.map(way))].map((shared) => going.filter((index) => way(index) === shared));

  /** Whether some walk meets this now, and none has before. */
  const isNew = (holds: (index: number, step: number) => boolean) => {
    const by = (step: number) => going.some((index) => holds(index, step));
    return by(step) && !Array.from({ length: step }, (_, earlier) => earlier).some(by);
  };
  const terms: [boolean, ComponentChildren][] = [
    [
      isNew((index, step) => !!mountain && vertexAt(index, step)?.level === mountain.depth),
      <>
        The <em>floor</em> is the last level over <Fp />, the integers modulo <M>p</M>.
      </>,
    ],
    [
      isNew((index, step) => !invariantAt(index, step).isInFp),
      <>
        {mountain ? "Below the floor," : "Here"} <M>j</M> needs the larger field <Fp squared />: numbers <M>a + bu</M>,
        where <M>u²</M> = <Num value={walk.u_squared} />.
      </>,
    ],
  ];
  return (
    <>
      <ul class="walkers" aria-label="Walks">
        {groups.map((group) => {
          const index = at(group, 0);
          const [from, to] = [vertexAt(index, step - 1), vertexAt(index, step)];
          const direction = from?.exits.find((exit) => mountain?.vertices[exit.to] === to)?.direction;
          const who =
            walks.length === 1
              ? "The walk"
              : `Walk${group.length > 1 ? "s" : ""} ${listed(group.map((index) => index + 1))}`;
          return (
            <li class={`walk-${index}`}>
              <b>{who}</b> went {direction && `${DIRECTIONS[direction]} `}to{" "}
              <Num value={invariantAt(index, step).j} most={7} />
              {to && direction !== "horizontal" && `, ${whereIs(to, mountain?.depth)}`}.
            </li>
          );
        })}
      </ul>
      {terms.map(([isDue, words]) => isDue && <p>{words}</p>)}
    </>
  );
}
