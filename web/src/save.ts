export function saveFile(name: string, type: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}

const PAINT =
  `fill fill-opacity stroke stroke-width stroke-opacity stroke-dasharray stroke-linecap stroke-linejoin opacity
  paint-order font-family font-size font-style font-weight text-anchor dominant-baseline stop-color stop-opacity`.split(
    /\s+/,
  );

/** The figure as it looks now, with its colours written in, since a file has no style sheet. */
export function saveSvg(name: string, svg: SVGSVGElement): void {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  const copies = [copy, ...copy.querySelectorAll("*")];
  [svg, ...svg.querySelectorAll("*")].forEach((element, index) => {
    const style = getComputedStyle(element);
    const inherited = element === svg || !element.parentElement ? undefined : getComputedStyle(element.parentElement);
    for (const property of PAINT) {
      const value = style.getPropertyValue(property);
      if (value !== inherited?.getPropertyValue(property)) copies[index]?.setAttribute(property, value);
    }
    for (const attribute of ["class", "tabindex", "role"]) copies[index]?.removeAttribute(attribute);
  });
  const { x, y, width, height } = svg.viewBox.baseVal;
  const paper = document.createElementNS(svg.namespaceURI, "rect");
  const fill = getComputedStyle(svg.closest("figure") ?? svg).backgroundColor;
  for (const [attribute, value] of Object.entries({ x, y, width, height, fill }))
    paper.setAttribute(attribute, String(value));
  copy.prepend(paper);
  copy.setAttribute("width", String(width));
  copy.setAttribute("height", String(height));
  saveFile(`${name}.svg`, "image/svg+xml", new XMLSerializer().serializeToString(copy));
}
