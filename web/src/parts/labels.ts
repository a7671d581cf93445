// Labels that never cover one another. Each takes the first free place that it asks for, or is left out.

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** That of a line of the labels' type. */
export const LINE_HEIGHT = 17;
/** A little more than a digit's width, and what a space or a sign saves. */
const [DIGIT, NARROW] = [6.2, 2.6];
const PADDING = 3;
const CELL = 48;

export const widthOf = (text: string, scale = 1) =>
  scale * (DIGIT * text.length - NARROW * (text.split(" ").length - 1) + 6 * (text.split("…").length - 1)) + PADDING;

export const about = (x: number, y: number, width: number, height = LINE_HEIGHT): Box => ({
  x: x - width / 2,
  y: y - height / 2,
  width,
  height,
});

/** Where the baseline of centred text goes, to fill a box. */
export const baselineIn = ({ x, y, width }: Box) => ({ x: x + width / 2, y: y + 12.5 });

const meet = (a: Box, b: Box) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** The free space of a drawing. */
export class Room {
  private readonly cells = new Map<number, Box[]>();

  constructor(
    private readonly width: number,
    private readonly height: number,
  ) {}

  block(box: Box): void {
    for (const cell of this.cellsOf(box)) this.cells.set(cell, [...(this.cells.get(cell) ?? []), box]);
  }

  take(places: Box[]): Box | undefined {
    const isInside = ({ x, y, width, height }: Box) =>
      x >= 0 && y >= 0 && x + width <= this.width && y + height <= this.height;
    const isFree = (box: Box) =>
      !this.cellsOf(box).some((cell) => this.cells.get(cell)?.some((other) => meet(box, other)));
    const place = places.find((box) => isInside(box) && isFree(box));
    if (place) this.block(place);
    return place;
  }

  private cellsOf({ x, y, width, height }: Box): number[] {
    const cells = [];
    for (let column = Math.floor(x / CELL); column * CELL <= x + width; column++) {
      for (let row = Math.floor(y / CELL); row * CELL <= y + height; row++) cells.push(column * 4096 + row);
    }
    return cells;
  }
}

/** Places for a label of this width, at this distance from a point: below, above, beside, and then at the corners. */
export function around(x: number, y: number, width: number, gap: number): Box[] {
  const [across, down] = [gap + width / 2, gap + LINE_HEIGHT / 2];
  const offsets = [
    [0, 1],
    [0, -1],
    [1, 0],
    [-1, 0],
    [0.8, 1],
    [-0.8, 1],
    [0.8, -1],
    [-0.8, -1],
  ] as const;
  return offsets.map(([right, below]) => about(x + right * across, y + below * down, width));
}
