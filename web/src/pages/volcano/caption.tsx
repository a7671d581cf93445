// What a picture is, and the key to its marks. Both name only what it has.

import { type KeyItem, LINE, toneKey } from "../../parts/Figure.tsx";
import { Fp, M, Num } from "../../parts/maths.tsx";
import { counted } from "../../text.ts";
import { deadEnd } from "./Drawing.tsx";
import type { Answers } from "./question.ts";
import type { Scene } from "./scene.ts";
import { type View, stepCount } from "./views.ts";

interface Props {
  view: View;
  scene: Scene;
  answers: Answers;
}

export function legendOf({ vertices, edges, walks }: Scene, { walk, modulus }: Answers): (KeyItem | false)[] {
  const graphMark = (kind: string, d: string) => (
    <g class="graph">
      <path class={kind} d={d} />
    </g>
  );
  const dot = (r: number) => `M-${r} 0a1 1 0 0 0 ${2 * r} 0a1 1 0 0 0 -${2 * r} 0`;
  const walkName = (index: number) => (!walk ? "the path" : walks.length > 1 ? `walk ${index + 1}` : "the walk");
  return [
    ["your curve", graphMark("start", dot(7))],
    vertices.some(({ isInFp }) => isInFp) && [
      <>
        <M>j</M> in <Fp />
      </>,
      graphMark("vertices", dot(4.5)),
    ],
    vertices.some(({ isInFp }) => !isInFp) && [
      <>
        <M>j</M>{" "}
        {modulus ? (
          <>
            outside <Fp />
          </>
        ) : (
          <>
            only in <Fp squared />
          </>
        )}
      </>,
      graphMark("vertices hollow", "M-6 0l6-6 6 6-6 6z"),
    ],
    vertices.some(({ truncated }) => truncated) && ["neighbours left out", graphMark("vertices hollow", dot(4.5))],
    edges.some(({ isHorizontal }) => isHorizontal) && ["within the crater", graphMark("edges horizontal", LINE)],
    ...walks.map((_, index) => toneKey(walkName(index), `walk-${index}`)),
    walks.length > 0 && walk?.deciding_walk !== undefined && ["dead end", graphMark("ground", deadEnd(0, -16))],
  ];
}

export function Caption({ view, scene, answers }: Props) {
  const { walk, modulus } = answers;
  return (
    <>
      <Subject view={view} scene={scene} answers={answers} /> The numbers are <M>j</M>-invariants.
      {walk && scene.vertices.some(({ isInFp }) => !isInFp) && (
        <>
          {" "}
          Here <M>u²</M> = <Num value={walk.u_squared} />.
        </>
      )}
      {modulus && (
        <>
          {" "}
          The field is <Fp /> with a root of <Num value={modulus} most={20} />.
        </>
      )}
      {scene.walks.some((path) => path.length <= stepCount(answers)) && " A line ends where it leaves this picture."}
      {scene.edges.some(({ isOneWay }) => isOneWay) && (
        <>
          {" "}
          An arrow is an isogeny that shares its way back with another, as they do at <M>j</M> = 0 and 1728.
        </>
      )}
    </>
  );
}

function Subject({ view, scene, answers: { volcano, walk, degree } }: Props) {
  const count = scene.vertices.length;
  if (view === "graph") {
    return (
      <>
        <b>Not a volcano.</b>{" "}
        {count === 1
          ? "This field has only one supersingular curve, with"
          : `All ${counted(count, "supersingular curve")}, each with`}{" "}
        three 2-isogenies: no crater, no levels and no floor.
        {scene.vertices.some(({ isInFp }) => !isInFp) && " Frobenius mirrors the top half in the bottom."}
      </>
    );
  }
  if (view === "walk") {
    return (
      <>
        <b>What the {scene.walks.length > 1 ? "walks see" : "walk sees"}.</b> The start is in the middle, and each stub
        is the curve that a step passed over. A curve met twice is drawn twice.
      </>
    );
  }
  if (view === "path") return <b>A path of {counted(count - 1, "isogeny", "isogenies")}.</b>;
  const curves = `${volcano.truncated ? "Truncated to the nearest " : ""}${counted(volcano.vertex_count, "curve")}`;
  if (volcano.floorless) {
    return (
      <>
        <b>Not a volcano.</b> {curves}. Each is supersingular and has {Number(degree) + 1} isogenies of degree {degree},
        so there is no crater and no floor.
      </>
    );
  }
  return (
    <>
      <b>
        {curves}
        {volcano.truncated && ","} on a volcano of depth {volcano.depth}
        {!volcano.truncated && volcano.depth > 0 && `, with ${volcano.crater_size} on the crater`}.
      </b>{" "}
      {scene.edges.length > 0
        ? `Its lines are the isogenies of degree ${degree}.`
        : volcano.truncated
          ? "Its neighbours are not drawn."
          : `It has no isogeny of degree ${degree}.`}
      {walk?.supersingular && (
        <>
          {" "}
          This is only the part over <Fp />, where a curve and its twist are two dots with one number.
        </>
      )}
    </>
  );
}
