// Runs in Firefox or WebKit: takes each page's main path in a frame, and posts what the page then says.

const frame = document.body.appendChild(Object.assign(document.createElement("iframe"), { width: 1200, height: 800 }));
const pause = () => new Promise((resolve) => setTimeout(resolve, 100));
const shown = () => frame.contentDocument.body.innerText.replace(/\s+/g, " ");

async function until(holds) {
  for (const deadline = Date.now() + 90_000; !holds() && Date.now() < deadline;) await pause();
}

async function take({ link, press = [], shows }) {
  await new Promise((resolve) => Object.assign(frame, { onload: resolve, src: `/index.html?${Math.random()}${link}` }));
  const errors = [];
  frame.contentWindow.addEventListener("error", ({ message }) => errors.push(message));
  // A saved file is reported by its type and whether it has any size, and is not saved.
  frame.contentWindow.URL.createObjectURL = ({ type, size }) => {
    frame.contentDocument.body.append(` saved ${size > 10_000 ? type : "too little"}`);
    return "";
  };
  frame.contentWindow.HTMLAnchorElement.prototype.click = () => {};
  for (const name of press) {
    const button = () =>
      [...frame.contentDocument.querySelectorAll("button")].find(
        (button) => (button.ariaLabel ?? button.textContent) === name,
      );
    await until(button);
    button()?.click();
  }
  await until(() => shows.every((part) => shown().includes(part)));
  return { text: shown(), errors };
}

const results = [];
for (const path of await (await fetch("/paths")).json())
  results.push(await take(path).catch((error) => ({ text: "", errors: [String(error)] })));
await fetch("/results", { method: "POST", body: JSON.stringify(results) });
