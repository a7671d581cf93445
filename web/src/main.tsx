import "@fontsource-variable/source-sans-3/wght.css";
import "@fontsource-variable/source-serif-4/wght-italic.css";
import "@fontsource-variable/source-serif-4/wght.css";
import "@fontsource/ibm-plex-mono/latin-400.css";
import { render } from "preact";

import { App } from "./App.tsx";
import { keepFocusWithin } from "./focus.ts";
import { preference } from "./preferences.ts";
import "./styles/page.css";
import "./styles/controls.css";
import "./styles/figures.css";
import "./styles/graph.css";
import "./styles/audit.css";
import "./styles/narrow.css";
import "./styles/print.css";

document.documentElement.dataset.theme = preference("theme") ?? "";
render(<App />, document.body);
keepFocusWithin(document.body);
