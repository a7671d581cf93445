// One answer's pictures, with the step, the selection and the camera that its link has.

import type { Output } from "isoscope";
import { useMemo } from "preact/hooks";

import { indexIn, oneOf } from "../../link.ts";
import { Figure } from "../../parts/Figure.tsx";
import { Player } from "../../parts/Player.tsx";
import { Switch } from "../../parts/Switch.tsx";
import { Fp } from "../../parts/maths.tsx";
import { useWidth } from "../../parts/useWidth.ts";
import { Inspector } from "./Inspector.tsx";
import { Stage, stageHeight } from "./Stage.tsx";
import { Story } from "./Story.tsx";
import { Caption, legendOf } from "./caption.tsx";
import type { Answers } from "./question.ts";
import { at } from "./scene.ts";
import { margins } from "./useCamera.ts";
import { sceneOf, stepCount, viewsOf } from "./views.ts";

export type Position = Record<"view" | "step" | "trail" | "zoom", string>;
const MOST_TRAIL = 64;

interface Props {
  answers: Answers;
  position: Position;
  onMove: (changes: Partial<Position>) => void;
  onStart: (curve: Output<"Curve">) => void;
  onPath: (curve: Output<"Curve">) => void;
}

export function Explorer({ answers, position, onMove, onStart, onPath }: Props) {
  const { volcano, walk } = answers;
  const [frame, width] = useWidth();
  // A phone's bars come and go as it scrolls, and the picture should not.
  const height = useMemo(() => stageHeight(width), [width]);
  const { left, right, vertical } = margins(true, width);
  const aspect = Math.max(0.1, Math.round((20 * (height - vertical)) / Math.max(1, width - left - right)) / 20);
  const offered = viewsOf(answers);
  const view = oneOf(offered, position.view);
  const mountain = useMemo(
    () => (volcano.floorless ? undefined : sceneOf(answers, "volcano", aspect)),
    [answers, aspect],
  );
  const shaped = view === "volcano" || view === "path" ? mountain : undefined;
  const scene = useMemo(
    () => (view === "volcano" && mountain) || sceneOf(answers, view, aspect),
    [answers, view, shaped],
  );

  const last = stepCount(answers);
  const step = indexIn(position.step, last, last);
  const go = (step: number) => onMove({ step: String(step) });
  const trail = position.trail
    .split(".")
    .map((text) => indexIn(text, scene.vertices.length - 1, -1))
    .filter((index) => index >= 0 && (at(scene.vertices, index).step ?? 0) <= step);
  const selected = trail.at(-1) ?? scene.start;
  const pick = (vertex: number) => {
    const isStep = at(scene.vertices, selected).exits.some(({ to }) => to === vertex);
    onMove({ trail: [...(isStep ? [...trail.slice(-MOST_TRAIL, -1), selected] : []), vertex].join(".") });
  };
  const titles = {
    volcano: walk?.supersingular ? (
      <>
        Over <Fp />
      </>
    ) : volcano.floorless ? (
      "The graph"
    ) : (
      "The volcano"
    ),
    graph: "The whole graph",
    walk: "Along the walk",
    path: "The path",
  };
  const choices = Object.fromEntries(offered.map((view) => [view, titles[view]]));
  return (
    <Figure
      name={view}
      tools={
        offered.length > 1 && (
          <Switch
            label="Picture"
            value={view as string}
            choices={choices}
            onChange={(view) => onMove({ view, trail: "", zoom: "" })}
          />
        )
      }
      story={<Story answers={answers} mountain={mountain} step={step} onEnd={() => go(last)} />}
      cards={
        <Inspector
          scene={scene}
          index={selected}
          step={step}
          hasWalks={!!walk}
          onPick={pick}
          onStart={onStart}
          onPath={onPath}
        />
      }
      legend={legendOf(scene, answers)}
      caption={<Caption view={view} scene={scene} answers={answers} />}
    >
      <div ref={frame}>
        <Stage
          {...{ scene, width, height, step, trail }}
          fallen={step === last ? walk?.deciding_walk : undefined}
          zoom={position.zoom}
          onZoom={(zoom) => onMove({ zoom })}
          onPick={pick}
        />
      </div>
      {last > 0 && <Player step={step} last={last} unit="Step" onStep={go} />}
    </Figure>
  );
}
