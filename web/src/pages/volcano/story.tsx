// What the page says of a picture, and of a walk.

import { Fp, M, Num } from "../../parts/maths.tsx";
import { counted } from "../../text.ts";
import type { Answers } from "./question.ts";
import { type Scene, type WalkAnswer, decisiveWalks, isInFp } from "./scene.ts";

export type View = "volcano" | "graph" | "walk";

export function Caption({ view, scene, answers: { volcano, walk } }: { view: View; scene: Scene; answers: Answers }) {
  const shapes = (
    <>
      Dots lie in <Fp />, and diamonds only in <Fp squared />, where <M>u²</M> = <Num value={walk.u_squared} />.
    </>
  );
  const hasArrows = scene.edges.some(({ isOneWay }) => isOneWay);
  const arrows = hasArrows && (
    <>
      {" "}
      An arrow is a kernel with no dual of its own: at <M>j</M> = 0 and 1728, automorphisms merge them.
    </>
  );
  if (view === "graph") {
    return (
      <>
        <b>Not a volcano.</b> All {counted(scene.vertices.length, "supersingular curve")}, each with three 2-isogenies:
        no crater, no levels and no floor. {shapes} Frobenius mirrors the top half in the bottom.{arrows}
      </>
    );
  }
  if (view === "walk") {
    return (
      <>
        <b>What the walks see.</b> They start in the middle, and each stub is the curve that a step passed over; a curve
        met twice is drawn twice.{" "}
        {walk.supersingular && (
          <>
            The whole graph has about <M>p</M>/12 vertices.{" "}
          </>
        )}
        {shapes}
      </>
    );
  }
  const isCut = scene.walks.some((path, index) => path.length <= (decisiveWalks(walk)[index]?.length ?? 0));
  return (
    <>
      <b>
        {volcano.truncated
          ? `Truncated to the nearest ${counted(volcano.vertex_count, "curve")}, on a volcano of depth ${volcano.depth}.`
          : `${counted(volcano.vertex_count, "curve")} on a volcano of depth ${volcano.depth}, with ${volcano.crater_size} on the crater.`}
      </b>{" "}
      {walk.supersingular ? (
        <>
          This is only the part defined over <Fp />; a curve and its twist are two vertices. The walks leave it.
        </>
      ) : (
        <>Red edges are horizontal; every other goes down one way and up the other. {shapes}</>
      )}
      {volcano.truncated && " Hollow dots have neighbours that are left out."}
      {isCut && " A walk’s line ends where it leaves this picture."}
      {arrows}
    </>
  );
}

export function Verdict({ walk, step, last }: { walk: WalkAnswer; step: number; last: number }) {
  const isSingle = walk.method === "sutherland";
  if (step < last) {
    return (
      <p class="verdict">
        {isSingle ? (
          <>
            The walk never turns back. Once it is below the floor over <Fp />, every step on a volcano goes down.
          </>
        ) : (
          "Three walks leave in different directions and never turn back. On a volcano, at least one of them is going straight down."
        )}{" "}
        The test waits {walk.bound} steps for a floor.
      </p>
    );
  }
  const who = isSingle ? "The walk" : `Walk ${(walk.deciding_walk ?? 0) + 1}`;
  const reasons = {
    floor: (
      <>
        {last === 0
          ? "The curve does not have three 2-isogenies"
          : `${who} has no way on after ${counted(last, "step")}`}
        , even over <Fp squared />: it is on the floor of a volcano, and a supersingular curve always has three ways
        out.
      </>
    ),
    bound: (
      <>
        {isSingle ? "The walk has" : "All three walks have"} lasted {counted(last, "step")}, and on a volcano for this{" "}
        <M>p</M> {isSingle ? "it" : "one of them"} would have met the floor by now.
      </>
    ),
    p_is_1_mod_4: (
      <>
        No walk is needed: a Montgomery curve’s order is a multiple of 4, and <M>p + 1</M> is not.
      </>
    ),
    full_two_torsion: (
      <>
        No walk is needed: <M>A² − 4</M> is a square, which for <M>p ≡ 3 mod 8</M> no supersingular Montgomery curve
        allows.
      </>
    ),
    base_curve: (
      <>
        No walk is needed: <M>y² = x³ + x</M> is supersingular whenever <M>p ≡ 3 mod 4</M>.
      </>
    ),
  };
  return (
    <p class="verdict" role="status">
      <b class={walk.supersingular ? "yes" : "no"}>{walk.supersingular ? "Supersingular." : "Ordinary."}</b>{" "}
      {reasons[walk.ending]}
    </p>
  );
}

export function Walkers({ walk, step }: { walk: WalkAnswer; step: number }) {
  return (
    <section class="card" aria-label="Walks">
      <h2>After {counted(step, "step")}</h2>
      <ul class="walkers">
        {walk.walks.map((steps, index) => {
          const j = steps[step - 1]?.j_invariant ?? [walk.j_invariant, "0"];
          return (
            <li class={`walk-${index}`}>
              <b>{walk.walks.length > 1 ? `Walk ${index + 1}` : "The walk"}</b>
              <Num value={j} most={7} />
              <Fp squared={!isInFp(j)} />
            </li>
          );
        })}
      </ul>
    </section>
  );
}
