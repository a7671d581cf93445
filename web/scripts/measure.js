// For `make bench`: prints the bytes of a first visit to the URL given, and the frame times of dragging a large volcano.

import { launch } from "../../wasm/tests/browser.js";

const [url, FRAMES] = [process.argv[2], 240];
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
const requests = [];
page.on("request", (request) => requests.push(request));
await page.goto(url, { waitUntil: "networkidle" });
const sizes = await Promise.all(requests.map(async (request) => (await request.sizes()).responseBodySize));

await page.getByRole("link", { name: "1,984 curves" }).click();
await page.getByText("1,984 curves on").waitFor();
const frames = await page.getByRole("application").evaluate(async (svg, count) => {
  svg.scrollIntoView();
  const { x, y, width, height } = svg.getBoundingClientRect();
  const send = (type, turn) => {
    const [clientX, clientY] = [x + width / 2 + 40 * Math.sin(turn), y + height / 2 + 20 * Math.cos(turn)];
    svg.dispatchEvent(new MouseEvent(type, { clientX, clientY, view: window, bubbles: true }));
  };
  const times = [];
  send("mousedown", 0);
  for (let frame = 0; frame <= count; frame++) {
    send("mousemove", frame / 10);
    times.push(await new Promise(requestAnimationFrame));
  }
  return times.slice(1).map((time, index) => time - times[index]);
}, FRAMES);
console.log(JSON.stringify({ bytes: sizes.reduce((a, b) => a + b), frames }));
await browser.close();
