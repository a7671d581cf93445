// A figure as a file that stands alone: its drawing, its key and its words, with the paint and the fonts written in.

import sans from "@fontsource-variable/source-sans-3/files/source-sans-3-latin-wght-normal.woff2?url";
import italic from "@fontsource-variable/source-serif-4/files/source-serif-4-latin-wght-italic.woff2?url";
import serif from "@fontsource-variable/source-serif-4/files/source-serif-4-latin-wght-normal.woff2?url";
import mono from "@fontsource/ibm-plex-mono/files/ibm-plex-mono-latin-400-normal.woff2?url";

import { saveFile } from "./save.ts";

const SVG = "http://www.w3.org/2000/svg";
const FONTS = [
  ["Source Sans 3 Variable", "normal", sans],
  ["Source Serif 4 Variable", "normal", serif],
  ["Source Serif 4 Variable", "italic", italic],
  ["IBM Plex Mono", "normal", mono],
] as const;
const PAINT = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-opacity",
  "stroke-dasharray",
  "stroke-linecap",
  "stroke-linejoin",
  "opacity",
];
const TYPE = ["font-family", "font-size", "font-style", "font-weight", "text-anchor"];
const [MARGIN, LEADING, SWATCH] = [16, 20, 30];
/** A PNG has this many pixels for each of the page's. */
const DENSITY = 2;
/** A program such as librsvg passes over our fonts and `textLength`, and its own letters are up to this much wider. */
const WIDEST_FONT = 1.28;

function element(name: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) {
  const made = document.createElementNS(SVG, name);
  for (const [attribute, value] of Object.entries(attributes)) made.setAttribute(attribute, String(value));
  made.append(...children);
  return made;
}

/** A copy of an svg's content that needs no style sheet. Not every program hands attributes down, so each mark has its own. */
function painted(svg: SVGSVGElement): Node[] {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  const copies = copy.querySelectorAll("*");
  svg.querySelectorAll("*").forEach((original, index) => {
    const [mark, style] = [copies[index] as Element, getComputedStyle(original)];
    const isText = original instanceof SVGTextContentElement;
    const properties = original instanceof SVGGElement ? ["opacity"] : isText ? [...PAINT, ...TYPE] : PAINT;
    for (const property of properties)
      mark.setAttribute(property, style.getPropertyValue(property).replaceAll("px", ""));
    for (const attribute of ["class", "tabindex", "role"]) mark.removeAttribute(attribute);
    // In a program that passes over the fonts, a label still keeps to its place.
    if (original instanceof SVGTextElement && original.childElementCount === 0) {
      mark.setAttribute("textLength", original.getComputedTextLength().toFixed(1));
      mark.setAttribute("lengthAdjust", "spacingAndGlyphs");
    }
  });
  return [...copy.childNodes];
}

function plainText(node: Node): string {
  const text = node instanceof Element ? [...node.childNodes].map(plainText).join("") : (node.textContent ?? "");
  const forms: Record<string, string> = {
    SUP: `^${text}`,
    SUB: text.replace("p", "ₚ"),
    LI: `${text} `,
    P: `${text} `,
    H2: `${text}. `,
    DT: `${text}: `,
    DD: `${text}. `,
  };
  return node instanceof Element && node.matches("button.plain") ? "" : (forms[node.nodeName] ?? text);
}

/** Sets the key and the words in lines, from a height down. */
class Footer {
  readonly marks: Node[] = [];
  private readonly ruler = document.createElement("canvas").getContext("2d");
  private x = MARGIN;

  constructor(
    private readonly width: number,
    public y: number,
    private readonly style: CSSStyleDeclaration,
  ) {
    if (this.ruler) this.ruler.font = `14px ${style.fontFamily}`;
  }

  keyItem(swatch: SVGSVGElement, words: string) {
    if (this.x > MARGIN && this.x + SWATCH + WIDEST_FONT * this.measure(words) > this.width - MARGIN) this.endLine();
    this.marks.push(element("g", { transform: `translate(${this.x + 12} ${this.y - 5})` }, ...painted(swatch)));
    this.x += SWATCH;
    this.write(words);
  }

  paragraph(text: string) {
    let line = "";
    for (const word of text.trim().split(/\s+/)) {
      if (line && WIDEST_FONT * this.measure(`${line} ${word}`) > this.width - 2 * MARGIN) {
        this.write(line);
        this.endLine();
        line = "";
      }
      line = line ? `${line} ${word}` : word;
    }
    this.write(line);
    this.endLine(6);
  }

  endLine(gap = 0) {
    if (this.x > MARGIN) this.y += LEADING + gap;
    this.x = MARGIN;
  }

  private measure(text: string) {
    return this.ruler?.measureText(text).width ?? 7 * text.length;
  }

  private write(text: string) {
    const { color: fill, fontFamily } = this.style;
    const length = { textLength: this.measure(text).toFixed(1), lengthAdjust: "spacingAndGlyphs" };
    this.marks.push(
      element("text", { x: this.x, y: this.y, fill, "font-family": fontFamily, "font-size": 14, ...length }, text),
    );
    this.x += WIDEST_FONT * this.measure(text) + MARGIN / 2;
  }
}

const dataUrl = (blob: Blob) =>
  new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });

async function fontFaces(markup: string): Promise<string> {
  const faces = FONTS.filter(([family]) => markup.includes(family)).map(async ([family, style, url]) => {
    const source = await dataUrl(new Blob([await (await fetch(url)).arrayBuffer()], { type: "font/woff2" }));
    return `@font-face{font-family:"${family}";font-style:${style};font-weight:200 900;src:url(${source})}`;
  });
  return (await Promise.all(faces)).join("");
}

export async function saveFigure(name: string, figure: HTMLElement, format: "svg" | "png"): Promise<void> {
  const drawing = figure.querySelector("svg.drawing") as SVGSVGElement;
  const caption = figure.querySelector("figcaption") as HTMLElement;
  const { x, y, width, height: drawn } = drawing.viewBox.baseVal;
  const footer = new Footer(width, drawn + LEADING + 6, getComputedStyle(caption));
  for (const item of caption.querySelectorAll(".legend li")) {
    footer.keyItem(item.firstElementChild as SVGSVGElement, plainText(item.lastElementChild as Element));
  }
  footer.endLine(6);
  for (const words of figure.querySelectorAll(":scope > .cards > .story, :scope > figcaption > p"))
    footer.paragraph(plainText(words));

  const height = Math.ceil(footer.y - LEADING / 2);
  const paper = { width, fill: getComputedStyle(figure).backgroundColor };
  const svg = element(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}` },
    element("rect", { ...paper, height }),
    element("g", { transform: `translate(${-x} ${-y})` }, ...painted(drawing)),
    // It covers what a zoomed drawing has below its frame.
    element("rect", { ...paper, y: drawn, height: height - drawn }),
    ...footer.marks,
  );
  const bare = new XMLSerializer().serializeToString(svg);
  // As an element of this page, a style would fall foul of its content security policy.
  const markup = bare.replace(">", `><style>${await fontFaces(bare)}</style>`);
  if (format === "svg") return saveFile(`${name}.svg`, "image/svg+xml", markup);

  const image = new Image();
  image.src = await dataUrl(new Blob([markup], { type: "image/svg+xml" }));
  await image.decode();
  const canvas = new OffscreenCanvas(DENSITY * width, DENSITY * height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  saveFile(`${name}.png`, "image/png", await canvas.convertToBlob());
}
