// A drawing's words and numbers, by rank: the levels, the curves that the text names, the other curves, and the edges.

import { type Box, LINE_HEIGHT, Room, about, around, baselineIn, widthOf } from "../../parts/labels.ts";
import { shortenedElement } from "../../text.ts";
import { type Band, type Bezier, type Point, type Vertex, at, middle } from "./scene.ts";

interface Props {
  width: number;
  height: number;
  scale: number;
  seen: (point: Point) => Point;
  radius: (vertex: Vertex) => number;
  bands: Band[];
  /** The vertices in sight, and those that must have their numbers. */
  shown: Vertex[];
  named: Vertex[];
  fallen?: Vertex;
  words: { shape: Bezier; text: string }[];
}

const MOST_LABELS = 220;
/** A number is given only to a curve with this part of its width to itself, since it must be clear whose it is. */
const LEAST_ROOM = 0.5;
/** The buttons that zoom, in a column at the top right. */
const BUTTONS = { width: 50, height: 146 };

export function Labels({ width, height, scale, seen, radius, bands, shown, named, fallen, words }: Props) {
  const room = new Room(width, height);
  const labels: { box: Box; text: string; kind: string }[] = [];
  const leaders: string[] = [];
  const place = (text: string, kind: string, places: Box[]) => {
    const box = room.take(places);
    if (box) labels.push({ box, text, kind });
    return box;
  };
  const text = ({ j }: Vertex) => shortenedElement(j, 7);
  const isSpaced = (vertex: Vertex) => vertex.room * scale > LEAST_ROOM * widthOf(text(vertex));
  const spaced = shown.filter(isSpaced);
  const others = spaced.length > MOST_LABELS ? [] : spaced.filter((vertex) => !named.includes(vertex));

  room.block({ x: width - BUTTONS.width, y: 0, ...BUTTONS });
  for (const vertex of new Set([...named, ...others])) {
    const { x, y } = seen(vertex);
    room.block(about(x, y, 2 * radius(vertex), 2 * radius(vertex)));
    if (vertex === fallen) room.block(about(x, y + 16, 24, 10));
  }
  for (const { label, bottom } of bands) {
    const { x, y } = seen(at(bottom, 0));
    const size = widthOf(label, 1.02);
    // Zoomed in, a level's end is out of sight, and its name stays at the edge.
    const inSight = bottom.map(seen).find((point) => point.x >= 0);
    const heights = x >= 0 ? [y - 4, y - 4 - LINE_HEIGHT, y + 12] : inSight ? [inSight.y - 16] : [];
    place(
      label,
      "level",
      heights.map((y) => about(Math.max(1 + size / 2, x - 4 - size / 2), y, size)),
    );
  }
  for (const vertex of [...named, ...others]) {
    const { x, y } = seen(vertex);
    const size = widthOf(text(vertex));
    const isNamed = named.includes(vertex);
    const near = around(x, y, size, radius(vertex) + (isNamed ? 3 : 0.5));
    if (vertex.level === 0 && vertex.y <= 0) near.unshift(at(near, 1));
    const far = isNamed
      ? [24, 42].flatMap((gap) => around(x, y, size, gap))
      : around(x, y, size, radius(vertex) + LINE_HEIGHT + 1).slice(0, 2);
    const box =
      x > 0 &&
      x < width &&
      y > 0 &&
      y < height &&
      place(text(vertex), isNamed ? "named" : "", [...(isNamed ? near : near.slice(0, 5)), ...far]);
    if (box && far.includes(box)) leaders.push(`M${x} ${y}L${box.x + box.width / 2} ${box.y + box.height / 2}`);
  }
  for (const { shape, text } of words) {
    const [{ x, y }] = middle(shape.map(seen) as Bezier);
    const places = around(x, y, widthOf(text, 1.08) + 5, 7);
    const isSteep = Math.abs(shape[0].x - shape[3].x) < Math.abs(shape[0].y - shape[3].y);
    place(text, "word", isSteep ? places.slice(2) : places);
  }

  const backing = ({ box }: (typeof labels)[number]) =>
    `M${(box.x + 1).toFixed(1)} ${(box.y + 3).toFixed(1)}h${box.width - 2}v11h${2 - box.width}z`;
  return (
    <g class="labels">
      <path class="leaders" d={leaders.join("")} />
      <path
        class="backing"
        d={labels
          .filter(({ kind }) => kind !== "level")
          .map(backing)
          .join("")}
      />
      {labels.map(({ box, text, kind }) => (
        <text class={kind} {...baselineIn(box)}>
          {text}
        </text>
      ))}
    </g>
  );
}
